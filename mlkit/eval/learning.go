package eval

import (
	"errors"
	"fmt"
	"slices"

	"github.com/mlcourse-go/mlcourse/mlkit"
	"github.com/mlcourse-go/mlcourse/mlkit/internal/kernel"
)

// LearningCurves shows how each recipe does as its training set grows. In each
// fold it takes ever larger subsets of the training rows, each shuffled,
// stratified and containing the one before. It fits the whole recipe afresh on
// each, and scores it on that subset and on the fold's test rows.
//
// All the recipes get the same subsets, so they can be compared in pairs.
func LearningCurves(data mlkit.Dataset, options Options, recipes ...mlkit.Learner) (Curves, error) {
	curves, err := learningCurves(data, options, recipes)
	if err != nil {
		return nil, fmt.Errorf("learning curve: %w", err)
	}
	return curves, nil
}

// LearningCurve is [LearningCurves] for one recipe.
func LearningCurve(data mlkit.Dataset, options Options, recipe mlkit.Learner) (Curve, error) {
	curves, err := LearningCurves(data, options, recipe)
	if err != nil {
		return Curve{}, err
	}
	return curves[0], nil
}

// A growth is a study whose folds hand out their training rows a few at a time.
type growth struct {
	*study
	orders      [][]int // by fold
	least, most int     // rows enough for every class, and that every fold has
}

func learningCurves(data mlkit.Dataset, options Options, recipes []mlkit.Learner) (Curves, error) {
	options.ScoreTraining = true
	s, err := newStudy(data, options, recipes)
	if err != nil {
		return nil, err
	}
	s.shareTestRows()
	g := growth{study: s, least: 2, most: data.Len()}
	random := newRandom(^s.Seed) // not the numbers that made the folds
	for _, fold := range s.folds {
		order, classes := nestedOrder(fold.Train, data.Labels, random)
		g.orders, g.least, g.most = append(g.orders, order), max(g.least, classes), min(g.most, len(order))
	}
	g.least = min(g.least, g.most)
	sizes, err := s.Sizes.between(g.least, g.most)
	if err != nil {
		return nil, err
	}
	if sizes[0] < g.least {
		return g.fromSmallest(sizes[0], g.least-1, errors.New("a subset needs two rows, and one of each class"))
	}
	curves, err := g.curves(sizes)
	if failure := mayBeTooSmall(err); failure != nil {
		size := len(failure.trial.Train)
		return g.fromSmallest(size, size, failure)
	}
	return curves, g.explain(err)
}

// mayBeTooSmall returns err if more rows might cure it. Any recipe can have a
// least size, such as PCA's rank, and only trying tells.
func mayBeTooSmall(err error) *fitError {
	if failure, ok := errors.AsType[*fitError](err); ok && !errors.Is(err, errPanic) {
		return failure
	}
	return nil
}

// fromSmallest deals with a size that was asked for and fails, as all do up to
// failing: it starts the curves later or, if the sizes are exact, says where to.
func (g growth) fromSmallest(asked, failing int, cause error) (Curves, error) {
	smallest, err := g.smallestAbove(failing, cause)
	if err != nil {
		return nil, g.explain(err)
	}
	if cause = g.explain(cause); len(g.Sizes.Rows) > 0 {
		return nil, fmt.Errorf("%d training rows are too few, and the smallest size that works is %d: %w", asked, smallest, cause)
	}
	sizes, err := g.Sizes.between(smallest, g.most)
	if err != nil {
		return nil, err
	}
	curves, err := g.curves(sizes)
	for i := range curves {
		curves[i].Notes = []string{fmt.Sprintf("The curve starts at %d rows, the fewest that work. With fewer: %v.", smallest, cause)}
	}
	return curves, g.explain(err)
}

// smallestAbove returns the least size at which every recipe works in every
// fold. It feels its way up from a size that fails, since small fits are cheap.
func (g growth) smallestAbove(failing int, cause error) (int, error) {
	working := g.most + 1
	for step := 1; failing+1 < working; step *= 2 {
		size := min(failing+step, (failing+working)/2)
		err := g.run(g.trials(size), nil)
		switch {
		case err == nil:
			working = size
		case mayBeTooSmall(err) != nil:
			failing, cause = size, err
		default:
			return 0, err
		}
	}
	if working > g.most {
		return 0, cause
	}
	return working, nil
}

// trials returns a trial of the given size for each fold.
func (g growth) trials(size int) []*trial {
	trials := make([]*trial, len(g.folds))
	marks := make([]uint8, g.data.Len())
	for f, fold := range g.folds {
		trials[f] = &trial{Fold: Fold{rising(g.orders[f][:size], marks), fold.Test}, split: f, keepPredictions: g.pools()}
	}
	return trials
}

// rising returns different rows in order. It marks them in zeros, one for each row
// that there could be, which it leaves as it found them.
func rising(rows []int, zeros []uint8) []int {
	for _, i := range rows {
		zeros[i] = 1
	}
	sorted, found := make([]int, len(rows)), 0
	for i := 0; found < len(rows); i++ {
		sorted[found] = i // kept only if it is marked: a branch on that would be a coin toss
		found += int(zeros[i])
	}
	clear(zeros)
	return sorted
}

func (g growth) curves(sizes []int) (Curves, error) {
	if fits := len(sizes) * len(g.folds); fits > 2*maxFoldRows/g.most {
		return nil, fmt.Errorf("%d sizes in each of %d folds are too many for %d rows: use fewer of either", len(sizes), len(g.folds), g.data.Len())
	}
	bySize := make([][]*trial, len(sizes))
	kernel.Each(len(sizes), func(i int) { bySize[i] = g.trials(sizes[i]) })
	if err := g.run(slices.Concat(bySize...), g.Progress); err != nil {
		return nil, err
	}
	curves := make(Curves, len(g.recipes))
	for i, size := range sizes {
		results, err := g.results(bySize[i])
		if err != nil {
			return nil, err
		}
		for r, result := range results {
			points := append(curves[r].Points, Point{float64(size), result})
			curves[r] = Curve{Recipe: result.Recipe, Setting: TrainingRows, Metric: result.Metric, Points: points}
		}
	}
	return curves, nil
}
