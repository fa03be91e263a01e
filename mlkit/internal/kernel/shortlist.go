package kernel

import (
	"math"
	"slices"

	"github.com/tphakala/simd/f64"
)

// search fills matches by trying every pair.
//
// A matrix product gives all the squared distances at once, as |q|² + |x|² -
// 2q·x. That form loses digits, so it only rules rows out, with a margin, and
// the few that remain are measured directly.
func (s space) search(matches [][]Match, width int) {
	n := len(s.rowSquares)
	margin := 1 - float64(width+16)*4*Epsilon
	start := make([]float64, n)
	f64.Scale(start, s.rowSquares, -margin/2)

	Blocks(len(matches), s.blockQueries, func(from, to int) {
		buffer, products := make([]float64, (to-from)*min(n, s.blockRows)), s.products(from, to)
		lists, k := make([]shortlist, to-from), cap(matches[from])
		room := min(n, 2*k+16)
		bounds, waiting := slices.Repeat([]float64{math.Inf(1)}, k*len(lists)), make([]candidate, room*len(lists))
		for i := range lists {
			lists[i] = shortlist{&s, from + i, margin, math.Inf(-1), bounds[k*i:][:k], waiting[room*i:][:0:room], matches[from+i]}
		}
		for j0 := 0; j0 < n; j0 += s.blockRows {
			closeness := Over(buffer, to-from, min(s.blockRows, n-j0))
			products(closeness, j0, start[j0:j0+closeness.cols])
			for i := range lists {
				if row := buffer[i*closeness.cols:][:closeness.cols]; !(f64.Max(row) < lists[i].needed) {
					lists[i].consider(row, j0)
				}
			}
		}
		for i := range lists {
			lists[i].thin()
			lists[i].measure()
			matches[from+i] = lists[i].best
		}
	})
}

// A shortlist holds the rows that may yet be among one query's matches. It goes by
// their closeness: margin·|q|² - 2·closeness is no more than a row's squared distance.
type shortlist struct {
	*space
	query   int
	margin  float64
	needed  float64   // a row less close than this is no match
	bounds  []float64 // a heap of the k least upper bounds on the rows' squared distances
	waiting []candidate
	best    []Match // of those measured
}

// A candidate is a row that is not yet measured.
type candidate struct {
	index     int
	closeness float64
}

// consider takes the closeness of the rows from first on.
func (l *shortlist) consider(closeness []float64, first int) {
	square := l.querySquares[l.query]
	for j := firstNotBelow(closeness, 0, l.needed); j < len(closeness); j = firstNotBelow(closeness, j+1, l.needed) {
		if most := l.margin*square - 2*closeness[j] + 2*(1-l.margin)*(square+l.rowSquares[first+j]); most < l.bounds[0] && Finite(most) {
			replaceLargest(l.bounds, most)
			l.within(l.bounds[0])
		}
		if l.waiting = append(l.waiting, candidate{first + j, closeness[j]}); len(l.waiting) < cap(l.waiting) {
			continue
		}
		if l.thin(); 2*len(l.waiting) > cap(l.best)+cap(l.waiting) { // too many lie within the margin
			l.measure()
		}
	}
}

// thin drops the waiting rows that later ones have beaten.
func (l *shortlist) thin() {
	kept := 0
	for _, c := range l.waiting {
		l.waiting[kept] = c
		kept += OneIf(!(c.closeness < l.needed))
	}
	l.waiting = l.waiting[:kept]
}

// measure moves the waiting rows to best, as far as they belong there.
func (l *shortlist) measure() {
	for _, c := range l.waiting {
		l.best = offer(l.best, Match{c.index, l.distance(l.query, c.index)})
	}
	l.waiting = l.waiting[:0]
	if limit := worst(l.best); limit > 0 {
		l.within(limit * limit)
	} else {
		l.needed = math.Inf(1) // a later row would lose the tie
	}
}

// within notes a squared distance inside which the query has all its matches.
func (l *shortlist) within(square float64) {
	const underflow = 1e-300 // smaller squares have lost more digits than the margin allows for
	if needed := (l.margin*l.querySquares[l.query] - square - underflow) / 2; needed > l.needed {
		l.needed = needed
	}
}

// firstNotBelow searches from index i, and returns the length if it finds none.
func firstNotBelow(values []float64, i int, least float64) int {
	for ; i+4 <= len(values); i += 4 {
		if v := (*[4]float64)(values[i:]); !(v[0] < least && v[1] < least && v[2] < least && v[3] < least) {
			break
		}
	}
	for i < len(values) && values[i] < least {
		i++
	}
	return i
}

// replaceLargest puts a smaller value in the place of a heap's first and largest.
func replaceLargest(heap []float64, value float64) {
	at := 0
	for child := 1; child < len(heap); at, child = child, 2*child+1 {
		if child+1 < len(heap) {
			child += OneIf(heap[child+1] > heap[child])
		}
		if heap[child] <= value {
			break
		}
		heap[at] = heap[child]
	}
	heap[at] = value
}
