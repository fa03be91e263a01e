package kernel

import (
	"math"
	"runtime"
	"sync"

	"github.com/tphakala/simd/f64"
	"gonum.org/v1/gonum/mat"
)

// A Match is a row and its Euclidean distance from a query.
type Match struct {
	Index    int
	Distance float64
}

// Nearest returns for each query its k nearest rows, the nearest first, and of
// two at one distance the earlier first. Each matrix is a *mat.Dense or has
// SparseRows. If the distances overflow, a query has fewer than k matches.
func Nearest(rows, queries mat.Matrix, k int) [][]Match {
	n, d := rows.Dims()
	m, _ := queries.Dims()
	matches := newMatches(m, k)
	x, rowsAreDense := rows.(*mat.Dense)
	y, queriesAreDense := queries.(*mat.Dense)
	switch {
	case !rowsAreDense || !queriesAreDense:
		sparseSpace(asSparse(rows), asSparse(queries)).search(matches, d)
	case treePays(n, m, d):
		tree := newKDTree(x)
		Blocks(m, 64, func(from, to int) {
			for q := from; q < to; q++ {
				matches[q] = tree.search(matches[q], y.RawRowView(q), 0, n)
			}
		})
	case m <= fewQueries || m <= blockRows && d <= blockDepth: // of longer rows, a product is shared out
		searchParts(matches, x, y)
	default:
		denseSpace(x, y).search(matches, d)
	}
	return matches
}

// newMatches returns an empty list for each query, with room for k.
func newMatches(queries, k int) [][]Match {
	matches, all := make([][]Match, queries), make([]Match, queries*k)
	for q := range matches {
		matches[q] = all[q*k : q*k : (q+1)*k]
	}
	return matches
}

// fewQueries are measured against every row sooner than the rows are laid out for a product.
const fewQueries = 4

// searchParts shares out the rows, for queries too few to share out.
func searchParts(matches [][]Match, rows, queries *mat.Dense) {
	n, d := rows.Dims()
	k := cap(matches[0])
	// A part is read twice, so the smaller the better, but each costs every query k matches.
	size := max(ceilDiv(1<<17, d), min(16*k*len(matches), ceilDiv(n, runtime.GOMAXPROCS(0))))
	var merging sync.Mutex
	Blocks(n, size, func(from, to int) {
		found := newMatches(len(matches), k)
		if part := rows.Slice(from, to, 0, d).(*mat.Dense); len(matches) > fewQueries {
			denseSpace(part, queries).search(found, d)
		} else {
			for j := range to - from {
				for q := range found {
					found[q] = offer(found[q], Match{j, distance(queries.RawRowView(q), part.RawRowView(j))})
				}
			}
		}
		merging.Lock()
		defer merging.Unlock()
		for q := range found {
			for _, m := range found[q] {
				matches[q] = offer(matches[q], Match{from + m.Index, m.Distance})
			}
		}
	})
}

// offer adds m to best, which is sorted and holds up to its capacity.
func offer(best []Match, m Match) []Match {
	if m.Distance > worst(best) || notFinite(m.Distance) {
		return best
	}
	at := len(best)
	best = best[:min(at+1, cap(best))]
	for ; at > 0 && (best[at-1].Distance > m.Distance || best[at-1].Distance == m.Distance && best[at-1].Index > m.Index); at-- {
		if at < len(best) {
			best[at] = best[at-1]
		}
	}
	if at < len(best) {
		best[at] = m
	}
	return best
}

// worst returns the distance beyond which best takes no match.
func worst(best []Match) float64 {
	if len(best) < cap(best) {
		return math.Inf(1)
	}
	return best[len(best)-1].Distance
}

// distance is the one measure of dense rows, so that every search ranks alike.
func distance(a, b []float64) float64 { return f64.EuclideanDistance(a, b) }
