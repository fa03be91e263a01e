package chart

import (
	"cmp"
	"fmt"
	"image/color"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/mlcourse-go/mlcourse/mlkit"
)

// Points draws a marker at each (x[i], y[i]).
func (f *Figure) Points(name string, x, y []float64) *Figure {
	return edit(f, "Points", func(a *axes) error {
		l := a.newPoints(name)
		l.describe = func(l *layer) string { return l.title() + ": " + describeCloud(l.at[dimX], l.at[dimY]) }
		return a.addXY(l, x, y)
	})
}

// Scatter draws a marker at each (x[i], y[i]), with a colour and shape for each
// of up to 42 classes.
func (f *Figure) Scatter(x, y []float64, labels []string) *Figure {
	return edit(f, "Scatter", func(a *axes) error { return a.addClasses(x, y, labels) })
}

// Examples draws the examples of d at their first two features, as
// [Figure.Scatter] does if they have labels.
func (f *Figure) Examples(d mlkit.Dataset) *Figure {
	x, y, err := firstTwo(d)
	switch {
	case err != nil:
		return edit(f, "Examples", func(*axes) error { return err })
	case d.Labels == nil:
		return f.Points("", x, y)
	}
	return f.Scatter(x, y, d.Labels)
}

func firstTwo(d mlkit.Dataset) (x, y []float64, err error) {
	if err := d.Check(); err != nil {
		return nil, nil, err
	}
	if d.Width() < 2 {
		return nil, nil, fmt.Errorf("the data has %s, and a plane takes two", count(d.Width(), "feature", "features"))
	}
	m := d.X.(mat.Matrix) // as is all that has a width
	return mat.Col(nil, 0, m), mat.Col(nil, 1, m), nil
}

func (a *axes) newPoints(name string) *layer {
	return &layer{kind: "Points", name: name, pen: pen{look: a.lookFor(name), marker: true}, paint: paintPoints}
}

func (a *axes) addClasses(x, y []float64, labels []string) error {
	if err := checkXY(x, y); err != nil {
		return err
	}
	if len(labels) != len(x) {
		return fmt.Errorf("there are %d points but %d labels", len(x), len(labels))
	}
	classes, codes := mlkit.Encode(labels)
	if len(classes) > maxClasses {
		return fmt.Errorf("there are %d classes, and only %d can be told apart: draw some of them", len(classes), maxClasses)
	}
	layers := make([]*layer, len(classes))
	sizes := make([]int, len(classes))
	for _, c := range codes {
		sizes[c]++
	}
	for c, class := range classes {
		layers[c] = a.newPoints(className(class))
		layers[c].kind, layers[c].along = "Class", dimY
		layers[c].at = [2][]float64{make([]float64, 0, sizes[c]), make([]float64, 0, sizes[c])}
	}
	for i, c := range codes {
		at := &layers[c].at
		at[dimX], at[dimY] = append(at[dimX], x[i]), append(at[dimY], y[i])
	}
	summary := fmt.Sprintf("Scatter of %s, in %s: %s", describeCloud(x, y), count(len(classes), "class", "classes"), list(classes, ", "))
	layers[0].describe = func(*layer) string { return summary }
	a.layers = append(a.layers, layers...)
	return nil
}

// className gives the empty label something to be seen by.
func className(label string) string { return cmp.Or(label, `""`) }

func describeCloud(x, y []float64) string {
	return fmt.Sprintf("%s, x %s, y %s", count(len(x), "point", "points"), between(x), between(y))
}

func paintPoints(v *view, l *layer) error {
	v.drawErrorBars(l, l.at[dimX], l.pen.look.color())
	v.drawMarkers(l, markerRadius(len(l.at[dimX])))
	return nil
}

// drawErrorBars draws the layer's intervals, if it has any, at positions.
func (v *view) drawErrorBars(l *layer, positions []float64, col color.Color) {
	style, arm := draw.LineStyle{Color: col, Width: 1.5}, vg.Point{X: 3.5}
	if l.along == dimX {
		arm = vg.Point{Y: 3.5}
	}
	for i := range l.low {
		low, high := v.along(l.along, l.low[i], positions[i]), v.along(l.along, l.high[i], positions[i])
		v.stroke(style, low, high)
		v.stroke(style, low.Sub(arm), low.Add(arm))
		v.stroke(style, high.Sub(arm), high.Add(arm))
	}
}
