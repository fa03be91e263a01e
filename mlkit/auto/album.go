package auto

import (
	"slices"

	"github.com/mlcourse-go/mlcourse/mlkit"
	"github.com/mlcourse-go/mlcourse/mlkit/internal/span"
	"github.com/mlcourse-go/mlcourse/mlkit/prep"
)

// mostLookedUp bounds the pixels in an album, at 64 MB. Evaluation cannot see what
// a row's number stands for, so every core may hold a copy of them.
const mostLookedUp = 1 << 23

// An album holds what the recipes for photos start from, which every stage, and a
// search in each fold, would otherwise work out again. The folds are then dealt
// only the photos' numbers. Nothing in it is learned, so nothing leaks.
type album struct {
	numbers mlkit.Dataset // each photo's row; copies have the first's, and so stay together
	edges   lookup
	pixels  lookup // in their own span if they can be, for the invariant recipes
}

// newAlbum returns nil if the photos must be scored as they are.
func newAlbum(photos mlkit.Dataset, withPixels bool) *album {
	a := &album{numbers: photos}
	if withPixels {
		rotated, _ := span.Into(photos)
		if rotated.Len()*rotated.Width() > mostLookedUp {
			return nil
		}
		a.pixels = lookup{rotated.X}
	}
	_, edges, err := mlkit.FitStep(prep.Edges{}, photos)
	if err != nil { // which the recipes that need them will report
		return nil
	}
	numbers := make(mlkit.Raw[int], photos.Len())
	for i := range numbers {
		numbers[i] = i
	}
	for _, copies := range photos.Duplicates() {
		for _, i := range copies {
			numbers[i] = copies[0]
		}
	}
	a.edges, a.numbers.X, a.numbers.Features = lookup{edges.X}, numbers, nil
	return a
}

// toScore returns rows and recipes that score as the study's rows and the given
// recipes do, under the same names.
func (s *study) toScore(recipes ...mlkit.Learner) (mlkit.Dataset, []mlkit.Learner) {
	if s.album == nil {
		return s.data, recipes
	}
	standIns := make([]mlkit.Learner, len(recipes))
	for i, recipe := range recipes {
		steps, final, _ := mlkit.Pipeline(recipe).Parts() // they are all our own
		if steps[0] == (prep.Edges{}) {
			steps[0] = s.album.edges
		} else {
			steps = slices.Insert(steps, 0, any(s.album.pixels))
		}
		standIns[i] = named(mlkit.Describe(recipe), append(steps, final)...)
	}
	return s.album.numbers, standIns
}

// A lookup is a step that turns the numbers of rows into those rows.
type lookup struct{ rows mlkit.Rows }

func (l lookup) Fit(mlkit.Dataset) (lookup, error) { return l, nil }

func (l lookup) Transform(x mlkit.Rows) (mlkit.Rows, error) {
	numbers, err := mlkit.Examples[int](x)
	if err != nil {
		return nil, err
	}
	return mlkit.Take(l.rows, numbers), nil
}
