package chart

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// maxCategories is the most names that an axis can show legibly.
const maxCategories = 100

// Bars draws an upright bar for each of up to 100 categories, with its value
// written on it. Further series stand beside the first, in the legend's order.
func (f *Figure) Bars(name string, categories []string, values []float64) *Figure {
	return f.addBars("Bars", dimY, name, categories, values)
}

// HBars is [Figure.Bars] lying down, from the top, which suits long names.
func (f *Figure) HBars(name string, categories []string, values []float64) *Figure {
	return f.addBars("HBars", dimX, name, categories, values)
}

func (f *Figure) addBars(method string, along dimension, name string, categories []string, values []float64) *Figure {
	return edit(f, method, func(a *axes) error {
		l := &layer{kind: "Bars", name: name, pen: pen{look: a.lookFor(name), box: true}, depth: areas, along: along, grounded: true, paint: paintBars}
		l.room[along] = 0.1
		return a.addByCategory(l, categories, values)
	})
}

// Dots is [Figure.HBars] with a dot for each value. Its axis need not start at
// 0, so with [Figure.Interval] it suits scores that are close.
func (f *Figure) Dots(name string, categories []string, values []float64) *Figure {
	return edit(f, "Dots", func(a *axes) error {
		l := &layer{kind: "Dots", name: name, pen: pen{look: a.lookFor(name), marker: true}, along: dimX, paint: paintDots}
		return a.addByCategory(l, categories, values)
	})
}

func (a *axes) addByCategory(l *layer, categories []string, values []float64) error {
	if len(categories) != len(values) {
		return fmt.Errorf("there are %d categories but %d values", len(categories), len(values))
	}
	if err := checkValues("values", values, len(values)); err != nil {
		return err
	}
	positions, err := a.placeAll(l.along.other(), categories)
	if err != nil {
		return err
	}
	l.at[l.along], l.at[l.along.other()] = slices.Clone(values), positions
	items := make([]string, len(values))
	for i, text := range valueLabels(values) {
		items[i] = categories[i] + " " + text
	}
	l.describe = func(l *layer) string {
		if l.low != nil {
			return l.title() + ", with intervals: " + list(items, "; ")
		}
		return l.title() + ": " + list(items, "; ")
	}
	a.layers = append(a.layers, l)
	return nil
}

// placeAll returns where distinct categories stand on axis d.
func (a *axes) placeAll(d dimension, categories []string) ([]float64, error) {
	var positions []float64
	for _, category := range categories {
		at := a.axis[d].place(category)
		if slices.Contains(positions, at) {
			return nil, fmt.Errorf("%q is there twice: give each category its own name", category)
		}
		if at >= maxCategories {
			return nil, fmt.Errorf("an axis has room for %d names: draw the most telling ones", maxCategories)
		}
		positions = append(positions, at)
	}
	a.axis[d].downwards = d == dimY
	return positions, nil
}

// valueLabels rounds values alike, unless that would turn one of them into 0.
func valueLabels(values []float64) []string {
	round := rounder(values...)
	labels := make([]string, len(values))
	for i, v := range values {
		if labels[i] = round(v); labels[i] == "0" {
			labels[i] = number(v)
		}
	}
	return labels
}

// sharing returns the series of l's kind that have a value at a position.
func (a *axes) sharing(l *layer, position float64) []*layer {
	return slices.DeleteFunc(slices.Clone(a.layers), func(other *layer) bool {
		return other.kind != l.kind || !slices.Contains(other.at[l.along.other()], position)
	})
}

// crowd returns the most series that share one category with l.
func (a *axes) crowd(l *layer) int {
	most := 1
	for _, position := range l.at[l.along.other()] {
		most = max(most, len(a.sharing(l, position)))
	}
	return most
}

// slots returns l's positions, moved aside for the series that share them, and
// the breadth that each may fill.
func (a *axes) slots(l *layer) (positions []float64, breadth float64) {
	breadth = 0.75 / float64(a.crowd(l))
	for _, position := range l.at[l.along.other()] {
		group := a.sharing(l, position)
		positions = append(positions, position+breadth*(float64(slices.Index(group, l))-float64(len(group)-1)/2))
	}
	return positions, breadth
}

// rowHeight is the height that suits a category of the y axis.
func (a *axes) rowHeight() vg.Length {
	height := vg.Length(30)
	if len(a.axis[dimY].categories) > 8 {
		height = 20
	}
	for _, l := range a.layers {
		switch l.kind {
		case "Strip":
			// Many values make tall stacks, which get room unless the rows are many too.
			height = max(height, 56, min(14*vg.Length(math.Sqrt(float64(len(l.at[dimX])))), 120, 480/vg.Length(len(a.axis[dimY].categories))))
		case "Bars", "Dots":
			height = max(height, 18*vg.Length(a.crowd(l)))
		}
	}
	return height
}

// ground returns the value that bars rise from.
func (v *view) ground(d dimension) float64 {
	return min(max(0, v.axis(d).Min), v.axis(d).Max)
}

func paintBars(v *view, l *layer) error {
	positions, breadth := v.axes.slots(l)
	ground, values := v.ground(l.along), l.at[l.along]
	for i, value := range values {
		v.fill(l.pen.fillColor(), corners(vg.Rectangle{
			Min: v.along(l.along, ground, positions[i]-0.47*breadth),
			Max: v.along(l.along, value, positions[i]+0.47*breadth),
		})...)
	}
	v.rule(thin(axisColor), l.along, ground)
	v.drawErrorBars(l, positions, ink)
	v.writeValues(l, positions)
	return nil
}

// valueFont returns a font in which the values of every series of upright bars fit.
func (v *view) valueFont() typeface {
	font := tickFont
	for _, l := range v.axes.layers {
		if l.kind == "Bars" && l.along == dimY {
			_, breadth := v.axes.slots(l)
			slot := v.along(dimY, v.ground(dimY), breadth).Sub(v.along(dimY, v.ground(dimY), 0))
			font.size = min(font.size, tickFont.size*(slot.X+2)/widest(tickFont, valueLabels(l.at[dimY])))
		}
	}
	return font
}

// writeValues writes each bar's value past its end, or else inside it.
func (v *view) writeValues(l *layer, positions []float64) {
	labels, font := valueLabels(l.at[l.along]), v.valueFont()
	if font.size < 8.5 {
		return
	}
	for i, value := range l.at[l.along] {
		end, sign := value, vg.Length(math.Copysign(1, cmp.Or(value, 1)))
		if l.low != nil && value < 0 {
			end = min(end, l.low[i])
		} else if l.low != nil {
			end = max(end, l.high[i])
		}
		reach := vg.Point{X: sign * (widthOf(font, labels[i])/2 + 4)}
		if l.along == dimY {
			reach = vg.Point{Y: sign * 8}
		}
		tip, font := v.along(l.along, end, positions[i]), font
		if !v.Contains(tip) {
			continue
		}
		if !v.Contains(tip.Add(reach.Scale(1.6))) && l.low == nil {
			reach, font.color = reach.Scale(-1), inkOn(l.pen.look.color())
		}
		write(v.Canvas, font, tip.Add(reach), draw.XCenter, labels[i])
	}
}

func paintDots(v *view, l *layer) error {
	placed := *l
	placed.at[dimY], _ = v.axes.slots(l)
	for _, position := range l.at[dimY] {
		if v.axes.sharing(l, position)[0] == l {
			v.rule(thin(gridColor), dimY, position)
		}
	}
	v.drawErrorBars(&placed, placed.at[dimY], l.pen.look.color())
	v.drawMarkers(&placed, 4.25)
	return nil
}
