package eval

import (
	"gonum.org/v1/gonum/mat"

	"github.com/mlcourse-go/mlcourse/mlkit"
	"github.com/mlcourse-go/mlcourse/mlkit/internal/kernel"
)

// A room holds the training rows of one trial after another. New memory for each
// would take longer to get than to fill.
type room struct {
	rows   int // the most that it takes
	values []float64
}

// rooms returns one for each source. They take no rows if a recipe has a part of the
// user's, which may keep those that it is fitted on.
func (s *study) rooms(trials []*trial) []room {
	rooms := make([]room, len(s.sources))
	if s.usersParts {
		return rooms
	}
	for _, t := range trials {
		for i := range rooms {
			rooms[i].rows = max(rooms[i].rows, len(t.Train))
		}
	}
	return rooms
}

// subset is data.Subset, but its features may hold only until the next call.
func (r *room) subset(data mlkit.Dataset, rows []int) mlkit.Dataset {
	x, dense := data.X.(*mat.Dense)
	if !dense || len(rows) > r.rows {
		return data.Subset(rows)
	}
	width := data.Width()
	if r.values == nil {
		r.values = kernel.Make[float64](r.rows * width)
	}
	part := mat.NewDense(len(rows), width, r.values[:len(rows)*width])
	data.X = make(mlkit.Raw[struct{}], data.Len()) // so that Subset copies all else
	data = data.Subset(rows)
	data.X = kernel.GatherInto(part, x, rows)
	return data
}
