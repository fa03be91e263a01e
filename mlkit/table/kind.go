package table

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// fewCodes is the most whole numbers that are taken for codes and not amounts.
const fewCodes = 20

var (
	rowName    = regexp.MustCompile(`(?i)^(id|#|no\.?|nr\.?|uuid|guid|row ?_?(id|number|num|no|names?)?|unnamed: 0)$`)
	idName     = regexp.MustCompile(`(?i:(^|[ _.-])(id|uuid|key)$|^id[ _.-]|^(zip|post|postal)[ _]?(code)?$|^(user|customer|patient|passenger|student|order|product|item)id$)|[a-z]I[dD]$`)
	amountName = regexp.MustCompile(`(?i)year|(\b|_)(age|day|week|month|time|size|x)(\b|_)`)
)

// infer reads the cells as whatever kind suits them.
func (s source) infer() (*column, error) {
	c, err := s.inferType()
	switch {
	case c.isConstant():
		return s.read(Constant)
	case rowName.MatchString(s.Name) && c.Kind != Text && c.Kind != Date && c.isWhole() && (len(s.Name) == 2 || c.mostlyDistinct()):
		return s.read(ID)
	case idName.MatchString(s.Name) && c.Kind != Date && c.isWhole():
		if c.mostlyDistinct() {
			return s.read(ID)
		}
		return s.read(Category)
	case err == nil && c.Kind == Number && c.countsRows() && !amountName.MatchString(s.Name):
		return s.read(ID)
	}
	return c, err
}

// inferType tells numbers, dates and words apart.
func (s source) inferType() (*column, error) {
	if s.plain != nil && s.plain.missing < s.len() { // no need for a sample
		if c, err := s.read(Number); c.fits() {
			return c, err
		}
	}
	sample := s.sample()
	kind := Category
	if 2*countFunc(sample, isNumber) > len(sample) {
		kind = Number
	} else if 2*countFunc(sample, isDate) > len(sample) {
		kind = Date
	}
	if kind != Category {
		if c, err := s.read(kind); c.fits() {
			return c, err
		}
	}
	return s.inferWords(sample)
}

// inferWords tells categories, which repeat, from texts and names, which do not.
func (s source) inferWords(sample []string) (*column, error) {
	words := 0
	for _, cell := range sample {
		words += countWords(cell)
	}
	lettered := slices.ContainsFunc(sample, func(cell string) bool { return strings.ContainsFunc(cell, unicode.IsLetter) })
	sentences := lettered && words >= 5*len(sample)
	if sentences && countDistinct(convert(sample, categoryKey), "", defaultCategories) > defaultCategories {
		return s.read(Text) // the sample alone has too many for categories
	}
	c, each := s.categories()
	filled := len(c.words) - c.missing
	distinct := countDistinct(each, "", len(each))
	phrases := lettered && 2*distinct > filled && (words >= 3*len(sample) || words >= 2*len(sample) && distinct > fewCodes)
	if phrases || sentences && distinct > defaultCategories {
		return s.read(Text)
	}
	if filled >= fewCodes && 20*distinct >= 19*filled {
		return s.read(ID)
	}
	return c, nil
}

// sample returns cells that have a value, from all over the column.
func (s source) sample() []string {
	sample := make([]string, 0, min(s.len(), 200))
	step := s.len()/200 + 1
	for i := 0; i < s.len(); i++ {
		if !isNoNumber(s.cell(i)) {
			sample = append(sample, s.cell(i))
			i += step - 1
		}
	}
	return sample
}

// fits reports whether the odd cells are slips. Among a few codes, as "3+" is
// among 0, 1 and 2, they are a category unless they are very rare.
func (c *column) fits() bool {
	good, odd := len(c.numbers)-c.missing, len(c.odd)
	if odd == 0 {
		return true
	}
	if odd > 1 && 100*odd > good && c.distinct(fewCodes) <= fewCodes/2 {
		return false
	}
	return good >= 9*odd || odd == 1 && good >= 3
}

// distinct counts the values that are not missing, but no further than limit+1.
func (c *column) distinct(limit int) int {
	if c.Kind.isNumeric() {
		return countDistinct(c.numbers, math.NaN(), limit)
	}
	return countDistinct(c.words, "", limit)
}

func countDistinct[T comparable](values []T, missing T, limit int) int {
	seen := make(map[T]bool, min(len(values), limit+1))
	for _, v := range values {
		if same := v; v != missing && v == same { // NaN is not equal to itself
			if seen[v] = true; len(seen) > limit {
				break
			}
		}
	}
	return len(seen)
}

func (c *column) len() int { return len(c.numbers) + len(c.words) }

func (c *column) isConstant() bool {
	return c.missing == c.len() || c.missing == 0 && c.distinct(1) == 1
}

func (c *column) mostlyDistinct() bool {
	half := (c.len() - c.missing) / 2
	return c.distinct(half) > half
}

func (c *column) isWhole() bool { return areWhole(c.numbers) }

func areWhole(numbers []float64) bool {
	return !slices.ContainsFunc(numbers, func(v float64) bool { return v != math.Trunc(v) && !math.IsNaN(v) })
}

// countsRows reports whether the numbers are whole, all different and close together.
func (c *column) countsRows() bool {
	n := len(c.numbers)
	if start := c.numbers[:min(n, 32)]; c.missing > 0 || !areWhole(start) || countDistinct(start, math.NaN(), n) < len(start) || !c.isWhole() {
		return false
	}
	first, span := c.numbers[0], slices.Max(c.numbers)-slices.Min(c.numbers)
	fromStart := n > 2 && (first == 0 || first == 1) && span == float64(n-1) && slices.IsSorted(c.numbers)
	return (fromStart || n >= fewCodes && span >= float64(n-1) && span < 1.5*float64(n)) && c.distinct(n) == n
}
