package chart

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"

	"git.sr.ht/~sbinet/gg"
	xdraw "golang.org/x/image/draw"
	"golang.org/x/image/vector"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"

	"github.com/mlcourse-go/mlcourse/mlkit/internal/kernel"
)

// density is the number of a PNG's pixels to a unit of length, which is shown as
// one CSS pixel.
const density = 2

// PNG returns the figure with twice the pixels of its [Figure.DisplaySize] each
// way, so that it is sharp on any screen.
func (f *Figure) PNG() ([]byte, error) {
	img, err := f.raster()
	if err != nil {
		return nil, err
	}
	paletted, runs := withPalette(img)
	var encoder png.Encoder
	if runs > busy {
		encoder.CompressionLevel = png.BestSpeed
	}
	var encoded bytes.Buffer
	err = encoder.Encode(&encoded, paletted)
	return encoded.Bytes(), err
}

// busy is the number of runs, as in a page of photos, past which a thorough
// search for repeats takes longer than all the drawing, to save about a fifth of the bytes.
const busy = 250_000

// raster returns the figure's pixels.
func (f *Figure) raster() (*image.RGBA, error) {
	var page *image.RGBA
	err := f.render(func(width, height vg.Length) vg.Canvas {
		page = newPage(image.Pt(int(width), int(height)).Mul(density))
		return canvasOver(page)
	})
	return page, err
}

func newPage(size image.Point) *image.RGBA {
	return &image.RGBA{Pix: kernel.Make[uint8](4 * size.X * size.Y), Stride: 4 * size.X, Rect: image.Rectangle{Max: size}}
}

// canvasOver whitens page, and draws on it. Left alone, vgimg would make two of its own.
func canvasOver(page *image.RGBA) *vgimg.Canvas {
	context := gg.NewContextForRGBA(page)
	context.SetLineCapButt()
	context.InvertY()
	return vgimg.NewWith(vgimg.UseImageWithContext(page, context), vgimg.UseDPI(density*int(vg.Inch)))
}

// pageOf returns the pixels under c, or nil if it is not drawn in pixels.
func pageOf(c draw.Canvas) *image.RGBA {
	switch base := c.Canvas.(type) {
	case draw.Canvas:
		return pageOf(base)
	case *vgimg.Canvas:
		return base.Image().(*image.RGBA)
	}
	return nil
}

// fillJagged fills a polygon that lies inside area. The canvas's own rasteriser takes
// a time that grows with the square of the edges that cross a row of pixels.
func fillJagged(page *image.RGBA, area vg.Rectangle, col color.Color, points []vg.Point) {
	to := onPage(page, area).Inset(-1)
	r := vector.NewRasterizer(to.Dx(), to.Dy())
	add := r.MoveTo
	for _, p := range points {
		add(float32(density*p.X)-float32(to.Min.X), float32(page.Rect.Dy()-to.Min.Y)-float32(density*p.Y))
		add = r.LineTo
	}
	r.ClosePath()
	r.Draw(page, to, image.NewUniform(col), image.Point{})
}

// onPage is [toPixels] counted from the top of the page.
func onPage(page *image.RGBA, r vg.Rectangle) image.Rectangle {
	to := toPixels(r)
	to.Min.Y, to.Max.Y = page.Rect.Dy()-to.Max.Y, page.Rect.Dy()-to.Min.Y
	return to
}

// toPixels returns the pixels of r, still counted from the bottom. Rectangles of
// one size get the same number, wherever they are.
func toPixels(r vg.Rectangle) image.Rectangle {
	round := func(p vg.Point) image.Point {
		return image.Pt(int(math.Round(float64(p.X)*density)), int(math.Round(float64(p.Y)*density)))
	}
	return image.Rectangle{Min: round(r.Min), Max: round(r.Min).Add(round(r.Size()))}
}

// drawImage stretches img over r with square pixels. The canvases' own method
// blurs them, and is slow.
func drawImage(c draw.Canvas, r vg.Rectangle, img image.Image) {
	if page := pageOf(c); page != nil {
		stretch(page, onPage(page, r), img)
		return
	}
	size := toPixels(r).Size()
	enlarged := newPage(image.Pt(max(size.X, 1), max(size.Y, 1)))
	stretch(enlarged, enlarged.Rect, img)
	paletted, _ := withPalette(enlarged)
	c.DrawImage(r, paletted)
}

func stretch(page xdraw.Image, to image.Rectangle, img image.Image) {
	if to.Size() == img.Bounds().Size() {
		xdraw.Draw(page, to, img, img.Bounds().Min, xdraw.Src)
		return
	}
	var scaler xdraw.Scaler = xdraw.NearestNeighbor
	if to.Dx() < img.Bounds().Dx() {
		scaler = xdraw.BiLinear // every pixel should count
	}
	scaler.Scale(page, to, img, img.Bounds(), xdraw.Src, nil)
}
