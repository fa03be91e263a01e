package table

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/mlcourse-go/mlcourse/mlkit"
	"github.com/mlcourse-go/mlcourse/mlkit/internal/kernel"
)

// Options are the settings of [Load]. The zero value suits most files.
type Options struct {
	Format

	// Label is the name of the column to predict, or its number from 1. The default
	// is one called label, target, class or outcome, and else the last that could be.
	Label string
	// Target, if "", is Classes for words and for a few whole numbers that repeat.
	Target Target
	// Kinds sets the kind of some columns, each given by name or number.
	Kinds map[string]Kind
	// Dates, if "", goes by a date in the column that can be read only one way.
	Dates DateOrder
}

func (o *Options) check() error {
	if o.Target != "" && o.Target != Classes && o.Target != Values {
		return fmt.Errorf("the target is %q or %q, not %q", Classes, Values, o.Target)
	}
	if _, ok := dateLayouts[o.Dates]; !ok {
		return fmt.Errorf("dates are %q, %q or %q, not %q", DayFirst, MonthFirst, YearFirst, o.Dates)
	}
	return o.Format.check()
}

// Load reads a training file, as [ReadFile] and then [Sheet.Load] do.
func Load(path string, options Options) (*File, error) {
	return load(path, options.Format, func(sheet *Sheet) (*File, error) { return sheet.Load(options) })
}

func load(path string, format Format, interpret func(*Sheet) (*File, error)) (*File, error) {
	sheet, err := readFile(path, format, true)
	if err != nil {
		return nil, err
	}
	file, err := interpret(sheet)
	if err != nil {
		return nil, inFile(path, err)
	}
	file.Data.Name = filepath.Base(path)
	return file, nil
}

var errNoRows = errors.New("the table has no rows below its header")

// Load finds the label and tells what each other column holds. Rows that have no
// label, or nothing else, are skipped. The sheet is not changed.
func (s *Sheet) Load(options Options) (*File, error) {
	if err := options.check(); err != nil {
		return nil, err
	}
	if len(s.Rows) == 0 {
		return nil, errNoRows
	}
	if s.width() < 2 {
		return nil, &Unclear{s.Lines[0], "there is only one column, but a table needs a label and a feature", "Separator", "to what stands between the cells"}
	}
	names := columnNames(s.Header, s.width())
	label, why, err := chooseLabel(s, names, &options)
	if err != nil {
		return nil, err
	}
	kinds, err := options.kinds(names, label)
	if err != nil {
		return nil, err
	}
	s, target, err := s.labelled(label, names[label], &options)
	if err != nil {
		return nil, err
	}
	columns, err := s.readColumns(names, kinds, &options)
	if err == nil {
		err = s.checkShortRows(columns)
	}
	if err != nil {
		return nil, err
	}
	schema := Schema{Columns: convert(columns, func(c *column) Column { return c.Column }), Named: s.Header != nil}
	if target.labels != nil {
		schema.Classes, _ = mlkit.Encode(target.labels)
	}
	file := newFile(s, &frame{schema, columns}, target)
	file.Notes = slices.Insert(file.Notes, 0, fmt.Sprintf("The label is %q, because %s. %s", names[label], why, target.describe(schema.Classes)))
	return file, nil
}

// kinds returns each column's kind, or "" where it is to be worked out.
func (o *Options) kinds(names []string, label int) ([]Kind, error) {
	kinds := make([]Kind, len(names))
	for _, name := range slices.Sorted(maps.Keys(o.Kinds)) {
		at, err := findColumn(names, name)
		if err != nil {
			return nil, err
		}
		if kinds[at] = o.Kinds[name]; !kinds[at].IsFeature() && kinds[at] != ID && kinds[at] != Ignored {
			return nil, fmt.Errorf("column %q cannot be %q, only %q", name, kinds[at], []Kind{Number, Date, Category, Text, ID, Ignored})
		}
		if at == label {
			return nil, fmt.Errorf("column %q is the label, so it cannot be given a kind: choose another label", name)
		}
	}
	kinds[label] = Label
	return kinds, nil
}

// labelled returns the rows that a model can learn from, and their labels.
func (s *Sheet) labelled(label int, name string, options *Options) (*Sheet, target, error) {
	all, err := s.source(label, Column{Name: name}, options).target(options.Target)
	if err != nil {
		return nil, target{}, err
	}
	kept, index := *s, make([]int, 0, len(s.Rows))
	kept.Skipped = slices.Clone(s.Skipped)
	for i := range s.Rows {
		skip := func(reason string) { kept.skip(record{line: s.Lines[i], cells: s.row(i, nil)}, reason) }
		switch {
		case all.missing(i) && s.cell(i, label) == "":
			skip("no label")
		case all.missing(i):
			skip(fmt.Sprintf("no label, only %.40q", s.cell(i, label)))
		case s.isShort(i) && (record{cells: s.Rows[i]}).filled() == 1:
			skip("only one cell")
		default:
			index = append(index, i)
		}
	}
	if len(index) == 0 {
		return nil, target{}, &Unclear{0, fmt.Sprintf("column %q is empty", name), "Label", "to the column to predict"}
	}
	sortByLine(kept.Skipped)
	kept.Rows, kept.Lines = only(s.Rows, index), slices.Clone(only(s.Lines, index))
	return &kept, target{only(all.labels, index), only(all.values, index), all.why}, nil
}

// only returns the values at some rising indexes, with no copy if that is all of them.
func only[T any](values []T, index []int) []T {
	if values == nil || len(index) == len(values) {
		return values
	}
	return convert(index, func(i int) T { return values[i] })
}

func (s *Sheet) readColumns(names []string, kinds []Kind, options *Options) ([]*column, error) {
	columns, errs := make([]*column, len(names)), make([]error, len(names))
	sourceOf := s.sources(options)
	kernel.Each(len(names), func(j int) {
		if source := sourceOf(j, Column{Name: names[j]}); kinds[j] == "" {
			columns[j], errs[j] = source.infer()
		} else {
			columns[j], errs[j] = source.readAs(kinds[j])
		}
	})
	if err := cmp.Or(errs...); err != nil {
		return nil, err
	}
	if slices.ContainsFunc(columns, func(c *column) bool { return c.Kind.IsFeature() }) {
		return columns, nil
	}
	// With nothing else to go by, what looked like ids is the feature: x in 1, 2, 3...
	for j, c := range columns {
		if c.Kind == ID && kinds[j] == "" && !rowName.MatchString(c.Name) && !idName.MatchString(c.Name) {
			source := s.source(j, c.Column, options)
			var err error
			if columns[j], err = source.inferType(); columns[j].Kind == ID {
				columns[j], err = source.read(Text)
			}
			return columns, err
		}
	}
	return nil, &Unclear{0, "every column but the label is an id, constant or ignored", "Kinds", "to make one of them a feature"}
}

// readAs is read for a kind that the cells had no say in.
func (s source) readAs(kind Kind) (*column, error) {
	c, err := s.read(kind)
	if good := c.len() - c.missing; len(c.odd) > good {
		return nil, errors.New(s.describeOdd(c))
	}
	return c, err
}
