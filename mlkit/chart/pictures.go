package chart

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"

	xdraw "golang.org/x/image/draw"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/mlcourse-go/mlcourse/mlkit"
	"github.com/mlcourse-go/mlcourse/mlkit/internal/kernel"
)

const maxPictures = 1000

// pictures are rows of numbers to be folded back into grey images.
type pictures struct {
	size   image.Point
	rows   [][]float64
	signed bool
}

func picturesOf(d mlkit.Dataset) (pictures, error) {
	if err := d.Check(); err != nil {
		return pictures{}, err
	}
	return newPictures(d.Picture, d.Len(), d.Row)
}

// newPictures keeps the n slices that row returns.
func newPictures(size image.Point, n int, row func(i int) []float64) (pictures, error) {
	p := pictures{size: size}
	if n == 0 {
		return p, errors.New("there are no pictures")
	}
	if n > maxPictures {
		return p, fmt.Errorf("there are %d pictures, and a figure takes %d: draw a Subset", n, maxPictures)
	}
	p.rows = make([][]float64, n)
	errs := make([]error, n)
	kernel.Each(n, func(i int) {
		p.rows[i] = row(i)
		if err := cmp.Or(checkPicture(size, len(p.rows[i])), checkValues("pixel", p.rows[i], len(p.rows[i]))); err != nil {
			errs[i] = fmt.Errorf("picture %d: %w", i, err)
		}
	})
	return p, cmp.Or(errs...)
}

func checkPicture(size image.Point, values int) error {
	if size.X < 1 || size.Y < 1 {
		return errors.New("the size of a picture is not known: set the data's Picture to its width and height")
	}
	if values != size.X*size.Y {
		return fmt.Errorf("there are %d values, but %d x %d pixels take %d", values, size.X, size.Y, size.X*size.Y)
	}
	return nil
}

// checkShades refuses pictures that would come out nearly all black or white.
// It lets by the small overshoot of a reconstruction, which is clipped.
func (p pictures) checkShades() error {
	all := spanOf(p.rows...)
	if low, high := all.low, all.high; !p.signed && (high > 3 || -low > high/2 || high > 0 && high < 0.05) {
		return fmt.Errorf("the pixels run from %.3g to %.3g, but 0 is black and 1 is white: scale them, or call Signed for eigenfaces and differences", low, high)
	}
	return nil
}

// image returns picture i, ready to be drawn at a size. It has 64 greys, which
// look like 256 and make a much smaller PNG.
func (p pictures) image(i int, size vg.Point) image.Image {
	row, offset, gain := p.rows[i], 0.0, 1.0
	if p.signed {
		offset, gain = 0.5, 0.5/cmp.Or(floats.Norm(row, math.Inf(1)), 1)
	}
	grey := image.NewGray(image.Rectangle{Max: p.size})
	for j, v := range row {
		grey.Pix[j] = uint8(255*min(max(offset+gain*v, 0), 1) + 0.5)
	}
	// At a whole zoom, or a large one, square pixels look right and pack well.
	zoom := float64(size.X) * density / float64(p.size.X)
	if zoom < 4 && math.Abs(zoom-max(1, math.Round(zoom))) > 0.01 {
		grey = resize(grey, toPixels(vg.Rectangle{Max: size}).Size())
	}
	for j, v := range grey.Pix {
		grey.Pix[j] = v&^3 | v>>6
	}
	return grey
}

func resize(grey *image.Gray, size image.Point) *image.Gray {
	// The scaler is fast only into RGBA.
	scaled := image.NewRGBA(image.Rect(0, 0, max(size.X, 1), max(size.Y, 1)))
	xdraw.BiLinear.Scale(scaled, scaled.Rect, grey, grey.Rect, xdraw.Src, nil)
	grey = image.NewGray(scaled.Rect)
	for i := range grey.Pix {
		grey.Pix[i] = scaled.Pix[4*i]
	}
	return grey
}

// drawPicture frames the picture, since its own edge may be white.
func drawPicture(c draw.Canvas, r vg.Rectangle, img image.Image) {
	edge := vg.Point{X: 0.75, Y: 0.75}
	// The hole spares filling what the picture will cover.
	hole := corners(vg.Rectangle{Min: r.Min.Add(edge), Max: r.Max.Sub(edge)})
	slices.Reverse(hole)
	c.FillPolygon(axisColor, append(corners(vg.Rectangle{Min: r.Min.Sub(edge), Max: r.Max.Add(edge)}), hole...))
	drawImage(c, r, img)
}

// PicturesAt draws example i of d, small, at (x[i], y[i]): faces in the plane of
// two weights, say. Where a picture would hide an earlier one, there is a dot.
func (f *Figure) PicturesAt(x, y []float64, d mlkit.Dataset) *Figure {
	return edit(f, "PicturesAt", func(a *axes) error {
		p, err := picturesOf(d)
		if err != nil {
			return err
		}
		if len(x) != d.Len() {
			return fmt.Errorf("there are %d points but %d pictures", len(x), d.Len())
		}
		a.area = vg.Point{X: 620, Y: 440}
		return cmp.Or(p.checkShades(), a.addXY(&layer{
			kind: "Pictures", depth: foreground, room: [2]float64{0.06, 0.08}, paint: p.paintAt,
			describe: func(l *layer) string { return "Pictures at " + describeCloud(l.at[dimX], l.at[dimY]) },
		}, x, y))
	})
}

func (p pictures) paintAt(v *view, l *layer) error {
	zoom := min(v.Size().X/12/vg.Length(p.size.X), v.Size().Y/9/vg.Length(p.size.Y))
	size := vg.Point{X: vg.Length(p.size.X), Y: vg.Length(p.size.Y)}.Scale(zoom)
	var boxes []vg.Rectangle
	var shown []int
	for i, x := range l.at[dimX] {
		at := v.at(x, l.at[dimY][i])
		if box := around(at, size.X, size.Y); v.clashes(box, boxes) == 0 {
			boxes, shown = append(boxes, box), append(shown, i)
		} else if v.Contains(at) {
			shapes[0].fill(v.Canvas, at, 2, faintInk)
		}
	}
	for j, i := range shown {
		drawPicture(v.Canvas, boxes[j], p.image(i, size))
	}
	return nil
}
