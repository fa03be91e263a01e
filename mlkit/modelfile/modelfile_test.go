package modelfile

import (
	"bytes"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/mlcourse-go/mlcourse/mlkit"
	"github.com/mlcourse-go/mlcourse/mlkit/baseline"
	"github.com/mlcourse-go/mlcourse/mlkit/decide"
	"github.com/mlcourse-go/mlcourse/mlkit/email"
	"github.com/mlcourse-go/mlcourse/mlkit/eval"
	"github.com/mlcourse-go/mlcourse/mlkit/linear"
	"github.com/mlcourse-go/mlcourse/mlkit/must"
	"github.com/mlcourse-go/mlcourse/mlkit/prep"
	"github.com/mlcourse-go/mlcourse/mlkit/text"
)

func TestLoadedModelIsTheSame(t *testing.T) {
	predicted := map[string][]string{}
	for _, s := range samples {
		t.Run(s.name, func(t *testing.T) {
			model, train := s.fit()
			path := filepath.Join(t.TempDir(), "a.model")
			if err := Save(path, model, train); err != nil {
				t.Fatal(err)
			}
			loaded := must.Get(Load(path))
			want, got := must.Get(model.Predict(s.data().X)), must.Get(loaded.Predict(s.data().X))
			if predicted[s.name] = got.Labels; !reflect.DeepEqual(got, want) {
				t.Errorf("it predicts %v, not %v", got, want)
			}
			if search, ok := model.(*eval.SearchModel); ok {
				model = search.Model
			}
			if !sameValue(reflect.ValueOf(loaded.Model), reflect.ValueOf(model)) {
				t.Error("a field of the model is not stored")
			}
			if loaded.Input.Kind != s.input || loaded.Input.Picture != train.Picture ||
				!slices.Equal(loaded.Input.Features, train.Features) || !slices.Equal(loaded.Classes, train.Classes()) {
				t.Errorf("it takes %#v, and gives %q", loaded.Input, loaded.Classes)
			}
		})
	}
	if slices.Equal(predicted["knn-nearer"], predicted["knn-lowest"]) {
		t.Error("the samples have no tie that the two rules settle differently")
	}
}

// sameValue is reflect.DeepEqual, except that it takes an empty slice for nil and
// overlooks the spare room of a matrix.
func sameValue(a, b reflect.Value) bool {
	if !a.IsValid() || !b.IsValid() || a.Type() != b.Type() {
		return a.IsValid() == b.IsValid() && !a.IsValid()
	}
	switch a.Kind() {
	case reflect.Pointer, reflect.Interface:
		return sameValue(a.Elem(), b.Elem())
	case reflect.Struct:
		for i := range a.NumField() {
			if !strings.HasPrefix(a.Type().Field(i).Name, "cap") && !sameValue(a.Field(i), b.Field(i)) {
				return false
			}
		}
		return true
	case reflect.Slice:
		for i := range min(a.Len(), b.Len()) {
			if !sameValue(a.Index(i), b.Index(i)) {
				return false
			}
		}
		return a.Len() == b.Len()
	case reflect.Map:
		return reflect.DeepEqual(a.Interface(), b.Interface())
	}
	return a.Equal(b)
}

type halve struct{}

func (h halve) Transform(x mlkit.Rows) (mlkit.Rows, error) { return x, nil }

type guess struct{ *baseline.MajorityModel }

func TestFailedSaveNamesTheCauseAndKeepsTheOldFile(t *testing.T) {
	majority := must.Get(baseline.Majority{}.Fit(named())).(*baseline.MajorityModel)
	own := text.Features{Own: []text.Func{{Name: "length", Value: func(m email.Message) float64 { return float64(len(m.Text)) }}}}
	path := filepath.Join(t.TempDir(), "a.model")
	if err := Save(path, majority, named()); err != nil {
		t.Fatal(err)
	}
	before := must.Get(os.ReadFile(path))
	after := func(step mlkit.Transformer) mlkit.Model {
		return &mlkit.PipelineModel{Steps: []mlkit.Transformer{step}, Final: majority}
	}
	var deep mlkit.Model = majority
	for range 20 {
		deep = decide.At(deep, "b", 0.5)
	}
	for want, model := range map[string]mlkit.Model{
		"ridge: a list of numbers holds +Inf":   &linear.RidgeModel{Weights: []float64{1, 2, math.Inf(1), 4}},
		"columns: a count or index is negative": after(&prep.ColumnsModel{Width: 4, Kept: []int{-1}}),
		"NaN":                                   decide.At(majority, "b", math.NaN()),
		"nested":                                deep,
		"step 1 of the pipeline: modelfile.halve": after(halve{}),
		"modelfile.guess":                         guess{majority},
		`"length" is a Go function`:               must.Get(text.Classifier(own).Fit(mails())),
		"no model":                                nil,
		"not one that Fit returns":                &linear.LogisticModel{},
		"takes 24 features, not rows of 4":        must.Get(linear.Logistic{}.Fit(photos())),
	} {
		if err := Save(path, model, named()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
	if files := must.Get(os.ReadDir(filepath.Dir(path))); len(files) != 1 || !bytes.Equal(must.Get(os.ReadFile(path)), before) {
		t.Errorf("the folder changed: %v", files)
	}
}

func TestSavingOverAPrivateFileKeepsItPrivate(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.model")
	must.Do(os.WriteFile(path, nil, 0o600))
	before := must.Get(os.Stat(path)).Mode()
	model, train := samples[2].fit()
	must.Do(Save(path, model, train))
	if after := must.Get(os.Stat(path)).Mode(); after != before {
		t.Errorf("its mode went from %v to %v", before, after)
	}
}
