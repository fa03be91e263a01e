package lsq

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/mlcourse-go/mlcourse/mlkit/internal/kernel"
)

const maxSteps = 10_000

// weakPenalty reports whether Alpha is too small to keep the problem well conditioned.
func (p Problem) weakPenalty() bool {
	return floats.Max(p.Variance)*float64(len(p.Y)) > 1e3*p.Alpha
}

// stepsAreExact reports whether a few steps are likely to be as exact as a direct
// solution. They multiply before they centre, which loses digits if a mean is large.
func (p Problem) stepsAreExact() bool {
	mean := kernel.MaxAbs(p.Mean)
	return !p.weakPenalty() && mean*mean*float64(len(p.Y)) <= 1e6*p.Alpha
}

// stepsWorthTrying returns how many steps on sparse rows take about half the time
// of making them dense and solving directly.
func (p Problem) stepsWorthTrying() int {
	n, d := p.X.Dims()
	direct, step := n*d*(min(n, d)/2+128), 2*kernel.AffineWork(p.X, 1)+256*n+64*d
	return direct / step / 2
}

// iterate solves a problem that is too large to solve directly.
func (p Problem) iterate() (w []float64, converged bool) {
	if p.weakPenalty() { // a small gradient then says less about the weights
		return p.conjugateGradients(1e-10, maxSteps)
	}
	return p.conjugateGradients(1e-6, maxSteps)
}

// conjugateGradients only ever multiplies by X, so sparse rows stay sparse. It
// ends when the gradient has fallen to tolerance times the first.
func (p Problem) conjugateGradients(tolerance float64, steps int) (w []float64, converged bool) {
	n, d := p.X.Dims()
	if p.Alpha > 0 && d > n && kernel.Stored(p.X) < 3*d && !p.weakPenalty() {
		// The vectors would take longer than the rows. So find a, as [Problem.wide] does.
		a, converged := descend(p.rowProduct(), slices.Clone(p.Y), slices.Repeat([]float64{1}, n), tolerance, steps)
		return p.combine(make([]float64, d), a), converged
	}
	// Scaling the columns saves steps if their units differ widely, and on text
	// costs some. With no penalty it would also change which of many equally good
	// answers is found, so then it is for data that is likely to have only one.
	scale := slices.Repeat([]float64{1}, d)
	if p.weakPenalty() && (p.Alpha > 0 || d < n) {
		scale = p.columnScales()
		floats.Mul(scale, scale)
	}
	return descend(p.normalProduct(), p.combine(make([]float64, d), p.Y), scale, tolerance, steps)
}

// combine sets out to Xᵀ·a for centred X, and returns it.
func (p Problem) combine(out, a []float64) []float64 {
	kernel.Scale(out, p.Mean, -kernel.Total(a))
	kernel.AddWeightedRows(kernel.Over(out, 1, len(out)), kernel.Over(a, 1, len(a)), p.X, 0)
	return out
}

// descend finds the w that multiply turns into residual, which it overwrites. scale
// is a guess at the diagonal of the inverse.
func descend(multiply func(out, v []float64), residual, scale []float64, tolerance float64, steps int) (w []float64, converged bool) {
	// In units of the first gradient, no square overflows or vanishes.
	unit := max(kernel.MaxAbs(residual), 1e-300)
	kernel.Scale(residual, residual, 1/unit)

	d := len(residual)
	w, direction, scaled, curved := make([]float64, d), make([]float64, d), make([]float64, d), make([]float64, d)
	var first, before float64
	for step := range steps {
		kernel.Times(scaled, residual, scale)
		size := kernel.Dot(residual, scaled)
		if step == 0 {
			first, before = size, size
		}
		if size <= tolerance*tolerance*first {
			return w, true
		}
		floats.AddScaledTo(direction, scaled, size/before, direction)
		multiply(curved, direction)
		length := size / kernel.Dot(direction, curved)
		if !(length > 0) {
			break
		}
		kernel.AddScaled(w, length*unit, direction)
		kernel.AddScaled(residual, -length, curved)
		before = size
	}
	return w, false
}

// normalProduct returns a function that sets out to (XᵀX + αI)·v for centred X.
func (p Problem) normalProduct() func(out, v []float64) {
	n, d := p.X.Dims()
	stored, sums := kernel.Stored(p.X), make([]float64, d+1) // the last is that of the scores
	summer := kernel.NewSummer(min(stored>>16, stored/(4*d)), d+1)
	return func(out, v []float64) {
		offset := -kernel.Dot(p.Mean, v)
		summer.Sum(sums, n, func(part []float64, from, to int) {
			part[d] = kernel.AddNormalProduct(part[:d], p.X, from, to, v, offset)
		})
		copy(out, sums)
		kernel.AddScaled(out, -sums[d], p.Mean)
		kernel.AddScaled(out, p.Alpha, v)
	}
}

// rowProduct returns a function that sets out to (XXᵀ + αI)·a for centred X.
func (p Problem) rowProduct() func(out, a []float64) {
	w := make([]float64, len(p.Mean))
	return func(out, a []float64) {
		p.combine(w, a)
		copy(out, kernel.Affine(p.X, kernel.Over(w, len(w), 1), []float64{-kernel.Dot(p.Mean, w)}).RawMatrix().Data)
		kernel.AddScaled(out, p.Alpha, a)
	}
}
