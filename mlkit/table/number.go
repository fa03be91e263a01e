package table

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/mlcourse-go/mlcourse/mlkit/internal/kernel"
)

// parseNumber reads a number that has the given decimal mark. It may have marks
// between thousands, a currency or a percent sign, and a minus at its end or brackets
// for one.
func parseNumber(cell string, decimal rune) (float64, bool) {
	if v, ok := parsePlain(cell, decimal); ok {
		return v, true
	}
	if len(cell) > 64 || !hasDigit(cell) || strings.ContainsFunc(cell, isRaised) {
		return 0, false
	}
	digits, negative, percent := undress(cell)
	digits, ok := ungroup(digits, decimal)
	if !ok {
		return 0, false
	}
	if percent {
		digits += "e-2" // exact, where dividing by 100 is not
	}
	v, ok := parsePlain(digits, decimal)
	if negative {
		v = -v
	}
	return v, ok
}

// isRaised reports whether r is such as the ² of 10², which tidy would make 102.
func isRaised(r rune) bool { return unicode.Is(unicode.No, r) }

// parsePlain takes less than strconv does: no "inf", "0x1p2" or "1_000".
func parsePlain(cell string, decimal rune) (float64, bool) {
	if v, ok := parseShort(cell, decimal); ok {
		return v, true
	}
	plain := append(make([]byte, 0, 32), cell[:min(len(cell), 400)]...)
	for i, c := range plain {
		switch {
		case c >= '0' && c <= '9', c == 'e', c == 'E':
		case rune(c) == decimal:
			plain[i] = '.'
		case (c == '-' || c == '+') && (i == 0 || plain[i-1]|0x20 == 'e'):
		default:
			return 0, false
		}
	}
	if len(plain) == 0 || len(plain) < len(cell) {
		return 0, false
	}
	v, err := strconv.ParseFloat(string(plain), 64)
	return v, err == nil
}

var powersOfTen = [...]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15}

// parseShort reads the usual number, of up to 15 digits and no exponent. Those and
// the power of ten are exact as floats, so their quotient is what strconv gives.
func parseShort(cell string, decimal rune) (float64, bool) {
	if cell == "" || len(cell) >= len(powersOfTen) {
		return 0, false
	}
	minus, mark := kernel.OneIf(cell[0] == '-'), -1
	var digits int64
	for i := minus; i < len(cell); i++ {
		if digit := cell[i] - '0'; digit < 10 {
			digits = 10*digits + int64(digit)
		} else if rune(cell[i]) == decimal && mark < 0 {
			mark = i
		} else {
			return 0, false
		}
	}
	v := float64(digits) * float64(1-2*minus)
	if mark < 0 {
		return v, len(cell) > minus
	}
	return v / powersOfTen[len(cell)-1-mark], len(cell) > minus+1
}

var currencies = []string{"USD", "EUR", "GBP", "CHF", "JPY", "INR", "CAD", "AUD", "US$", "R$", "kr", "zł", "Kč"}

// undress takes off what stands around a number's digits.
func undress(cell string) (digits string, negative, percent bool) {
	s := strings.ReplaceAll(tidy(cell), "−", "-")
	if strings.HasPrefix(s, "(") && strings.HasSuffix(s, ")") {
		s, negative = s[1:len(s)-1], true
	} else if at := trailingMinus(s); at >= 0 {
		s, negative = s[:at]+s[at+1:], true
	}
	s, percent = strings.CutSuffix(s, "%")
	s, minus := strings.CutPrefix(strings.TrimPrefix(s, "+"), "-")
	for _, currency := range currencies {
		s = strings.TrimSuffix(strings.TrimPrefix(s, currency), currency)
	}
	s = strings.TrimFunc(s, func(r rune) bool { return r == ' ' || unicode.Is(unicode.Sc, r) })
	if !minus {
		s, minus = strings.CutPrefix(s, "-") // as in $-5
	}
	return s, negative || minus, percent
}

// trailingMinus returns the place of a minus that follows a cell's digits, as accounts
// have it, or else -1. The dash in a price of 5,- stands for no cents.
func trailingMinus(cell string) int {
	at := max(strings.IndexByte(cell, '-'), strings.Index(cell, "−"))
	if at < 1 || hasDigit(cell[at:]) || strings.Contains(cell, "+") {
		return -1
	}
	if before := strings.TrimSpace(cell[:at]); strings.HasSuffix(before, ",") || strings.HasSuffix(before, ".") {
		return -1
	}
	return at
}

// rangeOrMark matches such cells as 18-24 and 2+, beside which 65- and 2- are not negative.
var rangeOrMark = regexp.MustCompile(`^\d[\d.,]* ?(\+|[-−–—~] ?\d[\d.,]*)$`)

// ungroup takes out the marks between thousands, if they are in the right places.
// In India the groups before the last have two digits.
func ungroup(digits string, decimal rune) (string, bool) {
	whole, _, _ := strings.Cut(digits, string(decimal))
	at := strings.IndexAny(whole, ",. '’")
	if at < 0 {
		return digits, true
	}
	groups := strings.Split(whole, string([]rune(whole[at:])[0]))
	for i, group := range groups {
		first, last := i == 0, i == len(groups)-1
		switch n := len(group); {
		case first && n >= 1 && n <= 3 && group[0] != '0', !first && n == 3, !first && !last && n == 2 && whole[at] == ',':
		default:
			return "", false
		}
	}
	return strings.Join(groups, "") + digits[len(whole):], true
}

func hasDigit(cell string) bool { return strings.ContainsFunc(cell, unicode.IsDigit) }

func hasMark(cell string) bool {
	for i := range len(cell) {
		if cell[i] == '.' || cell[i] == ',' {
			return true
		}
	}
	return false
}

// decimalShown returns the only decimal mark with which cell is a number, or 0.
func decimalShown(cell string) rune {
	if !hasMark(cell) {
		return 0
	}
	if _, ok := parseShort(cell, '.'); ok && (len(cell) < 4 || cell[len(cell)-4] != '.') {
		return '.' // a mark between thousands has three digits after it
	}
	_, point := parseNumber(cell, '.')
	_, comma := parseNumber(cell, ',')
	switch {
	case point == comma:
		return 0
	case point:
		return '.'
	}
	return ','
}

// votes counts the cells that show each decimal mark.
type votes struct{ point, comma, asked int }

const plentyOfVotes = 2000

// add stops counting when it has asked plenty.
func (v *votes) add(cells []string) {
	for _, cell := range cells {
		if v.asked == plentyOfVotes {
			return
		}
		if !hasMark(cell) {
			continue
		}
		v.asked++
		switch decimalShown(cell) {
		case '.':
			v.point++
		case ',':
			v.comma++
		}
	}
}

func (v votes) winner() rune {
	switch {
	case v.point == v.comma:
		return 0
	case v.point > v.comma:
		return '.'
	}
	return ','
}

func (s *Sheet) decimalMark() rune {
	var v votes
	spare := make([]string, s.width())
	for i := 0; i < min(len(s.Rows), 10_000) && v.asked < plentyOfVotes; i++ {
		v.add(s.row(i, spare))
	}
	return v.winner()
}

func isNumber(cell string) bool {
	_, ok := parseNumber(cell, '.')
	if !ok {
		_, ok = parseNumber(cell, ',')
	}
	return ok
}

func looksNumeric(cell string) bool { return isNumber(cell) || isDate(cell) }
