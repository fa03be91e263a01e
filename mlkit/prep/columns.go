package prep

import (
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/gonum/mat"

	"github.com/mlcourse-go/mlcourse/mlkit"
	"github.com/mlcourse-go/mlcourse/mlkit/internal/kernel"
)

// Columns keeps the features that it names, so that recipes with different
// features can be compared on the same folds. The name "Street" also stands for
// every feature such as "Street=Pave". Its output is dense. The columns of a
// *mat.Dense that it leaves out are not looked at, so they may hold NaN.
type Columns struct {
	Names []string
	Drop  bool // keep all the others instead
}

// A ColumnsModel is a fitted [Columns].
type ColumnsModel struct {
	Width int   // the number of input features
	Kept  []int // in rising order
}

// Fit looks the names up in train.Features.
func (c Columns) Fit(train mlkit.Dataset) (*ColumnsModel, error) {
	if _, err := unchecked(train.X, train.Width()); err != nil {
		return nil, fmt.Errorf("choosing columns: %w", err)
	}
	if err := train.Check(); err != nil {
		return nil, fmt.Errorf("choosing columns: %w", err)
	}
	m, found := &ColumnsModel{Width: train.Width()}, map[string]bool{}
	for j, feature := range train.Features {
		column, _, _ := strings.Cut(feature, "=")
		found[feature], found[column] = true, true
		if (slices.Contains(c.Names, feature) || slices.Contains(c.Names, column)) != c.Drop {
			m.Kept = append(m.Kept, j)
		}
	}
	if at := slices.IndexFunc(c.Names, func(name string) bool { return !found[name] }); at >= 0 {
		return nil, fmt.Errorf("choosing columns: none of the %d named Features is %q", len(train.Features), c.Names[at])
	}
	if len(m.Kept) == 0 {
		return nil, fmt.Errorf("choosing columns: %v leaves no feature", c)
	}
	return m, nil
}

// String names the recipe, as in "only size, rooms".
func (c Columns) String() string {
	if c.Drop {
		return "without " + strings.Join(c.Names, ", ")
	}
	return "only " + strings.Join(c.Names, ", ")
}

// Transform returns the kept columns, as a *mat.Dense.
func (m *ColumnsModel) Transform(x mlkit.Rows) (mlkit.Rows, error) {
	dense, err := unchecked(x, m.Width)
	if err != nil {
		return nil, fmt.Errorf("choosing columns: %w", err)
	}
	out := kernel.NewDense(mlkit.Len(dense), len(m.Kept))
	kernel.RowBlocks(mlkit.Len(dense), m.Width, func(from, to int) {
		for i := from; i < to; i++ {
			row, kept := dense.RawRowView(i), out.RawRowView(i)
			for at, j := range m.Kept {
				kept[at] = row[j]
			}
		}
	})
	if i, at, found := kernel.FirstNotFinite(out); found {
		return nil, fmt.Errorf("choosing columns: row %d, column %d is %v: replace the value, or leave the row or the column out", i, m.Kept[at], out.At(i, at))
	}
	return out, nil
}

// unchecked is [mlkit.DenseOfWidth], but lets a dense matrix hold any values.
func unchecked(x mlkit.Rows, width int) (*mat.Dense, error) {
	if dense, ok := x.(*mat.Dense); ok && mlkit.Len(x) > 0 && dense.RawMatrix().Cols == width {
		return dense, nil
	}
	return mlkit.DenseOfWidth(x, width)
}

// FeatureNames returns the names of the kept columns.
func (m *ColumnsModel) FeatureNames(input []string) []string {
	if len(input) != m.Width {
		return nil
	}
	names := make([]string, len(m.Kept))
	for at, j := range m.Kept {
		names[at] = input[j]
	}
	return names
}
