package kernel

import (
	"math"

	"github.com/tphakala/simd/f64"
)

// Both ways to an exponential write x as k·ln2/128 + r, with k whole and r tiny.
const (
	expRound = 0x1.8p52 // adding it leaves a whole number in the low bits
	expHigh  = 0x1.62e42fefa0000p-8
	expLow   = math.Ln2/128 - expHigh
	expLeast = -708 // below this, an exponential has fewer digits
)

// powersOfTwo holds the bits of 2^(i/128), less what expEach adds back for i.
var powersOfTwo = func() (table [128]uint64) {
	for i := range table {
		table[i] = math.Float64bits(math.Exp2(float64(i)/128)) - uint64(i)<<45
	}
	return table
}()

// expEach replaces each value, none above 0, by its exponential, to the last digit
// or so. The loop makes no calls, so the processor works on several values at once.
// The vector library's Exp is right to six digits only, too few for a line search.
func expEach(values []float64) {
	for i, x := range values {
		if x < expLeast {
			values[i] = math.Exp(x)
			continue
		}
		k := x*(128/math.Ln2) + expRound
		bits := math.Float64bits(k)
		k -= expRound
		r := x - k*expHigh - k*expLow
		scale, r2 := math.Float64frombits(powersOfTwo[bits%128]+bits<<45), r*r
		values[i] = scale + scale*(r+r2*(1.0/2+r*(1.0/6))+r2*r2*(1.0/24+r*(1.0/120)))
	}
}

// expAll is expEach for many values at once, which repay a pass of vector
// instructions for each term. None may be over 709, and those that would lose
// digits become 0. It needs three times their length of spare room.
func expAll(values, spare []float64) {
	n := len(values)
	k, r, sum := spare[:n], spare[n:2*n], spare[2*n:3*n]
	f64.Affine(k, values, 128/math.Ln2, expRound)
	f64.AddScalar(sum, k, -expRound)
	copy(r, values)
	f64.AddScaled(r, -expHigh, sum)
	f64.AddScaled(r, -expLow, sum)
	f64.Affine(sum, r, 1.0/120, 1.0/24)
	for _, term := range [...]float64{1.0 / 6, 1.0 / 2, 1, 1} {
		f64.Mul(sum, sum, r)
		f64.AddScalar(sum, sum, term)
	}
	for i, x := range values {
		bits := math.Float64bits(k[i])
		if values[i] = sum[i] * math.Float64frombits(powersOfTwo[bits%128]+bits<<45); x < expLeast {
			values[i] = 0
		}
	}
}
