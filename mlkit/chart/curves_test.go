package chart_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/mlcourse-go/mlcourse/mlkit"
	"github.com/mlcourse-go/mlcourse/mlkit/baseline"
	"github.com/mlcourse-go/mlcourse/mlkit/chart"
	"github.com/mlcourse-go/mlcourse/mlkit/eval"
	"github.com/mlcourse-go/mlcourse/mlkit/internal/reference"
	"github.com/mlcourse-go/mlcourse/mlkit/linear"
	"github.com/mlcourse-go/mlcourse/mlkit/mltest"
	"github.com/mlcourse-go/mlcourse/mlkit/must"
	"github.com/mlcourse-go/mlcourse/mlkit/neighbors"
)

func twoCurves(options eval.Options) eval.Curves {
	options.Sizes = eval.Sizes{Rows: []int{6, 30, 60}}
	return must.Get(eval.LearningCurves(mltest.Classes(), options, baseline.Majority{}, neighbors.KNN{K: 1}))
}

func TestEvaluationFiguresSayWhatTheyShow(t *testing.T) {
	curves := twoCurves(eval.Options{Metrics: []eval.Metric{eval.Accuracy(), eval.LogLoss()}})
	unsorted := must.Get(eval.ValidationCurve(mltest.Classes(), eval.Options{}, "C", []float64{100, 1e-4, 0.1}, func(c float64) mlkit.Learner {
		return linear.Logistic{C: c}
	}))
	gap := twoCurves(eval.Options{})[1]
	gap.Points[0].Score = math.NaN()
	for says, figure := range map[string]*chart.Figure{
		`"training" goes from 1 at x = 6 to 1 at x = 60`: chart.Curve(curves[1]),
		`"held out" goes from 0.5 at x = 0.0001`:         chart.Curve(unsorted),
		"log scale":                                      chart.Curve(unsorted),
		`"held out" goes from 1 at x = 30`:               chart.Curve(gap),
		"(2) log loss":                                   chart.CurveByMetric(curves[1]),
		"(2) 1-NN":                                       chart.Curves("Two", curves...),
		`"majority class" goes from 0.5`:                 chart.HeldOut("Two", curves...),
		"majority class 0.5; 1-NN":                       chart.Results("Two", curves.Last()...),
		"1-NN is better":                                 chart.Differences(must.Get(eval.Compare(curves[0].Last(), curves[1].Last()))),
		"within the noise":                               chart.Differences(must.Get(eval.Compare(curves[0].Last(), curves[0].Last()))),
		"at x = 60":                                      chart.Curve(twoCurves(eval.Options{Splits: eval.Shuffle{Repeats: 1}})[1]),
	} {
		if err := figure.Err(); err != nil || !strings.Contains(figure.String(), says) {
			t.Errorf("%q does not say %q (error: %v)", figure, says, err)
		}
	}
	if even := chart.Curve(curves[1]).String(); strings.Contains(even, "log scale") {
		t.Errorf("even sizes got a log axis: %s", even)
	}
}

func TestEvaluationFiguresRefuseWhatWouldMislead(t *testing.T) {
	usual, never := twoCurves(eval.Options{})[0], twoCurves(eval.Options{Metrics: []eval.Metric{eval.PrecisionOf("oak")}})[0]
	reference.Says(t, chart.Curve(never).Err(), "undefined at every point")
	reference.Says(t, chart.CurveByMetric(eval.Curve{}).Err(), "no points")
	reference.Says(t, chart.Curves("None").Err(), "no curves")
	reference.Says(t, chart.HeldOut("Mixed", usual, never).Err(), "accuracy", "precision of oak")
	reference.Says(t, chart.Results("Mixed", usual.Last(), never.Last()).Err(), "accuracy", "precision of oak")
	reference.Says(t, chart.Results("Undefined", never.Last()).Err(), "no interval")
	reference.Says(t, chart.Differences(eval.Comparison{}).Err(), "no values")
}

func ExampleCurve() {
	curve := must.Get(eval.LearningCurve(mltest.Classes(), eval.Options{}, neighbors.KNN{K: 3}))
	fmt.Println(chart.Curve(curve).HLine("target", 0.95))
	// Output:
	// 3-NN. x axis: training examples; y axis: accuracy. Line "training" goes from 1 at x = 7 to 1 at x = 72. Line "held out" goes from 0.92 at x = 7 to 1 at x = 72, in a band. Reference line "target" at y = 0.95.
}
