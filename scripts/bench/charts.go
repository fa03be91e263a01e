package main

import (
	"bytes"
	"errors"
	"image"
	"image/png"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/mlcourse-go/mlcourse/mlkit"
	"github.com/mlcourse-go/mlcourse/mlkit/bayes"
	"github.com/mlcourse-go/mlcourse/mlkit/chart"
	"github.com/mlcourse-go/mlcourse/mlkit/eval"
	"github.com/mlcourse-go/mlcourse/mlkit/linear"
	"github.com/mlcourse-go/mlcourse/mlkit/metrics"
	"github.com/mlcourse-go/mlcourse/mlkit/must"
	"github.com/mlcourse-go/mlcourse/mlkit/show"
)

// A drawing is a kind of chart, of the same size on both sides.
type drawing struct {
	name, title   string
	width, height int
	figure        func(eval.TrainTest) *chart.Figure
}

// chartJobs go from numbers to the bytes of a PNG, or to an SVG or PDF file.
func chartJobs() []job {
	few, many := sized(500, 1, 2, 3), sized(200_000, 1, 2, 3)
	short, large := sized(10, 1, 2, 2), sized(1_000, 1, 1_000, 2)
	curve := drawing{"curve", "two curves in bands", 640, 400, bands}
	scatter := drawing{"scatter", "a scatter", 640, 400, func(s eval.TrainTest) *chart.Figure { return axes().Examples(s.Train) }}
	heatmap := drawing{"heatmap", "a heat map", 640, 560, func(s eval.TrainTest) *chart.Figure {
		return chart.Heatmap("Title", "value", image.Pt(s.Train.Width(), s.Train.Len()), s.Train.X.(*mat.Dense).RawMatrix().Data)
	}}
	faces := drawing{"gallery", "a gallery", 1000, 1200, func(s eval.TrainTest) *chart.Figure { return chart.Gallery("Title", s.Train) }}
	jobs := slices.Concat(
		curve.png(rows(short, sized(10_000, 1, 2, 2))...),
		drawing{"line", "a line", 640, 400, func(s eval.TrainTest) *chart.Figure {
			walk := column(s, 0)
			return axes().Line("walk", nil, floats.CumSum(walk, walk))
		}}.png(rows(few, many)...),
		scatter.png(rows(few, many)...),
		drawing{"histogram", "a histogram", 640, 400, func(s eval.TrainTest) *chart.Figure { return axes().Histogram("", column(s, 0), 40) }}.
			png(rows(few, many)...),
		drawing{"strip", "a strip of dots", 640, 400, func(s eval.TrainTest) *chart.Figure { return axes().Strip("scores", column(s, 0)) }}.
			png(rows(few, many)...),
		drawing{"bars", "bars with error bars", 1000, 400, func(s eval.TrainTest) *chart.Figure {
			return axes().Bars("", s.Train.Features, s.Train.Row(0)).Spread(slices.Repeat([]float64{0.3}, s.Train.Width()))
		}}.png(rows(sized(1, 1, 10, 1), sized(1, 1, 100, 1))...),
		drawing{"regions", "a model's regions", 640, 400, func(s eval.TrainTest) *chart.Figure {
			return axes().Regions(must.Get(bayes.Gaussian{}.Fit(s.Train)), s.Train)
		}}.png(rows(few, many)...),
		drawing{"surface", "a regressor's surface", 640, 400, func(s eval.TrainTest) *chart.Figure {
			return axes().Regions(must.Get(linear.Ridge{}.Fit(s.Train)), s.Train)
		}}.png(rows(few.regression(), sized(50_000, 1, 2, 0))...),
		drawing{"ranking", "ROC and precision-recall curves in a row", 1000, 400, func(s eval.TrainTest) *chart.Figure {
			r := answersOf(s).ranking()
			return chart.Row("Title", chart.ROC("ROC", "model", r), chart.PrecisionRecall("Precision", "model", r))
		}}.png(rows(sized(500, 1, 1, 2), sized(200_000, 1, 1, 2))...),
		heatmap.png(rows(sized(112, 1, 92, 2), large)...),
		drawing{"confusion", "a confusion matrix", 640, 560, func(s eval.TrainTest) *chart.Figure {
			a := answersOf(s)
			return chart.Confusion("Title", must.Get(metrics.NewConfusion(a.truth, a.labels)))
		}}.png(rows(sized(500, 1, 10, 10), sized(20_000, 1, 30, 30))...),
		faces.png(slowLast(gallery(40), gallery(400))...),
		drawing{"pictures-at", "pictures at points", 720, 540, func(s eval.TrainTest) *chart.Figure {
			return axes().PicturesAt(column(s, 3_000), column(s, 7_000), s.Train)
		}}.png(gallery(40), gallery(400)),
	)
	for _, format := range []string{"SVG", "PDF"} {
		jobs = slices.Concat(jobs, curve.saved(format, rows(short)...), scatter.saved(format, slowLast(rows(few, many)...)...),
			heatmap.saved(format, rows(large)...), faces.saved(format, gallery(40)))
	}
	return append(jobs, showJobs()...)
}

var matplotlib = twin{"charts.py", "Matplotlib"}

// png scores the picture's number of pixels.
func (d drawing) png(inputs ...input[eval.TrainTest]) []job {
	return on(feature{"chart-" + d.name, "Chart: " + d.title, matplotlib, 0}, func(s eval.TrainTest) float64 {
		size := must.Get(png.DecodeConfig(bytes.NewReader(must.Get(d.figure(s).Size(d.width, d.height).PNG()))))
		return float64(size.Width * size.Height)
	}, inputs...)
}

var pageBox = regexp.MustCompile(`(?:viewBox="|/MediaBox \[)0 0 ([\d.]+) ([\d.]+)`)

// saved scores the shape of the page in the file.
func (d drawing) saved(format string, inputs ...input[eval.TrainTest]) []job {
	ending := strings.ToLower(format)
	return on(feature{"chart-" + ending + "-" + d.name, "Saving as " + format + ": " + d.title, matplotlib, 1e-6}, func(s eval.TrainTest) float64 {
		defer aside()()
		must.Do(d.figure(s).Size(d.width, d.height).Save("figure." + ending))
		box := pageBox.FindSubmatch(must.Get(os.ReadFile("figure." + ending)))
		return must.Get(strconv.ParseFloat(string(box[1]), 64)) / must.Get(strconv.ParseFloat(string(box[2]), 64))
	}, inputs...)
}

// showJobs are outside a notebook, where a slider is a file a frame and a table is printed whole.
func showJobs() []job {
	return slices.Concat(
		on(feature{"slider", "A slider with a histogram for each column", alone, 0}, func(s eval.TrainTest) float64 {
			defer aside()()
			show.Slider("column", s.Train.Features, func(name string) show.Frame {
				return show.Frame{Figure: axes().Histogram("", column(s, slices.Index(s.Train.Features, name)), 40)}
			})
			return float64(len(must.Get(os.ReadDir("."))))
		}, rows(sized(500, 1, 10, 2), sized(500, 1, 100, 2))...),
		on(feature{"show-table", "Showing a table", alone, 0}, func(s eval.TrainTest) float64 {
			defer aside()()
			t := mlkit.Table{Header: s.Train.Features}
			for i := range s.Train.Len() {
				row := s.Train.Row(i)
				t.Add(row[0], row[1], row[2], row[3], row[4])
			}
			show.Table(t)
			return float64(len(t.Rows))
		}, rows(sized(100, 1, 5, 2), sized(10_000, 1, 5, 2))...),
	)
}

// aside moves to an empty folder and drops what is printed, until back is called.
func aside() (back func()) {
	from, stdout, folder := must.Get(os.Getwd()), os.Stdout, must.Get(os.MkdirTemp("", "mlcourse-bench"))
	must.Do(os.Chdir(folder))
	os.Stdout = must.Get(os.OpenFile(os.DevNull, os.O_WRONLY, 0))
	return func() {
		must.Do(errors.Join(os.Stdout.Close(), os.Chdir(from), os.RemoveAll(folder)))
		os.Stdout = stdout
	}
}

func axes() *chart.Figure { return chart.New("Title", "x", "y") }

func column(s eval.TrainTest, j int) []float64 { return mat.Col(nil, j, s.Train.X.(mat.Matrix)) }

func bands(s eval.TrainTest) *chart.Figure {
	figure := axes()
	for j, name := range []string{"training", "held out"} {
		figure.Line(name, nil, column(s, j)).Markers().Spread(slices.Repeat([]float64{0.3}, s.Train.Len()))
	}
	return figure
}

func gallery(n int) input[eval.TrainTest] {
	faces := faceRows(n)
	return input[eval.TrainTest]{faces.source, func(path string) eval.TrainTest { return eval.TrainTest{Train: faces.open(path)} }}
}
