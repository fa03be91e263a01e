// Package sheet reads the bundled CSV files, which have a header and no gaps.
package sheet

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/mat"

	"github.com/mlcourse-go/mlcourse/mlkit"
)

// Read returns the target column as Labels, and as features the named columns,
// or all the others if none is named. A column of words becomes a feature for
// each word, called "column=word", that is 1 or 0.
func Read(text, target string, names []string) (mlkit.Dataset, error) {
	r := csv.NewReader(strings.NewReader(text))
	header, err := r.Read()
	if err != nil {
		return mlkit.Dataset{}, err
	}
	known := slices.DeleteFunc(slices.Clone(header), func(name string) bool { return name == target })
	if len(names) == 0 {
		names = known
	}
	lines := strings.Count(text, "\n")
	columns := make([]column, len(names))
	for j, name := range names {
		if !slices.Contains(known, name) {
			return mlkit.Dataset{}, fmt.Errorf("there is no feature %q, only %s", name, strings.Join(known, ", "))
		}
		columns[j] = column{name: name, place: slices.Index(header, name), values: make([]float64, 0, lines)}
	}
	labels, labelPlace := make([]string, 0, lines), slices.Index(header, target)
	for r.ReuseRecord = true; ; {
		record, err := r.Read()
		if errors.Is(err, io.EOF) {
			return join(columns, labels), nil
		}
		for j := 0; j < len(columns) && err == nil; j++ {
			err = columns[j].add(record[columns[j].place])
		}
		if err != nil {
			return mlkit.Dataset{}, err
		}
		labels = append(labels, strings.TrimSpace(record[labelPlace]))
	}
}

// A column holds numbers or words, whichever its first cell is.
type column struct {
	name   string
	place  int
	values []float64 // numbers, or indexes of words
	words  []string
}

func (c *column) add(cell string) error {
	if c.words == nil {
		v, err := strconv.ParseFloat(cell, 64)
		if err == nil || len(c.values) > 0 {
			c.values = append(c.values, v)
			return err
		}
	}
	cell = strings.TrimSpace(cell)
	index := slices.Index(c.words, cell)
	if index < 0 {
		index, c.words = len(c.words), append(c.words, cell)
	}
	c.values = append(c.values, float64(index))
	return nil
}

func join(columns []column, labels []string) mlkit.Dataset {
	d := mlkit.Dataset{Labels: labels}
	firsts, ranks := make([]int, len(columns)), make([][]int, len(columns))
	for j, c := range columns {
		if firsts[j] = len(d.Features); c.words == nil {
			d.Features = append(d.Features, c.name)
			continue
		}
		var sorted []string
		sorted, ranks[j] = mlkit.Encode(c.words)
		for _, word := range sorted {
			d.Features = append(d.Features, c.name+"="+word)
		}
	}
	x := mat.NewDense(len(labels), len(d.Features), nil)
	for i := range labels {
		row := x.RawRowView(i)
		for j, first := range firsts {
			if v := columns[j].values[i]; ranks[j] == nil {
				row[first] = v
			} else {
				row[first+ranks[j][int(v)]] = 1
			}
		}
	}
	d.X = x
	return d
}

// Numbers parses every cell.
func Numbers(cells []string) (numbers []float64, err error) {
	numbers = make([]float64, len(cells))
	for i, cell := range cells {
		if numbers[i], err = strconv.ParseFloat(cell, 64); err != nil {
			return nil, err
		}
	}
	return numbers, nil
}
