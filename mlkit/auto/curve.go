package auto

import (
	"cmp"
	"slices"

	"github.com/mlcourse-go/mlcourse/mlkit"
	"github.com/mlcourse-go/mlcourse/mlkit/eval"
)

func (s *study) readCurve() (err error) {
	large := s.data.Len() > smallRows
	if large {
		s.Curve, err = s.shortCurve()
	}
	if !large || err != nil {
		if s.Curve, err = s.curveOfBest(s.eval.Sizes); err != nil {
			return err
		}
	}
	target := 0.9
	if s.Curve.Metric.Name == eval.Accuracy().Name {
		target = 0.95
	}
	if s.options.Target == 0 {
		s.note("The target of %v is only a default. The verdict depends on it, so set the %s that you need.", target, s.Curve.Metric)
	}
	s.Diagnosis, err = eval.Diagnose(s.Curve, cmp.Or(s.options.Target, target))
	return err
}

func (s *study) curveOfBest(sizes eval.Sizes) (eval.Curve, error) {
	options := s.in("Learning curve")
	options.Sizes = sizes
	data, best := s.toScore(s.Best)
	return eval.LearningCurve(data, options, best[0])
}

// shortCurve spares large data the dearest fits, by ending the curve with the
// comparison's own. It fails if the winner needs more rows than its first size.
func (s *study) shortCurve() (eval.Curve, error) {
	last := s.Results[slices.IndexFunc(s.Results, func(r eval.Result) bool { return r.Recipe == mlkit.Describe(s.Best) })]
	rows := 0
	for _, fold := range last.Folds {
		rows += len(fold.Train)
	}
	rows /= len(last.Folds)
	curve, err := s.curveOfBest(eval.Sizes{Rows: []int{rows / 10, rows / 4, rows / 2}})
	curve.Points = append(curve.Points, eval.Point{X: float64(rows), Result: last})
	return curve, err
}
