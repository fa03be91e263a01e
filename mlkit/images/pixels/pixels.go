package pixels

import (
	"cmp"
	"fmt"
	"image"
	"math"

	"gonum.org/v1/gonum/mat"

	"github.com/mlcourse-go/mlcourse/mlkit/images/internal/levels"
	"github.com/mlcourse-go/mlcourse/mlkit/internal/kernel"
)

// Matrix returns n pictures of one size as the rows of a matrix. It calls
// read, on all cores at once, to fill levels with the grey levels of picture i.
// If that fails, the error is that of the first picture that failed.
func Matrix(n int, size image.Point, read func(i int, levels []uint8) error) (*mat.Dense, error) {
	if n < 1 || size.X < 1 || size.Y < 1 {
		return nil, fmt.Errorf("%d pictures of %d x %d have no pixels", n, size.X, size.Y)
	}
	kernel.MakeRoom(n * size.X * size.Y)
	x := kernel.NewDense(n, size.X*size.Y)
	errs := make([]error, n)
	// Wide blocks keep two cores from waiting on one huge page.
	kernel.Blocks(n, n/16+1, func(from, to int) {
		picture := make([]uint8, size.X*size.Y)
		for i := from; i < to; i++ {
			errs[i] = read(i, picture)
			levels.Scale(x.RawRowView(i), picture)
		}
	})
	if err := cmp.Or(errs...); err != nil {
		return nil, err
	}
	return x, nil
}

// Gray folds a row back into a picture of the given size, which for a row of a
// Dataset is its Picture. Values below 0 are black and those above 1 white.
func Gray(row []float64, size image.Point) (*image.Gray, error) {
	if size.X < 1 || size.Y < 1 || len(row) != size.X*size.Y {
		return nil, fmt.Errorf("a row of %d values is not a picture of %d x %d", len(row), size.X, size.Y)
	}
	picture := image.NewGray(image.Rectangle{Max: size})
	for j, v := range row {
		if math.IsNaN(v) {
			return nil, fmt.Errorf("value %d of the row is NaN, which is no grey level", j)
		}
		picture.Pix[j] = uint8(math.Round(255 * min(max(v, 0), 1)))
	}
	return picture, nil
}
