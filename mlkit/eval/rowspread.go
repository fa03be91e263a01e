package eval

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/mlcourse-go/mlcourse/mlkit"
	"github.com/mlcourse-go/mlcourse/mlkit/internal/kernel"
)

// A rowTerms returns a term for each row, such that the luck in a score is that
// in the mean of its terms. Hundreds of rows measure that luck far better than
// a few folds do. Shares need none, since their luck follows from the score.
type rowTerms func(truth Truth, p mlkit.Prediction, score float64) []float64

func absoluteErrors(truth Truth, p mlkit.Prediction, _ float64) []float64 {
	terms := make([]float64, len(truth.Values))
	for i, value := range truth.Values {
		terms[i] = math.Abs(p.Values[i] - value)
	}
	return terms
}

func squaredErrors(truth Truth, p mlkit.Prediction, score float64) []float64 {
	terms := absoluteErrors(truth, p, score)
	floats.Mul(terms, terms)
	return terms
}

// rmseTerms are those of the MSE, times the slope of its root.
func rmseTerms(truth Truth, p mlkit.Prediction, score float64) []float64 {
	terms := squaredErrors(truth, p, score)
	floats.Scale(0.5/score, terms)
	return terms
}

// r2Terms allow for a row's part in both halves of the ratio: the squared error,
// and the variance that it is measured against. That follows from the score, since
// package auto measures against all the rows' variance, and not the fold's.
func r2Terms(truth Truth, p mlkit.Prediction, score float64) []float64 {
	terms := squaredErrors(truth, p, score)
	mean, unexplained := stat.Mean(truth.Values, nil), 1-score
	variance := stat.Mean(terms, nil) / unexplained
	for i, value := range truth.Values {
		terms[i] = (terms[i] - unexplained*(value-mean)*(value-mean)) / variance
	}
	return terms
}

// rowVariances returns the variance of each metric's terms, or NaN if it has none.
func rowVariances(list []Metric, truth Truth, p mlkit.Prediction, scores []float64) []float64 {
	variances := make([]float64, len(list))
	for i, m := range list {
		if variances[i] = math.NaN(); m.terms != nil {
			variances[i] = stat.Variance(m.terms(truth, p, scores[i]), nil)
		}
	}
	return variances
}

// rowSpread is the standard deviation of the held-out rows' terms. It is 0 if
// that is not known, as for a metric of the user's own or folds of one row.
func (r Result) rowSpread() float64 {
	m := metricIndex(r.metrics, r.Metric)
	if m < 0 || !kernel.Finite(r.sheets[m].rowVariance) {
		return 0
	}
	return math.Sqrt(r.sheets[m].rowVariance)
}
