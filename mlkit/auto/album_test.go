package auto

import (
	"image"
	"reflect"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/mlcourse-go/mlcourse/data/faces"
	"github.com/mlcourse-go/mlcourse/mlkit"
	"github.com/mlcourse-go/mlcourse/mlkit/eval"
	"github.com/mlcourse-go/mlcourse/mlkit/must"
)

func TestAnAlbumScoresAsThePhotosDo(t *testing.T) {
	rows := []int{3, 17, 3} // copies of photos that come later
	for i := range 40 {
		rows = append(rows, i)
	}
	s := must.Get(newStudy(Input{Data: must.Get(faces.ATTRelit()).Subset(rows)}, Options{}))
	recipes := must.Get(s.recipes())
	if s.album == nil || len(recipes) != 6 {
		t.Fatalf("got %d recipes, and the album %v", len(recipes), s.album)
	}
	options := eval.Options{Splits: eval.KFold{K: 3}, Metrics: []eval.Metric{eval.LogLoss()}}
	scored := func(data mlkit.Dataset, recipes []mlkit.Learner) eval.Results {
		return must.Get(eval.CrossValidate(data, options, slices.Concat(recipes, []mlkit.Learner{eval.Search{Candidates: recipes, Options: options}})...))
	}
	want := scored(s.data, recipes)
	for i, got := range scored(s.toScore(recipes...)) {
		if got.Recipe != want[i].Recipe || !reflect.DeepEqual(got.Folds, want[i].Folds) || !floats.EqualApprox(got.Test, want[i].Test, 1e-6) {
			t.Errorf("%s scores %v, but %s scores %v", got.Recipe, got.Test, want[i].Recipe, want[i].Test)
		}
	}
}

func TestSomePhotosGetNoAlbum(t *testing.T) {
	for why, size := range map[string]image.Point{"too small for edges": {4, 4}, "blank, so they have no span": {1024, 1024}} {
		if newAlbum(mlkit.Dataset{X: mat.NewDense(9, size.X*size.Y, nil), Picture: size}, true) != nil {
			t.Errorf("photos that are %s got an album", why)
		}
	}
}
