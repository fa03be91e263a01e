package auto

import (
	"cmp"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/mlcourse-go/mlcourse/mlkit"
	"github.com/mlcourse-go/mlcourse/mlkit/eval"
	"github.com/mlcourse-go/mlcourse/mlkit/explain"
	"github.com/mlcourse-go/mlcourse/mlkit/metrics"
)

const (
	fewRows   = 30   // below this, a score says next to nothing
	smallRows = 1000 // up to this, the splits are repeated to steady the scores
)

// A study is the work of one call of [Diagnose].
type study struct {
	*Report
	options Options
	data    mlkit.Dataset // the rows that are scored: all, or a sample
	census                // of those
	eval    eval.Options
	skewed  bool
	album   *album // nil unless the rows are photos
}

// Diagnose compares a baseline with the models that suit the data, picks the
// best, and reads its learning curve against a target.
func Diagnose(input Input, options Options) (*Report, error) {
	s, err := newStudy(input, options)
	if err == nil {
		err = s.run()
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", cmp.Or(input.Data.Name, "diagnose"), err)
	}
	return s.Report, nil
}

func newStudy(input Input, options Options) (*study, error) {
	if !(options.Target >= 0 && options.Target <= 1) {
		return nil, fmt.Errorf("the target is %v, but must be a score between 0 and 1: for 95%%, write 0.95", options.Target)
	}
	input, c, err := testable(input)
	if err != nil {
		return nil, err
	}
	input.Notes = slices.Clone(input.Notes)
	s := &study{options: options, census: c, data: input.Data}
	s.Report = &Report{Input: input, Classes: c.classes, Duplicates: c.duplicates, Conflicts: c.conflicts}
	s.eval = eval.Options{Seed: options.Seed, Context: options.Context, Sizes: eval.Sizes{Count: 5}, ScoreTraining: true}
	s.chooseMetrics()
	return s, nil
}

func (s *study) run() error {
	if err := s.sample(); err != nil {
		return err
	}
	s.chooseSplits()
	recipes, err := s.recipes()
	if err != nil {
		return err
	}
	if recipes, err = s.compare(recipes); err != nil {
		return err
	}
	if err := s.choose(recipes); err != nil {
		return err
	}
	s.checkAgainstGuessing()
	heldOut, err := s.Score.OutOfFold()
	if err != nil {
		return err
	}
	if s.Mistakes, err = explain.Worst(s.data, heldOut); err != nil {
		return err
	}
	return s.readCurve()
}

func (s *study) note(format string, args ...any) {
	s.Notes = append(s.Notes, fmt.Sprintf(format, args...))
}

func (s *study) chooseMetrics() {
	if s.data.Labels == nil {
		s.eval.Metrics = []eval.Metric{overallR2(s.data.Values), eval.RMSE(), eval.MAE()}
		return
	}
	rare, common := s.extremes(s.data.Classes())
	f1 := eval.F1(metrics.Macro)
	if len(s.classes) == 2 {
		s.Positive, f1 = rare, eval.F1Of(rare)
	}
	s.eval.Metrics = []eval.Metric{eval.Accuracy(), f1, eval.BalancedAccuracy()}
	if s.skewed = s.classes[common] >= skewedAt*s.classes[rare]; s.skewed {
		slices.Reverse(s.eval.Metrics[:2])
		s.note("The classes are skewed: %q has %.1f%% of the examples and %q has %.1f%%. Accuracy would hide mistakes on the rare, so the score is %s.",
			common, s.percent(common), rare, s.percent(rare), f1)
	}
}

// overallR2 sets a fold's errors against the spread of all the values. That of a
// small fold's own can be next to nothing, which sinks a good model's mean score.
func overallR2(values []float64) eval.Metric {
	metric, variance := eval.R2(), stat.PopVariance(values, nil)
	metric.Score = func(truth eval.Truth, p mlkit.Prediction) (float64, error) {
		squaredError, err := eval.MSE().Score(truth, p)
		return 1 - squaredError/variance, err
	}
	return metric
}

func (s *study) percent(class string) float64 {
	return 100 * float64(s.classes[class]) / float64(s.Data.Len())
}

// chooseSplits gives each fold an example of the rare class, if there are two classes.
func (s *study) chooseSplits() {
	distinct := s.data.Len() - s.duplicates
	splits := eval.KFold{K: min(5, distinct)}
	if len(s.classes) == 2 {
		for _, rows := range s.distinct {
			splits.K = max(2, min(splits.K, rows))
		}
	}
	if s.data.Len() <= smallRows {
		splits.Repeats = 2
	}
	s.eval.Splits = splits
	if distinct < fewRows {
		s.note("With only %d different examples, the scores are little more than luck: go by the interval.", distinct)
	}
}

// in returns the options for one stage of the work.
func (s *study) in(stage string) eval.Options {
	options := s.eval
	options.Progress = s.options.stage(stage)
	return options
}

// by is for a metric that the study is known to have worked out.
func by(result eval.Result, metric eval.Metric) eval.Result {
	result, _ = result.By(metric)
	return result
}

func named(name string, parts ...any) mlkit.Learner { return mlkit.Pipeline(parts...).Named(name) }
