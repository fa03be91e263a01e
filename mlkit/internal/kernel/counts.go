package kernel

import (
	"slices"

	"github.com/tphakala/simd/f64"
	"gonum.org/v1/gonum/mat"
)

// SumByGroup adds each row of x, dense or sparse, to the row of the result that
// groups names for it.
func SumByGroup(x mat.Matrix, groups []int, count int) *mat.Dense {
	_, d := x.Dims()
	sums := NewDense(count, d)
	sparse, isSparse := x.(SparseRows)
	for i, group := range groups {
		sum := sums.RawRowView(group)
		if !isSparse {
			f64.Add(sum, sum, x.(*mat.Dense).RawRowView(i))
			continue
		}
		columns, values := sparse.Row(i)
		addSparse(sum, 1, columns, values)
	}
	return sums
}

// Positive returns a matrix that is 1 where x, with that many stored values, is
// above 0.
func Positive(x SparseRows, stored int) CSR {
	n, d := x.Dims()
	out := NewCSR(d, n, stored)
	for i := range n {
		columns, values := x.Row(i)
		for at, j := range columns {
			if values[at] > 0 {
				out.Append(j, 1)
			}
		}
		out.EndRow()
	}
	return out
}

// PositiveDense is [Positive] for dense rows.
func PositiveDense(x *mat.Dense) *mat.Dense {
	n, d := x.Dims()
	out := NewDense(n, d)
	RowBlocks(n, d, func(from, to int) {
		for i := from; i < to; i++ {
			ones := out.RawRowView(i)
			for j, value := range x.RawRowView(i) {
				one := 0
				if value > 0 {
					one = 1
				}
				ones[j] = float64(one)
			}
		}
	})
	return out
}

// FirstNegative returns the place of the first value below 0 in x, dense or sparse.
func FirstNegative(x mat.Matrix) (row, col int, found bool) {
	n, _ := x.Dims()
	sparse, isSparse := x.(SparseRows)
	for i := range n {
		var columns []int32
		var values []float64
		if isSparse {
			columns, values = sparse.Row(i)
		} else {
			values = x.(*mat.Dense).RawRowView(i)
		}
		if len(values) == 0 || f64.Min(values) >= 0 {
			continue
		}
		at := slices.IndexFunc(values, func(v float64) bool { return v < 0 })
		if isSparse {
			at = int(columns[at])
		}
		return i, at, true
	}
	return 0, 0, false
}

// Log replaces each value by its natural logarithm.
func Log(values []float64) { f64.LogInPlace(values) }

// WeightedSquares returns offset[c] + Σ weights[c]·(x[i] - centers[c])² in row i,
// column c.
func WeightedSquares(x, centers, weights *mat.Dense, offset []float64) *mat.Dense {
	n, d := x.Dims()
	out := NewDense(n, len(offset))
	RowBlocks(n, d*len(offset), func(from, to int) {
		squares := make([]float64, d)
		for i := from; i < to; i++ {
			for c, start := range offset {
				f64.Sub(squares, x.RawRowView(i), centers.RawRowView(c))
				f64.Mul(squares, squares, squares)
				out.Set(i, c, start+f64.DotProduct(squares, weights.RawRowView(c)))
			}
		}
	})
	return out
}

// NonZero returns how many values of x, dense or sparse, are not 0.
func NonZero(x mat.Matrix) int {
	dense, ok := x.(*mat.Dense)
	if !ok {
		return Stored(x)
	}
	n, _ := x.Dims()
	count := 0
	for i := range n {
		for _, value := range dense.RawRowView(i) {
			if value != 0 {
				count++
			}
		}
	}
	return count
}
