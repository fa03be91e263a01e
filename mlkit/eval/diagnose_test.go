package eval_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/mlcourse-go/mlcourse/mlkit/eval"
	"github.com/mlcourse-go/mlcourse/mlkit/linear"
	"github.com/mlcourse-go/mlcourse/mlkit/metrics"
	"github.com/mlcourse-go/mlcourse/mlkit/must"
)

// drawnCurve is a 5-fold curve on so many rows, whose sizes double from point to
// point. The folds' held-out scores lie up to jitter from the given ones.
func drawnCurve(metric eval.Metric, rows int, jitter float64, train, test []float64) eval.Curve {
	folds := make([]eval.Fold, 5)
	for f := range folds {
		for i := range rows {
			if i%5 == f {
				folds[f].Test = append(folds[f].Test, i)
			} else {
				folds[f].Train = append(folds[f].Train, i)
			}
		}
	}
	curve := eval.Curve{Recipe: "drawn", Setting: eval.TrainingRows, Metric: metric}
	for i, score := range test {
		scores := eval.Scores{score - jitter, score - jitter/2, score, score + jitter/2, score + jitter}
		result := eval.Result{Metric: metric, Score: score, Test: scores, Train: slices.Repeat(train[i:i+1], 5), Folds: folds}
		curve.Points = append(curve.Points, eval.Point{X: float64(len(folds[0].Train) >> (len(test) - 1 - i)), Result: result})
	}
	return curve
}

func TestDiagnoseReadsTheUsualShapes(t *testing.T) {
	type scores = []float64
	perfect, nan := scores{1, 1, 1, 1}, math.NaN()
	for _, c := range []struct {
		name        string
		rows        int
		train, test scores
		target      float64
		want        eval.Verdict
		first       eval.Lever
		says        string
	}{
		{"curves that met", 4000, scores{.75, .72, .71, .705}, scores{.67, .69, .695, .7}, .9, eval.HighBias, eval.FeaturesLever, "even on rows that it has seen"},
		{"a closing gap", 4000, scores{1, .99, .98, .97}, scores{.6, .7, .77, .82}, .85, eval.HighVariance, eval.DataLever, "still improving"},
		{"the same, far from the target", 4000, scores{.95, .9, .85, .8}, scores{.5, .56, .61, .65}, .85, eval.Both, eval.FeaturesLever, "a part of the shortfall"},
		{"a memoriser that is level", 4000, perfect, scores{.7, .7, .7, .7}, .85, eval.HighBias, eval.ModelLever, "alone proves nothing"},
		{"a memoriser that rises", 4000, perfect, scores{.46, .54, .62, .7}, .8, eval.HighVariance, eval.ModelLever, "more than twice"},
		{"too strong a penalty", 4000, scores{.41, .51, .61, .71}, scores{.4, .5, .6, .7}, .8, eval.HighBias, eval.ModelLever, "Loosen the model"},
		{"falling", 4000, scores{.72, .7, .68, .66}, scores{.72, .7, .68, .66}, .8, eval.HighBias, eval.FeaturesLever, "getting worse"},
		{"past the target", 4000, perfect, scores{.8, .85, .9, .93}, .9, eval.GoodEnough, eval.ModelLever, "0.030 better than the target"},
		{"the same on few rows", 60, perfect, scores{.8, .85, .9, .93}, .9, eval.CannotTell, eval.DataLever, "too small to tell"},
		{"perfect", 4000, perfect, perfect, .99, eval.GoodEnough, eval.ModelLever, "no gap"},
		{"perfect on few rows", 20, perfect, perfect, .95, eval.CannotTell, eval.DataLever, "too small to tell"},
		{"one size with a gap", 4000, scores{1}, scores{.7}, .9, eval.CannotTell, eval.DataLever, "too few sizes"},
		{"one size with none", 4000, scores{.71}, scores{.7}, .9, eval.HighBias, eval.FeaturesLever, "whole gap"},
		{"undefined at first", 4000, perfect, scores{nan, .54, .62, .7}, .8, eval.HighVariance, eval.ModelLever, "still improving"},
		{"undefined at last", 4000, perfect, scores{.5, .5, .5, nan}, .8, eval.CannotTell, eval.ModelLever, "undefined"},
	} {
		t.Run(c.name, func(t *testing.T) {
			d := must.Get(eval.Diagnose(drawnCurve(eval.Accuracy(), c.rows, 0, c.train, c.test), c.target))
			if d.Verdict != c.want || d.Moves[0].Lever != c.first || !strings.Contains(d.String(), c.says) {
				t.Errorf("want %s, then %s, and the words %q; got\n%v", c.want, c.first, c.says, d)
			}
			if rows := len(d.Table().Rows); rows != len(d.Evidence)+len(d.Moves) {
				t.Errorf("the table has %d rows", rows)
			}
		})
	}
}

// Any curve at all gets a sound answer, and the same one if the metric is turned
// over and given another unit.
func TestDiagnoseIgnoresDirectionAndUnit(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	up, down := eval.Metric{Name: "profit"}, eval.Metric{Name: "loss", LowerIsBetter: true}
	seen := map[eval.Verdict]bool{}
	for range 500 {
		var train, test, turnedTrain, turnedTest []float64
		for range 2 + random.IntN(4) {
			a, b := random.Float64(), random.Float64()
			train, test = append(train, a), append(test, b)
			turnedTrain, turnedTest = append(turnedTrain, -1024*a), append(turnedTest, -1024*b)
		}
		jitter, target := 0.1*float64(random.IntN(3)), random.Float64()
		a := must.Get(eval.Diagnose(drawnCurve(up, 100, jitter, train, test), target))
		b := must.Get(eval.Diagnose(drawnCurve(down, 100, 1024*jitter, turnedTrain, turnedTest), -1024*target))
		if a.Verdict != b.Verdict || !slices.Equal(a.Moves, b.Moves) || !(math.Abs(a.Doubled.High+b.Doubled.Low/1024) < 1e-9) {
			t.Fatalf("these differ:\n%v\n%v", a, b)
		}
		share := must.Get(eval.Diagnose(drawnCurve(eval.Accuracy(), 100, 0, train, test), target))
		if r := share.Doubled; !r.Contains(r.Value) || r.Low < 0 || r.High > 1 || strings.Contains(share.String(), "undefined") {
			t.Fatalf("unsound:\n%v", share)
		}
		seen[a.Verdict] = true
	}
	if len(seen) != 5 {
		t.Errorf("the curves gave only %v", seen)
	}
}

func TestDiagnoseReadsOddCurves(t *testing.T) {
	type scores = []float64
	cost, nan := eval.Metric{Name: "cost", LowerIsBetter: true}, math.NaN()
	for _, c := range []struct {
		name           string
		metric         eval.Metric
		train, test    scores
		jitter, target float64
		want           eval.Verdict
		says           string
	}{
		{"a level memoriser, by the user's metric", cost, scores{0, 0, 0, 0}, scores{.3, .3, .3, .3}, .02, .1, eval.HighBias, "alone proves nothing"},
		{"no error at all", eval.RMSE(), scores{0, 0}, scores{0, 0}, 0, 0, eval.GoodEnough, "no gap"},
		{"far below 0", eval.R2(), scores{-40, -40}, scores{-41, -41}, .1, .5, eval.HighBias, "whole gap"},
		{"too large to square", eval.MSE(), scores{1, 1}, scores{1e200, 1e200}, 1e199, 1, eval.CannotTell, "If some are huge"},
		{"undefined, for numbers", eval.R2(), scores{1, 1}, scores{nan, nan}, 0, .5, eval.CannotTell, "1. data: See that every fold has more than one value"},
	} {
		d := must.Get(eval.Diagnose(drawnCurve(c.metric, 400, c.jitter, c.train, c.test), c.target))
		if d.Verdict != c.want || !strings.Contains(d.String(), c.says) {
			t.Errorf("%s: want %s and the words %q; got\n%v", c.name, c.want, c.says, d)
		}
		if r := d.Doubled; c.want != eval.CannotTell && !(r.Contains(r.Value) && r.High-r.Low <= 2*math.Abs(d.Score)) {
			t.Errorf("%s: twice the data would give %v", c.name, r)
		}
	}
}

// Least squares goes wild where it has as many rows as weights.
func TestOneWildPointCannotStretchTheDoublingRange(t *testing.T) {
	curve := drawnCurve(eval.MSE(), 400, 0.1, []float64{0, 0, 0, 0.1}, []float64{3, 3, 4e4, 3.5})
	curve.Points[2].X = 300 // of 320
	if d := must.Get(eval.Diagnose(curve, 1)); !(d.Doubled.High < 2*d.Score) {
		t.Errorf("got\n%v", d)
	}
}

func TestASteepCurveNeedsLessProofOfAShortfall(t *testing.T) {
	perfect := []float64{1, 1, 1, 1}
	for want, test := range map[eval.Verdict][]float64{eval.HighVariance: {.4, .5, .6, .7}, eval.CannotTell: {.7, .7, .7, .7}} {
		// The standard error is 0.0145.
		if d := must.Get(eval.Diagnose(drawnCurve(eval.Accuracy(), 1000, 0, perfect, test), 0.725)); d.Verdict != want {
			t.Errorf("want %s, got\n%v", want, d)
		}
	}
}

func TestRepeatsCannotSettleASmallDataSet(t *testing.T) {
	options := eval.Options{Splits: eval.KFold{Repeats: 40}, Sizes: eval.Sizes{From: 0.5, Count: 2}}
	curve := must.Get(eval.LearningCurve(sortedClasses(1, 4, 25, 25), options, oneNN))
	for _, step := range []float64{-0.05, 0.05} {
		if d := must.Get(eval.Diagnose(curve, curve.Last().Score+step)); d.Verdict != eval.CannotTell {
			t.Errorf("50 rows settled a difference of %v:\n%v", step, d)
		}
	}
}

func TestDiagnoseTakesEverySplitter(t *testing.T) {
	data := sortedClasses(1, 4, 40, 40)
	for _, c := range []struct {
		splits eval.Splitter
		metric eval.Metric
		target float64
		want   eval.Verdict
	}{
		{eval.LeaveOneOut{}, eval.Accuracy(), 0.5, eval.GoodEnough},
		{eval.LeaveOneOut{}, eval.LogLoss(), 2, eval.GoodEnough},
		{eval.LeaveOneOut{}, eval.F1(metrics.Macro), 0.5, eval.CannotTell},
		{eval.Shuffle{Repeats: 1}, eval.Accuracy(), 0.5, eval.GoodEnough},
		{eval.Shuffle{Repeats: 1}, eval.LogLoss(), 2, eval.CannotTell},
	} {
		options := eval.Options{Splits: c.splits, Metrics: []eval.Metric{c.metric}, Sizes: eval.Sizes{From: 0.3, Count: 3}}
		d := must.Get(eval.Diagnose(must.Get(eval.LearningCurve(data, options, linear.Logistic{})), c.target))
		if d.Verdict != c.want || strings.Contains(d.String(), "undefined") {
			t.Errorf("%T: want %s, got\n%v", c.splits, c.want, d)
		}
	}
}

func TestDiagnoseNamesBadInput(t *testing.T) {
	good := func(metric eval.Metric) eval.Curve {
		return drawnCurve(metric, 100, 0.01, []float64{0.9, 0.9}, []float64{0.7, 0.8})
	}
	validation, backwards, untrained := good(eval.Accuracy()), good(eval.Accuracy()), good(eval.Accuracy())
	validation.Setting, untrained.Points[0].Train = "k", nil
	slices.Reverse(backwards.Points)
	for _, c := range []struct {
		curve  eval.Curve
		target float64
		want   string
	}{
		{eval.Curve{}, 0.9, "no points"},
		{validation, 0.9, `follows "k"`},
		{backwards, 0.9, "must rise"},
		{untrained, 0.9, "a training and a held-out score"},
		{good(eval.Accuracy()), 95, "write 0.95"},
		{good(eval.Accuracy()), math.NaN(), "give the accuracy"},
		{good(eval.RMSE()), -1, "a perfect RMSE is 0"},
	} {
		if _, err := eval.Diagnose(c.curve, c.target); !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("got the error %v, want one with %q", err, c.want)
		}
	}
}
