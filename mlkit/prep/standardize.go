package prep

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/mlcourse-go/mlcourse/mlkit"
	"github.com/mlcourse-go/mlcourse/mlkit/internal/kernel"
	"github.com/mlcourse-go/mlcourse/mlkit/internal/learn"
)

// Standardize gives each feature mean 0 and standard deviation 1 on the training
// rows, so that none outweighs the others by its unit alone. Its output is dense.
type Standardize struct{}

// A StandardizeModel is a fitted [Standardize].
type StandardizeModel struct {
	Mean  []float64
	Scale []float64 // the standard deviation with divisor n, or 1 for a constant feature
}

// Fit measures the features of train.X.
func (Standardize) Fit(train mlkit.Dataset) (*StandardizeModel, error) {
	x, err := mlkit.Dense(train.X)
	if err != nil {
		return nil, fmt.Errorf("standardize: %w", err)
	}
	mean, scale, err := learn.Moments(x)
	if err != nil {
		return nil, fmt.Errorf("standardize: %w", err)
	}
	for j, variance := range scale {
		scale[j] = math.Sqrt(variance)
		if learn.OnlyRounding(mean[j], scale[j]) {
			scale[j] = 1
		}
	}
	return &StandardizeModel{mean, scale}, nil
}

// String names the recipe.
func (Standardize) String() string { return "standardize" }

// Transform returns (x - Mean) / Scale, as a *mat.Dense.
func (m *StandardizeModel) Transform(x mlkit.Rows) (mlkit.Rows, error) {
	dense, err := mlkit.DenseOfWidth(x, len(m.Mean))
	if err != nil {
		return nil, fmt.Errorf("standardize: %w", err)
	}
	n, d := dense.Dims()
	out := kernel.NewDense(n, d)
	kernel.RowBlocks(n, d, func(from, to int) {
		for i := from; i < to; i++ {
			floats.Div(floats.SubTo(out.RawRowView(i), dense.RawRowView(i), m.Mean), m.Scale)
		}
	})
	return out, nil
}

// FeatureNames keeps the names that the features had.
func (m *StandardizeModel) FeatureNames(input []string) []string { return slices.Clone(input) }
