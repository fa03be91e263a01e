package kernel_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/mlcourse-go/mlcourse/mlkit/internal/kernel"
	"github.com/mlcourse-go/mlcourse/mlkit/internal/reference"
)

func TestLossesMatchOneExampleAtATime(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	var losses kernel.Losses
	for range 2000 {
		k, n, spread, margin := 1+r.IntN(9), 1+r.IntN(21), math.Pow(10, 5*r.Float64()-2), 60*float64(r.IntN(2))
		scores, byClass := kernel.Over(make([]float64, n*k), n, k), kernel.Over(make([]float64, n*k), k, n)
		classes, weights, want := make([]int, n), make([]float64, n), 0.0
		slopes := make([][]float64, n)
		for i := range n {
			classes[i], weights[i] = r.IntN(max(k, 2)), r.Float64()
			row := make([]float64, max(k, 2))
			for c := len(row) - k; c < len(row); c++ {
				row[c] = spread * r.NormFloat64()
			}
			row[classes[i]] += margin
			if k == 1 {
				row[0], row[1] = 0, row[1]-row[0]
			}
			copy(scores.Row(i), row[len(row)-k:])
			want += weights[i] * reference.CrossEntropy(row, classes[i])
			slopes[i] = slices.Clone(row[len(row)-k:])
		}
		kernel.Transpose(byClass, scores)
		var got float64
		if k == 1 {
			got = losses.Sigmoid(byClass, classes, 1, weights)
		} else {
			got = losses.Softmax(byClass, classes, weights)
		}
		near := func(got, want float64) bool { return math.Abs(got-want) <= 1e-11*math.Abs(want)+1e-200 }
		if !near(got, want) {
			t.Fatalf("%d classes, spread %g: the loss is %v, want %v", k, spread, got, want)
		}
		for i, row := range slopes {
			for c, slope := range row {
				if got := byClass.Row(c)[i]; !near(got, weights[i]*slope) {
					t.Fatalf("%d classes, spread %g: a slope is %v, want %v", k, spread, got, weights[i]*slope)
				}
			}
		}
	}
}
