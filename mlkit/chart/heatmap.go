package chart

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"slices"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/mlcourse-go/mlcourse/mlkit"
)

// Heatmap draws a value for each pixel of a picture, unfolded line by line, such
// as its variance. The colour bar is labelled with quantity.
func Heatmap(title, quantity string, size image.Point, values []float64) *Figure {
	return edit(New(title, "pixel column", "pixel row"), "Heatmap", func(a *axes) error {
		if err := cmp.Or(checkPicture(size, len(values)), a.setScale(quantity, values)); err != nil {
			return err
		}
		scale, levels := a.scale, a.scale.levels(size, values)
		a.axis[dimX].fixed, a.axis[dimY].fixed = &span{-0.5, float64(size.X) - 0.5}, &span{-0.5, float64(size.Y) - 0.5}
		a.axis[dimY].downwards, a.equal = true, true
		a.area = vg.Point{X: vg.Length(size.X), Y: vg.Length(size.Y)}.Scale(340 / vg.Length(max(size.X, size.Y)))
		description := fmt.Sprintf("Heat map of %s, %s, over %d x %d pixels", quantity, between(values), size.X, size.Y)
		a.addHeatmap(size, description, func(v *view, whole vg.Rectangle) {
			shown := levels
			if to := toPixels(whole).Size(); to.X < size.X {
				shown = resize(levels, to) // blended colours would not be those of the bar
			}
			drawImage(v.Canvas, whole, scale.image(shown))
		})
		return nil
	})
}

// Cells colours a small matrix, such as the scores of a grid search, and writes
// its values in. Rows are named down the y axis and columns along the x axis,
// and the colour bar is labelled with quantity.
func (f *Figure) Cells(quantity string, rows, columns []string, values mat.Matrix) *Figure {
	return edit(f, "Cells", func(a *axes) error {
		m, err := mlkit.Dense(values)
		if err != nil {
			return err
		}
		if r, c := m.Dims(); r != len(rows) || c != len(columns) {
			return fmt.Errorf("the matrix is %d x %d, but there are names for %d x %d", r, c, len(rows), len(columns))
		}
		flat := mat.DenseCopyOf(m).RawMatrix().Data
		if err := cmp.Or(a.nameCells(rows, columns), a.setScale(quantity, flat)); err != nil {
			return err
		}
		img := a.scale.image(a.scale.levels(image.Pt(len(columns), len(rows)), flat))
		a.area = vg.Point{X: min(max(60*vg.Length(len(columns)), 180), 640), Y: min(max(36*vg.Length(len(rows)), 140), 640)}
		a.addCells(img, valueLabels(flat), fmt.Sprintf("Heat map of %s, %s, in %d rows and %d columns", quantity, between(flat), len(rows), len(columns)))
		return nil
	})
}

func (a *axes) setScale(quantity string, values []float64) error {
	if quantity == "" {
		return errors.New("the colour bar needs a label")
	}
	if err := checkValues("values", values, len(values)); err != nil {
		return err
	}
	a.scale = newColorScale(quantity, values)
	return nil
}

func (a *axes) nameCells(rows, columns []string) error {
	if len(a.layers) > 0 {
		return errors.New("it must be the first thing in its figure")
	}
	_, errY := a.placeAll(dimY, rows)
	_, errX := a.placeAll(dimX, columns)
	return cmp.Or(errY, errX)
}

// addCells draws pixel (x, y) of img around the point (x, y), with texts, if
// there are any, line by line.
func (a *axes) addCells(img *image.RGBA, texts []string, description string) {
	a.addHeatmap(img.Rect.Max, description, func(v *view, whole vg.Rectangle) {
		drawImage(v.Canvas, whole, img)
		if texts != nil {
			v.writeCells(img, texts)
		}
	})
}

// addHeatmap calls paint with the rectangle that cells of the given size cover.
func (a *axes) addHeatmap(size image.Point, description string, paint func(v *view, whole vg.Rectangle)) {
	right, bottom := float64(size.X)-0.5, float64(size.Y)-0.5
	a.layers = append(a.layers, &layer{
		kind: "Heat map", depth: backdrop, at: [2][]float64{{-0.5, right}, {-0.5, bottom}},
		describe: func(*layer) string { return description },
		paint: func(v *view, _ *layer) error {
			whole := vg.Rectangle{Min: v.at(-0.5, bottom), Max: v.at(right, -0.5)}
			if !v.Contains(whole.Min) || !v.Contains(whole.Max) {
				return errors.New("a heat map cannot be cut by XRange or YRange")
			}
			paint(v, whole)
			return nil
		},
	})
}

// writeCells rules the cells and writes their texts, if those can be read.
func (v *view) writeCells(img *image.RGBA, texts []string) {
	size, cell := img.Rect.Max, v.at(1, 0).Sub(v.at(0, 1))
	for d, n := range []int{size.X, size.Y} {
		for i := 1; i <= n; i++ {
			v.rule(draw.LineStyle{Color: color.Gray{Y: 0xdd}, Width: 0.5}, dimension(d), float64(i)-0.5)
		}
	}
	font := smallFont
	font.size = min(16, max(12, cell.Y/5), cell.Y-3, font.size*(cell.X-2)/widest(font, slices.Compact(slices.Clone(texts))))
	if font.size < 7 {
		return
	}
	for i, text := range texts {
		x, y := i%size.X, i/size.X
		font.color = inkOn(img.RGBAAt(x, y))
		write(v.Canvas, font, v.at(float64(x), float64(y)), draw.XCenter, text)
	}
}
