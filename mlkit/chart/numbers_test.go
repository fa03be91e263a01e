package chart

import (
	"image"
	"image/draw"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestTicksAreRound(t *testing.T) {
	for _, c := range []struct {
		ticker    ticker
		low, high float64
		want      string
	}{
		{ticker{length: 280}, -0.04, 1.04, "0.0 0.2 0.4 0.6 0.8 1.0"},
		{ticker{length: 280}, -0.3, 0.3, "−0.3 −0.2 −0.1 0.0 0.1 0.2 0.3"},
		{ticker{length: 280}, 0, 6046, "0 1,000 2,000 3,000 4,000 5,000 6,000"},
		{ticker{length: 600, whole: true}, 0.9, 4.1, "1 2 3 4"},
		{ticker{length: 150}, 0, 3e-9, "0 1e−9 2e−9 3e−9"},
		{ticker{length: 280, log: true}, 0.0009, 110, "0.001 0.01 0.1 1 10 100"},
		{ticker{length: 280, log: true}, 9, 110, "10 20 50 100"},
	} {
		var labels []string
		for _, tick := range c.ticker.Ticks(c.low, c.high) {
			labels = append(labels, tick.Label)
		}
		if got := strings.Join(labels, " "); got != c.want {
			t.Errorf("%v to %v: got %s, want %s", c.low, c.high, got, c.want)
		}
	}
}

func TestAltTextIgnoresRoundingNoise(t *testing.T) {
	alt := func(noise float64) string {
		return New("T", "x", "y").Line("", []float64{noise, 1, 2}, []float64{noise, 0.8125 + noise, 0.5}).Mark("m", noise, 1).
			Bars("", []string{"a", "b"}, []float64{noise, 1}).String()
	}
	if up, down := alt(3e-16), alt(-3e-16); up != down {
		t.Errorf("%s\n%s", up, down)
	}
}

func TestHistogramCountsEveryValueOnce(t *testing.T) {
	for _, c := range []struct{ values, want []float64 }{
		{[]float64{1, 2, 2, 3, 3, 3}, []float64{1, 2, 3}},
		{[]float64{0.1, 0.1 + 0.2, 0.7 - 0.4, 0.5}, []float64{1, 2, 1}},
		{[]float64{7.5, 7.5}, []float64{2}},
	} {
		if got := New("T", "x", "y").Histogram("", c.values, 4).content.(*axes).layers[0].at[dimY]; !slices.Equal(got, c.want) {
			t.Errorf("%v: got %v, want %v", c.values, got, c.want)
		}
	}
}

func TestEveryClassLooksDifferent(t *testing.T) {
	seen := map[[2]any]bool{}
	for l := range look(maxClasses) {
		seen[[2]any{l.color(), l.shape()}] = true
	}
	if len(seen) != maxClasses {
		t.Errorf("there are only %d looks", len(seen))
	}
}

func TestLayOverAgreesWithImageDraw(t *testing.T) {
	random, r := rand.New(rand.NewPCG(1, 2)), image.Rect(0, 0, 5000, 1)
	under, over := image.NewRGBA(r), image.NewRGBA(r)
	for i := 0; i < len(over.Pix); i += 4 {
		alpha := random.IntN(256)
		for j := range 3 {
			under.Pix[i+j], over.Pix[i+j] = uint8(random.IntN(256)), uint8(random.IntN(alpha+1))
		}
		under.Pix[i+3], over.Pix[i+3] = 0xff, uint8(alpha)
	}
	got := slices.Clone(under.Pix)
	layOver(got, over.Pix)
	draw.Draw(under, r, over, image.Point{}, draw.Over)
	for i, want := range under.Pix {
		if d := int(got[i]) - int(want); d < -1 || d > 1 {
			t.Fatalf("byte %d is %d, want %d", i, got[i], want)
		}
	}
}

func TestPaletteKeepsFewColoursExactly(t *testing.T) {
	// The first run fills a band, and the last band is short.
	random, img := rand.New(rand.NewPCG(1, 2)), image.NewRGBA(image.Rect(0, 0, 701, 301))
	var grey uint8
	for i := 0; i < len(img.Pix); i += 4 {
		if i/4 > bandSize && random.IntN(3) == 0 {
			grey = uint8(4 * random.IntN(64))
		}
		copy(img.Pix[i:], []uint8{grey, grey, 0xff - grey, 0xff})
	}
	want := slices.Clone(img.Pix)
	small, _ := withPalette(img)
	draw.Draw(img, img.Rect, small, image.Point{}, draw.Src)
	if !slices.Equal(img.Pix, want) {
		t.Error("the pixels changed")
	}
}

func TestPaletteKeepsEveryPixelClose(t *testing.T) {
	f := New("T", "x", "y")
	for i := range 7 {
		f.Func("f"+strings.Repeat("'", i), func(x float64) float64 { return math.Sin(x + float64(i)) }, 0, 9).Spread(slices.Repeat([]float64{0.2}, 401))
	}
	img, err := f.raster()
	if err != nil {
		t.Fatal(err)
	}
	small, _ := withPalette(&image.RGBA{Pix: slices.Clone(img.Pix), Stride: img.Stride, Rect: img.Rect})
	for i, index := range small.Pix {
		r, g, b, _ := small.Palette[index].RGBA()
		for channel, got := range []uint32{r >> 8, g >> 8, b >> 8} {
			if d := int(got) - int(img.Pix[4*i+channel]); d < -20 || d > 20 {
				t.Fatalf("pixel %d is off by %d", i, d)
			}
		}
	}
}
