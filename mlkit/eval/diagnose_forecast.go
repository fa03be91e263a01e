package eval

import (
	"math"

	"github.com/mlcourse-go/mlcourse/mlkit"
	"github.com/mlcourse-go/mlcourse/mlkit/internal/forecast"
)

// forecastVariance estimates how much of the gap ten times the data would close
// from below. How far a rise goes on depends on too many things at once for a
// formula to do well, so a small network weighs them.
func (r reading) forecastVariance() float64 {
	if r.gap == 0 {
		return 0
	}
	clues := r.clues()
	share, _ := forecast.Fitted.Share(&clues)
	// A rise that is beyond doubt and has not slowed will not stop dead, however
	// unlike the network's practice the curve may be.
	sure := 1.3 * (min(r.rise, r.lateRise) - 3*r.riseNoise)
	return max(share*r.gap, min(sure, r.gap/2))
}

// clues are free of the metric's unit and direction, and are held near the range
// that the network was fitted on. A change here needs new weights: see
// docs/diagnosis.md.
func (r reading) clues() forecast.Clues {
	squashed := func(x float64) float64 { return min(3, max(-3, math.Asinh(x))) }
	unit := r.gap + r.noise
	room := max(r.gap, r.gain(r.last.Score, r.ceiling()))
	var share, wrong, memorises, classes float64
	if r.metric.Share {
		names, _ := mlkit.Encode(r.last.labels)
		share, wrong, classes = 1, 3*room, math.Log(min(40, max(2, float64(len(names))))/2)
	}
	if r.memorises() {
		memorises = 1
	}
	return forecast.Clues{
		squashed(10 * r.noise / unit),
		squashed(10 * r.rise / unit),
		squashed(10 * r.lateRise / unit),
		squashed(20 * r.riseNoise / unit),
		squashed(5 * r.trainingRise / unit),
		squashed(10 * r.rise / room),
		2 * r.gap / room,
		math.Log(min(800, max(70, r.last.X)) / 240),
		share, wrong, memorises, classes,
	}
}

// steadyRise is the rise, shrunk towards 0 as far as it might be noise.
func (r reading) steadyRise() float64 {
	if r.rise == 0 {
		return 0
	}
	doubt := 2.5 * r.riseNoise / r.rise
	return r.rise / (1 + doubt*doubt)
}

// fallen is how far the last score lies below the best.
func (r reading) fallen() (most float64) {
	for _, p := range r.points {
		most = max(most, r.gain(r.last.Score, p.Score))
	}
	return most
}

// sharedRise is how fast the two scores improve together, as they do when a
// fixed penalty is outweighed by ever more rows.
func (r reading) sharedRise() float64 { return max(0, min(r.rise, r.trainingRise)) }

func (r reading) doubled() Interval {
	if !r.hasTrend() || math.IsNaN(r.noise) {
		return Interval{r.last.Score, math.NaN(), math.NaN()}
	}
	gain := 0.5*r.variance + 0.4*r.sharedRise()
	if r.metric.Share { // which, unlike a cost, seldom speeds up
		gain = min(gain, math.Ln2*(max(0, r.rise)+r.riseNoise))
	}
	reach := 1.8 * math.Hypot(r.noise, 0.5*gain)
	// A curve that has been falling may go on, but one wild point can give it any slope.
	fall := max(math.Ln2*min(0, r.steadyRise()), -2*r.fallen())
	at := func(gain float64) float64 {
		score := r.improved(r.last.Score, min(gain, r.gain(r.last.Score, perfectScore(r.metric))))
		if r.metric.Share {
			return min(1, max(0, score))
		}
		return score
	}
	worst, best := at(gain-reach+fall), at(gain+reach)
	return Interval{at(gain), min(worst, best), max(worst, best)}
}
