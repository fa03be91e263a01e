package reference

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// CrossEntropy returns minus the log of the softmax probability of one class, and
// replaces the scores by its derivatives with respect to them. It is slow and
// plain, but keeps its digits when that probability is very near 1.
func CrossEntropy(scores []float64, class int) float64 {
	top := floats.MaxIdx(scores)
	largest, own, rest := scores[top], scores[class], 0.0
	for c, score := range scores {
		if scores[c] = math.Exp(score - largest); c != top {
			rest += scores[c]
		}
	}
	floats.Scale(1/(1+rest), scores)
	if scores[class]--; class == top {
		scores[class] = -rest / (1 + rest)
	}
	return largest - own + math.Log1p(rest)
}
