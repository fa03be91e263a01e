// Package learn holds the few steps that several learners have in common.
package learn

import (
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/gonum/mat"

	"github.com/mlcourse-go/mlcourse/mlkit"
	"github.com/mlcourse-go/mlcourse/mlkit/internal/kernel"
)

// TargetMean checks that train can train a regressor, and returns the mean of
// its Values.
func TargetMean(train mlkit.Dataset) (float64, error) {
	if err := train.Check(); err != nil {
		return 0, err
	}
	if train.Values == nil {
		return 0, errors.New("the data has no Values: a regressor needs the number to predict for each training row")
	}
	mean, _, err := Moments(mat.NewDense(len(train.Values), 1, train.Values))
	if err != nil {
		return 0, errors.New("the Values are too large to square: scale them down")
	}
	return mean[0], nil
}

// Moments returns each column's mean and variance, with divisor n.
func Moments(x mat.Matrix) (mean, variance []float64, err error) {
	mean, variance = kernel.Moments(x)
	for j, v := range variance {
		if math.IsInf(v, 0) || math.IsNaN(v) {
			return nil, nil, fmt.Errorf("the values of column %d are too large to square: scale them down", j)
		}
		// The mean of sparse rows is rounded, which gives a constant column a variance.
		if v > 0 && math.Sqrt(v) < 1e-8*math.Abs(mean[j]) && isConstant(x, j) {
			mean[j], variance[j] = x.At(0, j), 0
		}
	}
	return mean, variance, nil
}

// OnlyRounding reports whether a feature with this mean and standard deviation is
// constant but for rounding.
func OnlyRounding(mean, spread float64) bool { return spread <= 4*kernel.Epsilon*math.Abs(mean) }

func isConstant(x mat.Matrix, column int) bool {
	for i := range mlkit.Len(x) {
		if x.At(i, column) != x.At(0, column) {
			return false
		}
	}
	return true
}

// Scores returns x·weights + intercepts, for dense or sparse rows.
func Scores(x mlkit.Rows, weights kernel.View, intercepts []float64) (*mat.Dense, error) {
	width, _ := weights.Dims()
	numeric, err := mlkit.NumericOfWidth(x, width)
	if err != nil {
		return nil, err
	}
	return Finite(kernel.Affine(numeric, weights, intercepts))
}

// Finite returns scores, or an error if one of them has overflowed.
func Finite(scores *mat.Dense) (*mat.Dense, error) {
	if row, _, found := kernel.FirstNotFinite(scores); found {
		return nil, fmt.Errorf("the values of row %d are too large to score", row)
	}
	return scores, nil
}

// Softmax turns scores, a column a class, into probabilities in place, and
// predicts the most probable class.
func Softmax(classes []string, scores *mat.Dense) mlkit.Prediction {
	kernel.SoftmaxRows(kernel.Of(scores))
	return mlkit.MostProbable(classes, scores)
}

// ByClass returns the indexes of each class's rows.
func ByClass(codes []int, classes int) [][]int {
	rows := make([][]int, classes)
	for i, code := range codes {
		rows[code] = append(rows[code], i)
	}
	return rows
}

// ClassSizes returns the number of each class's rows.
func ClassSizes(codes []int, classes int) []float64 {
	sizes := make([]float64, classes)
	for _, code := range codes {
		sizes[code]++
	}
	return sizes
}

// Presence returns a matrix that is 1 where x is above 0, and 0 elsewhere.
func Presence(x mat.Matrix) (mat.Matrix, error) {
	sparse, ok := x.(*mlkit.Sparse)
	if !ok {
		return kernel.PositiveDense(x.(*mat.Dense)), nil
	}
	present := kernel.Positive(sparse, sparse.NonZero())
	return mlkit.SparseFromCSR(present.Cols, present.Starts, present.Columns, present.Values)
}

// CheckPrediction returns an error unless p has an answer of the right kind for
// each row of data.
func CheckPrediction(p mlkit.Prediction, data mlkit.Dataset) error {
	n := data.Len()
	switch {
	case data.Labels != nil && len(p.Labels) != n:
		return fmt.Errorf("the model predicted %d Labels for %d rows: the data has classes, so it needs a classifier", len(p.Labels), n)
	case data.Values != nil && len(p.Values) != n:
		return fmt.Errorf("the model predicted %d Values for %d rows: the data has a numeric target, so it needs a regressor", len(p.Values), n)
	case p.Probabilities != nil:
		if rows, cols := p.Probabilities.Dims(); rows != n || cols != len(p.Classes) {
			return fmt.Errorf("the model gave %d x %d probabilities for %d rows and %d Classes", rows, cols, n, len(p.Classes))
		}
	}
	return nil
}
