package prep_test

import (
	"fmt"
	"math"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/mlcourse-go/mlcourse/mlkit"
	"github.com/mlcourse-go/mlcourse/mlkit/internal/reference"
	"github.com/mlcourse-go/mlcourse/mlkit/mltest"
	"github.com/mlcourse-go/mlcourse/mlkit/must"
	"github.com/mlcourse-go/mlcourse/mlkit/prep"
)

func TestColumnsConforms(t *testing.T) {
	data := mltest.Numbers()
	data.Features = []string{"a", "b", "c", "d", "e", "f"}
	if err := mltest.Check(prep.Columns{Names: []string{"b"}, Drop: true}, data); err != nil {
		t.Error(err)
	}
	_, err := prep.Columns{Names: []string{"a", "g"}}.Fit(data)
	reference.Says(t, err, `"g"`)
}

func TestOnlyTheKeptColumnsMustBeFinite(t *testing.T) {
	data := mlkit.Dataset{X: mat.NewDense(2, 2, []float64{2, 1, 4, math.NaN()}), Features: []string{"b", "a"}}
	_, out, err := mlkit.FitStep(prep.Columns{Names: []string{"b"}}, data)
	reference.NearSlice(t, "row 1", must.Get(out, err).Row(1), []float64{4}, 0)
	_, _, err = mlkit.FitStep(prep.Columns{Names: []string{"a"}}, data)
	reference.Says(t, err, "row 1, column 1", "NaN")
}

func ExampleColumns() {
	house := mlkit.Dataset{X: mat.NewDense(1, 3, []float64{90, 0, 1}), Features: []string{"size", "street=gravel", "street=paved"}}
	street := must.Get(mlkit.Apply(must.Get(prep.Columns{Names: []string{"street"}}.Fit(house)), house))
	fmt.Println(street.Features, street.Row(0))
	// Output: [street=gravel street=paved] [0 1]
}

func TestColumnsRefusesMoreNamesThanColumns(t *testing.T) {
	data := mltest.Numbers()
	data.Features = []string{"a", "b", "c", "d", "e", "f", "target"}
	_, err := prep.Columns{Names: []string{"a"}, Drop: true}.Fit(data)
	reference.Says(t, err, "6 columns but 7 Features")
}
