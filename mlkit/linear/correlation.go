package linear

import (
	"math"

	"gonum.org/v1/gonum/mat"

	"github.com/mlcourse-go/mlcourse/mlkit/internal/kernel"
)

// Features that move together, as the powers of one do, can hold up a diagonal
// guess at the Hessian for thousands of iterations. So a search that has gone on
// for long factors each score's whole Hessian, and then ends in a few more.

// maxHessians is the most values that the factors may hold: 128 MB of them.
const maxHessians = 1 << 24

// correlate renews the factors if the search has already taken several times as
// long as that will, and brings forward the next renewal.
func (s *search) correlate(iteration int) {
	x, dense := s.x.(*mat.Dense)
	if !dense || s.d > maxHessians/s.k/s.d {
		return
	}
	n, d, k := float64(len(s.codes)), float64(s.d), float64(s.k)
	// Rough times, in the multiplications that s.work counts. They decide when, not what.
	factoring, iterating := k*d*(n*(d/2+24)+d*d/2+8000), 2*float64(s.work)+256*k*d
	price := int(math.Ceil(factoring / iterating)) // in iterations
	if iteration < 6*price {
		s.due = min(s.due, 6*price)
		return
	}
	s.factors = nil // or the old and the new would be held at once
	if s.factors = s.factor(x); s.factors != nil {
		s.due = iteration + 3*price
	}
}

// factor finds each score's Hessian about its center, and factors it. It returns
// nil if rounding spoils one.
func (s *search) factor(x *mat.Dense) []kernel.Cholesky {
	const damping = 1e-10 // keeps it positive where features are copies
	doubts := s.allDoubts()
	factors := make([]kernel.Cholesky, s.k)
	for c := range factors {
		center, doubt := s.split(s.centers, c)
		hessian := kernel.Scatter(x, center, doubts.RawRowView(c))
		for j, variance := range s.variance {
			hessian.Set(j, j, (1+damping)*hessian.At(j, j)+damping**doubt*variance+s.penalty)
		}
		for _, j := range s.constant { // any pivot will do, as their weights stay 0
			hessian.Set(j, j, hessian.At(j, j)+1)
		}
		var ok bool
		if factors[c], ok = kernel.NewCholesky(hessian); !ok {
			return nil
		}
	}
	return factors
}
