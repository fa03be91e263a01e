package chart

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A dimension is one of the two axes.
type dimension int

const (
	dimX dimension = iota
	dimY
)

func (d dimension) other() dimension { return 1 - d }
func (d dimension) String() string   { return [...]string{"x", "y"}[d] }

// An axis is the settings of one dimension.
type axis struct {
	label      string
	hideLabel  bool
	log        bool
	downwards  bool
	fixed      *span    // nil to fit the data
	categories []string // they stand at 0, 1, 2 and so on
}

// A span is the stretch of numbers that an axis shows.
type span struct{ low, high float64 }

// spanOf returns the least and the greatest of finite values. With none, low is above high.
func spanOf(lists ...[]float64) span {
	s := span{math.Inf(1), math.Inf(-1)}
	for _, values := range lists {
		for _, v := range values {
			// The built-in min and max take several times as long, to look for NaN.
			if v < s.low {
				s.low = v
			}
			if v > s.high {
				s.high = v
			}
		}
	}
	return s
}

func (s span) with(other span) span { return span{min(s.low, other.low), max(s.high, other.high)} }

func (s span) size() float64 { return s.high - s.low }

// widen moves each end out by a share of the size.
func (s span) widen(below, above float64) span {
	return span{s.low - below*s.size(), s.high + above*s.size()}
}

// LogX makes the x axis logarithmic. Its values must all be positive.
func (f *Figure) LogX() *Figure { return f.setLog("LogX", dimX) }

// LogY makes the y axis logarithmic. Its values must all be positive.
func (f *Figure) LogY() *Figure { return f.setLog("LogY", dimY) }

func (f *Figure) setLog(method string, d dimension) *Figure {
	return edit(f, method, func(a *axes) error {
		a.axis[d].log = true
		return a.rebin()
	})
}

// XRange fixes the ends of the x axis. What lies beyond them is cut off.
func (f *Figure) XRange(low, high float64) *Figure { return f.setRange("XRange", dimX, low, high) }

// YRange fixes the ends of the y axis. What lies beyond them is cut off.
func (f *Figure) YRange(low, high float64) *Figure { return f.setRange("YRange", dimY, low, high) }

func (f *Figure) setRange(method string, d dimension, low, high float64) *Figure {
	return edit(f, method, func(a *axes) error {
		a.axis[d].fixed = &span{low, high}
		return checkRange(low, high)
	})
}

// EqualAspect makes a unit as long on one axis as on the other, so that angles
// and distances are true.
func (f *Figure) EqualAspect() *Figure {
	return edit(f, "EqualAspect", func(a *axes) error {
		a.equal = true
		return nil
	})
}

// place returns where a category stands, and adds it if it is new.
func (ax *axis) place(category string) float64 {
	if !slices.Contains(ax.categories, category) {
		ax.categories = append(ax.categories, category)
	}
	return float64(slices.Index(ax.categories, category))
}

// span returns what axis d shows: all the data, and a little more.
func (a *axes) span(d dimension) span {
	ax := a.axis[d]
	if ax.fixed != nil {
		return *ax.fixed
	}
	if ax.categories != nil {
		return span{-0.5, float64(len(ax.categories)) - 0.5}
	}
	s, room, grounded := spanOf(), 0.04, false
	for _, l := range a.layers {
		s = s.with(l.extent(d))
		room = max(room, l.room[d])
		grounded = grounded || l.grounded && l.along == d
	}
	switch {
	case s.low > s.high: // only reference lines, and they all run the other way
		return span{1, 10}
	case ax.log:
		s = spread(span{math.Log(s.low), math.Log(s.high)}).widen(max(room, 0.05), room)
		if grounded {
			s.low -= math.Ln2 // or the shortest bar would have no length
		}
		return span{math.Exp(s.low), math.Exp(s.high)}
	case grounded:
		return groundedSpan(s, room)
	}
	return spread(s).widen(room, room)
}

// spread gives a size to a span that is one number, or one but for rounding.
func spread(s span) span {
	if s.size() > 1e-12*math.Abs(s.high) && s.size() > 1/maxMagnitude {
		return s
	}
	half := math.Abs(s.high) / 10
	if half < 1/maxMagnitude {
		half = 1
	}
	return span{s.low - half, s.high + half}
}

// groundedSpan takes in 0, and leaves no gap under what stands on it.
func groundedSpan(s span, room float64) span {
	s = span{min(s.low, 0), max(s.high, 0)}
	switch {
	case s.size() < 1/maxMagnitude:
		return span{0, 1}
	case s.low == 0:
		return s.widen(0, room)
	case s.high == 0:
		return s.widen(room, 0)
	}
	return s.widen(room, room)
}

// checkAxis returns what keeps axis d from being drawn.
func (a *axes) checkAxis(d dimension) error {
	ax := a.axis[d]
	if ax.categories != nil {
		if ax.log || ax.fixed != nil {
			return fmt.Errorf("the %v axis holds names, so it can have neither a range nor a log scale", d)
		}
		return nil
	}
	if strings.TrimSpace(ax.label) == "" {
		return fmt.Errorf("the %v axis needs a label", d)
	}
	if !ax.log {
		return nil
	}
	if ax.fixed != nil && ax.fixed.low <= 0 {
		return fmt.Errorf("the %v range starts at %v, but a log axis shows only positive values", d, ax.fixed.low)
	}
	for _, l := range a.layers {
		if least := l.extent(d).low; least <= 0 {
			return fmt.Errorf("%s reaches %v = %v, but a log axis shows only positive values", l.title(), d, least)
		}
	}
	return nil
}

// isWhole reports whether the data on axis d is all whole numbers.
func (a *axes) isWhole(d dimension) bool {
	return !slices.ContainsFunc(a.layers, func(l *layer) bool {
		return !l.pen.guide && slices.ContainsFunc(l.values(d), func(v []float64) bool { return slices.ContainsFunc(v, hasFraction) })
	})
}

// setUp gives one axis of a plot its range, its ticks and the house style.
func (a *axes) setUp(out *plot.Axis, d dimension, length vg.Length) {
	ax, s := a.axis[d], a.span(d)
	out.Min, out.Max = s.low, s.high
	out.Label.Text = ax.label
	out.Padding = 0
	out.LineStyle, out.Tick.LineStyle, out.Tick.Length = thin(axisColor), thin(axisColor), 4
	out.Tick.Label.Font, out.Tick.Label.Color = tickFont.style().Font, tickFont.color
	// Between 0 and 1 the whole numbers are too few to read a value by.
	whole := s.size() > 2 && (a.isWhole(d) || ax.downwards)
	out.Tick.Marker = ticker{length: length, across: d == dimX, log: ax.log, whole: whole}
	if ax.log {
		out.Scale = plot.LogScale{}
	}
	if ax.downwards {
		out.Scale = plot.InvertedScale{Normalizer: out.Scale}
	}
	if ax.categories != nil {
		a.nameTicks(out, d, length)
	}
}

// mostNameWidth is the room for a category's name beside or under the axes.
const mostNameWidth = 260

func (a *axes) nameTicks(out *plot.Axis, d dimension, length vg.Length) {
	names := a.axis[d].categories
	each := length / vg.Length(len(names))
	font := tickFont
	upright := d == dimX && namesStandUp(names, each)
	if d == dimY || upright {
		font.size = max(7, min(font.size, each-2))
	}
	ticks := make(plot.ConstantTicks, len(names))
	for i, name := range names {
		label := shorten(font, name, mostNameWidth)
		if upright {
			label += " " // gonum/plot sets turned labels against their ticks
		} else if d == dimX {
			label = strings.Join(wrap(font, name, each-4, 3), "\n")
		}
		ticks[i] = plot.Tick{Value: float64(i), Label: label}
	}
	out.Tick.Marker, out.Tick.Label.Font = ticks, font.style().Font
	if upright {
		out.Tick.Label.Rotation, out.Tick.Label.XAlign, out.Tick.Label.YAlign = math.Pi/2, draw.XRight, -0.4
	}
}

// namesStandUp reports whether names are too wide to lie side by side.
func namesStandUp(names []string, each vg.Length) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		return slices.ContainsFunc(wrap(tickFont, name, each-4, 3), func(line string) bool { return strings.HasSuffix(line, "…") })
	})
}
