package chart

import (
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

// Regions colours the plane by what a model of two features predicts there, and
// draws the examples of d on it. A classifier's regions have borders and the
// colours of their classes. A regressor gets a colour bar.
func (f *Figure) Regions(model mlkit.Model, d mlkit.Dataset) *Figure {
	return edit(f, "Regions", func(a *axes) error {
		x, y, err := firstTwo(d)
		switch {
		case err != nil:
			return err
		case model == nil:
			return errors.New("the model is nil")
		case d.Width() != 2:
			return fmt.Errorf("the data has %d features, and a plane takes two: reduce it to two, and fit the model on those", d.Width())
		case d.Values != nil:
			return a.addSurface(model, x, y, slices.Clone(d.Values))
		}
		a.layers = append(a.layers, &layer{
			kind: "Regions", depth: backdrop, room: [2]float64{0.08, 0.08},
			paint:    func(v *view, _ *layer) error { return paintRegions(v, model) },
			describe: func(*layer) string { return "The plane is coloured by the class predicted there" },
		})
		return a.addClasses(x, y, d.Labels)
	})
}

// A plane asks a model about the pixels inside the axes.
type plane struct {
	view  *view
	model mlkit.Model
	size  image.Point
}

func (p plane) predict(pixels []image.Point) (mlkit.Prediction, error) {
	x := mat.NewDense(len(pixels), 2, nil)
	for i, at := range pixels {
		x.Set(i, 0, p.view.valueAt(dimX, (float64(at.X)+0.5)/float64(p.size.X)))
		x.Set(i, 1, p.view.valueAt(dimY, 1-(float64(at.Y)+0.5)/float64(p.size.Y)))
	}
	prediction, err := p.model.Predict(x)
	if err != nil {
		return prediction, fmt.Errorf("the model cannot predict the plane: %w", err)
	}
	return prediction, nil
}

func (p plane) classify(pixels []image.Point) ([]string, error) {
	if len(pixels) == 0 {
		return nil, nil
	}
	prediction, err := p.predict(pixels)
	if err == nil && len(prediction.Labels) != len(pixels) {
		err = fmt.Errorf("the model gave %d labels for %d points of the plane", len(prediction.Labels), len(pixels))
	}
	return prediction.Labels, err
}

// lattice returns size.X by size.Y points, step apart, line by line.
func lattice(size image.Point, step int) []image.Point {
	points := make([]image.Point, size.X*size.Y)
	for i := range points {
		points[i] = image.Pt(i%size.X*step, i/size.X*step)
	}
	return points
}

// labels returns the classes, and the number of each pixel's, line by line. It asks about
// the corners of small blocks, and then only inside those whose corners disagree.
func (p plane) labels() (classes []string, codes []int32, err error) {
	const block = 6
	grid := p.size.Div(block).Add(image.Pt(2, 2))
	coarse, err := p.classify(lattice(grid, block))
	if err != nil {
		return nil, nil, err
	}
	classes, corners := mlkit.Encode(coarse)
	codes = make([]int32, p.size.X*p.size.Y)
	var unsure []image.Point
	for y := range p.size.Y {
		above, below := corners[y/block*grid.X:], corners[(y/block+1)*grid.X:]
		for x := range p.size.X {
			c := x / block
			codes[y*p.size.X+x] = int32(above[c])
			if above[c+1] != above[c] || below[c] != above[c] || below[c+1] != above[c] {
				unsure = append(unsure, image.Pt(x, y))
			}
		}
	}
	fine, err := p.classify(unsure)
	if err != nil {
		return nil, nil, err
	}
	for i, at := range unsure {
		code := slices.Index(classes, fine[i])
		if code < 0 {
			code, classes = len(classes), append(classes, fine[i])
		}
		codes[at.Y*p.size.X+at.X] = int32(code)
	}
	return classes, codes, nil
}

func paintRegions(v *view, model mlkit.Model) error {
	p := plane{v, model, toPixels(v.Rectangle).Size()}
	classes, codes, err := p.labels()
	if err != nil {
		return err
	}
	shades := make([]color.NRGBA, len(classes))
	for code, class := range classes {
		shades[code] = gridColor // of a class that none of the examples has
		if at := slices.Index(v.axes.looks, className(class)); at >= 0 {
			shades[code] = mix(white, look(at).color(), 0.22)
		}
	}
	img := image.NewRGBA(image.Rectangle{Max: p.size})
	for y := range p.size.Y {
		above, line := codes[max(y-1, 0)*p.size.X:], codes[y*p.size.X:][:p.size.X]
		for x, code := range line {
			shade := shades[code]
			if code != line[max(x-1, 0)] || code != above[x] {
				shade = faintInk
			}
			img.SetRGBA(x, y, color.RGBA(shade)) // they are the same when opaque
		}
	}
	drawImage(v.Canvas, v.Rectangle, img)
	return nil
}

// addSurface is Regions for a regressor. Examples have their true value's colour.
func (a *axes) addSurface(model mlkit.Model, x, y, values []float64) error {
	a.scale = newColorScale("value", values)
	paint := func(v *view, _ *layer) error {
		p := plane{v, model, toPixels(v.Rectangle).Size().Div(4)}
		prediction, err := p.predict(lattice(p.size, 1))
		if err != nil {
			return err
		}
		if err := checkValues("the model's prediction", prediction.Values, p.size.X*p.size.Y); err != nil {
			return err
		}
		drawImage(v.Canvas, v.Rectangle, a.scale.image(a.scale.levels(p.size, prediction.Values)))
		marks := map[color.NRGBA]func(vg.Point){}
		for _, shade := range a.scale.shades {
			marks[shade] = v.marker(len(values), 4.5, func(c draw.Canvas, at vg.Point) {
				shapes[0].fill(c, at, 4.5, inkOn(shade))
				shapes[0].fill(c, at, 3.5, shade)
			})
		}
		for i, value := range values {
			if at := v.at(x[i], y[i]); v.Contains(at) {
				marks[a.scale.color(value)](at)
			}
		}
		return nil
	}
	describe := func(*layer) string {
		return "The plane is coloured by the value predicted there, under " + describeCloud(x, y)
	}
	return a.addXY(&layer{kind: "Regions", depth: backdrop, paint: paint, describe: describe}, x, y)
}
