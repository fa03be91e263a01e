package auto

import (
	"context"
	"fmt"
	"slices"

	"github.com/mlcourse-go/mlcourse/mlkit"
	"github.com/mlcourse-go/mlcourse/mlkit/baseline"
	"github.com/mlcourse-go/mlcourse/mlkit/eval"
)

// compare scores the baseline and the recipes, and returns those that work.
func (s *study) compare(recipes []mlkit.Learner) ([]mlkit.Learner, error) {
	guess := named("baseline: the commonest class", blind{baseline.Majority{}})
	if s.data.Labels == nil {
		guess = named("baseline: the mean", blind{baseline.Mean{}})
	}
	data, standIns := s.toScore(recipes...)
	var err error
	if s.Results, err = eval.CrossValidate(data, s.in("Comparing models"), append([]mlkit.Learner{guess}, standIns...)...); err == nil {
		return recipes, nil
	}
	// Some recipe cannot be fitted, as on very few rows: find out which.
	var working []mlkit.Learner
	for _, recipe := range append([]mlkit.Learner{guess}, recipes...) {
		results, failure := eval.CrossValidate(s.data, s.eval, recipe)
		if cause := context.Cause(s.options.context()); cause != nil {
			return nil, cause
		}
		if failure != nil {
			s.note("Left out a model that fails on this data: %v.", failure)
			continue
		}
		working, s.Results = append(working, recipe), append(s.Results, results...)
	}
	if len(working) < 2 {
		return nil, fmt.Errorf("no model can be fitted: %w", err)
	}
	return working[1:], nil
}

// blind spares a learner that reads no features a copy of the rows in each fold, and
// a move of wide rows into their span.
type blind struct{ mlkit.Learner }

func (blind) Prepare(x mlkit.Rows) (mlkit.Rows, error) {
	return make(mlkit.Raw[struct{}], mlkit.Len(x)), nil
}

// choose picks the winner, and scores the picking. The best of several scores is
// partly luck, so the choice is made again inside each fold, without its test rows.
func (s *study) choose(recipes []mlkit.Learner) error {
	scored := s.Results[1:]
	best := max(0, scored.Best())
	s.Best, s.Score, s.chosen = recipes[best], scored[best], len(recipes) > 1
	inner := eval.Options{Splits: eval.KFold{K: 3}, Seed: s.eval.Seed, Metrics: s.eval.Metrics[:1], Context: s.eval.Context}
	if large := s.data.Len() > smallRows; !s.chosen || large && winsWithoutAnyFold(scored) {
		return nil
	} else if large {
		inner.Splits = eval.Shuffle{Repeats: 1}
	}
	outer := s.in("Scoring the choice")
	outer.ScoreTraining = false
	data, standIns := s.toScore(recipes...)
	nested, err := eval.CrossValidate(data, outer, eval.Search{Candidates: standIns, Options: inner})
	if err != nil {
		s.Best, s.Score, s.chosen = recipes[0], scored[0], false
		s.note("There are too few examples to choose a model and still test the choice, so the first is taken.")
		return context.Cause(s.options.context())
	}
	s.Score = nested[0]
	return nil
}

// winsWithoutAnyFold reports whether the same recipe is best whichever fold is left
// out of the means. Then choosing without each fold would only give its own scores
// again, and large data is spared the fits.
func winsWithoutAnyFold(results eval.Results) bool {
	for f := range results[0].Test {
		others := slices.Clone(results)
		for i, r := range results {
			others[i].Score = slices.Delete(slices.Clone(r.Test), f, f+1).Mean()
		}
		if others.Best() != results.Best() {
			return false
		}
	}
	return true
}

// checkAgainstGuessing goes by balanced accuracy, which no way of guessing can
// raise. Guessing the rare class more often does raise its F1.
func (s *study) checkAgainstGuessing() {
	metric := eval.BalancedAccuracy()
	if s.data.Labels == nil {
		metric = s.eval.Metrics[0]
	}
	c, err := eval.Compare(by(s.Results[0], metric), by(s.Score, metric))
	if s.BeatsBaseline = err == nil && c.Clear() && c.Change.Value > 0; !s.BeatsBaseline {
		s.note("No model is clearly better than guessing. Either the features do not hold the answer, or the examples are too few to show it.")
	}
}
