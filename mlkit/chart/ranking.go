package chart

import (
	"errors"
	"fmt"

	"github.com/mlcourse-go/mlcourse/mlkit/metrics"
)

var errNoRanking = errors.New("the ranking is empty: make it with metrics.NewRanking or eval.Ranking")

// PrecisionRecall draws a precision-recall curve, with the precision of guessing
// for reference. Add other models' with [Figure.PrecisionRecall], and ring a
// threshold with [Figure.Mark].
func PrecisionRecall(title, name string, r metrics.Ranking) *Figure {
	f := New(title, "recall", "precision").XRange(0, 1.02).YRange(0, 1.02).PrecisionRecall(name, r)
	if len(r.Cuts) < 2 {
		return f
	}
	return f.HLine("guessing", float64(r.Cuts[len(r.Cuts)-1].Precision()))
}

// PrecisionRecall adds a precision-recall curve, as the steps whose area is the
// average precision. That follows its name in the legend.
func (f *Figure) PrecisionRecall(name string, r metrics.Ranking) *Figure {
	if len(r.Cuts) < 2 {
		return f.Fail(errNoRanking)
	}
	// Each precision holds back to the recall before it.
	recall, precision := r.PrecisionRecall()
	recall, precision = append([]float64{0}, recall...), append(precision, precision[len(precision)-1])
	return f.Line(fmt.Sprintf("%s (average precision %v)", name, r.AveragePrecision()), recall, precision).Steps()
}

// ROC draws a ROC curve, with the diagonal of guessing for reference. Add other
// models' with [Figure.ROC].
func ROC(title, name string, r metrics.Ranking) *Figure {
	f := New(title, "false positive rate", "recall").XRange(-0.02, 1).YRange(0, 1.02).ROC(name, r)
	return edit(f, "ROC", func(a *axes) error {
		diagonal := []float64{0, 1}
		return a.addXY(&layer{kind: "Line", name: "guessing", pen: a.guidePen(), paint: paintLine, describe: describeLine}, diagonal, diagonal)
	})
}

// ROC adds a ROC curve. Its area follows its name in the legend.
func (f *Figure) ROC(name string, r metrics.Ranking) *Figure {
	if len(r.Cuts) < 2 {
		return f.Fail(errNoRanking)
	}
	if !r.AUC().Defined() {
		return f.Fail(fmt.Errorf("every example is %q, and a ROC curve needs others too", r.Positive))
	}
	x, y := r.ROC()
	return f.Line(fmt.Sprintf("%s (AUC %v)", name, r.AUC()), x, y)
}

// Thresholds draws precision, recall and F1 against the threshold.
func Thresholds(title string, r metrics.Ranking) *Figure {
	f := New(title, "threshold", "score for class "+r.Positive).YRange(0, 1.02)
	if len(r.Cuts) < 2 {
		return f.Fail(errNoRanking)
	}
	var thresholds, precision, recall, f1 []float64
	for _, cut := range r.Cuts[1:] { // a cut's scores hold down to the next threshold
		thresholds, precision = append(thresholds, cut.Threshold), append(precision, float64(cut.Precision()))
		recall, f1 = append(recall, float64(cut.Recall())), append(f1, float64(cut.F1()))
	}
	return f.Line("precision", thresholds, precision).Steps().Line("recall", thresholds, recall).Steps().Line("F1", thresholds, f1).Steps()
}
