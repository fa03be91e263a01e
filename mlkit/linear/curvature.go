package linear

import (
	"math"

	"gonum.org/v1/gonum/mat"

	"github.com/mlcourse-go/mlcourse/mlkit/internal/kernel"
)

// dataShare discounts the data's curvature against the penalty's. The data's
// lies in a few directions, which the search soon learns, and most have far less
// than the mean, above all in sparse rows. It changes the number of steps, not
// the answer. These values did well on faces, tables and text.
func (p *problem) dataShare() float64 {
	if _, sparse := p.x.(kernel.SparseRows); sparse {
		return 0.05
	}
	return 0.2
}

// A curvature is a guess at the cost's Hessian, for each score apart. What bends
// the cost is the examples about which that score is in doubt. Once the features
// are centred on those, the Hessian is taken to be diagonal, at least at first.
type curvature struct {
	centers  []float64         // like the parameters; in each intercept's place is the total doubt
	inverses []float64         // of the diagonal
	factors  []kernel.Cholesky // of the whole, once those are worth having
	due      int               // the iteration at which to renew it
}

// Adapt renews the guess often at first, while the doubts change quickly.
func (s *search) Adapt(iteration int) {
	if iteration < s.due {
		return
	}
	if s.due = max(2, 4*iteration); iteration == 0 {
		s.evenDoubts()
	}
	if iteration > 0 || s.wild != nil { // the means then leave some rows out
		s.measureDoubts()
	}
	for c := range s.k {
		_, doubt := s.split(s.centers, c)
		inverses, _ := s.split(s.inverses, c)
		kernel.Reciprocals(inverses, s.variance, s.dataShare()**doubt, s.penalty)
	}
	if s.correlate(iteration); s.wild != nil && s.factors == nil {
		s.heedWildValues(iteration)
	}
}

// evenDoubts is measureDoubts for the start, where all examples are alike.
func (s *search) evenDoubts() {
	s.centers, s.inverses = make([]float64, len(s.byFeature)), make([]float64, len(s.byFeature))
	p := 1 / float64(max(s.k, 2))
	for c := range s.k {
		center, doubt := s.split(s.centers, c)
		copy(center, s.mean)
		*doubt = p * (1 - p)
	}
}

// measureDoubts finds each score's mean example, weighted by p(1-p).
func (s *search) measureDoubts() {
	s.sumBlocks(func(sums []float64, l *lane, from, to int, slopes kernel.View) {
		s.addExamples(sums, from, s.doubts(l, from, to, slopes))
	})
	most := 0.0
	for c := range s.k {
		_, doubt := s.split(s.sums, c)
		most = max(most, *doubt)
	}
	for c := range s.k {
		// A score far surer than the others would drown their steps in its rounding.
		if sums, total := s.split(s.sums, c); *total > 1e-8*most {
			center, doubt := s.split(s.centers, c)
			kernel.Scale(center, sums, 1 / *total)
			*doubt = *total
		}
	}
}

// allDoubts returns those of every example, a row for each score.
func (s *search) allDoubts() *mat.Dense {
	doubts := kernel.NewDense(s.k, len(s.codes))
	s.sumBlocks(func(_ []float64, l *lane, from, to int, slopes kernel.View) {
		block := s.doubts(l, from, to, slopes)
		for c := range s.k {
			copy(doubts.RawRowView(c)[from:], block.Row(c))
		}
	})
	return doubts
}

// doubts returns share·p(1-p) for each slope, whose size is share·p or share·(1-p).
func (s *search) doubts(l *lane, from, to int, slopes kernel.View) kernel.View {
	doubts := kernel.Over(l.block, s.k, to-from)
	for c := range s.k {
		row, slopes := doubts.Row(c), slopes.Row(c)
		for i, share := range s.shares[from:to] {
			if size := math.Abs(slopes[i]); size < share {
				row[i] = size * (1 - size/share)
			} else {
				row[i] = 0
			}
		}
	}
	return doubts
}

func (s *search) Precondition(v []float64) {
	share := s.dataShare()
	for c := range s.k {
		weights, intercept := s.split(v, c)
		center, doubt := s.split(s.centers, c)
		kernel.AddScaled(weights, -*intercept, center)
		if *intercept /= *doubt; s.factors == nil {
			inverses, _ := s.split(s.inverses, c)
			kernel.Times(weights, weights, inverses)
			*intercept /= share
		} else {
			s.factors[c].Forward(weights)
			s.factors[c].Backward(weights)
		}
		for _, j := range s.constant {
			weights[j] = 0
		}
		*intercept -= kernel.Dot(weights, center)
	}
	if s.k == 1 {
		return
	}
	// A softmax ignores what all its scores have in common, so that stays 0.
	rows := kernel.Over(v, s.k, s.d+1)
	clear(s.spare)
	for c := range s.k {
		kernel.AddScaled(s.spare, 1/float64(s.k), rows.Row(c))
	}
	for c := range s.k {
		kernel.Sub(rows.Row(c), rows.Row(c), s.spare)
	}
}
