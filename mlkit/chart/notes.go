package chart

import (
	"fmt"
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Arrow draws a vector from (x0, y0) to (x1, y1), with its name at the tip.
func (f *Figure) Arrow(name string, x0, y0, x1, y1 float64) *Figure {
	return edit(f, "Arrow", func(a *axes) error {
		round := rounder(x0, y0, x1, y1)
		return a.addXY(&layer{
			kind: "Arrow", name: name, labelled: true, depth: foreground, room: [2]float64{0.12, 0.12},
			pen:   pen{look: a.lookFor(name), marker: true}, // which keeps its line solid
			paint: paintArrow,
			describe: func(l *layer) string {
				return fmt.Sprintf("%s from (%s, %s) to (%s, %s)", l.title(), round(x0), round(y0), round(x1), round(y1))
			},
		}, []float64{x0, x1}, []float64{y0, y1})
	})
}

// Mark rings the point (x, y) and writes a name beside it.
func (f *Figure) Mark(name string, x, y float64) *Figure {
	return edit(f, "Mark", func(a *axes) error {
		return a.addXY(&layer{
			kind: "Mark", name: name, labelled: true, depth: foreground, paint: paintMark,
			describe: func(l *layer) string { return fmt.Sprintf("%s at (%s, %s)", l.title(), number(x), number(y)) },
		}, []float64{x}, []float64{y})
	})
}

func paintArrow(v *view, l *layer) error {
	tail, tip := v.at(l.at[dimX][0], l.at[dimY][0]), v.at(l.at[dimX][1], l.at[dimY][1])
	shaft := tip.Sub(tail)
	length := vg.Length(math.Hypot(float64(shaft.X), float64(shaft.Y)))
	if length < 1 {
		return paintMark(v, l)
	}
	ahead, head := shaft.Scale(1/length), min(12, length)
	neck, side := tip.Sub(ahead.Scale(head)), vg.Point{X: -ahead.Y, Y: ahead.X}.Scale(0.4*head)
	style := l.pen.lineStyle()
	style.Width = 2.5
	v.stroke(style, tail, neck.Add(ahead))
	v.lines = append(v.lines, []vg.Point{tail, tip})
	v.fill(l.pen.look.color(), tip, neck.Add(side), neck.Sub(side))
	v.labels = append(v.labels, label{l.name, tip, math.Atan2(float64(ahead.Y), float64(ahead.X))})
	return nil
}

func paintMark(v *view, l *layer) error {
	p := v.at(l.at[dimX][0], l.at[dimY][0])
	if v.Contains(p) {
		var ring vg.Path
		ring.Move(p.Add(vg.Point{X: 6}))
		ring.Arc(p, 6, 0, 2*math.Pi)
		ring.Close()
		v.SetLineStyle(inkStroke)
		v.Stroke(ring)
	}
	v.labels = append(v.labels, label{l.name, p, math.Pi / 4})
	return nil
}

// A label is text that belongs beside a point, if it can be in a direction.
type label struct {
	text  string
	point vg.Point
	angle float64
}

// drawLabels sets each label on a side of its point where it is inside the axes and
// clear of lines and of the labels before it: the first that covers the fewest markers.
func (v *view) drawLabels() {
	if len(v.labels) == 0 {
		return
	}
	var taken []vg.Rectangle
	markers := v.markerPlaces()
	for _, l := range v.labels {
		if l.text == "" || !v.Contains(l.point) {
			continue
		}
		text := shorten(smallFont, l.text, v.Size().X/2)
		width, height := widthOf(smallFont, text)+4, lineHeight(smallFont)
		var best vg.Rectangle
		fewest := math.MaxInt
		for _, eighths := range []float64{0, -1, 1, -2, 2, -3, 3, 4} {
			sin, cos := math.Sincos(l.angle + eighths*math.Pi/4)
			out := vg.Length(1 / max(math.Abs(sin), math.Abs(cos)))
			box := around(l.point.Add(vg.Point{X: vg.Length(cos) * (width/2*out + 7), Y: vg.Length(sin) * (height/2*out + 7)}), width, height)
			if n := (2*v.clashes(box, taken)+v.crossings(box))*(len(markers)+1) + covered(box, markers); n < fewest {
				best, fewest = box, n
			}
		}
		taken = append(taken, best)
		v.FillPolygon(translucent(white, 0.75), corners(best))
		write(v.Canvas, smallFont, best.Min.Add(best.Max).Scale(0.5), draw.XCenter, text)
	}
}

func (v *view) markerPlaces() (places []vg.Point) {
	for _, l := range v.axes.layers {
		if l.kind == "Points" || l.kind == "Class" || l.kind == "Line" && l.pen.marker {
			for i, x := range l.at[dimX] {
				places = append(places, v.at(x, l.at[dimY][i]))
			}
		}
	}
	return places
}

// covered counts the markers that box would hide some of.
func covered(box vg.Rectangle, markers []vg.Point) (n int) {
	near := draw.Crop(draw.Canvas{Rectangle: box}, -3, 3, -3, 3)
	for _, p := range markers {
		if near.Contains(p) {
			n++
		}
	}
	return n
}

// crossings is 1 if a line runs through box.
func (v *view) crossings(box vg.Rectangle) int {
	inside := draw.Canvas{Rectangle: box}
	return min(1, len(inside.ClipLinesXY(v.lines...)))
}

// clashes counts the boxes that box overlaps. Leaving the axes is worse than all.
func (v *view) clashes(box vg.Rectangle, taken []vg.Rectangle) (n int) {
	if !v.Contains(box.Min) || !v.Contains(box.Max) {
		n = len(taken) + 1
	}
	for _, other := range taken {
		if box.Min.X < other.Max.X && other.Min.X < box.Max.X && box.Min.Y < other.Max.Y && other.Min.Y < box.Max.Y {
			n++
		}
	}
	return n
}
