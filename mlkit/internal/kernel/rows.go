package kernel

import (
	"math"

	"github.com/tphakala/simd/f64"
	"gonum.org/v1/gonum/mat"
)

// The functions of this file take a mat.Matrix that is a *mat.Dense or has
// SparseRows, so that an algorithm written with them serves both.

// SparseRows is a matrix that hands out its rows as a CSR does.
type SparseRows interface {
	Dims() (rows, cols int)
	Row(i int) (columns []int32, values []float64)
}

// Stored returns the number of values that x holds.
func Stored(x mat.Matrix) int {
	n, d := x.Dims()
	sparse, ok := x.(SparseRows)
	if !ok {
		return n * d
	}
	stored := 0
	for i := range n {
		columns, _ := sparse.Row(i)
		stored += len(columns)
	}
	return stored
}

func eachStored(x SparseRows, visit func(j int32, value float64)) {
	n, _ := x.Dims()
	for i := range n {
		columns, values := x.Row(i)
		for at, j := range columns {
			visit(j, values[at])
		}
	}
}

// Scatter returns Σ weight·(row - center)ᵀ(row - center) over the rows of x. No
// weight may be negative.
func Scatter(x *mat.Dense, center, weights []float64) *mat.Dense {
	n, d := x.Dims()
	out := NewDense(d, d)
	NewSummer(Lanes(n*d*d, 8*d*d, n), d*d).Sum(Of(out).data, n, func(part []float64, from, to int) {
		buffer := make([]float64, min(to-from, blockDepth)*d)
		for ; from < to; from += blockDepth {
			block := Over(buffer, min(to-from, blockDepth), d)
			for i := range block.rows {
				f64.Sub(block.Row(i), x.RawRowView(from+i), center)
				f64.Scale(block.Row(i), block.Row(i), math.Sqrt(weights[from+i]))
			}
			addUpper(Over(part, d, d), block.T(), block)
		}
	})
	mirror(Of(out))
	return out
}
