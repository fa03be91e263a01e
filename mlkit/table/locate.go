package table

import (
	"fmt"
	"slices"

	"github.com/mlcourse-go/mlcourse/mlkit/internal/kernel"
)

// locate returns where each of the schema's columns is in the sheet, or -1. It
// makes a row of a header that turns out to be one.
func (s Schema) locate(sheet *Sheet, headerLine int) ([]int, error) {
	names := columnNames(sheet.Header, sheet.width())
	found, err := s.byName(names)
	if s.Named && sheet.Header != nil && (err == nil || slices.Max(found) >= 0 || headerLine > 0) {
		return found, err
	}
	sheet.leaveGrid()
	if err := s.restoreEmptyColumns(sheet); err != nil {
		return nil, err
	}
	switch label := s.labelIndex(); {
	case sheet.width() == 1 && len(s.features()) == 1:
		found = convert(s.Columns, func(c Column) int { return kernel.OneIf(c.Kind.IsFeature()) - 1 })
	case sheet.width() == len(s.Columns):
		found = positions(len(s.Columns), -1)
	case sheet.width() == len(s.Columns)-1:
		found = positions(len(s.Columns), label)
	default:
		return nil, fmt.Errorf("the file has %d columns that cannot be matched by name, but the training file had %d with the label: %s", sheet.width(), len(s.Columns), list(s.names()))
	}
	if sheet.Header == nil || headerLine > 0 {
		return found, nil
	}
	switch sure := s.namesNumbers(sheet.Header, found) || slices.ContainsFunc(sheet.Header, isCommonTitle); {
	case sure && s.Named:
		return nil, err
	case s.Named && sheet.width() > 1:
		return nil, &Unclear{sheet.HeaderLine, "this is either a row or a header with other names than " + list(s.names()), "HeaderLine", "to NoHeader, or rename the columns"}
	case !sure:
		sheet.Rows, sheet.Lines = slices.Insert(sheet.Rows, 0, sheet.Header), slices.Insert(sheet.Lines, 0, sheet.HeaderLine)
		sheet.Header = nil
	}
	return found, nil
}

// restoreEmptyColumns gives back the empty columns at the end of a sheet, which
// count when columns go by position. One short of the training file, the sheet
// may instead lack the label and end each line with a separator.
func (s Schema) restoreEmptyColumns(sheet *Sheet) error {
	all, label := len(s.Columns), s.labelIndex()
	switch {
	case sheet.written <= sheet.width() || sheet.written < all-1 || sheet.written > all:
	case sheet.written < all || label < 0 || label >= sheet.width():
		sheet.widen(sheet.written)
	case s.Classes == nil && slices.ContainsFunc(sheet.Rows, func(row []string) bool { return isNumber(row[label]) }):
		return fmt.Errorf("line %d: the last cell of every row is empty, so column %d may be the label or a feature: write ? for what is not known, or take the last %q off each line", sheet.Lines[0], label+1, sheet.Separator)
	case 2*countFunc(sheet.Rows, func(row []string) bool { return isMissing(row[label]) || s.isClass(row[label]) }) > len(sheet.Rows):
		sheet.widen(all)
	default:
		sheet.widen(all - 1)
	}
	return nil
}

func (s Schema) isClass(cell string) bool {
	key := categoryKey(cell)
	return slices.ContainsFunc(s.Classes, func(class string) bool { return categoryKey(class) == key })
}

func isCommonTitle(cell string) bool { return slices.Contains(commonTitles, nameKey(cell)) }

// namesNumbers reports whether cells has a word where the schema has numbers.
func (s Schema) namesNumbers(cells []string, found []int) bool {
	for j, c := range s.Columns {
		if c.Kind.isNumeric() && isWord(cells[found[j]]) {
			return true
		}
	}
	return false
}

// positions counts from 0 to n, leaving out one column unless that is -1.
func positions(n, without int) []int {
	found := make([]int, n)
	for j := range found {
		if found[j] = j; j == without {
			found[j] = -1
		} else if without >= 0 && j > without {
			found[j]--
		}
	}
	return found
}

// byName takes names that are equal first, so that x and X stay apart.
func (s Schema) byName(names []string) ([]int, error) {
	found, taken := slices.Repeat([]int{-1}, len(s.Columns)), make([]bool, len(names))
	for _, key := range []func(string) string{tidy, nameKey} {
		index := map[string]int{}
		for at, name := range slices.Backward(names) {
			if !taken[at] {
				index[key(name)] = at
			}
		}
		for j, c := range s.Columns {
			if at, ok := index[key(c.Name)]; ok && found[j] < 0 && !taken[at] {
				found[j], taken[at] = at, true
			}
		}
	}
	var lacking []string
	for j, c := range s.Columns {
		if found[j] < 0 && c.Kind.IsFeature() {
			lacking = append(lacking, c.Name)
		}
	}
	if lacking != nil {
		return found, fmt.Errorf("the model needs the columns %s, which are not among %s: add them, with empty cells for what is not known", list(lacking), list(names))
	}
	return found, nil
}

// holdsPlainLines reports whether a file is one text a line, for a model of texts
// alone. Their commas would otherwise be taken for separators.
func (s Schema) holdsPlainLines(path string, format Format) bool {
	features := s.features()
	if len(features) != 1 || features[0].Kind != Text {
		return false
	}
	format.SkipLongRows = true
	sheet, err := ReadFile(path, format)
	if err != nil || sheet.Separator == '\t' || sheet.Column(features[0].Name) >= 0 || slices.ContainsFunc(sheet.Header, isCommonTitle) {
		return false
	}
	isCode := func(cell string) bool { return looksNumeric(cell) || s.isClass(cell) }
	coded := countFunc(sheet.Rows, func(row []string) bool { return isCode(row[0]) || isCode(row[len(row)-1]) })
	return 2*coded <= len(sheet.Rows)
}
