package kernel

import (
	"math"
	"runtime"
	"slices"

	"github.com/tphakala/simd/f64"
	"gonum.org/v1/gonum/mat"
)

// A space is what Nearest needs to know of two matrices.
type space struct {
	rowSquares, querySquares []float64
	blockRows, blockQueries  int
	products                 func(fromQuery, toQuery int) productsFunc
	distance                 func(query, row int) float64
}

// A productsFunc sets each row of out to offset plus one query's inner products
// with the rows from first on.
type productsFunc func(out View, first int, offset []float64)

func asSparse(x mat.Matrix) SparseRows {
	if sparse, ok := x.(SparseRows); ok {
		return sparse
	}
	n, d := x.Dims()
	sparse := NewCSR(d, n, 0)
	for i := range n {
		for j, value := range x.(*mat.Dense).RawRowView(i) {
			if value != 0 {
				sparse.Append(int32(j), value)
			}
		}
		sparse.EndRow()
	}
	return &sparse
}

// denseSpace measures from the mean of some of the rows, which keeps the margin
// small for data that lies far from the origin.
func denseSpace(rows, queries *mat.Dense) space {
	mean := roughMeans(rows)
	squares := func(x *mat.Dense) []float64 {
		n, d := x.Dims()
		out := make([]float64, n)
		RowBlocks(n, d, func(from, to int) {
			for i := from; i < to; i++ {
				length := distance(x.RawRowView(i), mean)
				out[i] = length * length
			}
		})
		return out
	}
	// Each block of queries packs all the rows, so the blocks are as large as the
	// cache and the cores allow. Short sums need their results to stay in it too.
	m, d := queries.Dims()
	blocks := roundUp(ceilDiv(m, 2*blockRows), runtime.GOMAXPROCS(0))
	s := space{
		rowSquares: squares(rows), querySquares: squares(queries),
		blockRows: blockCols, blockQueries: max(blockRows, roundUp(ceilDiv(m, blocks), tileRows)),
		distance: func(q, j int) float64 { return distance(queries.RawRowView(q), rows.RawRowView(j)) },
	}
	if d <= blockDepth {
		s.blockRows = 8 * tileCols
	}
	s.products = func(from, to int) productsFunc {
		block := Centered(queries, mean).slice(from, to, 0, d)
		if d <= blockDepth {
			block = Of(block.dense())
		}
		return func(out View, first int, offset []float64) {
			p := product{a: block, b: Centered(rows, mean).slice(first, first+out.cols, 0, d).T(), offset: offset, tile: tiles[0]}
			if m <= blockRows { // there is only this block, so the product may use the other cores
				p.into(out)
			} else {
				p.block(out, 0, out.rows, 0, out.cols)
			}
		}
	}
	return s
}

// sparseSpace looks up, for each column of a query, the rows that share it.
func sparseSpace(rows, queries SparseRows) space {
	squares := func(x SparseRows) []float64 {
		n, _ := x.Dims()
		out := make([]float64, n)
		for i := range n {
			_, values := x.Row(i)
			out[i] = f64.SumOfSquares(values)
		}
		return out
	}
	byColumn := transpose(rows)
	return space{
		rowSquares: squares(rows), querySquares: squares(queries),
		blockRows: byColumn.Cols, blockQueries: 8,
		products: func(from, _ int) productsFunc {
			return func(out View, _ int, offset []float64) {
				for i := range out.rows {
					copy(out.Row(i), offset)
					columns, values := queries.Row(from + i)
					addSparseCombination(out.Row(i), columns, values, &byColumn)
				}
			}
		},
		distance: func(q, j int) float64 {
			a, x := queries.Row(q)
			b, y := rows.Row(j)
			return sparseDistance(a, x, b, y)
		},
	}
}

// addSparseCombination adds to sums the given rows of x, each times its weight.
func addSparseCombination(sums []float64, rows []int32, weights []float64, x *CSR) {
	for at, i := range rows {
		columns, values := x.Row(int(i))
		addSparse(sums, weights[at], columns, values)
	}
}

func transpose(x SparseRows) CSR {
	n, d := x.Dims()
	t := CSR{Cols: n, Starts: make([]int, d+1)}
	eachStored(x, func(j int32, _ float64) { t.Starts[j+1]++ })
	for j := range d {
		t.Starts[j+1] += t.Starts[j]
	}
	t.Columns, t.Values = make([]int32, t.Starts[d]), make([]float64, t.Starts[d])
	next := slices.Clone(t.Starts)
	for i := range n {
		columns, values := x.Row(i)
		for at, j := range columns {
			t.Columns[next[j]], t.Values[next[j]] = int32(i), values[at]
			next[j]++
		}
	}
	return t
}

// sparseDistance takes two rows, each as its columns and values.
func sparseDistance(a []int32, x []float64, b []int32, y []float64) float64 {
	sum, i, j := 0.0, 0, 0
	for i < len(a) && j < len(b) {
		difference, column := 0.0, min(a[i], b[j])
		if a[i] == column {
			difference += x[i]
			i++
		}
		if b[j] == column {
			difference -= y[j]
			j++
		}
		sum += difference * difference
	}
	return math.Sqrt(sum + f64.SumOfSquares(x[i:]) + f64.SumOfSquares(y[j:]))
}
