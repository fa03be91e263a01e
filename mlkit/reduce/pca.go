package reduce

import (
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/mlcourse-go/mlcourse/mlkit"
	"github.com/mlcourse-go/mlcourse/mlkit/internal/kernel"
)

// maxPCASide bounds the matrix that PCA decomposes, at 800 MB. A search for a few
// components holds it twice.
const maxPCASide = 10_000

// PCA is principal component analysis. It finds the directions in which the
// training rows vary most, and describes a row by how far it lies from the mean
// along each. Unless it is Approximate, either the rows or the columns must
// number 10,000 or fewer.
type PCA struct {
	// Components is how many directions to find, and 0 means all that the data
	// has. More than it has is an error.
	Components int
	// Drop leaves out that many of the first ones, so Components - Drop remain.
	// In photos of faces the first few tend to hold the lighting.
	Drop int
	// Whiten scales each weight to variance 1 on the training rows.
	Whiten bool
	// Approximate finds a few components of large data in ten passes over it, from
	// a random start that is always the same. Those that stand out come nearly
	// exact, and those of much the same variance get mixed. The model's Rank then
	// counts only the few directions that were tried. On data so small that the exact
	// way is as quick, it changes nothing.
	Approximate bool
}

// A PCAModel is a fitted [PCA] with k components of d features.
//
// An eigenvector's sign is arbitrary, so one rule fixes it: the element that is
// largest in size is positive. Of elements that tie to six digits, the first counts.
type PCAModel struct {
	Mean       []float64  // d: the mean training row
	Components *mat.Dense // k x d: orthonormal rows, in falling order of variance
	Variance   []float64  // k: of the training rows along each component, with divisor n-1
	Explained  []float64  // k: that as a share of their total variance
	Rank       int        // in how many directions the training rows vary at all
	Dropped    int        // how many leading components were left out
	Whiten     bool
}

// Fit finds the components of train.X.
func (p PCA) Fit(train mlkit.Dataset) (*PCAModel, error) {
	x, err := mlkit.Dense(train.X)
	if err != nil {
		return nil, fmt.Errorf("PCA: %w", err)
	}
	model, err := p.fit(x)
	if err != nil {
		return nil, fmt.Errorf("PCA of %d rows and %d columns: %w", train.Len(), train.Width(), err)
	}
	return model, nil
}

func (p PCA) fit(x *mat.Dense) (*PCAModel, error) {
	n, d := x.Dims()
	mean, eigen, err := p.decompose(x)
	if err != nil {
		return nil, err
	}
	rank := min(eigen.Rank, n-1)
	k, err := p.count(rank)
	if err != nil {
		return nil, err
	}
	components := eigen.Vectors.Slice(p.Drop, k, 0, d).(*mat.Dense)
	kernel.NormalizeDirections(components)

	model := &PCAModel{Mean: mean, Components: components, Rank: rank, Dropped: p.Drop, Whiten: p.Whiten}
	for _, value := range eigen.Values[p.Drop:k] {
		model.Variance = append(model.Variance, value/float64(n-1))
		model.Explained = append(model.Explained, value/eigen.Total)
	}
	return model, nil
}

// decompose centres X, and returns the leading eigenvalues of XᵀX and its vectors at any length.
func (p PCA) decompose(x *mat.Dense) (mean []float64, eigen kernel.Spectrum, err error) {
	n, d := x.Dims()
	k := p.Components
	if p.Approximate && k > 0 && k < maxPCASide && kernel.SketchSize(k) <= min(n/3, d/3, maxPCASide) {
		mean, variance := kernel.Moments(x)
		eigen, err = kernel.Sketch(kernel.Centered(x, mean), k, float64(n)*floats.Sum(variance))
		return mean, eigen, err
	}
	if min(n, d) > maxPCASide {
		return nil, eigen, fmt.Errorf("one of the two must be at most %d: ask for a few Components and set Approximate, or fit it on a sample of the rows", maxPCASide)
	}
	mean = kernel.Means(x)
	centered := kernel.Centered(x, mean)
	if d <= n {
		eigen, err = kernel.NewSpectrum(centered.T(), k)
		return mean, eigen, err
	}
	// XXᵀ is smaller and has the same eigenvalues, and if u is its eigenvector
	// then Xᵀu is one of XᵀX.
	if eigen, err = kernel.NewSpectrum(centered, k); err == nil && eigen.Rank > 0 {
		eigen.Vectors = kernel.Mul(kernel.Of(eigen.Vectors), centered)
	}
	return mean, eigen, err
}

// count returns how many components to find in data of the given rank.
func (p PCA) count(rank int) (int, error) {
	k := p.Components
	if k == 0 {
		k = rank
	}
	switch {
	case p.Components < 0 || p.Drop < 0:
		return 0, fmt.Errorf("neither Components (%d) nor Drop (%d) can be negative", p.Components, p.Drop)
	case rank == 0:
		return 0, errors.New("the data has rank 0: it needs two rows that differ")
	case k > rank:
		return 0, fmt.Errorf("%d components were asked for, but the centred data has rank %d: ask for that many or fewer, or give it more distinct rows", k, rank)
	case p.Drop >= k:
		return 0, fmt.Errorf("dropping %d of %d components leaves none", p.Drop, k)
	}
	return k, nil
}

// RotationInvariant is true: see [mlkit.Invariant].
func (PCA) RotationInvariant() bool { return true }

// String names the recipe, as in "PCA(34)".
func (p PCA) String() string {
	s := "all"
	if p.Components != 0 {
		s = fmt.Sprint(p.Components)
	}
	if p.Drop != 0 {
		s += fmt.Sprintf(" less the first %d", p.Drop)
	}
	if p.Whiten {
		s += ", whitened"
	}
	if p.Approximate {
		s += ", approximate"
	}
	return "PCA(" + s + ")"
}

// Component returns a copy of row i of Components: for faces, an eigenface.
func (m *PCAModel) Component(i int) []float64 { return mat.Row(nil, i, m.Components) }

// Project returns the n x k weights of n rows: (x - Mean)·Componentsᵀ.
func (m *PCAModel) Project(x mlkit.Rows) (*mat.Dense, error) {
	dense, err := mlkit.DenseOfWidth(x, len(m.Mean))
	if err != nil {
		return nil, fmt.Errorf("PCA: %w", err)
	}
	weights := kernel.Mul(kernel.Centered(dense, m.Mean), kernel.Of(m.Components).T())
	if m.Whiten {
		m.bySpread(weights, floats.Div)
	}
	return weights, nil
}

// Reconstruct is the inverse of Project: Mean + weights·Components. Given fewer
// than k columns of weights, it uses only that many components.
func (m *PCAModel) Reconstruct(weights mlkit.Rows) (*mat.Dense, error) {
	w, err := mlkit.Dense(weights)
	if err != nil {
		return nil, fmt.Errorf("PCA: %w", err)
	}
	_, k := w.Dims()
	if k > len(m.Variance) {
		return nil, fmt.Errorf("PCA: the rows have %d weights, but the model has %d components", k, len(m.Variance))
	}
	if m.Whiten {
		w = mat.DenseCopyOf(w)
		m.bySpread(w, floats.Mul)
	}
	used := m.Components.Slice(0, k, 0, len(m.Mean)).(*mat.Dense)
	return kernel.Affine(w, kernel.Of(used), m.Mean), nil
}

// bySpread applies op to each row of weights and the standard deviations.
func (m *PCAModel) bySpread(weights *mat.Dense, op func(row, spread []float64)) {
	n, k := weights.Dims()
	spread := make([]float64, k)
	for j := range spread {
		spread[j] = math.Sqrt(m.Variance[j])
	}
	for i := range n {
		op(weights.RawRowView(i), spread)
	}
}

// Transform is Project, for a pipeline.
func (m *PCAModel) Transform(x mlkit.Rows) (mlkit.Rows, error) { return m.Project(x) }

// FeatureNames returns "PC1", "PC2" and so on.
func (m *PCAModel) FeatureNames([]string) []string {
	names := make([]string, len(m.Variance))
	for i := range names {
		names[i] = fmt.Sprint("PC", m.Dropped+i+1)
	}
	return names
}
