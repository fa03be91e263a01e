package kernel

import (
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
)

// holed returns a matrix with some zeros and with gaps between its rows, or none.
func holed(r *rand.Rand, rows, cols, gap int) *mat.Dense {
	x := mat.NewDense(rows, cols+gap, nil)
	x.Apply(func(int, int, float64) float64 { return r.NormFloat64() * float64(r.IntN(3)) }, x)
	return x.Slice(0, rows, 0, cols).(*mat.Dense)
}

func TestProductsOfRowsMatchGonum(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for _, d := range []int{1, 7, 30, blockDepth, blockDepth + 1, 1100} {
		for _, k := range []int{1, 2, 7, tileCols, tileCols + 1} {
			n, from := 1+r.IntN(40), r.IntN(3)
			dense, w, weights, offset := holed(r, from+n, d, r.IntN(2)), holed(r, d, k, 0), holed(r, k, n, 0), holed(r, 1, k, 0).RawRowView(0)
			var scores, sums mat.Dense
			scores.Mul(dense, w)
			scores.Apply(func(_, c int, v float64) float64 { return v + offset[c] }, &scores)
			sums.Mul(weights, dense.Slice(from, from+n, 0, d))
			rows := Sparsify(dense)
			for _, x := range []mat.Matrix{dense, sparseMatrix{dense, rows}} {
				for _, view := range []View{Of(w), Of(mat.DenseCopyOf(w.T())).T()} {
					if !mat.EqualApprox(Affine(x, view, offset), &scores, 1e-11) {
						t.Errorf("%T, %d features, %d scores: Affine differs", x, d, k)
					}
				}
				got := holed(r, k, d, 1)
				before := mat.DenseCopyOf(got)
				AddWeightedRows(Of(got), Of(weights), x, from)
				if got.Sub(got, before); !mat.EqualApprox(got, &sums, 1e-11) {
					t.Errorf("%T, %d features, %d scores: AddWeightedRows differs", x, d, k)
				}
			}
		}
	}
}

type sparseMatrix struct {
	mat.Matrix
	rows SparseRows
}

func (s sparseMatrix) Row(i int) ([]int32, []float64) { return s.rows.Row(i) }

func TestScatterIsAWeightedCovariance(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for _, shape := range [][2]int{{3, 1}, {500, 21}, {9001, 40}} {
		x, weights, center := holed(r, shape[0], shape[1], 1), make([]float64, shape[0]), make([]float64, shape[1])
		for i := range weights {
			weights[i] = 1 + r.Float64()
		}
		for j := range center {
			center[j] = stat.Mean(mat.Col(nil, j, x), weights)
		}
		var want mat.SymDense
		stat.CovarianceMatrix(&want, x, weights)
		if want.ScaleSym(floats.Sum(weights)-1, &want); !mat.EqualApprox(Scatter(x, center, weights), &want, 1e-9) {
			t.Errorf("shape %v differs", shape)
		}
	}
}
