package kernel

import (
	"math"
	"slices"

	"github.com/tphakala/simd/f64"
	"gonum.org/v1/gonum/mat"
)

// NewDense returns a matrix of zeros. Unlike mat.NewDense it allows no rows,
// and asks for huge pages, which makes a large matrix much quicker to fill.
func NewDense(rows, cols int) *mat.Dense {
	if rows == 0 || cols == 0 {
		return &mat.Dense{}
	}
	return mat.NewDense(rows, cols, Make[float64](rows*cols))
}

// Clone returns a copy of x.
func Clone(x *mat.Dense) *mat.Dense { return Of(x).dense() }

// Gather returns a copy of the rows of x at the given indexes.
func Gather(x *mat.Dense, index []int) *mat.Dense {
	_, d := x.Dims()
	return GatherInto(NewDense(len(index), d), x, index)
}

// GatherInto is [Gather] into out, which has a row for each index. It returns out.
func GatherInto(out, x *mat.Dense, index []int) *mat.Dense {
	_, d := x.Dims()
	RowBlocks(len(index), d, func(from, to int) {
		for i := from; i < to; i++ {
			copy(out.RawRowView(i), x.RawRowView(index[i]))
		}
	})
	return out
}

// FirstNotFinite returns the place of the first NaN or infinity in x.
func FirstNotFinite(x *mat.Dense) (row, col int, found bool) {
	n, d := x.Dims()
	v, suspect := Of(x), make([]bool, n) // values with a finite sum are all finite
	RowBlocks(n, d, func(from, to int) {
		if v.stride == d && !notFinite(f64.Sum(v.data[from*d:to*d])) {
			return
		}
		for i := from; i < to; i++ {
			suspect[i] = notFinite(f64.Sum(x.RawRowView(i)))
		}
	})
	for i := range n {
		if !suspect[i] {
			continue
		}
		if j := slices.IndexFunc(x.RawRowView(i), notFinite); j >= 0 {
			return i, j, true
		}
	}
	return 0, 0, false
}

// MaxAbs returns the size of the largest value.
func MaxAbs(values []float64) float64 { return f64.MaxAbs(values) }

// Finite reports whether v is neither NaN nor infinite.
func Finite(v float64) bool { return math.Abs(v) <= math.MaxFloat64 }

func notFinite(v float64) bool { return !Finite(v) }
