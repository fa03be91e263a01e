package kernel

import (
	"slices"

	"github.com/tphakala/simd/f64"
)

// Losses works out cross-entropies for a block of examples at a time. Their
// scores come a row a class, so that vector instructions go across the examples.
// It keeps its memory between calls, so it serves one goroutine at a time.
type Losses struct{ room []float64 }

// largestLead is how far another score may lie above the example's own. By
// then the loss grows exactly as the lead does, and the slopes stay as they are.
const largestLead = 100

// Softmax returns the weighted sum of minus the log of the probability that each
// example's class gets, and replaces the scores by its derivatives. Their rows must
// lie end to end.
func (l *Losses) Softmax(scores View, classes []int, weights []float64) float64 {
	n := scores.cols
	leads := scores.data[:scores.rows*n]
	own, spare := l.reserve(n, len(leads))
	for i, class := range classes {
		own[i] = leads[class*n+i]
	}
	for c := range scores.rows {
		f64.Sub(scores.Row(c), scores.Row(c), own)
	}
	total := capLeads(scores, weights)
	expAll(leads, spare)
	for i, class := range classes {
		leads[class*n+i] = 0
	}
	rest, factors := own, spare[:n]
	copy(rest, scores.Row(0))
	for c := 1; c < scores.rows; c++ {
		f64.Add(rest, rest, scores.Row(c))
	}
	total += logSums(factors, rest, weights, spare[n:])
	for c := range scores.rows {
		f64.Mul(scores.Row(c), scores.Row(c), factors)
	}
	for i, class := range classes {
		leads[class*n+i] = -rest[i] * factors[i]
	}
	return total
}

// Sigmoid is Softmax for two classes, with one row of scores. They speak for the
// class yes, and the score of all others is 0.
func (l *Losses) Sigmoid(scores View, classes []int, yes int, weights []float64) float64 {
	n, leads := scores.cols, scores.Row(0)
	signs, spare := l.reserve(n, n)
	for i, class := range classes {
		sign := 1
		if class == yes { // in whole numbers, this needs no branch
			sign = -1
		}
		signs[i] = float64(sign)
	}
	f64.Mul(leads, leads, signs)
	total := capLeads(scores, weights)
	expAll(leads, spare)
	factors := spare[:n]
	total += logSums(factors, leads, weights, spare[n:])
	f64.Mul(leads, leads, factors)
	f64.Mul(leads, leads, signs)
	return total
}

func (l *Losses) reserve(examples, scores int) (byExample, spare []float64) {
	l.room = slices.Grow(l.room[:0], examples+3*scores)
	return l.room[:examples], l.room[examples : examples+3*scores]
}

// capLeads lowers each column until none of it is above largestLead, and
// returns the loss that this takes away.
func capLeads(leads View, weights []float64) (total float64) {
	all := leads.data[:leads.rows*leads.cols]
	if f64.Max(all) <= largestLead {
		return 0
	}
	for i, weight := range weights {
		top := 0.0
		for at := i; at < len(all); at += leads.cols {
			top = max(top, all[at])
		}
		if top > largestLead {
			total += weight * (top - largestLead)
			for at := i; at < len(all); at += leads.cols {
				all[at] = all[at] - top + largestLead
			}
		}
	}
	return total
}

// logSums returns Σ weight·log(1 + rest), with all its digits however small rest
// is, and sets factors to weight / (1 + rest).
func logSums(factors, rest, weights, spare []float64) float64 {
	sums, lost := spare[:len(rest)], spare[len(rest):2*len(rest)]
	f64.AddScalar(sums, rest, 1)
	f64.Div(factors, weights, sums)
	f64.AddScalar(lost, sums, -1)
	f64.Sub(lost, rest, lost) // what rounding took from the sum
	f64.LogInPlace(sums)
	return f64.DotProduct(weights, sums) + f64.DotProduct(factors, lost)
}
