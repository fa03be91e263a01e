package chart

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// A layer is one thing drawn inside the axes.
type layer struct {
	kind, name string
	pen        pen
	depth      depth
	labelled   bool // its name is beside it, and not in the legend

	at        [2][]float64 // its x and its y values
	along     dimension    // the axis of its measurements
	low, high []float64    // an interval around each of them, or nil
	grounded  bool         // it stands on 0
	room      [2]float64   // the share of each axis that it needs beyond its values

	steps   bool      // of a line
	samples []float64 // of a histogram
	bins    int

	paint    func(*view, *layer) error
	describe func(*layer) string // nil if another layer speaks for it
}

// depth orders layers from the back.
type depth int

const (
	backdrop depth = iota - 2
	areas
	strokes
	foreground
)

// maxMagnitude keeps sums and ratios of values finite.
const maxMagnitude = 1e100

// title names the layer in a message or in alt text.
func (l *layer) title() string {
	if l.name == "" {
		return l.kind
	}
	return fmt.Sprintf("%s %q", l.kind, l.name)
}

// values returns the lists of values that axis d has to reach.
func (l *layer) values(d dimension) [][]float64 {
	if d == l.along {
		return [][]float64{l.at[d], l.low, l.high}
	}
	return [][]float64{l.at[d]}
}

func (l *layer) extent(d dimension) span { return spanOf(l.values(d)...) }

// shows reports whether the layer's data overlaps what the axes show.
func (l *layer) shows(spans [2]span) bool {
	for d, s := range spans {
		extent := l.extent(dimension(d))
		if l.grounded && l.along == dimension(d) {
			extent = extent.with(span{})
		}
		if extent.high < s.low || extent.low > s.high {
			return false
		}
	}
	return true
}

// lookFor returns the look of a name. A series without one gets a new look.
func (a *axes) lookFor(name string) look {
	if i := slices.Index(a.looks, name); i >= 0 && name != "" {
		return look(i)
	}
	a.looks = append(a.looks, name)
	return look(len(a.looks) - 1)
}

// addXY adds a layer at a copy of the points (x[i], y[i]).
func (a *axes) addXY(l *layer, x, y []float64) error {
	if err := checkXY(x, y); err != nil {
		if l.name != "" {
			err = fmt.Errorf("%q: %w", l.name, err)
		}
		return err
	}
	l.at, l.along = [2][]float64{slices.Clone(x), slices.Clone(y)}, dimY
	a.layers = append(a.layers, l)
	return nil
}

// editLast changes the layer added last, which must be of one of the kinds.
func (f *Figure) editLast(method string, kinds []string, change func(*layer) error) *Figure {
	return edit(f, method, func(a *axes) error {
		if len(a.layers) == 0 || !slices.Contains(kinds, a.layers[len(a.layers)-1].kind) {
			return fmt.Errorf("it must come straight after one of: %s", list(kinds, ", "))
		}
		return change(a.layers[len(a.layers)-1])
	})
}

// Color gives the series added last colour number n, from 0, and the marker and
// dashes that go with it. Series otherwise take the colours in turn.
func (f *Figure) Color(n int) *Figure {
	return f.editLast("Color", []string{"Line", "Points", "Arrow", "Bars", "Dots", "Strip", "Histogram"}, func(l *layer) error {
		if n < 0 {
			return fmt.Errorf("colours count from 0, so there is no colour %d", n)
		}
		l.pen.look = look(n)
		return nil
	})
}

// Interval gives each value of the series added last a lower and an upper end:
// a band around a line, and error bars on points, bars and dots.
func (f *Figure) Interval(low, high []float64) *Figure {
	return f.editLast("Interval", withIntervals, func(l *layer) error { return l.setInterval(low, high) })
}

// Spread is [Figure.Interval] from each value less spread[i] to the value plus
// spread[i], such as one standard deviation.
func (f *Figure) Spread(spread []float64) *Figure {
	return f.editLast("Spread", withIntervals, func(l *layer) error {
		if err := checkValues("spread", spread, len(l.at[l.along])); err != nil {
			return err
		}
		low, high := slices.Clone(l.at[l.along]), slices.Clone(l.at[l.along])
		for i, s := range spread {
			low[i] -= s
			high[i] += s
		}
		return l.setInterval(low, high)
	})
}

var withIntervals = []string{"Line", "Points", "Bars", "Dots"}

func (l *layer) setInterval(low, high []float64) error {
	n := len(l.at[l.along])
	if err := errors.Join(checkValues("low", low, n), checkValues("high", high, n)); err != nil {
		return err
	}
	for i := range low {
		if low[i] > high[i] {
			return fmt.Errorf("interval %d runs backwards, from %v to %v", i, low[i], high[i])
		}
	}
	l.low, l.high = slices.Clone(low), slices.Clone(high)
	return nil
}

var errNoValues = errors.New("there are no values")

func checkXY(x, y []float64) error {
	if len(x) != len(y) {
		return fmt.Errorf("there are %d x values but %d y values", len(x), len(y))
	}
	if err := checkValues("x", x, len(x)); err != nil {
		return err
	}
	return checkValues("y", y, len(y))
}

// checkValues wants n values, one or more, that can all be drawn.
func checkValues(name string, values []float64, n int) error {
	if len(values) != n {
		return fmt.Errorf("%s has %d values, but there should be %d", name, len(values), n)
	}
	if n == 0 {
		return errNoValues
	}
	for i, v := range values {
		if !(math.Abs(v) <= maxMagnitude) {
			return fmt.Errorf("%s[%d] is %v, which cannot be drawn: replace the value or leave it out", name, i, v)
		}
	}
	return nil
}

func checkRange(low, high float64) error {
	s := span{low, high}
	if checkValues("", []float64{low, high}, 2) != nil || spread(s) != s {
		return fmt.Errorf("%v to %v is not a range: it needs two finite ends, the lower first", low, high)
	}
	return nil
}
