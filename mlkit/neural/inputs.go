package neural

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/mlcourse-go/mlcourse/mlkit"
	"github.com/mlcourse-go/mlcourse/mlkit/internal/kernel"
	"github.com/mlcourse-go/mlcourse/mlkit/internal/learn"
)

// Rows with fewer values than this that are not 0 are trained on as sparse ones,
// and others as dense ones. So how they are stored makes no difference.
const sparseShare = 0.1

// inputs are the training rows as (x - center)·scale, which suits steps of one size.
type inputs struct {
	x             mat.Matrix
	center, scale []float64
	used          []float64 // the chance that a batch has each feature; 0 for a constant one
	size          float64   // the mean over the rows of Σ |value|
}

func newInputs(rows mlkit.Rows) (inputs, error) {
	x, err := mlkit.Numeric(rows)
	if err != nil {
		return inputs{}, err
	}
	mean, variance, err := learn.Moments(x)
	if err != nil {
		return inputs{}, err
	}
	n, d := x.Dims()
	in := inputs{center: mean, scale: make([]float64, d), used: make([]float64, d)}
	// Small features keep their sizes relative to each other, since those of a rare
	// word would otherwise be blown up. If all are tiny, they grow together.
	unit := min(1, 10*math.Sqrt(floats.Max(variance)))
	for j := range d {
		spread := math.Sqrt(variance[j])
		if !learn.OnlyRounding(mean[j], spread) {
			in.scale[j], in.used[j] = 1/max(unit, spread), 1
		}
		// A mean can exceed the spread only if most values are not 0, so centring
		// those features alone keeps sparse rows sparse.
		if math.Abs(mean[j]) <= spread {
			in.center[j] = 0
		}
	}
	if float64(kernel.NonZero(x)) < sparseShare*float64(n)*float64(d) {
		err = in.setSparse(kernel.Sparsify(x))
	} else {
		err = in.setDense(x)
	}
	in.size /= float64(n)
	return in, err
}

func (in *inputs) setDense(x mat.Matrix) error {
	dense, err := mlkit.Dense(x)
	if err != nil {
		return err
	}
	out := kernel.NewDense(dense.Dims())
	for i := range mlkit.Len(out) {
		row := floats.SubTo(out.RawRowView(i), dense.RawRowView(i), in.center)
		floats.Mul(row, in.scale)
		in.size += floats.Norm(row, 1)
	}
	in.x = out
	return nil
}

func (in *inputs) setSparse(x kernel.SparseRows) (err error) {
	n, d := x.Dims()
	var shifts []mlkit.Entry
	for j, center := range in.center {
		if center != 0 {
			shifts = append(shifts, mlkit.Entry{Column: j, Value: -center * in.scale[j]})
		}
	}
	rows, counts := make([][]mlkit.Entry, n), make([]float64, d)
	for i := range rows {
		columns, values := x.Row(i)
		rows[i] = make([]mlkit.Entry, 0, len(columns)+len(shifts))
		for at, j := range columns {
			rows[i] = append(rows[i], mlkit.Entry{Column: int(j), Value: values[at] * in.scale[j]})
			in.size += math.Abs((values[at] - in.center[j]) * in.scale[j])
			counts[j]++
		}
		rows[i] = append(rows[i], shifts...)
	}
	for j, count := range counts {
		in.used[j] *= 1 - math.Pow(1-count/float64(n), batchRows)
	}
	in.x, err = mlkit.NewSparse(d, rows)
	return err
}

// foldInto changes a layer so that it does to the real features what it did to
// the inputs.
func (in inputs) foldInto(l Layer) {
	for j, scale := range in.scale {
		weights := l.Weights.RawRowView(j)
		floats.Scale(scale, weights)
		floats.AddScaled(l.Biases, -in.center[j], weights)
	}
}
