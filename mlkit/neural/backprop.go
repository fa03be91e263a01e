package neural

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/mlcourse-go/mlcourse/mlkit"
	"github.com/mlcourse-go/mlcourse/mlkit/internal/kernel"
	"github.com/mlcourse-go/mlcourse/mlkit/internal/learn"
)

// A task is what the outputs are for.
type task struct {
	outputs int
	// loss returns the sum of some training rows' losses, given their scores, and
	// replaces each score by the derivative with respect to it.
	loss func(rows []int, scores kernel.View) float64

	classes       []string
	level, spread float64 // a regressor learns (value - level) / spread
}

func newTask(train mlkit.Dataset) (task, error) {
	if train.Values == nil {
		classes, codes, err := train.ClassCodes()
		return task{outputs: len(classes), classes: classes, loss: crossEntropy(codes)}, err
	}
	level, err := learn.TargetMean(train)
	spread := cmp.Or(math.Sqrt(stat.MomentAbout(2, train.Values, level, nil)), 1)
	return task{outputs: 1, level: level, spread: spread, loss: func(rows []int, scores kernel.View) (sum float64) {
		for i, row := range rows {
			miss := scores.Row(i)
			miss[0] -= (train.Values[row] - level) / spread
			sum += miss[0] * miss[0] / 2
		}
		return sum
	}}, err
}

// crossEntropy is a classifier's loss. It keeps its memory between calls.
func crossEntropy(codes []int) func(rows []int, scores kernel.View) float64 {
	var losses kernel.Losses
	var room, ones []float64
	var classes []int
	return func(rows []int, scores kernel.View) float64 {
		classes, ones = classes[:0], ones[:0]
		for _, row := range rows {
			classes, ones = append(classes, codes[row]), append(ones, 1)
		}
		n, k := scores.Dims()
		byClass := zeros(&room, k, n)
		kernel.Transpose(byClass, scores)
		sum := losses.Softmax(byClass, classes, ones)
		kernel.Transpose(scores, byClass)
		return sum
	}
}

// A pass takes a batch of rows forwards through a network, and the slopes of
// their mean loss back.
type pass struct {
	task
	model *NetworkModel
	batch *kernel.Batch

	// The slopes. Those of w1 have a row for each of the batch's Columns.
	w1, b1, w2, b2 []float64
	// A row an example: the units' outputs, the slopes there, and the scores.
	hidden, blame, scores []float64
}

// run sets the slopes, and returns the sum of the rows' losses.
func (p *pass) run(rows []int) float64 {
	first, second := p.model.Hidden, p.model.Output
	n, units := len(rows), len(first.Biases)
	p.batch.Choose(rows)

	hidden, scores := zeros(&p.hidden, n, units), zeros(&p.scores, n, p.outputs)
	for i := range n {
		copy(hidden.Row(i), first.Biases)
		copy(scores.Row(i), second.Biases)
	}
	p.batch.MulAdd(hidden, kernel.Of(first.Weights))
	kernel.Rectify(p.hidden)
	kernel.MulAdd(scores, hidden, kernel.Of(second.Weights))
	loss := p.loss(rows, scores)
	floats.Scale(1/float64(n), p.scores)

	// The chain rule: a weight's slope is its input times the slope at its
	// output. A unit passes on the slopes of what it feeds, unless it was off.
	blame := zeros(&p.blame, n, units)
	kernel.MulAdd(zeros(&p.w2, units, p.outputs), hidden.T(), scores)
	kernel.MulAdd(blame, scores, kernel.Of(second.Weights).T())
	kernel.Mask(p.blame, p.hidden)
	p.batch.TransposedMulAdd(zeros(&p.w1, len(p.batch.Columns), units), blame)
	b1, b2 := zeros(&p.b1, 1, units).Row(0), zeros(&p.b2, 1, p.outputs).Row(0)
	for i := range n {
		floats.Add(b1, blame.Row(i))
		floats.Add(b2, scores.Row(i))
	}
	return loss
}

// zeros makes buffer a matrix of zeros, in the memory that it had if it can.
func zeros(buffer *[]float64, rows, cols int) kernel.View {
	*buffer = slices.Grow((*buffer)[:0], rows*cols)[:rows*cols]
	clear(*buffer)
	return kernel.Over(*buffer, rows, cols)
}
