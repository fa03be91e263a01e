// Package optim minimises the smooth costs that models are trained on.
package optim

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/optimize"

	"github.com/mlcourse-go/mlcourse/mlkit/internal/kernel"
)

// A Problem is a convex cost, with a guess at its curvature.
type Problem interface {
	// Cost returns the value at x, which is never negative, and sets gradient.
	Cost(x, gradient []float64) float64
	// Norm returns the size of a gradient.
	Norm(gradient []float64) float64
	// Precondition multiplies v by the guess at the inverse of the Hessian.
	// Only its shape matters, not its scale.
	Precondition(v []float64)
	// Adapt may renew that guess. It is called before each iteration, counting
	// from 0, and the last call of Cost was at the point where that starts.
	Adapt(iteration int)
}

// A Result is where a search ended.
type Result struct {
	X            []float64
	Cost         float64
	GradientNorm float64
	Iterations   int
	Converged    bool // GradientNorm < tolerance · Cost
}

// A point is a place that the search has been to.
type point struct {
	x, gradient []float64
	cost        float64
}

// Minimize runs L-BFGS from start. Its test of convergence is relative to the
// cost, so a cost that only ever sinks towards 0 is not taken for a minimum.
func Minimize(p Problem, start []float64, tolerance float64, maxIterations int) Result {
	n := len(start)
	at, next := &point{x: slices.Clone(start), gradient: make([]float64, n)}, &point{x: make([]float64, n), gradient: make([]float64, n)}
	at.cost = p.Cost(at.x, at.gradient)
	negligible := 1e-9 * at.cost
	past, direction, step := history{problem: p}, make([]float64, n), 1.0
	for i := 0; ; i++ {
		norm := p.Norm(at.gradient)
		result := Result{at.x, at.cost, norm, i, norm < tolerance*at.cost}
		if result.Converged || i >= maxIterations {
			return result
		}
		p.Adapt(i)
		past.descent(direction, at)
		found := lineSearch(&optimize.MoreThuente{DecreaseFactor: 1e-4}, p, at, next, direction, step)
		if !found && at.cost > negligible {
			// One wild value puts a wall in the cost, and only halving is sure to find its foot.
			found = lineSearch(&optimize.Bisection{}, p, at, next, direction, step)
		}
		if !found {
			return result
		}
		past.add(at, next)
		// Where the cost falls like an exponential, as on separable data, a
		// quadratic's minimum only halves it. A longer step does better.
		if step = 1; next.cost < 0.7*at.cost {
			step = 2.5
		}
		at, next = next, at
	}
}

// lineSearch sets to to a good point along direction, trying the given step
// first. It reports false if it finds none, as when rounding hides whatever is
// left to gain.
func lineSearch(search optimize.Linesearcher, p Problem, from, to *point, direction []float64, step float64) bool {
	const (
		maxTries = 100
		rounding = 1e-12 // a smaller relative change in the cost may be noise
	)
	// All is in units of the first slope, which keeps tiny costs from underflow.
	unit := -kernel.Dot(from.gradient, direction)
	if !(unit > 0) || math.IsInf(unit, 0) {
		return false
	}
	search.Init(0, -1, step)
	for range maxTries {
		copy(to.x, from.x)
		kernel.AddScaled(to.x, step, direction)
		to.cost = p.Cost(to.x, to.gradient)
		change, slope := (to.cost-from.cost)/unit, kernel.Dot(to.gradient, direction)/unit
		if math.Abs(to.cost-from.cost) < rounding*from.cost {
			change = step * (slope - 1) / 2 // the slopes still have their digits
		}
		if !kernel.Finite(change + slope) {
			return false
		}
		operation, nextStep, err := search.Iterate(change, slope)
		if operation == optimize.GradEvaluation { // at the same step
			operation, nextStep, err = search.Iterate(change, slope)
		}
		if err != nil || operation == optimize.MajorIteration {
			return err == nil
		}
		step = nextStep
	}
	return false
}
