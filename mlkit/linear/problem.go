package linear

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/mlcourse-go/mlcourse/mlkit/internal/kernel"
	"github.com/mlcourse-go/mlcourse/mlkit/internal/learn"
	"github.com/mlcourse-go/mlcourse/mlkit/internal/optim"
)

// typicalCurvature stands for the mean of p(1-p) over the rows at the minimum,
// which sets how far the data outweighs the penalty in a feature.
const typicalCurvature = 0.003

// A problem is to find the weights that minimise a penalised mean loss.
type problem struct {
	recipe         Logistic
	x              mat.Matrix
	codes          []int
	shares         []float64 // each row's weight; they sum to 1
	penalty        float64   // the cost is the mean loss + penalty/2 · Σ w²
	mean, variance []float64 // by feature
	scale          []float64 // brings the features to the unit in which the gradient is judged
	constant       []int     // the features whose weights stay 0
	wild           []int     // the features whose mean and variance leave out some wild values
	span           *span     // or nil
}

type solution struct {
	weights    []float64 // a row of features for each score
	intercepts []float64
	Convergence
}

func newProblem(recipe Logistic, x mat.Matrix, codes []int, weights []float64) (*problem, error) {
	total := floats.Sum(weights)
	floats.Scale(1/total, weights)
	p := &problem{recipe: recipe, x: x, codes: codes, shares: weights, penalty: 1 / (recipe.C * total)}
	return p, p.measure()
}

// measure fills in what p knows of each feature.
func (p *problem) measure() (err error) {
	if p.mean, p.variance, err = learn.Moments(p.x); err != nil {
		return err
	}
	for j, variance := range p.variance {
		if learn.OnlyRounding(p.mean[j], math.Sqrt(variance)) {
			p.variance[j] = 0
		}
	}
	p.overlookWildValues()
	p.scale = make([]float64, len(p.mean))
	for j, v := range p.variance {
		if v > 0 {
			p.scale[j] = 1 / math.Sqrt(v+p.penalty/typicalCurvature)
		} else {
			p.constant = append(p.constant, j)
		}
	}
	return nil
}

// solve finds the weights of a loss that takes k scores.
func (p *problem) solve(k int, loss loss) solution {
	s := newSearch(p, k, loss)
	start, spent := s.start()
	result := optim.Minimize(s, start, p.recipe.Tolerance, p.recipe.MaxIterations-spent)
	s.balance(result.X)
	found := solution{
		weights:     make([]float64, 0, k*s.d),
		Convergence: Convergence{result.Converged, spent + result.Iterations, result.GradientNorm},
	}
	for c := range k {
		weights, intercept := s.split(result.X, c)
		found.weights, found.intercepts = append(found.weights, weights...), append(found.intercepts, *intercept)
	}
	return found
}

// A search is a problem as an [optim.Problem]. Its vectors hold, for each of k
// scores, d weights and then an intercept.
type search struct {
	*problem
	k, d      int
	block     int // how many examples are taken at a time
	work      int // in a pass over the examples, as [kernel.AffineWork] counts it
	loss      loss
	byFeature []float64 // the parameters, transposed
	slopes    []float64 // of the last cost by each score: k rows for each block of examples
	sums      []float64 // a vector, and then a loss
	spare     []float64 // by feature
	summer    kernel.Summer
	lanes     []lane
	curvature
}

// A lane is the memory of one of the summer's.
type lane struct {
	losses kernel.Losses
	block  []float64
}

func newSearch(p *problem, k int, loss loss) *search {
	n, d := p.x.Dims()
	s := &search{
		problem: p, k: k, d: d, block: min(n, kernel.CachedRows(p.x, k)), loss: loss,
		byFeature: make([]float64, (d+1)*k), slopes: make([]float64, n*k),
		sums: make([]float64, k*(d+1)+1), spare: make([]float64, d+1),
	}
	s.work = kernel.AffineWork(p.x, k) + 64*n*k
	s.summer = kernel.NewSummer(kernel.Lanes(s.work, len(s.sums), n), len(s.sums))
	s.lanes = make([]lane, len(s.summer))
	for i := range s.lanes {
		s.lanes[i].block = make([]float64, s.block*k)
	}
	return s
}

// split returns the parts of a vector that belong to score c.
func (s *search) split(v []float64, c int) (weights []float64, intercept *float64) {
	return v[c*(s.d+1):][:s.d], &v[c*(s.d+1)+s.d]
}

// sumBlocks calls add for each block of examples, with their slopes. It leaves
// in s.sums the total of what add adds to sums.
func (s *search) sumBlocks(add func(sums []float64, l *lane, from, to int, slopes kernel.View)) {
	s.summer.SumLanes(s.sums, len(s.codes), func(lane int, sums []float64, from, end int) {
		for ; from < end; from += s.block {
			to := min(end, from+s.block)
			add(sums, &s.lanes[lane], from, to, kernel.Over(s.slopes[from*s.k:], s.k, to-from))
		}
	})
}

// addExamples adds weighted sums of a block's examples to sums, one for each
// row of weights. Every example has a last feature of 1, for the intercept.
func (s *search) addExamples(sums []float64, from int, weights kernel.View) {
	k, _ := weights.Dims()
	kernel.AddWeightedRows(kernel.Over(sums, k, s.d+1).Left(s.d), weights, s.x, from)
	for c := range k {
		_, intercept := s.split(sums, c)
		*intercept += kernel.Total(weights.Row(c))
	}
}

func (s *search) Cost(params, gradient []float64) float64 {
	kernel.Transpose(kernel.Over(s.byFeature, s.d+1, s.k), kernel.Over(params, s.k, s.d+1))
	weights, intercepts := s.byFeature[:s.d*s.k], s.byFeature[s.d*s.k:]
	s.sumBlocks(func(sums []float64, l *lane, from, to int, slopes kernel.View) {
		scores := kernel.Over(l.block, to-from, s.k)
		kernel.AffineRows(scores, s.x, from, kernel.Over(weights, s.d, s.k), intercepts)
		kernel.Transpose(slopes, scores)
		sums[len(params)] += s.loss(&l.losses, slopes, s.codes[from:to], s.shares[from:to])
		s.addExamples(sums, from, slopes.T().Left(max(1, s.k-1)).T()) // see balance
	})
	copy(gradient, s.sums)
	for c := range s.k {
		g, _ := s.split(gradient, c)
		w, _ := s.split(params, c)
		kernel.AddScaled(g, s.penalty, w)
	}
	s.balance(gradient)
	return s.sums[len(params)] + s.penalty/2*kernel.Dot(weights, weights)
}

// balance sets a softmax's last part of v so that the parts sum to 0, as those of
// the weights and of the gradient do. It spares working that part out, and
// clears away the rounding that no step could undo.
func (s *search) balance(v []float64) {
	if s.k == 1 {
		return
	}
	parts := kernel.Over(v, s.k, s.d+1)
	last := parts.Row(s.k - 1)
	clear(last)
	for c := range s.k - 1 {
		kernel.Sub(last, last, parts.Row(c))
	}
}

// Norm returns the largest element that the gradient would have if the features
// were centred and rescaled.
func (s *search) Norm(gradient []float64) (norm float64) {
	scaled := s.spare[:s.d]
	for c := range s.k {
		g, intercept := s.split(gradient, c)
		copy(scaled, g)
		kernel.AddScaled(scaled, -*intercept, s.mean)
		kernel.Times(scaled, scaled, s.scale)
		norm = max(norm, kernel.MaxAbs(scaled), math.Abs(*intercept))
	}
	return norm
}
