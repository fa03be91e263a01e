package kernel

import (
	"github.com/tphakala/simd/f64"
	"gonum.org/v1/gonum/mat"
)

// AddNormalProduct adds partᵀ·r to out, where part is rows from to to of the dense
// or sparse x and r is part·v + offset. It reads each row from memory once, and
// returns the sum of r.
func AddNormalProduct(out []float64, x mat.Matrix, from, to int, v []float64, offset float64) (total float64) {
	sparse, ok := x.(SparseRows)
	for i := from; i < to; i++ {
		r := offset
		if ok {
			columns, values := sparse.Row(i)
			r += sparseDot(columns, values, v, 1)
			addSparse(out, r, columns, values)
		} else {
			row := x.(*mat.Dense).RawRowView(i)
			r += f64.DotProduct(row, v)
			f64.AddScaled(out, r, row)
		}
		total += r
	}
	return total
}
