package eval

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/mlcourse-go/mlcourse/mlkit"
	"github.com/mlcourse-go/mlcourse/mlkit/internal/learn"
	"github.com/mlcourse-go/mlcourse/mlkit/metrics"
)

// A Metric is a way to score predictions. For one of your own, set Name and
// Score, and the other fields where they apply.
type Metric struct {
	Name          string
	LowerIsBetter bool
	Share         bool // its scores lie between 0 and 1
	// Score returns NaN if the score is undefined. It is called from several
	// goroutines at once.
	Score func(truth Truth, predicted mlkit.Prediction) (float64, error)

	fits         func(data mlkit.Dataset) error // whether it can score this data
	meanOverRows bool                           // it is the mean of a score for each row
	terms        rowTerms                       // nil for a share
	// restsOn returns how many of these rows, in effect, a share is counted on. Nil
	// means all of them.
	restsOn func(labels []string) float64
}

// Truth holds the right answers for the rows that a [Metric] scores.
type Truth struct {
	Labels []string
	Values []float64
	Rows   []int // where the rows are in the data set that is being evaluated
}

// String returns the name.
func (m Metric) String() string { return m.Name }

// Better reports whether score a beats score b. An undefined score beats none,
// and any other beats it.
func (m Metric) Better(a, b float64) bool {
	if math.IsNaN(b) {
		return !math.IsNaN(a)
	}
	if m.LowerIsBetter {
		return a < b
	}
	return a > b
}

// Accuracy is the share of predictions that are right.
func Accuracy() Metric {
	return Metric{Name: "accuracy", Share: true, meanOverRows: true, fits: needsLabels,
		Score: func(truth Truth, p mlkit.Prediction) (float64, error) {
			return metrics.Accuracy(truth.Labels, p.Labels)
		}}
}

// BalancedAccuracy is the mean recall of the classes that occur in the truth, so
// a rare class counts as much as a common one.
func BalancedAccuracy() Metric {
	m := fromConfusion("balanced accuracy", func(c metrics.Confusion) float64 {
		recall, all := c.Recall(metrics.Macro), len(c.Classes)
		return recall.Value * float64(all) / float64(all-len(recall.Undefined))
	})
	m.restsOn = evenRows
	return m
}

// Precision is the average of the classes' precisions. That of a class that was
// never predicted counts as 0.
func Precision(how metrics.Averaging) Metric {
	return averaged("precision", how, metrics.Confusion.Precision)
}

// Recall is the average of the classes' recalls.
func Recall(how metrics.Averaging) Metric { return averaged("recall", how, metrics.Confusion.Recall) }

// F1 is the average of the classes' F1 scores.
func F1(how metrics.Averaging) Metric { return averaged("F1", how, metrics.Confusion.F1) }

// PrecisionOf is the precision of one class, undefined if it is never predicted.
func PrecisionOf(class string) Metric { return ofClass("precision", class, metrics.Binary.Precision) }

// RecallOf is the recall of one class, undefined if no scored row is of it.
func RecallOf(class string) Metric { return ofClass("recall", class, metrics.Binary.Recall) }

// F1Of is the F1 score of one class.
func F1Of(class string) Metric { return ofClass("F1", class, metrics.Binary.F1) }

// LogLoss is the mean of minus the log of the probability that each row's own
// class gets. As in scikit-learn, one below 2⁻⁵² counts as that.
func LogLoss() Metric {
	return Metric{Name: "log loss", LowerIsBetter: true, meanOverRows: true, fits: needsLabels, terms: logLosses, Score: logLoss}
}

func logLoss(truth Truth, p mlkit.Prediction) (float64, error) {
	if p.Probabilities == nil {
		return 0, errors.New("the model gives no probabilities")
	}
	return stat.Mean(logLosses(truth, p, 0), nil), nil
}

func logLosses(truth Truth, p mlkit.Prediction, _ float64) []float64 {
	losses := make([]float64, len(truth.Labels))
	for i, label := range truth.Labels {
		probability := 0.0
		if class := slices.Index(p.Classes, label); class >= 0 {
			probability = p.Probabilities.At(i, class)
		}
		losses[i] = -math.Log(max(probability, 0x1p-52))
	}
	return losses
}

// MSE is the mean squared error of a regressor.
func MSE() Metric { return regressionError("MSE", true, squaredErrors, metrics.MSE) }

// RMSE is the root of the mean squared error, in the target's own unit.
func RMSE() Metric { return regressionError("RMSE", false, rmseTerms, metrics.RMSE) }

// MAE is the mean absolute error of a regressor.
func MAE() Metric { return regressionError("MAE", true, absoluteErrors, metrics.MAE) }

// R2 is the share of the target's variance that a regressor explains.
func R2() Metric {
	return Metric{Name: "R²", fits: needsValues, terms: r2Terms, Score: func(truth Truth, p mlkit.Prediction) (float64, error) {
		score, err := metrics.R2(truth.Values, p.Values)
		return float64(score), err
	}}
}

func regressionError(name string, meanOverRows bool, terms rowTerms, score func(truth, predicted []float64) (float64, error)) Metric {
	return Metric{Name: name, LowerIsBetter: true, meanOverRows: meanOverRows, fits: needsValues, terms: terms,
		Score: func(truth Truth, p mlkit.Prediction) (float64, error) { return score(truth.Values, p.Values) }}
}

func fromConfusion(name string, score func(metrics.Confusion) float64) Metric {
	return Metric{Name: name, Share: true, fits: needsLabels, Score: func(truth Truth, p mlkit.Prediction) (float64, error) {
		confusion, err := metrics.NewConfusion(truth.Labels, p.Labels)
		if err != nil {
			return 0, err
		}
		return score(confusion), nil
	}}
}

func averaged(name string, how metrics.Averaging, score func(metrics.Confusion, metrics.Averaging) metrics.Average) Metric {
	m := fromConfusion(fmt.Sprint(how, " ", name), func(c metrics.Confusion) float64 { return score(c, how).Value })
	if how == metrics.Macro {
		m.restsOn = evenRows
	}
	return m
}

// evenRows returns how many rows in classes of equal size would give a mean over
// the classes as little noise as these do. A rare class makes it small.
func evenRows(labels []string) float64 {
	classes, codes := mlkit.Encode(labels)
	return float64(len(classes)) * stat.HarmonicMean(learn.ClassSizes(codes, len(classes)), nil)
}

func ofClass(name, class string, score func(metrics.Binary) metrics.Score) Metric {
	m := fromConfusion(name+" of "+class, func(c metrics.Confusion) float64 {
		table, err := c.Class(class)
		if err != nil { // these rows neither are of the class nor were taken for it
			table = metrics.Binary{TN: c.Total()}
		}
		return float64(score(table))
	})
	m.restsOn = func(labels []string) (rows float64) {
		for _, label := range labels {
			if label == class {
				rows++
			}
		}
		return rows
	}
	m.fits = func(data mlkit.Dataset) error {
		if data.Labels != nil && !slices.Contains(data.Labels, class) {
			return fmt.Errorf("the data has no class %q, only %q", class, data.Classes())
		}
		return needsLabels(data)
	}
	return m
}

func needsLabels(data mlkit.Dataset) error {
	if data.Labels == nil {
		return errors.New("it scores classes, but the data has numeric Values: use a metric such as eval.RMSE()")
	}
	return nil
}

func needsValues(data mlkit.Dataset) error {
	if data.Values == nil {
		return errors.New("it scores numbers, but the data has class Labels: use a metric such as eval.Accuracy()")
	}
	return nil
}
