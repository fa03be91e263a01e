package eval

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/mlcourse-go/mlcourse/mlkit"
	"github.com/mlcourse-go/mlcourse/mlkit/internal/kernel"
)

// A Fold is a division of a data set's rows. Both lists are in rising order.
type Fold struct {
	Train, Test []int
}

// A TrainTest is a data set in two parts.
type TrainTest struct {
	Train, Test mlkit.Dataset
	Rows        Fold // where their rows are in the whole set
}

// Of returns copies of the two parts of data.
func (f Fold) Of(data mlkit.Dataset) TrainTest {
	// One core alone clears the memory for a part, so the two are made side by side.
	rows, parts := [2][]int{f.Train, f.Test}, [2]mlkit.Dataset{}
	kernel.Each(2, func(i int) { parts[i] = data.Subset(rows[i]) })
	return TrainTest{parts[0], parts[1], f}
}

// Split holds out a random share of data, rounded up to whole rows, for testing.
// The same seed gives the same split.
//
// Each class gives about that share of its rows, and always keeps one for
// training. Identical examples stay on one side, as do those of one group, so
// the sizes can be a little off.
func Split(data mlkit.Dataset, testShare float64, seed int) (TrainTest, error) {
	l, err := newLayout(data)
	if err != nil {
		return TrainTest{}, fmt.Errorf("split: %w", err)
	}
	fold, err := l.holdOut(testShare, newRandom(seed))
	if err != nil {
		return TrainTest{}, fmt.Errorf("split: %w", err)
	}
	return fold.Of(data), nil
}

func (l layout) holdOut(share float64, random *rand.Rand) (Fold, error) {
	if !(share > 0 && share < 1) {
		return Fold{}, fmt.Errorf("the test share is %v, but must be between 0 and 1, such as 0.3", share)
	}
	n := len(l.strata)
	wanted := l.quotas(max(1, int(math.Ceil(share*float64(n)-1e-9))), random)
	training, held := slices.Clone(l.sizes), make([]bool, n)
	order, tally := random.Perm(l.units.count()), l.tallier()
	short, tests := 0, 0 // rows that are still wanted, and that are held
	for _, quota := range wanted {
		short += quota
	}

	// First take the units that fit what is wanted, then any that bring the
	// test set closer to it, and if it is still empty any one at all.
	for _, accept := range []func(excess, closer int) bool{
		func(excess, _ int) bool { return excess == 0 },
		func(_, closer int) bool { return closer > 0 },
		func(_, _ int) bool { return slices.Equal(training, l.sizes) },
	} {
		for _, u := range order {
			if short == 0 {
				break
			}
			unit := l.units.at(u)
			counts := tally(unit)
			excess, closer, spare := 0, 0, !held[unit[0]]
			for _, c := range counts {
				excess += max(0, c.rows-wanted[c.stratum])
				closer += c.rows * (2*wanted[c.stratum] - c.rows) // the fall in the squared shortfall
				spare = spare && c.rows < training[c.stratum]
			}
			if !spare || !accept(excess, closer) {
				continue
			}
			for _, i := range unit {
				held[i] = true
				tests++
				if wanted[l.strata[i]] > 0 {
					short--
				}
				wanted[l.strata[i]]--
				training[l.strata[i]]--
			}
		}
	}
	fold := Fold{make([]int, 0, n-tests), make([]int, 0, tests)}
	for i := range n {
		if held[i] {
			fold.Test = append(fold.Test, i)
		} else {
			fold.Train = append(fold.Train, i)
		}
	}
	if len(fold.Test) == 0 {
		return Fold{}, fmt.Errorf("none of the %d rows can be held out: a class needs two examples that are neither identical nor of one group", n)
	}
	return fold, nil
}

// quotas shares total among the strata by their sizes. What rounding down leaves
// over goes to those that lost most by it, and among equals at random.
func (l layout) quotas(total int, random *rand.Rand) []int {
	n := len(l.strata)
	quotas, left := make([]int, len(l.sizes)), total
	for s, size := range l.sizes {
		quotas[s] = min(size*total/n, size-1)
		left -= quotas[s]
	}
	order := random.Perm(len(l.sizes))
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(l.sizes[b]*total%n, l.sizes[a]*total%n) })
	for _, s := range order {
		if left > 0 && quotas[s] < l.sizes[s]-1 {
			quotas[s]++
			left--
		}
	}
	return quotas
}
