package kernel

import (
	"github.com/tphakala/simd/f64"
	"gonum.org/v1/gonum/mat"
)

// These are the products of a linear model, whose rows are dense or sparse. With
// few scores each value of a row is used so seldom that it is read where it lies,
// and not copied as [MulAdd] would.

// manyScores repay a vector instruction for each value of a sparse row, if a
// feature's weights lie together.
const manyScores = 8

// Affine returns x·w with offset added to each row.
func Affine(x mat.Matrix, w View, offset []float64) *mat.Dense {
	n, _ := x.Dims()
	out := NewDense(n, len(offset))
	if _, sparse := x.(SparseRows); sparse && w.transposed && w.rows >= manyScores && 2*Stored(x) >= w.cols {
		byFeature := Of(NewDense(w.cols, w.rows))
		RowBlocks(w.cols, w.rows, func(from, to int) {
			Transpose(byFeature.slice(from, to, 0, w.rows), w.slice(from, to, 0, w.rows).T())
		})
		w = byFeature
	}
	Blocks(n, blockRows, func(from, to int) {
		AffineRows(Of(out).slice(from, to, 0, len(offset)), x, from, w, offset)
	})
	return out
}

// AffineWork returns about how long [Affine] takes for k scores, in
// multiplications of [MulAdd].
func AffineWork(x mat.Matrix, k int) int {
	if _, sparse := x.(SparseRows); sparse {
		return 32 * k * Stored(x)
	}
	return max(k, tileCols/2) * Stored(x)
}

// CachedRows returns how many rows [AffineRows] should take at a time for k
// scores, if [AddWeightedRows] is to find them still in the cache.
func CachedRows(x mat.Matrix, k int) int {
	if _, sparse := x.(SparseRows); sparse || k > tileCols {
		return blockRows
	}
	_, d := x.Dims()
	const cached = 80_000 // values, which leave room for the weights and their sums
	if rows := cached / d / tileRows * tileRows; rows >= max(2*tileRows, 2*k) {
		return min(blockRows, rows)
	}
	return blockRows / 4 // fewer would spend longer on the weights than on the rows
}

// AffineRows sets out to as many rows of [Affine] as it holds, starting at from.
func AffineRows(out View, x mat.Matrix, from int, w View, offset []float64) {
	if sparse, ok := x.(SparseRows); ok {
		sparseAffineRows(out, sparse, from, w, offset)
		return
	}
	rows := denseRows(x, from, out.rows)
	switch down, across := w.steps(); {
	case w.mean == nil && out.cols == 1 && down == 1:
		for i := range rows.rows {
			out.data[i*out.stride] = offset[0] + f64.DotProduct(rows.data[i*rows.stride:][:rows.cols], w.data)
		}
	case w.mean == nil && out.cols <= tileCols && across == 1 && rows.cols > blockDepth:
		tiles[0](&strip{
			rows: out.rows, cols: out.cols, depth: rows.cols, a: rows.data, aDown: rows.stride, aAcross: 1,
			b: w.data, bDown: down, start: offset, c: out.data, cDown: out.stride, ahead: w.data,
		})
	default:
		MulOffset(out, rows, w, offset)
	}
}

func sparseAffineRows(out View, x SparseRows, from int, w View, offset []float64) {
	down, across := w.steps()
	for i := range out.rows {
		columns, values := x.Row(from + i)
		if across == 1 && out.cols >= manyScores {
			scores := out.Row(i)
			copy(scores, offset)
			for at, j := range columns {
				f64.AddScaled(scores, values[at], w.data[int(j)*down:])
			}
			continue
		}
		for c, start := range offset[:out.cols] {
			out.data[i*out.stride+c] = start + sparseDot(columns, values, w.data[c*across:], down)
		}
	}
}

// sparseDot returns the inner product of a sparse row and weights that lie step apart.
func sparseDot(columns []int32, values, weights []float64, step int) float64 {
	var even, odd float64
	values = values[:len(columns)]
	for at := 1; at < len(columns); at += 2 {
		even += values[at-1] * weights[int(columns[at-1])*step]
		odd += values[at] * weights[int(columns[at])*step]
	}
	if last := len(columns) - 1; last%2 == 0 {
		even += values[last] * weights[int(columns[last])*step]
	}
	return even + odd
}

// AddWeightedRows adds weights·part to out, where part is as many rows of x as
// weights has columns, starting at from. It is the gradient that goes with
// [AffineRows].
func AddWeightedRows(out, weights View, x mat.Matrix, from int) {
	if sparse, ok := x.(SparseRows); ok {
		addSparseRows(out, weights, sparse, from)
		return
	}
	switch rows := denseRows(x, from, weights.cols); {
	case out.rows == 1:
		mulVecAdd(out.Row(0), rows.T(), weights.Row(0))
	case out.rows <= tileCols && out.cols > blockDepth:
		addLongRows(out, weights, rows)
	default:
		MulAdd(out, weights, rows)
	}
}

func addLongRows(out, weights, rows View) {
	s := &strip{
		rows: out.rows, depth: rows.rows, a: weights.data, aDown: weights.stride, aAcross: 1,
		bDown: rows.stride, startDown: out.stride, cDown: out.stride, ahead: weights.data,
	}
	for j := 0; j < out.cols; j += tileCols {
		s.cols, s.b, s.start, s.c = min(tileCols, out.cols-j), rows.data[j:], out.data[j:], out.data[j:]
		// These rows are in the cache, which leaves memory free to send half of the next block.
		if at := rows.rows*rows.stride + j*rows.rows/2; at < len(rows.data) {
			s.ahead, s.aheadAcross = rows.data[at:], cacheLine
		}
		tiles[0](s)
	}
}

func addSparseRows(out, weights View, x SparseRows, from int) {
	for c := range weights.rows {
		sums := out.Row(c)
		for i, weight := range weights.Row(c) {
			columns, values := x.Row(from + i)
			addSparse(sums, weight, columns, values)
		}
	}
}

// addSparse adds weight times a sparse row to sums.
func addSparse(sums []float64, weight float64, columns []int32, values []float64) {
	values = values[:len(columns)]
	for at, j := range columns {
		sums[j] += weight * values[at]
	}
}

func denseRows(x mat.Matrix, from, count int) View {
	v := Of(x.(*mat.Dense))
	return v.slice(from, from+count, 0, v.cols)
}
