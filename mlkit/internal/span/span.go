// Package span moves wide data into the space that its rows span.
package span

import (
	"image"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/mlcourse-go/mlcourse/mlkit"
	"github.com/mlcourse-go/mlcourse/mlkit/internal/kernel"
)

// leastSpread is the smallest variance along a direction of the span, as a share
// of the largest, that a Gram matrix still holds to about seven digits.
const leastSpread = 1e-9

// Into returns wide dense data in coordinates of the space that its rows
// span: n rows need at most n-1 columns, however many they had. All distances
// are kept, so an [mlkit.Invariant] recipe gives the same answers on any subset,
// and though every row helps to choose the axes, nothing leaks.
//
// It reports false where that would not pay, or could change an answer.
func Into(data mlkit.Dataset) (mlkit.Dataset, bool) {
	n, width := data.Len(), data.Width()
	// The eigenvectors cost n³, which many rows repay only if they are much wider.
	if _, sparse := data.X.(*mlkit.Sparse); sparse || n < 3 || width <= max(n, n*n/500) {
		return data, false
	}
	x, err := mlkit.Dense(data.X)
	if err != nil {
		return data, false
	}
	gram := kernel.Gram(kernel.Centered(x, kernel.Means(x)))
	distinct, place := distinctRows(x, gram)
	inner := kernel.NewDense(len(distinct), len(distinct))
	inner.Apply(func(i, j int, _ float64) float64 { return gram.At(distinct[i], distinct[j]) }, inner)
	if len(distinct) < 2 || tiesAreCommon(inner) {
		return data, false
	}
	points, ok := coordinates(inner)
	if !ok {
		return data, false
	}
	data.X, data.Features, data.Picture = kernel.Gather(points, place), nil, image.Point{}
	return data, true
}

// distinctRows returns the rows that copy no earlier one, and for every row the
// place of its like among them. Copies then share one set of coordinates.
func distinctRows(x, gram *mat.Dense) (distinct, place []int) {
	place = make([]int, mlkit.Len(x))
	for i := range place {
		place[i] = slices.IndexFunc(distinct, func(j int) bool {
			return squaredDistance(gram, i, j) <= leastSpread*gram.At(i, i) && kernel.Same(x.RawRowView(i), x.RawRowView(j))
		})
		if place[i] < 0 {
			place[i], distinct = len(distinct), append(distinct, i)
		}
	}
	return distinct, place
}

func squaredDistance(gram *mat.Dense, i, j int) float64 {
	return gram.At(i, i) + gram.At(j, j) - 2*gram.At(i, j)
}

// tiesAreCommon reports whether rows often lie equally far from a third, as
// counts and yes-or-no features do. KNN breaks such ties by the rows' order, and
// after a rotation rounding would break them instead.
func tiesAreCommon(gram *mat.Dense) bool {
	n := mlkit.Len(gram)
	distances := make([]float64, n)
	ties, gaps := 0, 0
	for i := 0; i < n; i += 1 + n/64 {
		for j := range distances {
			distances[j] = squaredDistance(gram, i, j)
		}
		slices.Sort(distances)
		for j := 1; j < n; j++ {
			if gaps++; distances[j]-distances[j-1] <= 1e-12*distances[j] {
				ties++
			}
		}
	}
	return ties*2000 > gaps
}

// coordinates returns points that have the given inner products about their
// centre. It reports false if the points spread too little in some direction to
// tell it from rounding, as when one feature's unit dwarfs the others'.
func coordinates(gram *mat.Dense) (*mat.Dense, bool) {
	const smallest = 1e-250 // below this, squares may have underflowed
	rank := mlkit.Len(gram) - 1
	eigen, err := kernel.NewEigen(gram)
	if err != nil || !(eigen.Values[rank-1] > max(leastSpread*eigen.Values[0], smallest)) {
		return nil, false
	}
	axes, err := eigen.Vectors(rank)
	if err != nil {
		return nil, false
	}
	for r := range rank {
		floats.Scale(math.Sqrt(eigen.Values[r]), axes.RawRowView(r))
	}
	return mat.DenseCopyOf(axes.T()), true
}
