package table

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/mlcourse-go/mlcourse/mlkit"
	"github.com/mlcourse-go/mlcourse/mlkit/internal/kernel"
)

// A column is the values of a [Column].
type column struct {
	Column
	numbers []float64 // NaN where one is missing
	words   []string  // "" where one is missing
	missing int
	odd     []int  // the rows whose cells were neither missing nor of the column's kind
	note    string // about those

	prepare  sync.Once
	prepared mlkit.Rows // a text column's words, ready for many fits
}

// A source is a column's cells, and what is known about how they are written.
type source struct {
	Column  // its Decimal and Dates are the last resort
	sheet   *Sheet
	index   int // of the column
	options *Options
	plain   *plainColumn // nil if the column is not, or was not read as one
	keyed   *keyedColumn // nil if a sweep has not read it as categories

	// cells puts the cells side by side in memory, where they are read several
	// times faster than scattered over the rows, and do not keep the file alive.
	cells func() []string
}

func (s *Sheet) source(j int, c Column, options *Options) source {
	return source{Column: c, sheet: s, index: j, options: options, cells: sync.OnceValue(func() []string {
		cells := s.cellsOf(j)
		joined := strings.Join(cells, "")
		for i, cell := range cells {
			cells[i], joined = joined[:len(cell)], joined[len(cell):]
		}
		return cells
	})}
}

func (s *Sheet) cellsOf(j int) []string {
	cells := make([]string, len(s.Rows))
	kernel.Blocks(len(cells), 1<<13, func(from, to int) {
		for i := from; i < to; i++ {
			cells[i] = s.cell(i, j)
		}
	})
	return cells
}

func (s source) len() int          { return len(s.sheet.Rows) }
func (s source) cell(i int) string { return s.sheet.cell(i, s.index) }

// read returns the cells as values of the given kind.
func (s source) read(kind Kind) (*column, error) {
	c := &column{Column: Column{Name: s.Name, Kind: kind}}
	var err error
	switch kind {
	case Number:
		c.Decimal, err = s.decimal()
		if p := s.plain; p != nil && (p.decimal == cmp.Or(c.Decimal, '.') || !p.marked) {
			c.numbers, c.missing = p.numbers, p.missing
		} else {
			s.parseNumbers(c)
		}
	case Date:
		c.Dates, err = s.dateOrder()
		s.parse(c, func(cell string) (float64, bool) { return parseDate(cell, cmp.Or(c.Dates, DayFirst)) })
	case Category:
		c, _ = s.categories()
	case Text, ID:
		c = s.ofWords(kind, convert(s.cells(), textOf))
	}
	return c, err
}

// categories also returns a list that has each of them, once or more.
func (s source) categories() (*column, []string) {
	k := s.keyed
	if k == nil {
		k = &keyedColumn{keys: s.sheet.cellsOf(s.index), memo: memo{to: categoryKey}}
		for i, cell := range k.keys {
			k.keys[i] = k.of(cell)
		}
	}
	return s.ofWords(Category, k.keys), k.made
}

func (s source) ofWords(kind Kind, words []string) *column {
	missing := countFunc(words, func(word string) bool { return word == "" })
	return &column{Column: Column{Name: s.Name, Kind: kind}, words: words, missing: missing}
}

func (s source) parseNumbers(c *column) {
	parse := s.numberParser(c.Decimal)
	s.parse(c, parse)
	if slices.ContainsFunc(c.odd, func(i int) bool { return rangeOrMark.MatchString(s.cell(i)) }) {
		s.parse(c, func(cell string) (float64, bool) {
			v, ok := parse(cell)
			return v, ok && trailingMinus(cell) < 0
		})
	}
}

func (s source) parse(c *column, parse func(cell string) (float64, bool)) {
	c.numbers, c.missing, c.odd = make([]float64, s.len()), 0, nil
	for i, cell := range s.cells() {
		var ok bool
		if c.numbers[i], ok = parse(cell); ok {
			continue
		}
		c.numbers[i] = math.NaN()
		if c.missing++; !isNoNumber(cell) {
			c.odd = append(c.odd, i)
		}
	}
	if len(c.odd) > 0 {
		c.note = s.describeOdd(c) + ", and counts as missing"
		if len(c.odd) > 1 {
			c.note += fmt.Sprintf(", with %d more like it", len(c.odd)-1)
		}
	}
}

func (s source) describeOdd(c *column) string {
	return fmt.Sprintf("line %d: %.40q in column %q is not a %s", s.sheet.Lines[c.odd[0]], s.cell(c.odd[0]), s.Name, c.Kind)
}

// checkShortRows refuses a row that lacks a cell before its end, as a word in a
// column of numbers gives away. The cells after the gap are in the wrong columns.
func (s *Sheet) checkShortRows(columns []*column) error {
	for _, c := range columns {
		for _, i := range c.odd {
			if s.isShort(i) {
				return fmt.Errorf("line %d: the row has too few cells, and column %q gets one that is not a %s: leave an empty cell for each value that is not known", s.Lines[i], c.Name, c.Kind)
			}
		}
	}
	return nil
}

// numberParser also takes a number that can only have the other decimal mark.
func (s source) numberParser(decimal rune) func(string) (float64, bool) {
	decimal = cmp.Or(decimal, '.')
	return func(cell string) (float64, bool) {
		v, ok := parseNumber(cell, decimal)
		if !ok && s.options.Decimal == 0 {
			return parseNumber(cell, '.'+','-decimal)
		}
		return v, ok
	}
}

func (s source) decimal() (rune, error) {
	decimal := cmp.Or(s.options.Decimal, s.vote(), s.sheet.Decimal)
	if decimal == 0 && s.sheet.Separator == ',' {
		decimal = '.'
	}
	if decimal = cmp.Or(decimal, s.Decimal); decimal != 0 || s.plain != nil && !s.plain.marked {
		return decimal, nil
	}
	at := slices.IndexFunc(s.cells(), func(cell string) bool {
		return hasMark(cell) && decimalShown(cell) == 0 && isNumber(cell)
	})
	if at < 0 {
		return 0, nil
	}
	cause := fmt.Sprintf("nothing shows whether the mark in %q, in column %q, is for decimals or for thousands", s.cells()[at], s.Name)
	return 0, &Unclear{s.sheet.Lines[at], cause, "Decimal", "to the file's decimal mark, '.' or ','"}
}

// vote returns the decimal mark that most cells show, or 0.
func (s source) vote() rune {
	var v votes
	switch {
	case s.plain == nil:
		v.add(s.cells())
	case s.plain.marked:
		// No cell can show the other mark, so one vote settles it.
		for i := 0; i < s.len() && v.winner() == 0; i++ {
			v.add([]string{s.cell(i)})
		}
	}
	return v.winner()
}

// categoryKey is the same for all ways to write a category, and "" if it is missing.
func categoryKey(cell string) string {
	if cell = tidy(cell); isMissing(cell) {
		return ""
	}
	if whole, fraction, _ := strings.Cut(strings.Replace(cell, ",", ".", 1), "."); (fraction == "0" || fraction == "00") && isNumber(whole) {
		cell = whole // a spreadsheet writes the code 12 as 12.0
	}
	return strings.Clone(fold(cmp.Or(strings.TrimSuffix(cell, "."), cell)))
}

func textOf(cell string) string {
	if isMissing(cell) {
		return ""
	}
	return cell
}
