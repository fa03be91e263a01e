package modelfile

import (
	"image"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/mlcourse-go/mlcourse/mlkit"
	"github.com/mlcourse-go/mlcourse/mlkit/internal/kernel"
)

// A matrix is stored row by row.
type matrix struct {
	Rows    int    `cbor:"rows"`
	Columns int    `cbor:"columns"`
	Values  floats `cbor:"values"`
}

func storeMatrix(x *mat.Dense) matrix {
	if x == nil || x.IsEmpty() {
		return matrix{}
	}
	raw := x.RawMatrix()
	if raw.Stride != raw.Cols {
		raw = mat.DenseCopyOf(x).RawMatrix()
	}
	return matrix{raw.Rows, raw.Cols, raw.Data[:raw.Rows*raw.Cols]}
}

// is reports whether the matrix is of that size, which is not empty, and has the
// values to match.
func (m matrix) is(rows, columns int) bool {
	return m.Rows == rows && m.Columns == columns && rows > 0 && columns > 0 &&
		len(m.Values)%rows == 0 && len(m.Values)/rows == columns
}

func (m matrix) dense() *mat.Dense { return mat.NewDense(m.Rows, m.Columns, m.Values) }

// A sparseMatrix is stored in compressed rows, as for [mlkit.SparseFromCSR].
type sparseMatrix struct {
	Columns int     `cbor:"columns"`
	Starts  counts  `cbor:"starts"`
	Indexes indexes `cbor:"indexes"`
	Values  floats  `cbor:"values"`
}

func storeSparse(x *mlkit.Sparse) *sparseMatrix {
	rows, columns := x.Dims()
	s := &sparseMatrix{columns, make(counts, rows+1), kernel.Make[int32](x.NonZero()), kernel.Make[float64](x.NonZero())}
	for i := range rows {
		indexes, values := x.Row(i)
		copy(s.Indexes[s.Starts[i]:], indexes)
		s.Starts[i+1] = s.Starts[i] + copy(s.Values[s.Starts[i]:], values)
	}
	return s
}

func (s *sparseMatrix) sparse() (*mlkit.Sparse, error) {
	return mlkit.SparseFromCSR(s.Columns, s.Starts, s.Indexes, s.Values)
}

// A size is a width and a height.
type size struct {
	X int `cbor:"width"`
	Y int `cbor:"height"`
}

// maxWidth bounds a number of features that no stored values vouch for.
const maxWidth = 1 << 26

func isWidth(n int) bool { return n > 0 && n <= maxWidth }

func isPicture(p image.Point) bool { return isWidth(p.X) && isWidth(p.Y) && p.X <= maxWidth/p.Y }

// convert keeps nil as nil.
func convert[T, U any](values []T, to func(T) U) []U {
	out := slices.Grow([]U(nil), len(values))
	for _, v := range values {
		out = append(out, to(v))
	}
	return out
}
