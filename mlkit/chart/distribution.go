package chart

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/mlcourse-go/mlcourse/mlkit/internal/kernel"
)

const maxBins = 1000

// Histogram counts values into about the given number of bins, which have round
// edges; 0 chooses a number. The histograms of one figure share their bins.
func (f *Figure) Histogram(name string, values []float64, bins int) *Figure {
	return edit(f, "Histogram", func(a *axes) error {
		if err := checkValues("values", values, len(values)); err != nil {
			return err
		}
		if bins < 0 || bins > maxBins {
			return fmt.Errorf("there can be 1 to %d bins, or 0 to have it chosen, but not %d", maxBins, bins)
		}
		if bins == 0 {
			bins = min(60, int(2*math.Cbrt(float64(len(values))))+4)
		}
		a.layers = append(a.layers, &layer{
			kind: "Histogram", name: name, pen: pen{look: a.lookFor(name), box: true, faint: true, line: true},
			depth: areas, along: dimY, grounded: true, samples: slices.Clone(values), bins: bins,
			describe: func(l *layer) string { return describeSamples(l, l.samples) },
		})
		return a.rebin()
	})
}

// rebin counts all the histograms into the same bins.
func (a *axes) rebin() error {
	histograms := slices.DeleteFunc(slices.Clone(a.layers), func(l *layer) bool { return l.samples == nil })
	if len(histograms) == 0 {
		return nil
	}
	var all []float64
	bins := 0
	for _, l := range histograms {
		all, bins = append(all, l.samples...), max(bins, l.bins)
	}
	scale, unscale := func(v float64) float64 { return v }, func(v float64) float64 { return v }
	s := spanOf(all)
	if a.axis[dimX].log {
		if s.low <= 0 {
			return fmt.Errorf("a histogram has the value %v, but a log axis shows only positive values", s.low)
		}
		scale, unscale = math.Log10, func(v float64) float64 { return math.Pow(10, v) }
	}
	s = span{scale(s.low), scale(s.high)}
	whole := !a.axis[dimX].log && !slices.ContainsFunc(all, hasFraction)
	first, width, n := roundBins(s, bins, whole)
	edges := make([]float64, n+1)
	for i := range edges {
		edges[i] = unscale(first + float64(i)*width)
	}
	for _, l := range histograms {
		counts := make([]float64, n)
		for _, v := range l.samples {
			counts[min(max(int((scale(v)-first)/width+1e-9), 0), n-1)]++
		}
		// Empty bins are left out of the extent, for a log axis's sake.
		l.at = [2][]float64{edges, slices.DeleteFunc(slices.Clone(counts), func(c float64) bool { return c == 0 })}
		l.paint = func(v *view, l *layer) error { return paintHistogram(v, l, counts) }
	}
	return nil
}

func hasFraction(v float64) bool { return v != math.Trunc(v) }

// roundBins returns n bins that cover s. Whole numbers that get a bin each are
// in its middle.
func roundBins(s span, about int, whole bool) (first, width float64, n int) {
	s = spread(s)
	width = roundStep(s.size() / float64(about))
	if whole && width <= 1 {
		return math.Ceil(s.low) - 0.5, 1, int(math.Floor(s.high)-math.Ceil(s.low)) + 1
	}
	first = math.Floor(s.low/width+1e-9) * width
	return first, width, max(1, int(math.Ceil((s.high-first)/width-1e-9)))
}

func paintHistogram(v *view, l *layer, counts []float64) error {
	edges, ground := l.at[dimX], v.ground(dimY)
	var outline []vg.Point
	for i, count := range counts {
		if count == 0 {
			continue
		}
		if outline == nil {
			outline = []vg.Point{v.at(edges[i], ground)}
		}
		outline = append(outline, v.at(edges[i], count), v.at(edges[i+1], count))
		if i+1 == len(counts) || counts[i+1] == 0 {
			outline = append(outline, v.at(edges[i+1], ground))
			v.fill(l.pen.fillColor(), outline...)
			v.stroke(l.pen.lineStyle(), outline...)
			outline = nil
		}
	}
	return nil
}

func describeSamples(l *layer, values []float64) string {
	return fmt.Sprintf("%s of %s, %s, with a mean of %s", l.title(), count(len(values), "value", "values"),
		between(values), rounder(values...)(stat.Mean(values, nil)))
}

// Strip adds a row with a dot for each value and a stroke at their mean. It
// shows a handful of scores better than a histogram does.
func (f *Figure) Strip(category string, values []float64) *Figure {
	return edit(f, "Strip", func(a *axes) error {
		if err := checkValues("values", values, len(values)); err != nil {
			return err
		}
		row, err := a.placeAll(dimY, []string{category})
		if err != nil {
			return err
		}
		sorted := slices.Clone(values)
		kernel.SortFinite(sorted)
		a.layers = append(a.layers, &layer{
			kind: "Strip", name: category, labelled: true, pen: pen{look: a.lookFor(category), marker: true},
			along: dimX, at: [2][]float64{sorted, row}, paint: paintStrip,
			describe: func(l *layer) string { return describeSamples(l, l.at[dimX]) },
		})
		return nil
	})
}

// stacksOf cuts points, which run from left to right, into those that would cover each other.
func stacksOf(points []vg.Point, radius vg.Length) (stacks [][]vg.Point, tallest vg.Length) {
	first := 0
	for i, p := range points {
		if i == 0 || p.X-points[first].X > 2*radius {
			first, stacks = i, append(stacks, nil)
		}
		stacks[len(stacks)-1] = points[first : i+1]
	}
	for _, stack := range stacks {
		tallest = max(tallest, vg.Length(len(stack)))
	}
	return stacks, tallest
}

// paintStrip stacks dots that would cover each other, so that equal scores,
// which a small test set makes common, can be counted. The dots shrink to fit
// the row, and are round in every row, since squares that touch make a bar.
func paintStrip(v *view, l *layer) error {
	values, row := l.at[dimX], l.at[dimY][0]
	points := make([]vg.Point, len(values))
	for i, value := range values {
		points[i] = v.at(value, row)
	}
	mean := stat.Mean(values, nil)
	top, bottom := v.at(mean, row-0.42), v.at(mean, row+0.42)
	radius := min(markerRadius(len(values)), 3)
	stacks, tallest := stacksOf(points, radius)
	for radius > 2 && 2*radius*tallest > top.Y-bottom.Y {
		radius -= 0.25
		stacks, tallest = stacksOf(points, radius)
	}
	pitch := min(2*radius+1, (top.Y-bottom.Y)/tallest)
	mark := v.marker(len(values), radius, func(c draw.Canvas, at vg.Point) { shapes[0].fill(c, at, radius, l.pen.look.color()) })
	// Dots closer than a quarter of a pixel add nothing but bytes.
	every := max(1, int(0.25/pitch))
	for _, stack := range stacks {
		for i, p := range stack {
			if (i+1)/2%every > 0 && i < len(stack)-2 {
				continue
			}
			// Outwards from the middle, or a stack would lean.
			level := vg.Length((i+1)/2*(i%2*2-1)) - vg.Length(1-len(stack)%2)/2
			if p.Y += pitch * level; v.Contains(p) {
				mark(p)
			}
		}
	}
	v.stroke(inkStroke, top, bottom)
	return nil
}
