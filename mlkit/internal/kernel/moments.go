package kernel

import (
	"slices"

	"github.com/tphakala/simd/f64"
	"gonum.org/v1/gonum/mat"
)

// Means returns the mean of each column of a dense or sparse matrix. That of a
// constant dense column is exact, so that centring leaves zeros and not rounding noise.
func Means(x mat.Matrix) []float64 {
	n, d := x.Dims()
	if dense, ok := x.(*mat.Dense); ok {
		mean, _ := deviations(dense, dense.RawRowView(0), false)
		f64.Add(mean, mean, dense.RawRowView(0))
		return mean
	}
	mean := make([]float64, d)
	AddWeightedRows(Over(mean, 1, d), Over(slices.Repeat([]float64{1}, n), 1, n), x, 0)
	f64.Scale(mean, mean, 1/float64(n))
	return mean
}

// Moments returns [Means], and each column's mean squared distance from its mean.
func Moments(x mat.Matrix) (mean, variance []float64) {
	dense, ok := x.(*mat.Dense)
	if !ok {
		mean = Means(x)
		return mean, sparseVariances(x.(SparseRows), mean)
	}
	// From a center so near the mean, one pass loses next to no digits.
	center := roughMeans(dense)
	mean, variance = deviations(dense, center, true)
	for j, shift := range mean {
		mean[j], variance[j] = center[j]+shift, max(0, variance[j]-shift*shift)
	}
	return mean, variance
}

// roughMeans is [Means] of every sixteenth row, or of 64 rows evenly spaced.
func roughMeans(x *mat.Dense) []float64 {
	sample, every := x.RawMatrix(), max(16, ceilDiv(Of(x).rows, 64))
	sample.Rows, sample.Stride = ceilDiv(sample.Rows, every), sample.Stride*every
	var some mat.Dense
	some.SetRawMatrix(sample)
	return Means(&some)
}

func sparseVariances(x SparseRows, mean []float64) []float64 {
	n, d := x.Dims()
	squares, stored := make([]float64, d), make([]int, d)
	for i := range n {
		columns, values := x.Row(i)
		for at, j := range columns {
			deviation := values[at] - mean[j]
			squares[j] += deviation * deviation
			stored[j]++
		}
	}
	for j, m := range mean {
		squares[j] += float64(n-stored[j]) * m * m
	}
	f64.Scale(squares, squares, 1/float64(n))
	return squares
}

// deviations returns by column the mean of x less center, and if asked of its square.
func deviations(x *mat.Dense, center []float64, square bool) (plain, squared []float64) {
	const stretch = 1024
	v := Of(x)
	together := 1 // short rows that lie end to end go several at a time
	if v.stride == v.cols {
		together = max(1, min(stretch/4/v.cols, v.rows/8))
	}
	plain, squared = make([]float64, v.cols), make([]float64, v.cols)
	Blocks(v.cols, stretch, func(from, to int) {
		width, centers := to-from, slices.Repeat(center[from:to], together)
		totals := make([]float64, 2*width)
		NewSummer(v.rows/4096, len(totals)).Sum(totals, v.rows, func(part []float64, first, last int) {
			// The spare room keeps one lane's short rows out of another's cache lines.
			own := Over(make([]float64, 3*len(centers)+16), 3, len(centers))
			sums, squares := own.Row(0), own.Row(1)
			for i := first; i < last; i += together {
				deviation := own.Row(2)[:min(together, last-i)*width]
				f64.Sub(deviation, v.data[i*v.stride+from:], centers)
				f64.Add(sums, sums, deviation)
				if square {
					f64.MulAdd(squares, deviation, deviation)
				}
			}
			for at := 0; at < len(centers); at += width {
				f64.Add(part[:width], part, sums[at:])
				f64.Add(part[width:], part[width:], squares[at:])
			}
		})
		for j := range width {
			plain[from+j], squared[from+j] = totals[j]/float64(v.rows), totals[width+j]/float64(v.rows)
		}
	})
	return plain, squared
}
