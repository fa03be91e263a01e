package chart_test

import (
	"bytes"
	"flag"
	"fmt"
	"image"
	"image/png"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/mlcourse-go/mlcourse/data/faces"
	"github.com/mlcourse-go/mlcourse/mlkit"
	"github.com/mlcourse-go/mlcourse/mlkit/chart"
	"github.com/mlcourse-go/mlcourse/mlkit/metrics"
	"github.com/mlcourse-go/mlcourse/mlkit/must"
	"github.com/mlcourse-go/mlcourse/mlkit/neighbors"
	"github.com/mlcourse-go/mlcourse/mlkit/reduce"
)

var keep = flag.String("keep", "", "a folder to leave the sample figures in, to look at")

func normal(seed uint64, n int, mean, sd float64) []float64 {
	random := rand.New(rand.NewPCG(seed, 0))
	values := make([]float64, n)
	for i := range values {
		values[i] = mean + sd*random.NormFloat64()
	}
	return values
}

func confusion(classes, n int) metrics.Confusion {
	random := rand.New(rand.NewPCG(1, 0))
	var truth, predicted []string
	for i := range n {
		truth = append(truth, fmt.Sprint("s", i%classes+1))
		if predicted = append(predicted, truth[i]); random.Float64() < 0.2 {
			predicted[i] = fmt.Sprint("s", random.IntN(classes)+1)
		}
	}
	return must.Get(metrics.NewConfusion(truth, predicted))
}

func curve(title string, gap float64) *chart.Figure {
	sizes := []float64{40, 55, 70, 85, 100, 115}
	var train, test []float64
	for _, n := range sizes {
		train, test = append(train, 0.97+1/n), append(test, 0.97-gap*math.Sqrt(40/n))
	}
	return chart.New(title, "training photos", "accuracy").
		Line("training", sizes, train).Markers().
		Line("validation", sizes, test).Markers().Spread([]float64{0.05, 0.04, 0.04, 0.03, 0.03, 0.02}).
		HLine("target", 0.9)
}

// samples returns a figure of every kind, as the lessons use them.
func samples() map[string]*chart.Figure {
	all := must.Get(faces.ATTRelit())
	first := all.Filter(func(i int) bool { return i%10 == 1 })
	pca := must.Get(reduce.PCA{Components: 12}.Fit(first))
	plane := must.Get(mlkit.Apply(must.Get(reduce.PCA{Components: 2}.Fit(first)), all))
	few := plane.Filter(func(i int) bool { return i < 50 })
	regions := func(k int) *chart.Figure {
		return chart.New(fmt.Sprintf("%d-NN", k), "weight 1", "weight 2").Regions(must.Get(neighbors.KNN{K: k}.Fit(few)), few)
	}
	sigmoid := func(z float64) float64 { return 1 / (1 + math.Exp(-z)) }
	models := []string{"1-NN, d=32", "2-NN, d=32", "logistic regression, C=10", "Fisherfaces"}
	scores := []float64{0.793, 0.768, 0.887, 0.96}
	return map[string]*chart.Figure{
		"func":  chart.New("The sigmoid", "z", "probability").Func("", sigmoid, -6, 6).HLine("threshold", 0.5).Mark("z = 2", 2, sigmoid(2)),
		"curve": curve("Learning curve of 1-NN", 0.3),
		"five": chart.Row("Five curves", curve("1-NN, d=32", 0.3), curve("2-NN, d=32", 0.35), curve("2-NN, d=42", 0.33),
			curve("logistic regression, C=10, d=32", 0.15), curve("logistic regression, C=10, d=42", 0.14)).ShareY(),
		"log": chart.New("More mail", "training mails", "error").LogX().LogY().
			Func("naive Bayes", func(n float64) float64 { return 0.03 + 1/n }, 10, 5000).
			Func("logistic", func(n float64) float64 { return 0.01 + 3/n }, 10, 5000).
			Line("steps", []float64{10, 100, 1000, 5000}, []float64{0.4, 0.2, 0.08, 0.05}).Steps().VLine("now", 700),
		"scatter": chart.New("Forty people", "weight 1", "weight 2").Examples(plane),
		"basis": chart.New("A skewed basis", "x", "y").Points("data", normal(1, 60, 0, 1), normal(2, 60, 0, 0.5)).
			Arrow("u", 0, 0, 2, 0.3).Arrow("v", 0, 0, 1.2, 1.2).Arrow("u + v", 0, 0, 3.2, 1.5).Dashed().EqualAspect(),
		"bars": chart.New("Scores", "", "score").Bars("accuracy", models, scores).Spread([]float64{0.04, 0.04, 0.03, 0.02}).
			Bars("precision", models, []float64{0.82, 0.8, 0.915, 0.97}),
		"hbars": chart.New("Telling words", "weight", "").HBars("spam", []string{"click", "free", "$"}, []float64{3.1, 2.25, 1.9}).
			HBars("not spam", []string{"thanks", "wrote"}, []float64{-1.5, -2.8}),
		"manybars": chart.New("Brightness", "person", "pixel 0").Bars("", first.Labels, mat.Col(nil, 0, first.X.(mat.Matrix))),
		"dots":     chart.New("Accuracy", "accuracy", "").Dots("", models, scores).Spread([]float64{0.04, 0.04, 0.03, 0.02}).VLine("target", 0.9),
		"histogram": chart.New("Distances", "distance to the nearest photo", "photos").
			Histogram("known", normal(3, 300, 8, 2), 0).Histogram("stranger", normal(4, 120, 14, 2.5), 0).VLine("threshold", 11),
		"strip": chart.New("Twenty splits", "accuracy", "").Strip("1-NN", []float64{0.76, 0.78, 0.78, 0.8, 0.8, 0.8, 0.8, 0.82, 0.84}).
			Strip("logistic", normal(5, 20, 0.89, 0.03)),
		"heatmap":     chart.Heatmap("The mean face", "brightness", all.Picture, pca.Mean),
		"cells":       chart.New("Grid search", "C", "d").Cells("gain", []string{"16", "32"}, []string{"0.1", "1", "10"}, mat.NewDense(2, 3, []float64{-0.02, 0, 0.01, 0.02, 0.05, 0.04})),
		"confusion2":  chart.Confusion("Two classes", confusion(2, 3000)),
		"confusion15": chart.Row("", chart.Confusion("1-NN", confusion(15, 50)), chart.Confusion("logistic", confusion(15, 60))),
		"confusion40": chart.Confusion("Forty classes", confusion(40, 120)),
		"regions":     chart.Row("Decision regions", regions(1), regions(5)).ShareX().ShareY(),
		"gallery":     chart.Gallery("One photo of each person", first),
		"eigenfaces":  chart.Gallery("Eigenfaces", mlkit.Dataset{X: pca.Components, Picture: all.Picture}).Signed(),
		"pictures":    chart.Pictures("A face and the mean", all.Picture, all.Row(0), pca.Mean).Captions("a face", "the mean of forty faces, one a person"),
		"pairs":       chart.Pairs("Misses", "true", all.Subset([]int{8, 19, 28, 39, 48}), "matched", all.Subset([]int{58, 69, 88, 99, 118})),
		"plane":       chart.New("Faces in the plane", "weight 1", "weight 2").PicturesAt(mat.Col(nil, 0, plane.X.(mat.Matrix)), mat.Col(nil, 1, plane.X.(mat.Matrix)), all),
		"mixed":       chart.Row("", chart.Pictures("The mean face", all.Picture, pca.Mean), chart.New("Variance explained", "component", "share").Line("", nil, pca.Explained).Markers()),
	}
}

func TestEveryKindIsSharpSmallAndDescribed(t *testing.T) {
	for name, figure := range samples() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			data, err := figure.PNG()
			if err != nil {
				t.Fatal(err)
			}
			if *keep != "" {
				must.Do(os.WriteFile(filepath.Join(*keep, name+".png"), data, 0o666))
				must.Do(figure.Save(filepath.Join(*keep, name+".svg")))
				must.Do(figure.Save(filepath.Join(*keep, name+".pdf")))
			}
			config := must.Get(png.DecodeConfig(bytes.NewReader(data)))
			if got := image.Pt(config.Width, config.Height); got != image.Pt(figure.DisplaySize()).Mul(2) {
				t.Errorf("the PNG is %v, not twice the display size", got)
			}
			limit := 60_000
			if strings.Contains(strings.ToLower(figure.String()), "picture") {
				limit = 450_000
			}
			if len(data) > limit {
				t.Errorf("the PNG has %d bytes", len(data))
			}
			if strings.Count(figure.String(), ".") < 2 {
				t.Errorf("the alt text is only %q", figure)
			}
		})
	}
}

func TestAltTextCountsPairs(t *testing.T) {
	d := mlkit.Dataset{X: mat.NewDense(11, 1, nil), Picture: image.Pt(1, 1), Labels: strings.Split("abcdefghijk", "")}
	if alt := chart.Pairs("T", "is", d, "got", d).String(); !strings.HasSuffix(alt, "; is h, got h; and 3 more.") {
		t.Error(alt)
	}
}
