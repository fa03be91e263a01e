package chart_test

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"

	"github.com/mlcourse-go/mlcourse/mlkit"
	"github.com/mlcourse-go/mlcourse/mlkit/chart"
	"github.com/mlcourse-go/mlcourse/mlkit/metrics"
	"github.com/mlcourse-go/mlcourse/mlkit/must"
)

var (
	blue   = color.RGBA{0x00, 0x72, 0xb2, 0xff}
	orange = color.RGBA{0xd5, 0x5e, 0x00, 0xff}
	green  = color.RGBA{0x00, 0x9e, 0x73, 0xff}
)

func axes() *chart.Figure { return chart.New("T", "x", "y") }

func pixels(t *testing.T, f *chart.Figure) image.Image {
	t.Helper()
	data, err := f.PNG()
	if err != nil {
		t.Fatal(err)
	}
	return must.Get(png.Decode(bytes.NewReader(data)))
}

// find returns the bounds of the solid patches of a colour. It passes over lone
// pixels, which the edge of a letter may have.
func find(img image.Image, c color.RGBA) (found image.Rectangle) {
	for y := range img.Bounds().Dy() - 1 {
		for x := range img.Bounds().Dx() - 1 {
			if img.At(x, y) == c && img.At(x+1, y) == c && img.At(x, y+1) == c && img.At(x+1, y+1) == c {
				found = found.Union(image.Rect(x, y, x+2, y+2))
			}
		}
	}
	return found
}

func near(t *testing.T, what string, got, want int) {
	t.Helper()
	if got < want-4 || got > want+4 || want == 0 {
		t.Errorf("%s is %d pixels, want %d", what, got, want)
	}
}

func TestBarsAreAsLongAsTheirValues(t *testing.T) {
	img := pixels(t, axes().Bars("", []string{"a"}, []float64{1}).Bars("", []string{"b"}, []float64{3}))
	near(t, "the tall bar", find(img, orange).Dy(), 3*find(img, blue).Dy())
	img = pixels(t, axes().HBars("", []string{"a"}, []float64{-1}).HBars("", []string{"b"}, []float64{2}))
	left, right := find(img, blue), find(img, orange)
	near(t, "the long bar", right.Dx(), 2*left.Dx())
	near(t, "the foot", right.Min.X, left.Max.X)
	if left.Min.Y > right.Min.Y {
		t.Error("the first category is not at the top")
	}
}

func TestLogAxisSpacesDecadesEvenly(t *testing.T) {
	y := []float64{1}
	img := pixels(t, axes().Points("", []float64{1}, y).Points("", []float64{10}, y).Points("", []float64{100}, y).LogX())
	middle := func(c color.RGBA) int { return (find(img, c).Min.X + find(img, c).Max.X) / 2 }
	near(t, "the second decade", middle(green)-middle(orange), middle(orange)-middle(blue))
}

func TestEqualAspectKeepsASquareSquare(t *testing.T) {
	square := func() *chart.Figure {
		return axes().Points("", []float64{0, 5}, []float64{0, 5}).EqualAspect().Size(700, 300)
	}
	for _, f := range []*chart.Figure{square(), square().XRange(-1, 6).YRange(-1, 6)} {
		r := find(pixels(t, f), blue)
		near(t, "the width", r.Dx(), r.Dy())
	}
}

func TestSharedAxesPutEqualValuesLevel(t *testing.T) {
	left := axes().Points("", []float64{0}, []float64{1}).Points("", []float64{0}, []float64{9}).Color(2)
	right := axes().Points("", []float64{0}, []float64{1}).Color(36).Title("A title that is long enough to need a second line in its panel, unlike the other")
	before := must.Get(right.PNG())
	img := pixels(t, chart.Row("", left, right).ShareY())
	near(t, "the right dot's height", find(img, orange).Min.Y, find(img, blue).Min.Y)
	if !bytes.Equal(before, must.Get(right.PNG())) {
		t.Error("sharing changed a figure that was passed in")
	}
}

// rule is a model that answers by a function of the two features.
type rule func(x, y float64) string

func (r rule) Predict(x mlkit.Rows) (p mlkit.Prediction, _ error) {
	m := x.(*mat.Dense)
	for i := range mlkit.Len(m) {
		p.Labels = append(p.Labels, r(m.At(i, 0), m.At(i, 1)))
	}
	return p, nil
}

func TestRegionsAreWhereTheModelPutsThem(t *testing.T) {
	corner := rule(func(x, y float64) string {
		if x > 3 && y > 2 {
			return "b"
		}
		return "a"
	})
	d := mlkit.Dataset{X: mat.NewDense(2, 2, []float64{1, 1, 3.5, 3}), Labels: []string{"a", "b"}}
	img := pixels(t, axes().Regions(corner, d).XRange(0, 4).YRange(0, 4))
	a, b := find(img, color.RGBA{0xc7, 0xe0, 0xee, 0xff}), find(img, color.RGBA{0xf6, 0xdc, 0xc7, 0xff})
	near(t, "the corner's width", b.Dx(), a.Dx()/4)
	near(t, "the corner's height", b.Dy(), a.Dy()/2)
	near(t, "its top", b.Min.Y, a.Min.Y)
	near(t, "its right", b.Max.X, a.Max.X)
}

func TestRegionsKeepTheirColoursBesideACrowd(t *testing.T) {
	random, x, y, labels := rand.New(rand.NewPCG(1, 2)), []float64{}, []float64{}, []string{}
	for i := range 30_000 {
		x, y, labels = append(x, random.Float64()), append(y, random.Float64()), append(labels, string(rune('a'+i%7)))
	}
	halves := rule(func(x, _ float64) string { return map[bool]string{true: "a", false: "c"}[x < 2] })
	d := mlkit.Dataset{X: mat.NewDense(3, 2, []float64{1, 1, 2, 2, 3, 3}), Labels: labels[:3]}
	img := pixels(t, chart.Row("", axes().Scatter(x, y, labels), axes().Regions(halves, d)))
	near(t, "the pale green half", find(img, color.RGBA{0xc7, 0xea, 0xe0, 0xff}).Dy(), find(img, color.RGBA{0xc7, 0xe0, 0xee, 0xff}).Dy())
}

func TestConfusionHasTheTruthDownTheSide(t *testing.T) {
	img := pixels(t, chart.Confusion("T", must.Get(metrics.NewConfusion([]string{"a", "b"}, []string{"a", "a"}))))
	right, wrong := find(img, blue), find(img, orange)
	near(t, "the mistake's left", wrong.Min.X, right.Min.X)
	near(t, "the mistake's top", wrong.Min.Y, right.Max.Y)
}

func TestAShrunkHeatMapHasTheColoursOfItsBar(t *testing.T) {
	stripes := slices.Repeat([]float64{0, 1}, 2000*1000)
	middle := find(pixels(t, chart.Heatmap("T", "v", image.Pt(4000, 1000), stripes)), color.RGBA{0x21, 0x91, 0x8c, 0xff})
	if middle.Dx() < 600 {
		t.Errorf("the colour of 0.5 covers only %v", middle)
	}
}

func TestPicturesAreFoldedLineByLine(t *testing.T) {
	black, grey := color.RGBA{0, 0, 0, 0xff}, color.RGBA{0x82, 0x82, 0x82, 0xff}
	for _, f := range []*chart.Figure{
		chart.Pictures("T", image.Pt(3, 2), []float64{1, 1, -0.1, 0.5, 1, 1.1}),
		chart.Pictures("T", image.Pt(3, 2), []float64{0.02, 0.02, -0.02, 0, 0.02, 0.02}).Signed(),
	} {
		img := pixels(t, f)
		topRight, bottomLeft := find(img, black), find(img, grey)
		near(t, "a pixel's height", topRight.Dy(), topRight.Dx())
		near(t, "the gap", topRight.Min.X-bottomLeft.Max.X, topRight.Dx())
		near(t, "the second line's top", bottomLeft.Min.Y, topRight.Max.Y)
	}
}

func TestALongLineKeepsItsOneSpike(t *testing.T) {
	y := make([]float64, 200_000)
	y[123_457] = 1
	long, short := pixels(t, axes().Line("", nil, y)), pixels(t, axes().Line("", nil, []float64{0, 1, 0}))
	near(t, "the spike", find(long, blue).Dy(), find(short, blue).Dy())
}

func TestACrowdsMarkersAreWhereAFewWouldBe(t *testing.T) {
	places := func(copies int) image.Rectangle {
		x, y := slices.Repeat([]float64{1, 3}, copies), slices.Repeat([]float64{1, 2}, copies)
		return find(pixels(t, axes().Points("", x, y).XRange(0, 4).YRange(0, 8)), blue)
	}
	few, crowd := places(500), places(501)
	if !few.In(crowd.Inset(-1)) || !crowd.In(few.Inset(-1)) || few.Empty() {
		t.Errorf("a crowd covers %v, and a few %v", crowd, few)
	}
}

func TestAJaggedBandIsWhereASmoothOneWouldBe(t *testing.T) {
	band := func(teeth ...float64) image.Rectangle {
		y := slices.Repeat([]float64{2}, 600)
		f := axes().Line("", nil, y).Interval(slices.Repeat(teeth, 300), slices.Repeat([]float64{7}, 600)).YRange(0, 8)
		img := pixels(t, f)
		return find(img, img.At(img.Bounds().Dx()/2+7, img.Bounds().Dy()/3+7).(color.RGBA))
	}
	smooth, jagged := band(2, 2), band(0.2, 2)
	if smooth.Dy() > 400 || jagged.Min != smooth.Min || jagged.Max.X != smooth.Max.X {
		t.Errorf("a jagged band covers %v, and a smooth one %v", jagged, smooth)
	}
}

func TestGonumPlottersAreDrawn(t *testing.T) {
	line := must.Get(plotter.NewLine(plotter.XYs{{X: 0, Y: 0}, {X: 20, Y: 20}}))
	line.Color, line.Width = green, 4
	own := plot.New()
	own.Title.Text = "Mine"
	own.Add(line)
	for _, f := range []*chart.Figure{chart.Wrap(own, "A line"), axes().Line("", nil, []float64{1, 2}).Customize(func(p *plot.Plot) { p.Add(line) })} {
		if r := find(pixels(t, f), green); r.Dx() < 1000 {
			t.Errorf("%v: the line covers only %v", f, r)
		}
	}
}

func TestDataIsCopiedAndDrawingRepeats(t *testing.T) {
	y := []float64{1, 3, 2}
	f := axes().Line("a", nil, y).Histogram("b", y, 0)
	first := must.Get(f.PNG())
	y[1] = math.NaN()
	if !slices.Equal(first, must.Get(f.PNG())) {
		t.Error("the second drawing differs")
	}
}

func TestFuncSuitsALogAxisThatComesLater(t *testing.T) {
	step := func(x float64) float64 { return math.Floor(min(x/0.002, 1)) }
	want := find(pixels(t, axes().Line("", []float64{0.001, 0.002, 100}, []float64{0, 1, 1}).Steps().LogX().YRange(0.4, 0.6)), blue)
	got := find(pixels(t, axes().Func("", step, 0.001, 100).LogX().YRange(0.4, 0.6)), blue)
	near(t, "the step's place", got.Min.X, want.Min.X)
}

func TestEqualAspectLeavesNoBlankBelow(t *testing.T) {
	wide := axes().Points("", []float64{1}, []float64{0}).XRange(0, 5).YRange(0, 2).EqualAspect()
	img := pixels(t, chart.Row("", wide, wide))
	if under := img.Bounds().Dy() - find(img, blue).Max.Y; under > 110 {
		t.Errorf("there are %d pixels under the x axis", under)
	}
}

func TestTiedDotsOfAStripCanBeCounted(t *testing.T) {
	const ties = 12
	img := pixels(t, axes().Strip("a", []float64{0}).Strip("b", append(normal(1, 28, 5, 1), make([]float64, ties)...)))
	x, dots := find(img, orange).Min.X+1, 0
	for y := range img.Bounds().Dy() {
		if img.At(x, y) == orange && img.At(x, y-1) != orange {
			dots++
		}
	}
	if dots != ties {
		t.Errorf("%d dots can be told apart, want %d", dots, ties)
	}
}

func TestALabelKeepsOffPoints(t *testing.T) {
	dot := func(name string) image.Rectangle {
		return find(pixels(t, axes().Points("", []float64{5.4}, []float64{5}).Arrow(name, 1, 5, 5, 5).XRange(0, 10).YRange(0, 10)), blue)
	}
	if got, want := dot("a long name"), dot(""); got != want || want.Empty() {
		t.Errorf("the point covers %v beside a label, and %v without", got, want)
	}
}

func TestROCLeavesTheColoursToTheModels(t *testing.T) {
	r := must.Get(metrics.NewRanking([]string{"ill", "well", "ill"}, []float64{0.9, 0.6, 0.4}, "ill"))
	if !find(pixels(t, chart.ROC("T", "a", r)), orange).Empty() || find(pixels(t, chart.ROC("T", "a", r).ROC("b", r)), orange).Empty() {
		t.Error("the second colour is not the second model's")
	}
}

func BenchmarkPNG(b *testing.B) {
	all := samples()
	all["100,000 points"] = axes().Points("", normal(1, 100_000, 0, 1), normal(2, 100_000, 0, 1))
	all["line of 1,000,000"] = axes().Line("", nil, normal(1, 1_000_000, 0, 1))
	for _, name := range []string{"curve", "five", "regions", "confusion40", "gallery", "100,000 points", "line of 1,000,000"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				must.Get(all[name].PNG())
			}
		})
	}
}
