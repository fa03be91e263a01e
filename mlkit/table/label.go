package table

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/mlcourse-go/mlcourse/mlkit"
)

// A Target says what a label is.
type Target string

// The two targets.
const (
	Classes Target = "classes" // the Dataset has Labels
	Values  Target = "values"  // it has Values, for a regression
)

// chooseLabel returns the label's column, and why it is that one.
func chooseLabel(sheet *Sheet, names []string, options *Options) (at int, why string, err error) {
	if options.Label != "" {
		at, err = findColumn(names, options.Label)
		return at, "it was asked for", err
	}
	for _, title := range labelTitles {
		if at = indexOfName(names, title); at >= 0 {
			return at, "of its name", nil
		}
	}
	for _, at := range []int{len(names) - 1, 0, len(names) - 2, 1} {
		c, _ := sheet.source(at, Column{Name: names[at]}, options).infer() // reading it as the label reports any error
		switch {
		case at == len(names)-1 && (c.Kind == Number || c.Kind == Category):
			return at, "it is the last column", nil
		case c.holdsClasses(): // nothing singles out one column of measurements from the others
			return at, "it is the nearest to either end that holds classes", nil
		}
	}
	return 0, "", &Unclear{0, fmt.Sprintf("the last column, %q, holds neither classes nor numbers that vary", names[len(names)-1]), "Label", "to the column to predict, among " + list(names)}
}

func (c *column) holdsClasses() bool {
	if c.Kind != Number {
		return c.Kind == Category
	}
	suited, _ := c.suitedTarget()
	return suited == Classes
}

// A target is a label's column, read.
type target struct {
	labels []string  // "" where there is none
	values []float64 // NaN where there is none
	why    string    // it is classes, or values
}

func (t target) missing(i int) bool {
	if t.values != nil {
		return math.IsNaN(t.values[i])
	}
	return t.labels[i] == ""
}

// target reads the cells as the given target or, if that is "", as what suits them.
func (s source) target(want Target) (target, error) {
	words := func() (target, error) {
		return target{labels: spellAlike(s.cells()), why: "they are not all numbers"}, nil
	}
	if want != Values && s.startsWithWords() {
		return words()
	}
	c, err := s.read(Number)
	numeric := c.missing < c.len() && c.fits()
	if want == Values && 2*len(c.odd) > c.len() {
		return target{}, fmt.Errorf("%s, so it cannot be a value to predict", s.describeOdd(c))
	}
	if !numeric && want != Values {
		return words()
	}
	why := "that was asked for"
	if want == "" {
		want, why = c.suitedTarget()
	}
	if want == Values {
		return target{values: c.numbers, why: why}, err
	}
	labels := convert(c.numbers, formatNumber)
	for i, v := range c.numbers {
		if math.IsNaN(v) && isNoNumber(s.cells()[i]) {
			labels[i] = ""
		} else if math.IsNaN(v) || math.Signbit(v) && trailingMinus(s.cells()[i]) >= 0 { // the class 2- is not -2 in a file that lacks a 2+
			labels[i] = s.cells()[i]
		}
	}
	return target{labels: spellAlike(labels), why: why}, err
}

// startsWithWords reports whether the first cells alone have too many words for a
// column of numbers that fits.
func (s source) startsWithWords() bool {
	start := s.cells()[:min(s.len(), s.len()/10+2)]
	return !slices.ContainsFunc(start, func(cell string) bool { return hasDigit(cell) || isNoNumber(cell) })
}

func (c *column) suitedTarget() (Target, string) {
	filled := c.len() - c.missing
	limit := min(fewCodes, filled/2)
	if key := nameKey(c.Name); key == "label" || key == "class" {
		limit = filled / 2
	}
	switch distinct := c.distinct(max(limit, 2)); {
	case distinct <= 2:
		return Classes, "there are no more than two different numbers"
	case !c.isWhole():
		return Values, "they are numbers with fractions"
	case distinct <= limit:
		return Classes, fmt.Sprintf("they are only %d different whole numbers", distinct)
	}
	return Values, "they are many different numbers"
}

// spellAlike gives every label the commonest spelling of its class, and of two as
// common the first in the alphabet.
func spellAlike(cells []string) []string {
	written, codes := mlkit.Encode(cells)
	spellings, times := convert(written, tidy), make([]int, len(written))
	for _, code := range codes {
		times[code]++
	}
	counts := map[string]int{}
	for code, spelling := range spellings {
		counts[spelling] += times[code]
	}
	key := classKey(counts)
	best := map[string]string{}
	for spelling, n := range counts {
		k := key(spelling)
		if other, ok := best[k]; !ok || cmp.Or(counts[other]-n, strings.Compare(spelling, other)) < 0 {
			best[k] = strings.Clone(spelling)
		}
	}
	best[""] = ""
	classes := convert(spellings, func(spelling string) string { return best[key(spelling)] })
	return convert(codes, func(code int) string { return classes[code] })
}

// classKey is categoryKey, unless the classes are an alphabet in both cases.
func classKey(spellings map[string]int) func(string) string {
	pairs := 0
	for s := range spellings {
		if upper := strings.ToUpper(s); utf8.RuneCountInString(s) == 1 && upper != s && spellings[upper] > 0 {
			pairs++
		}
	}
	if pairs < 10 {
		return categoryKey
	}
	return textOf
}

// spellAs returns labels in the spelling that they have among classes.
func spellAs(classes, labels []string) []string {
	known := map[string]string{}
	for _, class := range classes {
		known[categoryKey(class)] = class
	}
	m := memo{to: func(label string) string {
		if slices.Contains(classes, label) {
			return label
		}
		return cmp.Or(known[categoryKey(label)], label)
	}}
	return convert(labels, m.of)
}

func (t target) describe(classes []string) string {
	if t.values != nil {
		return "Its values are numbers to predict, because " + t.why + "."
	}
	return fmt.Sprintf("Its values are %d classes, because %s.", len(classes), t.why)
}
