package eval

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/mlcourse-go/mlcourse/mlkit/internal/kernel"
)

// A reading is what a learning curve says before any target is set. Whatever the
// metric's direction, a positive change in it is a change for the better.
//
// The constants in the diagnosis were chosen on the development seeds of
// internal/exam. docs/diagnosis.md says how to check a change to them.
type reading struct {
	metric Metric
	points []Point // those with defined scores, and none if the last has none
	last   Point
	noise  float64 // the standard error of the last held-out score; NaN if unknown
	gap    float64 // from there up to the training score, and at least 0

	// The slopes against the natural logarithm of the size.
	rise, trainingRise float64
	lateRise           float64 // the rise over the last few sizes
	riseNoise          float64 // the standard error of rise

	variance float64 // see forecastVariance; 0 without a trend
}

func read(curve Curve) reading {
	r := reading{metric: curve.Metric, last: curve.Points[len(curve.Points)-1], noise: math.NaN()}
	// A score too large to square has no spread, and so counts as infinite.
	undefined := func(p Point) bool { return !kernel.Finite(p.Score*p.Score) || !kernel.Finite(p.Train.Mean()) }
	if undefined(r.last) {
		return r
	}
	r.points = slices.DeleteFunc(slices.Clone(curve.Points), undefined)
	r.noise, r.gap = scoreNoise(r.last.Result), max(0, r.gain(r.last.Score, r.last.Train.Mean()))
	if !r.hasTrend() {
		return r
	}
	heldOut := func(p Point) float64 { return p.Score }
	r.rise, r.lateRise = r.slope(1, heldOut), r.slope(3, heldOut)
	r.trainingRise = r.slope(1, func(p Point) float64 { return p.Train.Mean() })
	// A fold tests on the same rows at every size, so its own slope is free of
	// their luck.
	slopes := make(Scores, len(r.last.Folds))
	for fold := range slopes {
		slopes[fold] = r.slope(1, func(p Point) float64 { return p.Test[fold] })
	}
	if r.riseNoise = r.last.standardError(slopes.SD()); !hasSpread(r.last.Result) || !kernel.Finite(r.riseNoise) {
		r.riseNoise = r.noise / math.Log(r.last.X/r.points[0].X)
	}
	r.variance = r.forecastVariance()
	return r
}

// scoreNoise allows for folds that share rows, so that repeats alone cannot make
// a small data set look large.
func scoreNoise(r Result) float64 {
	if math.IsNaN(r.Interval().Low) {
		return math.NaN()
	}
	noise := 0.0
	if hasSpread(r) {
		noise = 0.6 * r.standardError(r.Test.SD()) // which is made to err on the wide side
	}
	// A few folds can agree by chance, but a score is no surer than the rows behind it.
	rows := float64(r.rowsHeldOut()) * r.countedShare()
	if !r.Metric.Share {
		return max(noise, r.rowSpread()/math.Sqrt(rows))
	}
	// Two more right and two more wrong keep a perfect score from looking certain
	// (Agresti and Coull, 1998).
	share := (r.Score*rows + 2) / (rows + 4)
	return max(noise, math.Sqrt(share*(1-share)/(rows+4)))
}

// hasSpread reports whether the folds' scores can be compared with each other.
func hasSpread(r Result) bool { return len(r.Test) > 1 && (!r.pooled || r.Metric.meanOverRows) }

// hasTrend reports whether the sizes lie far enough apart to show a slope.
func (r reading) hasTrend() bool { return len(r.points) > 1 && r.last.X >= 1.4*r.points[0].X }

// gain is how much better the second score is than the first.
func (r reading) gain(from, to float64) float64 { return r.improved(0, to-from) }

func (r reading) improved(score, gain float64) float64 {
	if r.metric.LowerIsBetter {
		return score - gain
	}
	return score + gain
}

// slope weights each point by a power of its size: the larger are steadier, and
// nearer to what is being forecast.
func (r reading) slope(power float64, score func(Point) float64) float64 {
	var logs, gains, weights []float64
	for _, p := range r.points {
		logs, gains = append(logs, math.Log(p.X)), append(gains, r.gain(score(r.last), score(p)))
		weights = append(weights, math.Pow(p.X, power))
	}
	_, slope := stat.LinearRegression(logs, gains, weights, false)
	return slope
}

// memorises reports whether the training score is perfect at every size.
func (r reading) memorises() bool {
	return !slices.ContainsFunc(r.points, func(p Point) bool { return p.Train.Mean() != r.ceiling() })
}

// ceiling is the perfect score or, where that is not known, the training score. The
// forecast has seen no curve with endless room to improve.
func (r reading) ceiling() float64 {
	if perfect := perfectScore(r.metric); kernel.Finite(perfect) {
		return perfect
	}
	return r.last.Train.Mean()
}

// perfectScore is infinite for a metric of the user's own, unless it is a share.
func perfectScore(m Metric) float64 {
	switch known := m.Share || m.fits != nil; {
	case known && m.LowerIsBetter:
		return 0
	case known:
		return 1
	case m.LowerIsBetter:
		return math.Inf(-1)
	}
	return math.Inf(1)
}
