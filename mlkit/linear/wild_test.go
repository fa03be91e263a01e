package linear_test

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/mlcourse-go/mlcourse/mlkit"
	"github.com/mlcourse-go/mlcourse/mlkit/internal/kernel"
	"github.com/mlcourse-go/mlcourse/mlkit/internal/reference"
	"github.com/mlcourse-go/mlcourse/mlkit/linear"
	"github.com/mlcourse-go/mlcourse/mlkit/must"
)

// tame returns rows whose class is the largest of their first few features, give or take noise.
func tame(seed uint64, n, d, classes int) mlkit.Dataset {
	x, noise := reference.Normal(seed, n, d), reference.Normal(seed+100, n, classes)
	data := mlkit.Dataset{X: x}
	for i := range n {
		scores := noise.RawRowView(i)
		floats.AddScaled(scores, 2, x.RawRowView(i)[:classes])
		data.Labels = append(data.Labels, strconv.Itoa(floats.MaxIdx(scores)))
	}
	return data
}

// costOf is what Logistic minimises, with C = 1.
func costOf(m *linear.LogisticModel, data mlkit.Dataset) float64 {
	scores, cost := must.Get(m.Scores(data.X)), math.Pow(mat.Norm(m.Weights, 2), 2)/2
	for i, label := range data.Labels {
		row := scores.RawRowView(i)
		if len(row) == 1 {
			row = []float64{0, row[0]}
		}
		cost += reference.CrossEntropy(row, slices.Index(m.Classes, label))
	}
	return cost
}

// The wild row is given the class that the other rows' model gives it. That model
// then costs as much with the row as without, so it is the best with it too.
func TestOneWildRowDoesNotEndTheSearch(t *testing.T) {
	for seed, c := range []struct{ n, d, classes, wildCells int }{{300, 12, 2, 1}, {300, 12, 2, 12}, {300, 12, 4, 1}, {300, 12, 4, 12}, {30, 300, 8, 300}} {
		for _, wild := range []float64{9999, 999_999, 999_999_999} {
			data := tame(uint64(seed), c.n, c.d, c.classes)
			x := data.X.(*mat.Dense)
			best := fitLogistic(linear.Logistic{}, data.Filter(func(i int) bool { return i > 0 }))
			copy(x.RawRowView(0), slices.Repeat([]float64{wild}, c.wildCells))
			data.Labels[0] = must.Get(best.Predict(x)).Labels[0]
			rows := kernel.Sparsify(x).(*kernel.CSR)
			for _, data.X = range []mlkit.Rows{x, must.Get(mlkit.SparseFromCSR(c.d, rows.Starts, rows.Columns, rows.Values))} {
				name := fmt.Sprintf("%+v, %g in a %T", c, wild, data.X)
				if got, want := costOf(fitLogistic(linear.Logistic{}, data), data), costOf(best, data); !(got < want*(1+1e-6)) {
					t.Errorf("%s: the cost is %v, want %v", name, got, want)
				}
			}
		}
	}
}

func TestAColumnConstantButForRoundingGetsNoWeight(t *testing.T) {
	data := tame(1, 300, 6, 3)
	for i := range data.Len() {
		data.X.(*mat.Dense).Set(i, 5, math.Nextafter(0.3, 0.3+float64(i%2)))
	}
	if m := fitLogistic(linear.Logistic{C: math.Inf(1)}, data); !m.Converged || mat.Norm(m.Weights.ColView(5), 1) != 0 {
		t.Errorf("%+v, with the weights %v", m.Convergence, mat.Col(nil, 5, m.Weights))
	}
}
