package auto_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/mlcourse-go/mlcourse/mlkit"
	"github.com/mlcourse-go/mlcourse/mlkit/auto"
	"github.com/mlcourse-go/mlcourse/mlkit/eval"
	"github.com/mlcourse-go/mlcourse/mlkit/internal/reference"
	"github.com/mlcourse-go/mlcourse/mlkit/must"
	"github.com/mlcourse-go/mlcourse/mlkit/table"
)

func TestPhotos(t *testing.T) {
	files := photoFiles()
	files["ada/copy"], files["cy/only"] = files["ada/1"], stripes(true, 99)
	report := must.Get(diagnose(write(t, files), auto.Options{}))
	got := jsonOf(report)
	if fmt.Sprint(got["kind"], got["examples"], got["classes"], got["duplicates"]) != "photos17 map[ada:9 bob:8] 1" || report.Score.Score != 1 {
		t.Errorf("got %v", got)
	}
	says(t, report, "README: not a GIF", "ada/cut.pgm: a damaged", `cy/only: its class, "cy", has no other`, "little more than luck")
	twin, other := slices.Index(report.Data.IDs, "ada/1"), slices.Index(report.Data.IDs, "ada/copy")
	for _, fold := range report.Score.Folds {
		if slices.Contains(fold.Test, twin) != slices.Contains(fold.Test, other) {
			t.Errorf("a fold parts the copies: %v", fold)
		}
	}
}

func TestMailInAnyWrapping(t *testing.T) {
	for _, prefix := range []string{"", "unpacked/corpus/", "train/"} {
		report := must.Get(diagnose(write(t, mailFiles(prefix)), auto.Options{}))
		if fmt.Sprint(report.Classes) != "map[ham:20 spam:20]" || len(report.Skipped) != 1 || report.Score.Score != 1 || !report.BeatsBaseline {
			t.Errorf("under %q, got\n%v", prefix, report)
		}
	}
}

func TestSkewIsScoredByTheRareClass(t *testing.T) {
	path := tableOf(t, "level,state", 1200, func(i int, r *rand.Rand) string {
		if i%20 == 0 {
			return fmt.Sprintf("%.4f,ill", r.NormFloat64()+2)
		}
		return fmt.Sprintf("%.4f,well", r.NormFloat64())
	})
	report := must.Get(diagnose(path, auto.Options{Target: 0.8}))
	got := jsonOf(report)
	best, guess := got["best"].(map[string]any), got["baseline"].(map[string]any)
	// The best threshold for these two bell curves has an F1 of 0.51.
	if got["metric"] != "F1 of ill" || best["f1"] != best["score"] || math.Abs(report.Score.Score-0.51) > 0.12 ||
		guess["f1"] != 0.0 || math.Abs(guess["accuracy"].(float64)-0.95) > 0.001 || report.Diagnosis.Verdict != eval.HighBias {
		t.Errorf("got\n%v", report)
	}
}

func TestRegressionHasNullsInItsJSON(t *testing.T) {
	path := tableOf(t, "id,price,a,b", 200, func(i int, r *rand.Rand) string {
		a, b := r.NormFloat64(), r.NormFloat64()
		return fmt.Sprintf("%d,%.3f,%.3f,%.3f", i+1, a*b+r.NormFloat64()/10, a, b)
	})
	report := must.Get(diagnose(path, auto.Options{Table: table.Options{Label: "2"}}))
	got := jsonOf(report)
	best := got["best"].(map[string]any)
	if accuracy, has := best["accuracy"]; !has || accuracy != nil || best["r2"].(float64) < 0.9 || fmt.Sprint(got["classes"], got["skipped"]) != "map[] []" {
		t.Errorf("got %v", got)
	}
	says(t, report, "Left out as row ids: id.")
}

func TestTheWinnersScoreIsNotFlatteredOnNoise(t *testing.T) {
	var top, expected eval.Scores
	beaten := 0
	for seed := range 20 {
		r := rand.New(rand.NewPCG(uint64(seed), 0))
		data := mlkit.Dataset{X: mat.NewDense(40, 4, nil), Labels: slices.Repeat([]string{"a", "b"}, 20)}
		data.X.(*mat.Dense).Apply(func(int, int, float64) float64 { return r.NormFloat64() }, data.X.(*mat.Dense))
		report := must.Get(auto.Diagnose(auto.Input{Data: data}, auto.Options{}))
		models := report.Results[1:]
		top, expected = append(top, models[models.Best()].Score), append(expected, report.Score.Score)
		if report.BeatsBaseline {
			beaten++
		}
	}
	t.Logf("the truth is 0.5, the top score %.3f, the one reported %.3f; %d beat the baseline", top.Mean(), expected.Mean(), beaten)
	if expected.Mean() > top.Mean()-0.025 || math.Abs(expected.Mean()-0.5) > 0.05 || beaten > 2 {
		t.Error("the luck of the choice is still in the score")
	}
}

func TestEveryTinySetGivesAReportOrAReason(t *testing.T) {
	for n := 4; n <= 13; n += 3 {
		for _, classes := range []int{2, 3} {
			path := tableOf(t, "x,note,label", n, func(i int, r *rand.Rand) string {
				return fmt.Sprintf("%.2f,some words of note number %d here,c%d", r.Float64(), r.IntN(1000), i%classes)
			})
			report, err := diagnose(path, auto.Options{})
			if n == 4 && classes == 3 {
				reference.Says(t, err, "2 of the 3 classes have only one example")
			} else if err != nil || jsonOf(report)["verdict"] == "" {
				t.Errorf("%d rows of %d classes: %v", n, classes, err)
			}
		}
	}
}

func TestWhatCannotBeDiagnosedSaysWhy(t *testing.T) {
	column := func(label func(i int) any) string {
		return tableOf(t, "x,label", 2100, func(i int, r *rand.Rand) string { return fmt.Sprintf("%f,%v", r.Float64(), label(i)) })
	}
	photos := write(t, photoFiles())
	for words, path := range map[string]string{
		"one class":          write(t, map[string]string{"bob/1": stripes(true, 1), "bob/2": stripes(true, 2)}),
		"for each person":    filepath.Join(photos, "bob"),
		"one file of photos": filepath.Join(photos, "bob", "1"),
		"all in one folder":  filepath.Join(write(t, mailFiles("")), "ham"),
		"no photos or mail":  t.TempDir(),
		"give its file":      filepath.Dir(column(func(i int) any { return i % 2 })),
		"limit of 1000":      column(func(i int) any { return fmt.Sprint("c", i/2) }),
		"too few":            tableOf(t, "x,y", 5, func(_ int, r *rand.Rand) string { return fmt.Sprint(r.Float64(), ",", r.Float64()) }),
	} {
		_, err := diagnose(path, auto.Options{})
		reference.Says(t, err, words)
	}
	_, err := diagnose(photos, auto.Options{Target: 95})
	reference.Says(t, err, "write 0.95")
	_, err = diagnose(photos, auto.Options{Table: table.Options{Label: "name"}})
	reference.Says(t, err, "no columns")
}

func TestCancellingStopsEveryStage(t *testing.T) {
	path := write(t, photoFiles())
	for _, at := range []string{"Reading photos", "Comparing models", "Scoring the choice", "Learning curve"} {
		ctx, cancel := context.WithCancel(t.Context())
		_, err := diagnose(path, auto.Options{Context: ctx, Progress: func(stage string) func(int, int) {
			if stage == at {
				cancel()
			}
			return func(int, int) {}
		}})
		if cancel(); !errors.Is(err, context.Canceled) {
			t.Errorf("at %q, got %v", at, err)
		}
	}
}

func TestALargeJobSaysWhatItLeftOut(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 0))
	data := mlkit.Dataset{X: mlkit.Raw[string]{}}
	for i := range 6000 {
		data.X = append(data.X.(mlkit.Raw[string]), fmt.Sprint("topic", i%300, " word", r.IntN(50), " word", r.IntN(50)))
		data.Labels = append(data.Labels, fmt.Sprint("c", i%300))
	}
	report := must.Get(auto.Diagnose(auto.Input{Data: data}, auto.Options{}))
	says(t, report, "of the 6000 examples", `too slow for data of this size: "words`)
	if report.Data.Len() != 6000 || report.Score.Score < 0.8 {
		t.Errorf("got\n%v", report)
	}
}

func TestRealSets(t *testing.T) {
	folder := os.Getenv("MLCOURSE_TEST_DATA")
	if folder == "" {
		t.Skip("MLCOURSE_TEST_DATA is not set")
	}
	for name, want := range map[string]struct {
		examples, duplicates int
		metric               string
		least                float64
	}{
		"yalefaces":         {165, 9, "accuracy", 0.96},
		"SMSSpamCollection": {5574, 414, "F1 of spam", 0.94},
		"mammography.csv":   {11183, 3335, "F1 of 1", 0.62},
	} {
		r := must.Get(diagnose(filepath.Join(folder, name), auto.Options{}))
		if r.Data.Len() != want.examples || r.Duplicates != want.duplicates || r.Score.Metric.Name != want.metric || r.Score.Score < want.least || r.Leaks != nil {
			t.Errorf("got\n%v", r)
		}
	}
}

func TestR2DoesNotHangOnTheSpreadOfAFold(t *testing.T) {
	for name, c := range map[string]struct {
		rows  int
		value func(i int) float64
	}{
		"ten rows":    {10, func(i int) float64 { return float64(i / 3) }},
		"mostly zero": {40, func(i int) float64 { return float64(i % 8 / 7) }},
	} {
		path := tableOf(t, "x,y", c.rows, func(i int, r *rand.Rand) string {
			return fmt.Sprintf("%.3f,%.2f", c.value(i)+r.NormFloat64()/50, 2.5*c.value(i))
		})
		report := must.Get(diagnose(path, auto.Options{Table: table.Options{Target: table.Values}}))
		if !(report.Score.Score > 0.8 && report.Results[0].Score <= 0) {
			t.Errorf("%s: got\n%v", name, report)
		}
	}
}

func TestTheVerdictOnR2DoesNotHangOnTheSpreadOfAFold(t *testing.T) {
	// Some folds hold none of the few large values.
	x, values := reference.Normal(1, 100, 2), make([]float64, 100)
	for i := range values {
		if x.Set(i, 0, x.At(i, 0)/100); i%12 == 0 {
			x.Set(i, 0, 10+float64(i%7))
		}
		values[i] = 100*x.At(i, 0) + 3*math.Sin(float64(i))
	}
	report := must.Get(auto.Diagnose(auto.Input{Data: mlkit.Dataset{X: x, Values: values}}, auto.Options{Target: 0.99}))
	if report.Diagnosis.Verdict != eval.GoodEnough {
		t.Errorf("got\n%v", report.Diagnosis)
	}
}
