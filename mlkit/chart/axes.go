package chart

import (
	"cmp"
	"errors"
	"fmt"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// axes is the content of a figure that has an x and a y axis.
type axes struct {
	axis    [2]axis
	layers  []*layer
	looks   []string // the name that has each look
	equal   bool
	area    vg.Point // the size that suits the data, if it has one
	scale   *colorScale
	changes []func(*plot.Plot)
}

// New returns a figure with a pair of empty axes. It needs a title and both
// labels, except that an axis of names, as under bars, may go without.
func New(title, xLabel, yLabel string) *Figure {
	return newFigure(title, &axes{axis: [2]axis{{label: xLabel}, {label: yLabel}}})
}

// labelRoom is the depth of an axis label.
const labelRoom = 22

func (a *axes) width() vg.Length {
	switch {
	case a.area.X > 0:
		return a.area.X + a.gutter()
	case a.equal:
		return 460
	}
	return 600
}

// gutter is about the width that is not the data's.
func (a *axes) gutter() vg.Length {
	names := min(widest(tickFont, a.axis[dimY].categories), mostNameWidth)
	return labelRoom + 10 + max(names, 24) + a.scale.room()
}

func (a *axes) height(width vg.Length) vg.Length {
	inner, under := max(width-a.gutter(), 1), vg.Length(labelRoom+18)
	if names := a.axis[dimX].categories; names != nil && namesStandUp(names, inner/vg.Length(len(names))) {
		under += min(widest(tickFont, names), mostNameWidth) - 8
	}
	switch rows := len(a.axis[dimY].categories); {
	case a.area.X > 0:
		return under + a.area.Y*min(1, inner/a.area.X)
	case rows > 0:
		return under + max(70, vg.Length(rows)*a.rowHeight())
	case a.equal:
		return under + min(max(inner*a.aspect(), 60), 360)
	}
	return under + min(max(inner*0.75, 170), 280)
}

// aspect is the height of equal axes over their width. A fixed y range cannot
// grow into spare height, so it gets none.
func (a *axes) aspect() vg.Length {
	const usual = 0.85
	if a.axis[dimY].fixed == nil || a.axis[dimX].log {
		return usual
	}
	return vg.Length(min(a.span(dimY).size()/a.span(dimX).size(), usual))
}

func (a *axes) keys() []key {
	var keys []key
	for _, l := range a.layers {
		if k := (key{l.name, l.pen}); l.name != "" && !l.labelled && !slices.Contains(keys, k) {
			keys = append(keys, k)
		}
	}
	if slices.ContainsFunc(a.layers, func(l *layer) bool { return l.kind == "Strip" }) {
		keys = append(keys, key{"mean", pen{mean: true}})
	}
	return keys
}

func (a *axes) describe() string {
	var labels, parts []string
	for d, ax := range a.axis {
		if label := ax.label; label != "" {
			if ax.log {
				label += " (log scale)"
			}
			labels = append(labels, fmt.Sprintf("%v axis: %s", dimension(d), label))
		}
	}
	for _, l := range a.layers {
		if l.describe != nil {
			parts = append(parts, l.describe(l))
		}
	}
	return sentences(list(labels, "; "), list(parts, ". "))
}

func (a *axes) check() error {
	if len(a.changes) == 0 && !slices.ContainsFunc(a.layers, func(l *layer) bool { return !l.pen.guide }) {
		return errors.New("it has no data: add a Line, Points, Bars or the like")
	}
	if err := cmp.Or(a.checkAxis(dimX), a.checkAxis(dimY)); err != nil {
		return err
	}
	if a.equal && (a.axis[dimX].log || a.axis[dimY].log) {
		return errors.New("a log axis cannot have EqualAspect")
	}
	spans := [2]span{a.span(dimX), a.span(dimY)}
	if len(a.changes) == 0 && !slices.ContainsFunc(a.layers, func(l *layer) bool { return l.shows(spans) }) {
		return errors.New("all its data is outside XRange and YRange")
	}
	return nil
}

func (a *axes) draw(c draw.Canvas) error {
	if err := a.check(); err != nil {
		return err
	}
	c = draw.Crop(c, 0, -a.scale.room(), 0, 0)
	painter := &painter{axes: a}
	p := plot.New()
	p.BackgroundColor = nil
	a.setUp(&p.X, dimX, c.Size().X-a.gutter()+a.scale.room())
	a.setUp(&p.Y, dimY, c.Size().Y-labelRoom-18)
	p.Add(painter)
	return guard(func() error {
		for _, change := range a.changes {
			change(p)
		}
		return cmp.Or(a.drawPlot(c, p), painter.err)
	})
}

// drawPlot sets the axis labels itself, to centre them on the data and make
// them fit.
func (a *axes) drawPlot(c draw.Canvas, p *plot.Plot) error {
	xLabel, yLabel := p.X.Label.Text, p.Y.Label.Text
	p.X.Label.Text, p.Y.Label.Text = "", ""
	if a.axis[dimY].hideLabel {
		yLabel = ""
	}
	whole := c.Size()
	if xLabel != "" {
		c.Min.Y += labelRoom
	}
	if yLabel != "" {
		c.Min.X += labelRoom
	}
	if size := p.DataCanvas(c).Size(); !(size.X > 20 && size.Y > 20) {
		return errNoRoom
	}
	// Twice, since a new range can bring tick labels of a new width.
	for i := 0; a.equal && i < 2; i++ {
		c = a.equalize(c, p)
	}
	p.Draw(c)
	data := p.DataCanvas(c)
	xRoom, yRoom := min(whole.X, 2*(c.Max.X+margin/2-data.Center().X)), min(whole.Y, data.Size().Y+2*margin)
	font := shrink(labelFont, xLabel, xRoom)
	write(c, font, vg.Point{X: data.Center().X, Y: c.Min.Y - labelRoom/2 - 2}, draw.XCenter, shorten(font, xLabel, xRoom))
	font = shrink(labelFont, yLabel, yRoom)
	writeUp(c, font, vg.Point{X: c.Min.X - labelRoom/2 - 4, Y: data.Center().Y}, shorten(font, yLabel, yRoom))
	a.scale.draw(data)
	return nil
}

// equalize gives both axes one scale. It widens the range of the axis that is
// too long for its own or, if that range is fixed, shortens the axis.
func (a *axes) equalize(c draw.Canvas, p *plot.Plot) draw.Canvas {
	size := p.DataCanvas(c).Size()
	unit := min(size.X/vg.Length(p.X.Max-p.X.Min), size.Y/vg.Length(p.Y.Max-p.Y.Min))
	fit := func(out *plot.Axis, ax axis, length vg.Length) (spare vg.Length) {
		spare = length - unit*vg.Length(out.Max-out.Min)
		if ax.fixed != nil || ax.categories != nil {
			return spare
		}
		out.Min, out.Max = out.Min-float64(spare/unit)/2, out.Max+float64(spare/unit)/2
		return 0
	}
	return draw.Crop(c, 0, -fit(&p.X, a.axis[dimX], size.X), fit(&p.Y, a.axis[dimY], size.Y), 0)
}

// A painter is the plot.Plotter of all the layers.
type painter struct {
	axes *axes
	err  error
}

func (p *painter) Plot(c draw.Canvas, plt *plot.Plot) {
	v := &view{Canvas: c, plot: plt, axes: p.axes}
	v.drawGridLines()
	layers := slices.Clone(p.axes.layers)
	slices.SortStableFunc(layers, func(a, b *layer) int { return cmp.Compare(a.depth, b.depth) })
	for _, l := range layers {
		p.err = cmp.Or(p.err, l.paint(v, l))
	}
	v.drawLabels()
}

// A view is the part of the canvas inside the axes.
type view struct {
	draw.Canvas
	plot   *plot.Plot
	axes   *axes
	labels []label
	lines  [][]vg.Point // that labels should keep off
}

// at returns where a point of the data is on the canvas.
func (v *view) at(x, y float64) vg.Point {
	// Far points are drawn in, since clipping them would lose all precision.
	near := func(share float64) float64 { return min(max(share, -1e9), 1e9) }
	return vg.Point{X: v.X(near(v.plot.X.Norm(x))), Y: v.Y(near(v.plot.Y.Norm(y)))}
}

// along is [view.at] for a value on axis d and a position on the other.
func (v *view) along(d dimension, value, position float64) vg.Point {
	if d == dimX {
		return v.at(value, position)
	}
	return v.at(position, value)
}

func (v *view) axis(d dimension) *plot.Axis {
	if d == dimX {
		return &v.plot.X
	}
	return &v.plot.Y
}

// valueAt returns the value a share of the way along axis d.
func (v *view) valueAt(d dimension, share float64) float64 {
	ax := v.axis(d)
	if v.axes.axis[d].log {
		return ax.Min * math.Pow(ax.Max/ax.Min, share)
	}
	return ax.Min + share*(ax.Max-ax.Min)
}

func (v *view) stroke(style draw.LineStyle, points ...vg.Point) {
	v.StrokeLines(style, v.ClipLinesXY(points)...)
}

func (v *view) fill(col color.Color, points ...vg.Point) {
	points = v.ClipPolygonXY(points)
	if page := pageOf(v.Canvas); page != nil && climb(points) > 50*v.Size().Y {
		fillJagged(page, v.Rectangle, col, points)
		return
	}
	v.FillPolygon(col, points)
}

// climb is how far a line goes up and down in all.
func climb(points []vg.Point) (total vg.Length) {
	for i := 1; i < len(points); i++ {
		total += max(points[i].Y-points[i-1].Y, points[i-1].Y-points[i].Y)
	}
	return total
}

// rule draws a line right across, at a value of axis d.
func (v *view) rule(style draw.LineStyle, d dimension, value float64) {
	other := v.axis(d.other())
	v.stroke(style, v.along(d, value, other.Min), v.along(d, value, other.Max))
}

func (v *view) drawGridLines() {
	for _, d := range []dimension{dimX, dimY} {
		if v.axes.axis[d].categories != nil {
			continue
		}
		ax := v.axis(d)
		for _, tick := range ax.Tick.Marker.Ticks(ax.Min, ax.Max) {
			v.rule(thin(gridColor), d, tick.Value)
		}
	}
}
