package eval_test

import (
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/mlcourse-go/mlcourse/mlkit"
	"github.com/mlcourse-go/mlcourse/mlkit/eval"
	"github.com/mlcourse-go/mlcourse/mlkit/must"
	"github.com/mlcourse-go/mlcourse/mlkit/prep"
)

// A squareStep squares each feature, in a copy or in the rows that it is given.
type squareStep struct{ inPlace bool }

func (s squareStep) Fit(mlkit.Dataset) (squareStep, error) { return s, nil }
func (squareStep) String() string                          { return "square" }

func (s squareStep) Transform(rows mlkit.Rows) (mlkit.Rows, error) {
	x := rows.(*mat.Dense)
	if !s.inPlace {
		x = mat.DenseCopyOf(x)
	}
	x.MulElem(x, x)
	return x, nil
}

func TestAStepThatWorksInPlaceSpoilsNoOtherScore(t *testing.T) {
	data := sortedClasses(1, 3, 60, 60)
	for name, recipes := range map[string]func(squareStep) []mlkit.Learner{
		"at another size": func(s squareStep) []mlkit.Learner {
			return []mlkit.Learner{mlkit.Pipeline(s, oneNN)}
		},
		"of another recipe": func(s squareStep) []mlkit.Learner {
			return []mlkit.Learner{mlkit.Pipeline(s, oneNN), mlkit.Pipeline(prep.Standardize{}, oneNN)}
		},
		"after a shared step": func(s squareStep) []mlkit.Learner {
			return []mlkit.Learner{mlkit.Pipeline(prep.Standardize{}, s, oneNN), mlkit.Pipeline(prep.Standardize{}, oneNN)}
		},
		"from inside a search": func(s squareStep) []mlkit.Learner {
			search := eval.Search{Candidates: []mlkit.Learner{mlkit.Pipeline(s, oneNN)}}
			return []mlkit.Learner{mlkit.Pipeline(search).Named("search")}
		},
	} {
		scoresOf := func(s squareStep) (scores []float64) {
			for _, curve := range must.Get(eval.LearningCurves(data, eval.Options{Sizes: eval.Sizes{Rows: []int{20, 40, 80}}}, recipes(s)...)) {
				for _, point := range curve.Points {
					scores = append(scores, float64(point.Score))
				}
			}
			return scores
		}
		if got, want := scoresOf(squareStep{inPlace: true}), scoresOf(squareStep{}); !slices.Equal(got, want) {
			t.Errorf("it changed a score %s: got %v, want %v", name, got, want)
		}
	}
}

func TestAUsersPartMayKeepItsRows(t *testing.T) {
	data, w := sortedClasses(1, 3, 20, 20), new(witness)
	must.Get(eval.LearningCurves(data, eval.Options{}, oneNN, mlkit.Pipeline(passStep{w: w}, oneNN)))
	must.Get(eval.LearningCurve(data, eval.Options{}, eval.Search{Candidates: []mlkit.Learner{w}, Options: eval.Options{Splits: eval.KFold{K: 2}}}))
	for _, kept := range w.seen {
		for i, id := range kept.IDs {
			if want := data.Row(slices.Index(data.IDs, id)); !slices.Equal(kept.Row(i), want) {
				t.Fatalf("row %s has become %v, but was %v", id, kept.Row(i), want)
			}
		}
	}
}
