package kernel

import (
	"cmp"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"
)

// sparseOf makes a CSR a mat.Matrix.
type sparseOf struct {
	SparseRows
	values *mat.Dense
}

func (s sparseOf) At(i, j int) float64 { return s.values.At(i, j) }
func (s sparseOf) T() mat.Matrix       { return s.values.T() }

// Whole numbers make ties common and distances exact. The two far clusters make
// the product form of a distance lose all its digits.
func TestNearestIsExact(t *testing.T) {
	r := rand.New(rand.NewPCG(9, 10))
	for _, gap := range []float64{0, 1e9} {
		points := func(n int) *mat.Dense {
			x := mat.NewDense(n, 4, nil)
			x.Apply(func(i, _ int, _ float64) float64 { return float64(r.IntN(4)) + gap*float64(i%2) }, x)
			return x
		}
		rows, queries := points(2100), points(520) // enough for a tree, which fewer queries are not
		sparse := sparseOf{asSparse(rows), rows}
		for _, k := range []int{1, 6, 40} {
			dense, mixed := Nearest(rows, queries, k), Nearest(sparse, queries, k)
			if few := Nearest(rows, queries.Slice(0, 200, 0, 4), k); !reflect.DeepEqual(few, dense[:200]) {
				t.Fatalf("gap %v, k %d: the tree and the product differ", gap, k)
			}
			for q := 0; q < len(dense); q += 9 {
				want := slowNearest(rows, queries.RawRowView(q))[:k]
				for rank, index := range want {
					if dense[q][rank].Index != index || mixed[q][rank] != dense[q][rank] {
						t.Fatalf("gap %v, k %d, query %d, rank %d: dense %v, sparse %v, want row %d", gap, k, q, rank, dense[q][rank], mixed[q][rank], index)
					}
				}
			}
		}
	}
}

func TestNearestIsExactOnManyWideQueries(t *testing.T) {
	r := rand.New(rand.NewPCG(11, 12))
	for _, gap := range []float64{0, 1e6} {
		points := func(n int) *mat.Dense {
			x := mat.NewDense(n, blockDepth+9, nil)
			x.Apply(func(i, _ int, _ float64) float64 { return float64(r.IntN(2)) + gap*float64(i%2) }, x)
			return x
		}
		rows, queries := points(blockCols+30), points(2*blockRows+5)
		for _, k := range []int{3, blockCols + 1} {
			matches := Nearest(rows, queries, k)
			for q := 0; q < len(matches); q += 29 {
				if !slices.EqualFunc(matches[q], slowNearest(rows, queries.RawRowView(q))[:k], func(m Match, j int) bool { return m.Index == j }) {
					t.Fatalf("gap %v, k %d: query %d has the wrong matches", gap, k, q)
				}
			}
		}
	}
}

func TestFewQueriesShareOutTheRows(t *testing.T) {
	r := rand.New(rand.NewPCG(13, 14))
	for _, levels := range []int{1, 2, 1000} { // all rows alike, many ties, few
		x := mat.NewDense(9000, 40, nil)
		x.Apply(func(int, int, float64) float64 { return float64(r.IntN(levels)) }, x)
		for _, c := range []struct{ queries, k int }{{1, 1}, {fewQueries, 7}, {fewQueries + 1, 7}, {9, 4000}} {
			for q, matches := range Nearest(x, x.Slice(8000, 8000+c.queries, 0, 40), c.k) {
				if !slices.EqualFunc(matches, slowNearest(x, x.RawRowView(8000+q))[:c.k], func(m Match, j int) bool { return m.Index == j }) {
					t.Fatalf("%d levels, %+v: query %d has the wrong matches", levels, c, q)
				}
			}
		}
	}
}

func TestAHugeRowHidesNoOther(t *testing.T) {
	r := rand.New(rand.NewPCG(15, 16))
	for _, huge := range []float64{1e100, 1e155, 1e200, 1e308} {
		for _, at := range []int{0, 1, 299} {
			rows, queries := Clone(randomDense(r, 300, 12)), randomDense(r, 8, 12)
			rows.Set(at, 3, huge)
			for q, matches := range Nearest(rows, queries, 3) {
				if !slices.EqualFunc(matches, slowNearest(rows, queries.RawRowView(q))[:3], func(m Match, j int) bool { return m.Index == j }) {
					t.Fatalf("%g in row %d: query %d has the matches %v", huge, at, q, matches)
				}
			}
		}
	}
}

func TestTinyValuesFindTheRowsThatOneQueryDoes(t *testing.T) {
	r := rand.New(rand.NewPCG(17, 18))
	var rows, queries mat.Dense
	rows.Scale(1e-161, randomDense(r, 300, 12))
	queries.Scale(1e-161, randomDense(r, 40, 12))
	for q, matches := range Nearest(&rows, &queries, 3) {
		if want := Nearest(&rows, queries.Slice(q, q+1, 0, 12), 3)[0]; !slices.Equal(matches, want) {
			t.Fatalf("query %d has the matches %v, want %v", q, matches, want)
		}
	}
}

func slowNearest(rows *mat.Dense, query []float64) []int {
	n, _ := rows.Dims()
	order, squares := make([]int, n), make([]float64, n)
	for i := range order {
		order[i] = i
		for j, v := range rows.RawRowView(i) {
			squares[i] += (v - query[j]) * (v - query[j])
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(squares[a], squares[b]) })
	return order
}
