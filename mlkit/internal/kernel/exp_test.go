package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestExpMatchesTheStandardLibrary(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	values := []float64{0, -1e-300, -707.9, -708.1, -745, -1e9, math.Inf(-1)}
	for range 100_000 {
		values = append(values, -math.Exp(r.Float64()*27-20))
	}
	near := func(got, want float64) bool { return math.Abs(got-want) <= 4*Epsilon*want }
	for _, x := range values {
		got, want := []float64{x}, math.Exp(x)
		if expEach(got); !near(got[0], want) {
			t.Fatalf("exp(%v) is %v, want %v", x, got[0], want)
		}
	}
	values = append(values, 1e-300, 0.5, 100, 709)
	all := slices.Clone(values)
	expAll(all, make([]float64, 3*len(all)))
	for i, x := range values {
		if want := math.Exp(x); x < expLeast && all[i] != 0 || x >= expLeast && !near(all[i], want) {
			t.Fatalf("among many, exp(%v) is %v, want %v", x, all[i], want)
		}
	}
}
