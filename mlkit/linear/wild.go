package linear

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/mlcourse-go/mlcourse/mlkit/internal/kernel"
)

// One wild value, such as 999999999 for "unknown", can make up all of a feature's
// variance. In units of that, the other rows' gradient would look like 0, and the
// search would end without having used the feature.
const (
	wildRatio = 100 // of the standard deviation to the usual deviation
	sampled   = 15  // values tell what is usual
)

// overlookWildValues gives such features the mean and variance of their usual values.
// These guide the search and judge its end, and are no part of the cost.
func (p *problem) overlookWildValues() {
	var suspects []int
	for j, variance := range p.variance { // for the others, the penalty sets the unit
		if variance > wildRatio*wildRatio*p.penalty/typicalCurvature {
			suspects = append(suspects, j)
		}
	}
	if suspects == nil {
		return
	}
	centers, deviations := p.sampleDeviations(suspects)
	for at, j := range suspects {
		if len(deviations[at]) == 0 {
			continue
		}
		// Of normal values, a quarter lie within a third of a standard deviation.
		if usual := 3 * quantile(deviations[at], 0.25); wildRatio*usual < math.Sqrt(p.variance[j]) {
			p.mean[j], p.variance[j] = centers[at], max(usual*usual, math.SmallestNonzeroFloat64/kernel.Epsilon)
			p.wild = append(p.wild, j)
		}
	}
}

// heedWildValues corrects the guess at the curvature along those features, which
// depends on whether the rows that hold the wild values are still in doubt.
func (s *search) heedWildValues(iteration int) {
	doubts := s.allDoubts()
	for c := range s.k {
		center, doubt := s.split(s.centers, c)
		inverses, _ := s.split(s.inverses, c)
		for _, j := range s.wild {
			squares := 0.0
			for i, weight := range doubts.RawRowView(c) {
				deviation := s.x.At(i, j) - center[j]
				squares += weight * deviation * deviation
			}
			inverses[j] = 1 / (s.dataShare()*max(squares, *doubt*s.variance[j]) + s.penalty)
		}
	}
	s.due = min(s.due, 2*iteration+2)
}

// sampleDeviations returns a usual value of each of some features, and the sizes of a
// few deviations from it that are not 0.
func (p *problem) sampleDeviations(features []int) (centers []float64, deviations [][]float64) {
	n, d := p.x.Dims()
	centers, deviations = make([]float64, len(features)), make([][]float64, len(features))
	note := func(at int, value float64) {
		if value != centers[at] && len(deviations[at]) < sampled {
			deviations[at] = append(deviations[at], math.Abs(value-centers[at]))
		}
	}
	scattered := func(i int) int { return int(int64(i) * 1_000_003 % int64(n)) } // the rows may be sorted
	if sparse, ok := p.x.(kernel.SparseRows); ok {
		places := make([]int, d) // in features, counting from 1
		for at, j := range features {
			places[j] = at + 1
		}
		for i := range n {
			columns, values := sparse.Row(scattered(i))
			for s, j := range columns {
				if places[j] > 0 {
					note(places[j]-1, values[s])
				}
			}
		}
		return centers, deviations
	}
	values := make([]float64, min(n, sampled))
	for at, j := range features {
		for i := range values {
			values[i] = p.x.At(scattered(i), j)
		}
		centers[at] = quantile(values, 0.5)
		for i := 0; i < n && len(deviations[at]) < sampled; i++ {
			note(at, p.x.At(scattered(i), j))
		}
	}
	return centers, deviations
}

// quantile sorts values.
func quantile(values []float64, share float64) float64 {
	slices.Sort(values)
	return stat.Quantile(share, stat.Empirical, values, nil)
}
