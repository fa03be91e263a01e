package kernel

import (
	"math"

	"gonum.org/v1/gonum/mat"
)

const leafRows = 24

// treePays reports whether building a kdTree is quicker than measuring every
// pair. In many dimensions a tree rules out too few rows.
func treePays(rows, queries, width int) bool {
	return width <= 8 && queries >= 512 && rows >= 8<<(2*width)
}

// A kdTree holds rows so that a search can pass over most of them. The node for
// positions from to to splits them at their middle, along one column.
type kdTree struct {
	width  int
	values []float64 // the rows, in the tree's order
	index  []int     // each one's place in the matrix
	column []uint8   // by the node's middle
	border []float64 // likewise; no row before the middle is above it, and no other below
}

func newKDTree(x *mat.Dense) *kdTree {
	n, d := x.Dims()
	t := &kdTree{d, Clone(x).RawMatrix().Data, make([]int, n), make([]uint8, n), make([]float64, n)}
	for i := range t.index {
		t.index[i] = i
	}
	t.build(0, n)
	return t
}

func (t *kdTree) build(from, to int) {
	if to-from <= leafRows {
		return
	}
	middle, column := (from+to)/2, t.widestColumn(from, to)
	t.partition(from, to, middle, column)
	t.column[middle], t.border[middle] = uint8(column), t.values[middle*t.width+column]
	if to-from < 1<<12 {
		t.build(from, middle)
		t.build(middle, to)
		return
	}
	ends := [...]int{from, middle, to}
	Each(2, func(half int) { t.build(ends[half], ends[half+1]) })
}

// widestColumn judges by a sample of the rows.
func (t *kdTree) widestColumn(from, to int) int {
	best, widest := 0, 0.0
	for j := range t.width {
		low, high := math.Inf(1), math.Inf(-1)
		for i := from; i < to; i += (to - from) / 16 {
			low, high = min(low, t.values[i*t.width+j]), max(high, t.values[i*t.width+j])
		}
		if high-low > widest {
			best, widest = j, high-low
		}
	}
	return best
}

// partition moves to middle the row that sorting by the column would, with none
// greater before it and none less after it. It is Hoare's selection.
func (t *kdTree) partition(from, to, middle, column int) {
	key := t.values[column:]
	for low, high := from, to-1; low < high; {
		pivot := key[(low+int(mix(uint64(low), uint64(high))>>33)%(high-low+1))*t.width]
		i, j := low, high
		for i <= j {
			for key[i*t.width] < pivot {
				i++
			}
			for key[j*t.width] > pivot {
				j--
			}
			if i <= j {
				t.swap(i, j)
				i, j = i+1, j-1
			}
		}
		if j < middle {
			low = i
		}
		if middle < i {
			high = j
		}
	}
}

func (t *kdTree) swap(i, j int) {
	a, b := t.values[i*t.width:][:t.width], t.values[j*t.width:][:t.width]
	for c := range a {
		a[c], b[c] = b[c], a[c]
	}
	t.index[i], t.index[j] = t.index[j], t.index[i]
}

// search offers a node's rows to best, which it returns.
func (t *kdTree) search(best []Match, query []float64, from, to int) []Match {
	if to-from <= leafRows {
		for i := from; i < to; i++ {
			best = offer(best, Match{t.index[i], distance(query, t.values[i*t.width:][:t.width])})
		}
		return best
	}
	middle := (from + to) / 2
	gap := query[t.column[middle]] - t.border[middle]
	near, far := [2]int{from, middle}, [2]int{middle, to}
	if gap > 0 {
		near, far = far, near
	}
	best = t.search(best, query, near[0], near[1])
	if math.Abs(gap) <= worst(best) {
		best = t.search(best, query, far[0], far[1])
	}
	return best
}
