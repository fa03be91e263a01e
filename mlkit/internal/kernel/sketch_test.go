package kernel

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"
)

func TestSketchComesCloseFromBelow(t *testing.T) {
	nearlyExact := []string{"falling", "steep", "low rank", "rank 3"}
	for name, x := range awkwardRows(300) {
		for _, view := range []View{Of(x), Of(x).T()} {
			exact, err := NewSpectrum(view.T(), 10)
			if err != nil {
				t.Fatal(err)
			}
			s, err := Sketch(view, 10, exact.Total)
			if err != nil || len(s.Values) != len(exact.Values) {
				t.Fatalf("%s: %d values and error %v, want %d", name, len(s.Values), err, len(exact.Values))
			}
			if s.Rank == 0 {
				continue
			}
			tolerance := 0.1
			if slices.Contains(nearlyExact, name) {
				tolerance = 1e-6
			}
			along := Gram(Of(Mul(Of(s.Vectors), view.T())))
			for i, value := range s.Values {
				if short := 1 - value/exact.Values[i]; !(short > -1e-9 && short < tolerance && math.Abs(along.At(i, i)/value-1) < 1e-9) {
					t.Errorf("%s: value %d is %g, with %g along its vector, want %g", name, i, value, along.At(i, i), exact.Values[i])
				}
			}
			if k := len(s.Values); !mat.EqualApprox(Gram(Of(s.Vectors)), mat.NewDiagDense(k, slices.Repeat([]float64{1}, k)), 1e-12) {
				t.Errorf("%s: the vectors are not orthonormal", name)
			}
		}
	}
}
