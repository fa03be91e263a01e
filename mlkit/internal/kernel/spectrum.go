package kernel

import (
	"errors"
	"math"
	"slices"

	"github.com/tphakala/simd/f64"
	"gonum.org/v1/gonum/mat"
)

// A Spectrum is the leading part of the eigendecomposition of a [Gram] matrix.
type Spectrum struct {
	Values  []float64  // the largest first
	Vectors *mat.Dense // orthonormal, one a row, each of arbitrary sign
	Total   float64    // the sum of all the eigenvalues
	Rank    int        // as [Eigen.Rank]
}

// NewSpectrum returns the first k eigenvalues and vectors of a·aᵀ, right to
// working precision. If k is not from 1 to the rank, it returns that many.
//
// A few of many are found without decomposing the whole matrix, unless there is
// any doubt of the result.
func NewSpectrum(a View, k int) (Spectrum, error) {
	gram := upperGram(a)
	total := mat.Trace(gram)
	if err := checkSquares(total); err != nil {
		return Spectrum{}, err
	}
	if n, _ := a.Dims(); n >= 256 && k > 0 && k <= n/24 && total > 1e-250 && total < 1e250 {
		if values, vectors, ok := lanczos(Of(gram), k); ok {
			if rank, sure := confirm(Of(gram), values, vectors); sure {
				return Spectrum{values, vectors, total, rank}, nil
			}
			gram = upperGram(a)
		}
	}
	mirror(Of(gram))
	eigen, err := NewEigen(gram)
	if err != nil {
		return Spectrum{}, err
	}
	if k <= 0 || k > eigen.Rank() {
		k = eigen.Rank()
	}
	vectors, err := eigen.Vectors(k)
	return Spectrum{eigen.Values[:k], vectors, total, eigen.Rank()}, err
}

// checkSquares returns an error if a sum of squares has overflowed or lost digits.
func checkSquares(total float64) error {
	if notFinite(total) {
		return errTooLarge
	}
	if total > 0 && total < 1e-290 {
		return errors.New("the values are too small to square: scale them up")
	}
	return nil
}

// confirm proves that values are the largest of gram, since [lanczos] can pass
// over one of two that are equal, and finds the rank. It overwrites gram.
func confirm(gram View, values []float64, vectors *mat.Dense) (rank int, sure bool) {
	noise, last := roundingNoise(values[0], gram.rows), values[len(values)-1]
	if last <= 2*noise {
		return 0, false
	}
	rest, largest := upperCopy(gram), false
	Each(2, func(task int) {
		if task == 0 {
			rank, sure = countPositive(lowered(gram, noise), noise)
			return
		}
		// With the vectors' part taken out, nothing may be left above the last of them.
		negated := Of(Clone(vectors))
		for r, value := range values {
			f64.Scale(negated.Row(r), negated.Row(r), -value)
		}
		addUpper(rest, negated.T(), Of(vectors))
		_, largest = eliminate(lowered(rest, last+noise), func(pivot float64) bool { return pivot < 0 })
	})
	return rank, sure && largest
}

// upperCopy returns a copy of the upper triangle of a.
func upperCopy(a View) View {
	out := Of(NewDense(a.rows, a.cols))
	RowBlocks(a.rows, a.cols/2, func(from, to int) {
		for i := from; i < to; i++ {
			copy(out.Row(i)[i:], a.Row(i)[i:])
		}
	})
	return out
}

// lowered subtracts level from the diagonal of a, and so from its eigenvalues.
func lowered(a View, level float64) View {
	for i := range a.rows {
		a.Row(i)[i] -= level
	}
	return a
}

// countPositive overwrites the symmetric a, and returns how many of its
// eigenvalues are positive: by Sylvester's law of inertia, as many as of its pivots.
// It is not sure if a small pivot made its rounding errors come near to slack.
func countPositive(a View, slack float64) (count int, sure bool) {
	signs, ok := eliminate(a, func(pivot float64) bool { return math.Abs(pivot) > 0 })
	if !ok {
		return 0, false
	}
	growth := make([]float64, a.cols)
	for i, sign := range signs {
		if sign > 0 {
			count++
		}
		f64.MulAdd(growth[i:], a.Row(i)[i:], a.Row(i)[i:])
	}
	return count, !slices.ContainsFunc(growth, func(g float64) bool { return !(4*Epsilon*g <= slack) })
}
