package kernel

import (
	"slices"

	"github.com/tphakala/simd/f64"
	"gonum.org/v1/gonum/mat"
)

// sketchRounds is how many blocks of directions [Sketch] tries. Each takes two
// passes over the data.
const sketchRounds = 5

// sketchBlock leaves a few directions to spare, or the last of k would settle slowly.
func sketchBlock(k int) int { return roundUp(k+6, tileCols) }

// SketchSize returns how many directions [Sketch] tries, to find k.
func SketchSize(k int) int { return sketchRounds * sketchBlock(k) }

// Sketch is NewSpectrum(x.T(), k) within a few directions, which are chosen to lie
// near the leading eigenvectors: the block Krylov method of Musco and Musco. The
// vectors are orthonormal, and each value is exactly the sum of squares along its
// vector. Rank counts only those directions. total is the sum of x's squares.
func Sketch(x View, k int, total float64) (Spectrum, error) {
	if err := checkSquares(total); err != nil {
		return Spectrum{}, err
	}
	n, d := x.Dims()
	basis, images := Of(NewDense(SketchSize(k), d)), Of(NewDense(n, SketchSize(k)))
	mix := Of(NewDense(n, sketchBlock(k)))
	randomize(mix.data, 0)
	found := 0
	for range sketchRounds {
		block := newDirections(Mul(mix.T(), x), Over(basis.data, found, d))
		if block == nil {
			break
		}
		to := found + Of(block).rows
		Of(block).copyTo(basis.slice(found, to, 0, d))
		mix, found = images.slice(0, n, found, to), to
		MulAdd(mix, x, Of(block).T())
	}
	if found == 0 {
		return Spectrum{Vectors: &mat.Dense{}}, nil
	}
	s, err := NewSpectrum(images.Left(found).T(), k)
	if err == nil {
		s.Vectors, s.Total = Mul(Of(s.Vectors), Over(basis.data, found, d)), total
	}
	return s, err
}

// newDirections returns orthonormal rows for what block adds to the span of
// basis, or nil if it adds nothing. It overwrites block.
func newDirections(block *mat.Dense, basis View) *mat.Dense {
	values := Of(block).data
	f64.Scale(values, values, 1/max(smallestScale, f64.MaxAbs(values)))
	// The first round can blow rounding errors up to full size. The second takes
	// them out, and drops a direction that was little else.
	for _, least := range []float64{0, 0.5} {
		if basis.rows > 0 {
			overlap := Of(Mul(Of(block), basis.T()))
			f64.Scale(overlap.data, overlap.data, -1)
			MulAdd(Of(block), overlap, basis)
		}
		s, err := NewSpectrum(Of(block), 0)
		kept := len(slices.DeleteFunc(s.Values, func(value float64) bool { return value <= least }))
		if err != nil || kept == 0 { // an error says that what is left is too small to square
			return nil
		}
		block = Mul(Of(s.Vectors).T().Left(kept).T(), Of(block))
		NormalizeDirections(block)
	}
	return block
}
