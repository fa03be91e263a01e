package kernel

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
)

func TestMomentsMatchGonum(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for _, shape := range [][3]int{{1, 1, 0}, {9001, 3, 0}, {9001, 3, 1}, {77, 30, 0}, {20, 2100, 0}} {
		dense := holed(r, shape[0], shape[1], shape[2])
		wantMeans, wantVariances := make([]float64, shape[1]), make([]float64, shape[1])
		for j := range wantMeans {
			column := mat.Col(nil, j, dense)
			wantMeans[j], wantVariances[j] = stat.Mean(column, nil), stat.Moment(2, column, nil)
		}
		for _, x := range []mat.Matrix{dense, sparseMatrix{dense, Sparsify(dense)}} {
			means, variances := Moments(x)
			off := func(got, want []float64) float64 { return floats.Distance(got, want, math.Inf(1)) }
			if !(off(means, wantMeans)+off(Means(x), wantMeans)+off(variances, wantVariances) < 1e-12) {
				t.Errorf("%T of shape %v differs", x, shape)
			}
		}
	}
}

func TestVariancesKeepTheirDigits(t *testing.T) {
	const n = 64_000
	r := rand.New(rand.NewPCG(2, 2))
	for name, value := range map[string]func(i int) float64{
		"constant":           func(int) float64 { return 0.1 },
		"far from 0":         func(int) float64 { return 1e9 + r.NormFloat64() },
		"sorted":             func(i int) float64 { return float64(i) * float64(i) },
		"first an outlier":   func(i int) float64 { return r.NormFloat64() + 1e9*float64(OneIf(i == 0)) },
		"the sample is rare": func(i int) float64 { return r.NormFloat64() + 1e9*float64(OneIf(i%(n/64) == 0)) },
	} {
		column := make([]float64, n)
		for i := range column {
			column[i] = value(i)
		}
		_, got := Moments(mat.NewDense(n, 1, column))
		floats.AddConst(-column[1], column)
		if want := stat.PopVariance(column, nil); !(math.Abs(got[0]-want) <= 1e-10*want) {
			t.Errorf("%s: the variance is %v, want %v", name, got[0], want)
		}
	}
}
