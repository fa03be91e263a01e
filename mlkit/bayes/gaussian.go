package bayes

import (
	"cmp"
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/mlcourse-go/mlcourse/mlkit"
	"github.com/mlcourse-go/mlcourse/mlkit/internal/kernel"
	"github.com/mlcourse-go/mlcourse/mlkit/internal/learn"
)

// Gaussian is naive Bayes for measurements: within a class, each feature follows
// a bell curve of its own. Sparse rows are made dense.
type Gaussian struct {
	// Smoothing is the share of the largest feature's variance that is added to
	// every variance, so that none is 0. 0 means 1e-9.
	Smoothing float64
}

// A GaussianModel is a fitted [Gaussian].
type GaussianModel struct {
	Classes          []string
	Shares           []float64  // of the training rows, by class
	Means, Variances *mat.Dense // a row a class, a column a feature
}

// Fit measures each feature in each class. The model is a [*GaussianModel].
func (g Gaussian) Fit(train mlkit.Dataset) (mlkit.Model, error) {
	model, err := g.fit(train)
	if err != nil {
		return nil, fmt.Errorf("naive Bayes (Gaussian): %w", err)
	}
	return model, nil
}

func (g Gaussian) fit(train mlkit.Dataset) (*GaussianModel, error) {
	if !(g.Smoothing >= 0) || math.IsInf(g.Smoothing, 0) {
		return nil, fmt.Errorf("its Smoothing is %v, but must be positive and finite, or 0 for the default", g.Smoothing)
	}
	classes, codes, err := train.ClassCodes()
	if err != nil {
		return nil, err
	}
	x, err := mlkit.Dense(train.X)
	if err != nil {
		return nil, err
	}
	_, overall, err := learn.Moments(x)
	if err != nil {
		return nil, err
	}
	floor := cmp.Or(cmp.Or(g.Smoothing, 1e-9)*floats.Max(overall), 1) // any will do if nothing varies

	k, d := len(classes), train.Width()
	m := &GaussianModel{classes, make([]float64, k), mat.NewDense(k, d, nil), mat.NewDense(k, d, nil)}
	members := learn.ByClass(codes, k)
	kernel.Each(k, func(class int) {
		mean, variance := kernel.Moments(kernel.Gather(x, members[class]))
		floats.AddConst(floor, variance)
		m.Shares[class] = float64(len(members[class])) / float64(len(codes))
		m.Means.SetRow(class, mean)
		m.Variances.SetRow(class, variance)
	})
	return m, nil
}

// String names the recipe.
func (g Gaussian) String() string {
	if g.Smoothing == 0 {
		return "Gaussian naive Bayes"
	}
	return fmt.Sprintf("Gaussian naive Bayes(smoothing=%g)", g.Smoothing)
}

// Predict gives each row its most probable class, and every class's probability.
func (m *GaussianModel) Predict(x mlkit.Rows) (mlkit.Prediction, error) {
	k, d := m.Means.Dims()
	dense, err := mlkit.DenseOfWidth(x, d)
	if err != nil {
		return mlkit.Prediction{}, fmt.Errorf("naive Bayes: %w", err)
	}
	// A class's score is log share - ½ Σ (log variance + (x - mean)²/variance).
	base, weights := make([]float64, k), mat.NewDense(k, d, nil)
	for class := range k {
		base[class] = math.Log(m.Shares[class])
		for j, variance := range m.Variances.RawRowView(class) {
			base[class] -= math.Log(variance) / 2
			weights.Set(class, j, -1/(2*variance))
		}
	}
	scores, err := learn.Finite(kernel.WeightedSquares(dense, m.Means, weights, base))
	if err != nil {
		return mlkit.Prediction{}, fmt.Errorf("naive Bayes: %w", err)
	}
	return learn.Softmax(m.Classes, scores), nil
}
