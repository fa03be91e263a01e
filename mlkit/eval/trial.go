package eval

import (
	"cmp"
	"context"
	"fmt"
	"runtime"

	"github.com/mlcourse-go/mlcourse/mlkit"
	"github.com/mlcourse-go/mlcourse/mlkit/internal/kernel"
	"github.com/mlcourse-go/mlcourse/mlkit/internal/learn"
)

// A trial fits all the recipes of a study on one set of rows, and scores them.
type trial struct {
	Fold
	split           int  // which of the study's folds the rows are from
	keepPredictions bool // a curve has too many to keep
	outcomes        []outcome
}

// An outcome is how one recipe did in one trial.
type outcome struct {
	train, test []float64 // by metric
	rowVariance []float64 // by metric, on the test rows
	prediction  mlkit.Prediction
}

// run shares the sources among any cores that other trials leave idle, unless
// memory is what keeps those idle.
func (t *trial) run(s *study, rooms []room) error {
	t.outcomes = make([]outcome, len(s.recipes))
	together := 1
	if s.workers() < runtime.GOMAXPROCS(0) {
		together = len(s.sources)
	}
	errs := make([]error, len(s.sources))
	kernel.Blocks(len(s.sources), together, func(from, to int) {
		for i := from; i < to; i++ {
			if errs[i] = t.fit(s, s.sources[i].recipes, t.rowsOf(s.sources[i], &rooms[i])); errs[i] != nil {
				return
			}
		}
	})
	return cmp.Or(errs...)
}

func (t *trial) rowsOf(src source, r *room) TrainTest {
	train := r.subset(src.data, t.Train)
	if src.tests == nil {
		return TrainTest{train, src.data.Subset(t.Test), t.Fold}
	}
	return TrainTest{train, src.tests[t.split](), t.Fold}
}

// fit fits each distinct first step once, and hands its output to all the
// recipes that begin with it.
func (t *trial) fit(s *study, recipes []candidate, rows TrainTest) error {
	for _, alike := range byFirstPart(recipes) {
		if err := context.Cause(s.Context); err != nil {
			return err
		}
		first, next := alike[0], rows
		err := guard(func() (err error) {
			if len(first.steps) == 0 {
				t.outcomes[first.index], err = t.finish(s, first.final, s.rowsFor(first.final, rows))
			} else {
				next, err = throughStep(first.steps[0], s.rowsFor(first.steps[0], rows))
			}
			return err
		})
		if err != nil {
			return &fitError{s.recipes[first.index], t, err}
		}
		if len(first.steps) == 0 {
			continue
		}
		for i := range alike {
			alike[i].steps = alike[i].steps[1:]
		}
		if err := t.fit(s, alike, next); err != nil {
			return err
		}
	}
	return nil
}

func throughStep(step any, rows TrainTest) (TrainTest, error) {
	fitted, train, err := mlkit.FitStep(step, rows.Train)
	if err != nil {
		return TrainTest{}, err
	}
	test, err := mlkit.Apply(fitted, rows.Test)
	return TrainTest{train, test, rows.Rows}, err
}

func (t *trial) finish(s *study, learner mlkit.Learner, rows TrainTest) (outcome, error) {
	model, err := learner.Fit(rows.Train)
	if err != nil {
		return outcome{}, err
	}
	if model == nil {
		return outcome{}, fmt.Errorf("the Fit method of %T returned neither a model nor an error", learner)
	}
	var o outcome
	if s.ScoreTraining {
		if o.train, _, err = assess(model, rows.Train, t.Train, s.Metrics); err != nil {
			return outcome{}, err
		}
	}
	if o.test, o.prediction, err = assess(model, rows.Test, t.Test, s.Metrics); err != nil {
		return outcome{}, err
	}
	o.rowVariance = rowVariances(s.Metrics, Truth{rows.Test.Labels, rows.Test.Values, t.Test}, o.prediction, o.test)
	if !t.keepPredictions {
		o.prediction = mlkit.Prediction{}
	}
	return o, nil
}

// assess returns a model's scores on part, whose rows have the given places in
// the whole set, and its predictions.
func assess(model mlkit.Model, part mlkit.Dataset, places []int, list []Metric) ([]float64, mlkit.Prediction, error) {
	p, err := model.Predict(part.X)
	if err == nil {
		err = learn.CheckPrediction(p, part)
	}
	if err != nil {
		return nil, p, err
	}
	scores, err := scoreAll(list, Truth{part.Labels, part.Values, places}, p)
	return scores, p, err
}

func scoreAll(list []Metric, truth Truth, p mlkit.Prediction) ([]float64, error) {
	scores := make([]float64, len(list))
	for i, m := range list {
		var err error
		if scores[i], err = m.Score(truth, p); err != nil {
			return nil, fmt.Errorf("%s: %w", m.Name, err)
		}
	}
	return scores, nil
}
