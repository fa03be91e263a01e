package eval

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"gonum.org/v1/gonum/mat"

	"github.com/mlcourse-go/mlcourse/mlkit"
	"github.com/mlcourse-go/mlcourse/mlkit/internal/kernel"
	"github.com/mlcourse-go/mlcourse/mlkit/internal/span"
)

// workingValues bounds the copies of the rows that the fits under way hold
// between them, at 512 MB. Larger data is fitted one fold at a time, and the
// cores then share the work inside each fit.
const workingValues = 1 << 26

// rawValues is a guess at the features that a step will make of a raw example.
const rawValues = 400

// A study is some recipes, made ready to be fitted on many subsets of one data set.
type study struct {
	Options
	data    mlkit.Dataset
	folds   []Fold
	recipes []candidate
	sources []source
	rotated bool // the invariant recipes get the rows in their own span

	usersParts bool // some recipe has a part from outside mlkit
}

// A candidate is a recipe, or what is left of it after some leading steps.
type candidate struct {
	index     int // among the study's recipes
	name      string
	steps     []any
	final     mlkit.Learner
	invariant bool
}

// A source is the data in the form in which some of the recipes take it.
type source struct {
	data    mlkit.Dataset
	recipes []candidate
	tests   []func() mlkit.Dataset // nil, or each fold's test rows
}

func newStudy(data mlkit.Dataset, options Options, recipes []mlkit.Learner) (*study, error) {
	options, err := options.complete(data)
	if err != nil {
		return nil, err
	}
	switch x := data.X.(type) {
	case *mat.Dense, *mlkit.Sparse:
	case mat.Matrix: // such as a transpose, which each subset would copy whole
		data.X = mat.DenseCopyOf(x)
	}
	s := &study{Options: options, data: data, usersParts: hasUsersPart(reflect.ValueOf(recipes))}
	if s.recipes, err = candidates(recipes); err != nil {
		return nil, err
	}
	var invariant, others []candidate
	for _, c := range s.recipes {
		if c.invariant {
			invariant = append(invariant, c)
		} else {
			others = append(others, c)
		}
	}
	inSpan, toSplit := data, data
	if len(invariant) > 0 {
		inSpan, s.rotated = span.Into(data)
	}
	if ignoresColumns(s.Splits) {
		toSplit = inSpan // the same copies, and far quicker to find
	}
	if s.folds, err = s.Splits.Folds(toSplit, s.Seed); err != nil {
		return nil, err
	}
	if err := checkFolds(s.folds, data.Len()); err != nil {
		return nil, err
	}
	if err := s.addSources(source{data: inSpan, recipes: invariant}); err != nil {
		return nil, err
	}
	return s, s.addSources(source{data: data, recipes: others})
}

func candidates(recipes []mlkit.Learner) ([]candidate, error) {
	if len(recipes) == 0 {
		return nil, errors.New("there is no recipe to evaluate")
	}
	list, named := make([]candidate, len(recipes)), map[string]int{}
	for i, recipe := range recipes {
		if recipe == nil {
			return nil, fmt.Errorf("recipe %d is nil", i)
		}
		steps, final, err := mlkit.Pipeline(recipe).Parts()
		if err != nil {
			return nil, err
		}
		name := mlkit.Describe(recipe)
		if named[name]++; named[name] > 1 {
			name = fmt.Sprintf("%s #%d", name, named[name])
		}
		list[i] = candidate{i, name, steps, final, mlkit.IsRotationInvariant(recipe)}
	}
	return list, nil
}

// addSources lets each first step that is a [mlkit.Preparer] prepare all the rows
// once. The other recipes share the rows as they are.
func (s *study) addSources(all source) error {
	var plain []candidate
	for _, alike := range byFirstPart(all.recipes) {
		first := alike[0].first()
		if _, prepares := first.(mlkit.Preparer); !prepares {
			plain = append(plain, alike...)
			continue
		}
		prepared := source{recipes: alike}
		if err := guard(func() (err error) {
			prepared.data, err = mlkit.Prepare(first, all.data)
			return err
		}); err != nil {
			return fmt.Errorf("%s: %w", alike[0].name, err)
		}
		s.sources = append(s.sources, prepared)
	}
	if len(plain) > 0 {
		s.sources = append(s.sources, source{data: all.data, recipes: plain})
	}
	return nil
}

func (c candidate) first() any {
	if len(c.steps) == 0 {
		return c.final
	}
	return c.steps[0]
}

// byFirstPart gathers the recipes that begin with equal steps. One with no steps
// stands alone.
func byFirstPart(recipes []candidate) [][]candidate {
	var groups [][]candidate
	for _, c := range recipes {
		at := slices.IndexFunc(groups, func(group []candidate) bool {
			return len(c.steps) > 0 && len(group[0].steps) > 0 && reflect.DeepEqual(c.steps[0], group[0].steps[0])
		})
		if at < 0 {
			at, groups = len(groups), append(groups, nil)
		}
		groups[at] = append(groups[at], c)
	}
	return groups
}

// run fits every recipe for each trial. Of several failures it returns that of
// the earliest trial, so the error does not depend on timing.
func (s *study) run(trials []*trial, progress func(done, total int)) error {
	var (
		next   atomic.Int64
		failed atomic.Bool
		mu     sync.Mutex
		done   int
	)
	finished := func() {
		mu.Lock()
		defer mu.Unlock()
		if done += len(s.recipes); progress != nil {
			progress(done, len(trials)*len(s.recipes))
		}
	}
	errs := make([]error, len(trials))
	kernel.Each(min(len(trials), s.workers()), func(int) {
		rooms := s.rooms(trials)
		for !failed.Load() {
			i := int(next.Add(1)) - 1
			if i >= len(trials) {
				return
			}
			if errs[i] = trials[i].run(s, rooms); errs[i] != nil {
				failed.Store(true)
				return
			}
			finished()
		}
	})
	if !failed.Load() {
		return nil
	}
	if err := context.Cause(s.Context); err != nil {
		return err
	}
	return errs[slices.IndexFunc(errs, func(err error) bool { return err != nil })]
}

func (s *study) workers() int {
	largest := 1
	for _, src := range s.sources {
		largest = max(largest, src.values())
	}
	return max(1, min(runtime.GOMAXPROCS(0), workingValues/largest))
}

// values returns about how many numbers a copy of the rows holds.
func (src source) values() int {
	if sparse, ok := src.data.X.(*mlkit.Sparse); ok {
		return 2 * sparse.NonZero()
	}
	return src.data.Len() * cmp.Or(src.data.Width(), rawValues)
}

// shareTestRows lets the trials of each fold share one copy of its test rows, if
// keeping them all takes little memory.
func (s *study) shareTestRows() {
	rows := 0
	for _, fold := range s.folds {
		rows += len(fold.Test)
	}
	for i := range s.sources {
		src := &s.sources[i]
		if src.values()/src.data.Len() > workingValues/8/len(s.sources)/max(rows, 1) {
			continue
		}
		for _, fold := range s.folds {
			src.tests = append(src.tests, sync.OnceValue(func() mlkit.Dataset { return src.data.Subset(fold.Test) }))
		}
	}
}
