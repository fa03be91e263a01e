package chart

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Line joins the points (x[i], y[i]) in order. If x is nil, it is 1, 2, 3 and so
// on. [Figure.Markers], [Figure.Dashed], [Figure.Steps], [Figure.Interval] and
// [Figure.Spread] change the line added last.
func (f *Figure) Line(name string, x, y []float64) *Figure {
	if x == nil {
		for i := range y {
			x = append(x, float64(i+1))
		}
	}
	return edit(f, "Line", func(a *axes) error { return a.addLine(name, x, y) })
}

func (a *axes) addLine(name string, x, y []float64) error {
	// One point makes no line, so it gets a marker.
	p := pen{look: a.lookFor(name), line: true, marker: len(x) == 1}
	return a.addXY(&layer{kind: "Line", name: name, pen: p, paint: paintLine, describe: describeLine}, x, y)
}

// Func draws the line y = fn(x) from one x to another.
func (f *Figure) Func(name string, fn func(x float64) float64, from, to float64) *Figure {
	return edit(f, "Func", func(a *axes) error {
		if err := checkRange(from, to); err != nil {
			return err
		}
		x := samplePoints(from, to)
		y := make([]float64, len(x))
		for i := range x {
			if y[i] = fn(x[i]); math.IsNaN(y[i]) || math.IsInf(y[i], 0) {
				return fmt.Errorf("the function is %v at x = %v: choose a range that leaves that out", y[i], x[i])
			}
		}
		return a.addLine(name, x, y)
	})
}

// samplePoints are close together on an even axis and on a log axis, since LogX may come later.
func samplePoints(from, to float64) []float64 {
	const steps = 400
	x := floats.Span(make([]float64, steps+1), from, to)
	if from > 0 && to > 2*from {
		x = append(x, floats.LogSpan(make([]float64, steps+1), from, to)[1:steps]...)
		slices.Sort(x)
	}
	return x
}

// Markers marks each point of the line added last.
func (f *Figure) Markers() *Figure {
	return f.editLast("Markers", []string{"Line"}, func(l *layer) error {
		l.pen.marker = true
		return nil
	})
}

// Dashed gives the line or arrow added last short dashes and hollow markers, to
// tell it from another of its colour: training scores from test scores, say.
func (f *Figure) Dashed() *Figure {
	return f.editLast("Dashed", []string{"Line", "Arrow"}, func(l *layer) error {
		l.pen.dashed = true
		return nil
	})
}

// Steps makes the line added last hold each y until the next x.
func (f *Figure) Steps() *Figure {
	return f.editLast("Steps", []string{"Line"}, func(l *layer) error {
		l.steps = true
		return nil
	})
}

// HLine draws a grey reference line across the figure, such as a target.
func (f *Figure) HLine(name string, y float64) *Figure { return f.addRule("HLine", name, dimY, y) }

// VLine draws a grey reference line up the figure, such as a threshold.
func (f *Figure) VLine(name string, x float64) *Figure { return f.addRule("VLine", name, dimX, x) }

func (f *Figure) addRule(method, name string, d dimension, value float64) *Figure {
	return edit(f, method, func(a *axes) error {
		l := &layer{kind: "Reference line", name: name, pen: a.guidePen(), along: d}
		l.at[d] = []float64{value}
		l.paint = func(v *view, l *layer) error {
			v.rule(l.pen.lineStyle(), d, value)
			return nil
		}
		l.describe = func(l *layer) string { return fmt.Sprintf("%s at %v = %s", l.title(), d, number(value)) }
		a.layers = append(a.layers, l)
		return checkValues(d.String(), l.at[d], 1)
	})
}

// guidePen is grey, with other dashes than the reference lines so far.
func (a *axes) guidePen() pen {
	p := pen{line: true, guide: true}
	for _, earlier := range a.layers {
		if earlier.pen.guide {
			p.look++
		}
	}
	return p
}

// trace returns the corners of the line through the layer's x values and y.
func (v *view) trace(l *layer, y []float64) []vg.Point {
	points := make([]vg.Point, 0, len(y))
	for i, x := range l.at[dimX] {
		if l.steps && i > 0 {
			points = append(points, v.at(x, y[i-1]))
		}
		points = append(points, v.at(x, y[i]))
	}
	return thinOut(points)
}

// thinOut keeps, of each run of points in one column of pixels, the first, the
// lowest, the highest and the last. They draw the same line, far sooner.
func thinOut(points []vg.Point) []vg.Point {
	column := func(i int) float64 { return math.Floor(float64(points[i].X) * density) }
	var kept []vg.Point
	for first := 0; first < len(points); {
		last, lowest, highest := first, first, first
		for last+1 < len(points) && column(last+1) == column(first) {
			if last++; points[last].Y < points[lowest].Y {
				lowest = last
			} else if points[last].Y > points[highest].Y {
				highest = last
			}
		}
		for _, i := range slices.Compact([]int{first, min(lowest, highest), max(lowest, highest), last}) {
			kept = append(kept, points[i])
		}
		first = last + 1
	}
	return kept
}

func paintLine(v *view, l *layer) error {
	if len(l.low) > 1 {
		back := v.trace(l, l.low)
		slices.Reverse(back)
		v.fill(translucent(l.pen.look.color(), 0.18), append(v.trace(l, l.high), back...)...)
	} else {
		v.drawErrorBars(l, l.at[dimX], l.pen.look.color())
	}
	points := v.trace(l, l.at[dimY])
	v.strokeInPieces(l.pen.lineStyle(), points)
	v.lines = append(v.lines, points)
	if l.pen.marker {
		v.drawMarkers(l, 3.5)
	}
	return nil
}

// strokeInPieces cuts up a line that zigzags, since the rasteriser's time grows
// with the square of the times that one path crosses a row of pixels.
func (v *view) strokeInPieces(style draw.LineStyle, points []vg.Point) {
	from, climbed := 0, vg.Length(0)
	for i := 1; i < len(points); i++ {
		climbed += climb(points[i-1 : i+1])
		if climbed > 8*v.Size().Y || i == len(points)-1 {
			v.stroke(style, points[from:i+1]...)
			from, climbed = i, 0
		}
	}
}

func describeLine(l *layer) string {
	x, y := l.at[dimX], l.at[dimY]
	last, round := len(y)-1, rounder(y...)
	s := fmt.Sprintf("%s goes from %s at x = %s to %s at x = %s", l.title(), round(y[0]), number(x[0]), round(y[last]), number(x[last]))
	if peak := round(slices.Max(y)); peak != round(max(y[0], y[last])) {
		s += ", with a peak of " + peak
	}
	if dip := round(slices.Min(y)); dip != round(min(y[0], y[last])) {
		s += ", with a low of " + dip
	}
	if last > 0 && !slices.Equal(l.low, l.high) {
		s += ", in a band"
	}
	return s
}
