package linear

import (
	"gonum.org/v1/gonum/mat"

	"github.com/mlcourse-go/mlcourse/mlkit/internal/kernel"
)

// A span is a problem of a few long rows, such as photos, on axes of the space
// that they span. With a penalty the best weights lie in that space, and a search
// there is many times quicker. Rounding can hide a direction from it, so its
// answer is only where the search among the true features starts, and most often ends.
type span struct {
	kernel.Subspace
	problem *problem
}

// spanPays weighs a search's rows x features x classes against the span's
// rows² x features and rows³. It decides how quickly the answer comes, not what it is.
func spanPays(rows, features, classes int) bool {
	return rows <= min(150+25*classes, 2000) && features >= rows*max(2, 80/(classes+2))
}

// findSpan sets p.span, where that pays.
func (p *problem) findSpan(classes int) {
	x, dense := p.x.(*mat.Dense)
	if n, d := p.x.Dims(); !dense || p.penalty == 0 || p.wild != nil || !spanPays(n, d, classes) {
		return
	}
	space, err := kernel.NewSubspace(x)
	if err != nil {
		return
	}
	inner := &problem{recipe: p.recipe, x: space.Rows, codes: p.codes, shares: p.shares, penalty: p.penalty}
	inner.recipe.Tolerance /= 4 // the gradient is judged on other axes there
	if inner.measure() == nil {
		p.span = &span{space, inner}
	}
}

// start returns where a search should begin, and how many iterations went into that.
func (s *search) start() (params []float64, iterations int) {
	params = make([]float64, s.k*(s.d+1))
	if s.span == nil {
		return params, 0
	}
	found := s.span.problem.solve(s.k, s.loss)
	lifted := s.span.Lift(mat.NewDense(s.k, len(found.weights)/s.k, found.weights))
	for c := range s.k {
		weights, intercept := s.split(params, c)
		copy(weights, lifted.RawRowView(c))
		*intercept = found.intercepts[c] - kernel.Dot(weights, s.span.Mean)
	}
	s.balance(params)
	return params, found.Iterations
}
