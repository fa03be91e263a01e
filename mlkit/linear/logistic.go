package linear

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/mlcourse-go/mlcourse/mlkit"
	"github.com/mlcourse-go/mlcourse/mlkit/internal/kernel"
	"github.com/mlcourse-go/mlcourse/mlkit/internal/learn"
)

// Logistic is logistic regression: a sigmoid for two classes, and a softmax for
// more. As in scikit-learn, it minimises
//
//	C · Σ weightᵢ · lossᵢ + ½ Σ w²
//
// where lossᵢ is minus the log of the probability that row i's own class gets,
// and the intercepts are not penalised. The zero value is ready to use.
type Logistic struct {
	// C is how much the data counts against the penalty, so a smaller C
	// regularises more. 0 means 1, and math.Inf(1) means no penalty.
	C float64
	// OneVsRest fits a sigmoid for each class against all the others, in place
	// of one softmax. Their probabilities are scaled to sum to 1.
	OneVsRest bool
	// Balanced weights each row so that every class has the same total weight.
	Balanced bool
	// ClassWeights multiplies the weights of the rows of the classes it names.
	ClassWeights map[string]float64
	// Tolerance ends the search once no element of the gradient is larger than
	// this share of the cost. 0 means 1e-6.
	Tolerance float64
	// MaxIterations ends it in any case. 0 means 10,000.
	MaxIterations int
}

// A LogisticModel is a fitted [Logistic]. For two classes it has one row of
// weights, which speak for Classes[1]. For more it has a row for each class.
type LogisticModel struct {
	Classes    []string
	Weights    *mat.Dense // a column a feature
	Intercepts []float64
	OneVsRest  bool
	Convergence
}

// Convergence tells how the search for the weights went. With one-versus-rest,
// it is the worst of the classes' searches.
type Convergence struct {
	Converged  bool // whether the search met its Tolerance
	Iterations int
	// GradientNorm is the largest element of the final gradient of the mean
	// cost, in the centred and rescaled features that the search works in.
	GradientNorm float64
}

// Fit finds the weights. The model is a [*LogisticModel].
func (l Logistic) Fit(train mlkit.Dataset) (mlkit.Model, error) {
	model, err := l.fit(train)
	if err != nil {
		return nil, fmt.Errorf("logistic regression: %w", err)
	}
	return model, nil
}

func (l Logistic) fit(train mlkit.Dataset) (*LogisticModel, error) {
	if !(l.C >= 0 && l.Tolerance >= 0 && l.MaxIterations >= 0) {
		return nil, fmt.Errorf("the settings C (%v), Tolerance (%v) and MaxIterations (%d) must be positive, or 0 for the default", l.C, l.Tolerance, l.MaxIterations)
	}
	l.C, l.Tolerance, l.MaxIterations = cmp.Or(l.C, 1), cmp.Or(l.Tolerance, 1e-6), cmp.Or(l.MaxIterations, 10_000)
	classes, codes, err := train.ClassCodes()
	if err != nil {
		return nil, err
	}
	x, err := mlkit.Numeric(train.X)
	if err != nil {
		return nil, err
	}
	weights, err := l.rowWeights(classes, codes)
	if err != nil {
		return nil, err
	}
	problem, err := newProblem(l, x, codes, weights)
	if err != nil {
		return nil, err
	}

	problem.findSpan(len(classes))

	var parts []solution
	switch {
	case len(classes) == 2:
		parts = append(parts, problem.solve(1, sigmoidLoss(1)))
	case l.OneVsRest:
		parts = make([]solution, len(classes))
		kernel.Each(len(classes), func(class int) { parts[class] = problem.solve(1, sigmoidLoss(class)) })
	default:
		parts = append(parts, problem.solve(len(classes), softmaxLoss))
	}

	model := &LogisticModel{Classes: classes, OneVsRest: len(parts) > 1, Convergence: Convergence{Converged: true}}
	var rows []float64
	for _, part := range parts {
		rows = append(rows, part.weights...)
		model.Intercepts = append(model.Intercepts, part.intercepts...)
		model.Converged = model.Converged && part.Converged
		model.Iterations = max(model.Iterations, part.Iterations)
		model.GradientNorm = max(model.GradientNorm, part.GradientNorm)
	}
	model.Weights = mat.NewDense(len(model.Intercepts), train.Width(), rows)
	return model, nil
}

func (l Logistic) rowWeights(classes []string, codes []int) ([]float64, error) {
	byClass := slices.Repeat([]float64{1}, len(classes))
	if l.Balanced {
		for class, size := range learn.ClassSizes(codes, len(classes)) {
			byClass[class] = float64(len(codes)) / (float64(len(classes)) * size)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(l.ClassWeights)) {
		class, weight := slices.Index(classes, name), l.ClassWeights[name]
		if class < 0 {
			return nil, fmt.Errorf("ClassWeights names %q, but the training rows' classes are %q", name, classes)
		}
		if !(weight > 0) || math.IsInf(weight, 0) {
			return nil, fmt.Errorf("the weight of class %q is %v, but must be positive and finite", name, weight)
		}
		byClass[class] *= weight
	}
	weights := make([]float64, len(codes))
	for i, code := range codes {
		weights[i] = byClass[code]
	}
	return weights, nil
}

// RotationInvariant is true: see [mlkit.Invariant].
func (l Logistic) RotationInvariant() bool { return true }

// String names the recipe, as in "logistic(C=10)".
func (l Logistic) String() string {
	s := fmt.Sprintf("logistic(C=%g", cmp.Or(l.C, 1))
	if l.OneVsRest {
		s += ", one versus rest"
	}
	if l.Balanced {
		s += ", balanced"
	}
	for _, name := range slices.Sorted(maps.Keys(l.ClassWeights)) {
		s += fmt.Sprintf(", %s x%g", name, l.ClassWeights[name])
	}
	return s + ")"
}

// Scores returns x·Weightsᵀ + Intercepts: a row an example, and a column for
// each row of Weights.
func (m *LogisticModel) Scores(x mlkit.Rows) (*mat.Dense, error) {
	scores, err := learn.Scores(x, kernel.Of(m.Weights).T(), m.Intercepts)
	if err != nil {
		return nil, fmt.Errorf("logistic regression: %w", err)
	}
	return scores, nil
}

// Predict gives each row its most probable class, and every class's probability.
func (m *LogisticModel) Predict(x mlkit.Rows) (mlkit.Prediction, error) {
	scores, err := m.Scores(x)
	if err != nil {
		return mlkit.Prediction{}, err
	}
	n, columns := scores.Dims()
	logits := mat.NewDense(n, len(m.Classes), nil)
	for i := range n {
		// For two classes, the softmax of (0, score) is the sigmoid.
		row := logits.RawRowView(i)
		copy(row[len(row)-columns:], scores.RawRowView(i))
		if m.OneVsRest {
			for class, score := range row {
				row[class] = logSigmoid(score)
			}
		}
	}
	return learn.Softmax(m.Classes, logits), nil
}
