package eval

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/mlcourse-go/mlcourse/mlkit"
)

// maxFoldRows bounds the row numbers in a list of folds, at 800 MB.
const maxFoldRows = 100_000_000

// A Splitter divides a data set into training and test rows, several times
// over. The same seed gives the same folds.
type Splitter interface {
	Folds(data mlkit.Dataset, seed int) ([]Fold, error)
}

// ignoresColumns reports whether a splitter is known to read the features only
// to find identical rows. Nil stands for the default.
func ignoresColumns(s Splitter) bool {
	switch s.(type) {
	case nil, KFold, Shuffle, LeaveOneOut, Fixed:
		return true
	}
	return false
}

// KFold deals the rows into K parts and tests on each in turn, so that every
// row is held out once a repeat. Each part gets about the same share of each
// class. Identical examples stay in one part, as do those of one group.
type KFold struct {
	K       int // 0 means 5
	Repeats int // how many times to deal afresh; 0 means 1
}

// Folds returns K folds for each repeat.
func (k KFold) Folds(data mlkit.Dataset, seed int) ([]Fold, error) {
	l, err := newLayout(data)
	if err != nil {
		return nil, err
	}
	parts, repeats := cmp.Or(k.K, 5), cmp.Or(k.Repeats, 1)
	switch {
	case parts < 2 || repeats < 1:
		return nil, fmt.Errorf("k-fold needs 2 or more folds and 1 or more repeats, not %d and %d", parts, repeats)
	case parts > l.units.count():
		return nil, fmt.Errorf("%d folds are too many for %s", parts, l.describeUnits())
	}
	if err := l.checkRoom(float64(parts) * float64(repeats)); err != nil {
		return nil, err
	}
	random := newRandom(seed)
	var folds []Fold
	for range repeats {
		folds = append(folds, foldsOf(l.deal(parts, random), parts)...)
	}
	return folds, nil
}

// deal returns each row's part. The large units go first, while there are still
// small ones to even things out, each to the part that has least of its classes.
func (l layout) deal(parts int, random *rand.Rand) []int {
	units := make([][]int, l.units.count())
	for u := range units {
		units[u] = l.units.at(u)
	}
	random.Shuffle(len(units), func(i, j int) { units[i], units[j] = units[j], units[i] })
	slices.SortStableFunc(units, func(a, b []int) int {
		return cmp.Or(cmp.Compare(len(b), len(a)), cmp.Compare(l.strata[a[0]], l.strata[b[0]]))
	})
	partOf, totals, held := make([]int, len(l.strata)), make([]int, parts), make([]int, len(l.sizes)*parts)
	tally := l.tallier()
	for _, unit := range units {
		counts := tally(unit)
		best, least := 0, 0.0
		for part := range parts {
			crowding := 0.0
			for _, c := range counts {
				crowding += float64(c.rows*held[c.stratum*parts+part]) / float64(l.sizes[c.stratum]*l.sizes[c.stratum])
			}
			if part == 0 || crowding < least || crowding == least && totals[part] < totals[best] {
				best, least = part, crowding
			}
		}
		for _, i := range unit {
			partOf[i] = best
			held[l.strata[i]*parts+best]++
		}
		totals[best] += len(unit)
	}
	return partOf
}

// foldsOf returns the folds that test on each part in turn.
func foldsOf(partOf []int, parts int) []Fold {
	folds := make([]Fold, parts)
	for i, part := range partOf {
		folds[part].Test = append(folds[part].Test, i)
	}
	for part := range folds {
		train := make([]int, 0, len(partOf)-len(folds[part].Test))
		for i, own := range partOf {
			if own != part {
				train = append(train, i)
			}
		}
		folds[part].Train = train
	}
	return folds
}

// Shuffle splits the rows as [Split] does, several times over. Its first fold is
// that of Split with the same seed.
type Shuffle struct {
	TestShare float64 // 0 means 0.3
	Repeats   int     // 0 means 10
}

// Folds returns a fold for each repeat.
func (s Shuffle) Folds(data mlkit.Dataset, seed int) ([]Fold, error) {
	l, err := newLayout(data)
	if err != nil {
		return nil, err
	}
	if s.Repeats < 0 {
		return nil, fmt.Errorf("shuffle splits need 1 or more repeats, not %d", s.Repeats)
	}
	if err := l.checkRoom(float64(s.Repeats)); err != nil {
		return nil, err
	}
	folds, random := make([]Fold, cmp.Or(s.Repeats, 10)), newRandom(seed)
	for i := range folds {
		if folds[i], err = l.holdOut(cmp.Or(s.TestShare, 0.3), random); err != nil {
			return nil, err
		}
	}
	return folds, nil
}

// LeaveOneOut tests on each example in turn, together with its copies and the
// rest of its group, and trains on all the others.
type LeaveOneOut struct{}

// Folds returns the folds in the order of their first test rows. Nothing in
// them is random.
func (LeaveOneOut) Folds(data mlkit.Dataset, _ int) ([]Fold, error) {
	l, err := newLayout(data)
	if err != nil {
		return nil, err
	}
	if l.units.count() < 2 {
		return nil, fmt.Errorf("leaving one out leaves nothing of %s", l.describeUnits())
	}
	if err := l.checkRoom(float64(l.units.count())); err != nil {
		return nil, err
	}
	partOf := make([]int, len(l.strata))
	for part := range l.units.count() {
		for _, i := range l.units.at(part) {
			partOf[i] = part
		}
	}
	return foldsOf(partOf, l.units.count()), nil
}

// Fixed is a [Splitter] of folds that you chose, such as earlier mail against
// later mail. Keeping copies and groups on one side is then up to you.
type Fixed []Fold

// Folds returns the folds, or an error if they do not fit data.
func (f Fixed) Folds(data mlkit.Dataset, _ int) ([]Fold, error) {
	if err := checkFolds(f, data.Len()); err != nil {
		return nil, err
	}
	return slices.Clone(f), nil
}

func checkFolds(folds []Fold, n int) error {
	if len(folds) == 0 {
		return fmt.Errorf("there are no folds of the %d rows", n)
	}
	seen := make([]bool, n)
	for f, fold := range folds {
		if len(fold.Train) == 0 || len(fold.Test) == 0 {
			return fmt.Errorf("fold %d has %d training rows and %d test rows, but needs some of each", f, len(fold.Train), len(fold.Test))
		}
		clear(seen)
		for _, i := range slices.Concat(fold.Train, fold.Test) {
			if i < 0 || i >= n {
				return fmt.Errorf("fold %d has row %d, but the data has %d rows", f, i, n)
			}
			if seen[i] {
				return fmt.Errorf("fold %d has row %d twice: a row is either trained on or tested on", f, i)
			}
			seen[i] = true
		}
	}
	return nil
}

func (l layout) checkRoom(folds float64) error {
	if n := len(l.strata); folds*float64(n) > maxFoldRows {
		return fmt.Errorf("%.0f folds of %d rows are too many: use k-fold or shuffle splits, with at most %d folds in all", folds, n, maxFoldRows/n)
	}
	return nil
}

func (l layout) describeUnits() string {
	if l.units.count() == len(l.strata) {
		return fmt.Sprintf("%d rows", len(l.strata))
	}
	return fmt.Sprintf("%d rows that count as %d, since identical examples and those of one group stay together", len(l.strata), l.units.count())
}
