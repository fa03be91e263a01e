package reduce_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/mlcourse-go/mlcourse/mlkit"
	"github.com/mlcourse-go/mlcourse/mlkit/internal/reference"
	"github.com/mlcourse-go/mlcourse/mlkit/mltest"
	"github.com/mlcourse-go/mlcourse/mlkit/must"
	"github.com/mlcourse-go/mlcourse/mlkit/reduce"
)

func TestPCAAgreesWithScikitLearn(t *testing.T) {
	for _, c := range reference.Cases[struct {
		Recipe                               reduce.PCA
		X, New, Components, Weights, Rebuilt reference.Matrix
		Variance, Explained                  []float64
	}](t, "pca") {
		model := must.Get(c.Recipe.Fit(mlkit.Dataset{X: c.X.Dense}))
		weights := must.Get(model.Project(c.New.Dense))
		reference.Near(t, "components", model.Components, c.Components, 1e-8)
		reference.NearSlice(t, "variance", model.Variance, c.Variance, 1e-8)
		reference.NearSlice(t, "explained", model.Explained, c.Explained, 1e-8)
		reference.Near(t, "weights", weights, c.Weights, 1e-8)
		reference.Near(t, "rebuilt", must.Get(model.Reconstruct(weights)), c.Rebuilt, 1e-8)
		reference.Near(t, "weights after Reconstruct", weights, c.Weights, 1e-8)
	}
}

func TestPCAConforms(t *testing.T) {
	for _, recipe := range []reduce.PCA{{}, {Components: 3}, {Components: 4, Drop: 1, Whiten: true}, {Components: 3, Approximate: true}} {
		if err := mltest.Check(recipe, mltest.Classes()); err != nil {
			t.Errorf("%v: %v", recipe, err)
		}
	}
}

func TestAllComponentsAreOrthonormalAndRebuildTheData(t *testing.T) {
	for seed := range uint64(40) {
		n, d := 2+int(seed*7%23), 1+int(seed*11%29)
		x := reference.Normal(seed, n, d)
		model := must.Get(reduce.PCA{}.Fit(mlkit.Dataset{X: x}))
		k := min(n-1, d)
		var inner mat.Dense
		inner.Mul(model.Components, model.Components.T())
		reference.Near(t, "inner products", &inner, mat.NewDiagDense(k, slices.Repeat([]float64{1}, k)), 1e-9)
		reference.Near(t, "rebuilt", must.Get(model.Reconstruct(must.Get(model.Project(x)))), x, 1e-9)
		if sum := floats.Sum(model.Explained); math.Abs(sum-1) > 1e-12 {
			t.Errorf("%d x %d: the shares sum to %v", n, d, sum)
		}
	}
}

// Repeating each row leaves the components alone, but makes a wide matrix tall.
func TestGramAndCovariancePathsGiveTheSameSigns(t *testing.T) {
	for seed := range uint64(20) {
		wide := mlkit.Dataset{X: reference.Normal(seed, 6, 10)}
		tall := wide.Subset([]int{5, 4, 3, 2, 1, 0, 0, 1, 2, 3, 4, 5})
		a, b := must.Get(reduce.PCA{}.Fit(wide)), must.Get(reduce.PCA{}.Fit(tall))
		reference.Near(t, "components", a.Components, b.Components, 1e-9)
	}
}

func TestTiedElementsLeaveTheFirstPositive(t *testing.T) {
	x := mat.NewDense(3, 2, []float64{0.1, -0.1, 0.7, -0.7, -0.3, 0.3})
	model := must.Get(reduce.PCA{}.Fit(mlkit.Dataset{X: x}))
	reference.NearSlice(t, "component", model.Component(0), []float64{math.Sqrt(0.5), -math.Sqrt(0.5)}, 1e-12)
}

func TestMoreComponentsThanTheRankIsAnError(t *testing.T) {
	for _, shape := range [][2]int{{2000, 20}, {20, 2000}, {8, 8}} {
		var x mat.Dense
		x.Mul(reference.Normal(1, shape[0], 3), reference.Normal(2, 3, shape[1]))
		x.Apply(func(_, _ int, v float64) float64 { return v + 1000 }, &x)
		_, err := reduce.PCA{Components: 4, Whiten: true}.Fit(mlkit.Dataset{X: &x})
		reference.Says(t, err, "rank 3")
	}
	_, err := reduce.PCA{}.Fit(mlkit.Dataset{X: mat.NewDense(7, 2, slices.Repeat([]float64{0.1}, 14))})
	reference.Says(t, err, "rank 0")
}

func TestFeaturesInMixedUnitsKeepTheirRank(t *testing.T) {
	x := reference.Normal(3, 200, 7)
	x.Apply(func(_, j int, v float64) float64 { return v * math.Pow(10, float64(j-3)) }, x)
	model := must.Get(reduce.PCA{Components: 7, Whiten: true}.Fit(mlkit.Dataset{X: x}))
	weights := must.Get(model.Project(x))
	for j := range 7 {
		if variance := stat.Variance(mat.Col(nil, j, weights), nil); math.Abs(variance-1) > 1e-3 {
			t.Errorf("whitened weight %d has variance %v", j, variance)
		}
	}
}

func TestDropAndPartialReconstruction(t *testing.T) {
	for _, x := range []*mat.Dense{reference.Normal(4, 30, 8), reference.Normal(5, 8, 30)} {
		data := mlkit.Dataset{X: x}
		five := must.Get(reduce.PCA{Components: 5}.Fit(data))
		rest := must.Get(reduce.PCA{Components: 5, Drop: 2}.Fit(data))
		reference.Near(t, "components", rest.Components, five.Components.Slice(2, 5, 0, data.Width()), 1e-12)
		if names := rest.FeatureNames(nil); !slices.Equal(names, []string{"PC3", "PC4", "PC5"}) {
			t.Errorf("names are %v", names)
		}

		two := must.Get(reduce.PCA{Components: 2}.Fit(data))
		weights := must.Get(two.Project(x))
		reference.Near(t, "rebuilt", must.Get(five.Reconstruct(weights)), must.Get(two.Reconstruct(weights)), 1e-12)
		_, err := two.Reconstruct(must.Get(five.Project(x)))
		reference.Says(t, err, "5 weights", "2 components")
	}
}

func TestPCARefusesBadSettings(t *testing.T) {
	for words, recipe := range map[string]reduce.PCA{"negative": {Components: -1}, "leaves none": {Components: 2, Drop: 2}} {
		_, err := recipe.Fit(mltest.Classes())
		reference.Says(t, err, words)
	}
	_, err := reduce.PCA{}.Fit(mlkit.Dataset{X: mat.NewDense(2, 1, []float64{1e200, -1e200})})
	reference.Says(t, err, "too large")
}

func TestApproximatePCAIsNearTheExactOne(t *testing.T) {
	for _, shape := range [][2]int{{250, 600}, {600, 250}} {
		x := reference.Normal(1, shape[0], shape[1])
		x.Apply(func(_, j int, v float64) float64 { return 100 + v/math.Sqrt(float64(j+1)) }, x)
		exact := must.Get(reduce.PCA{Components: 6, Drop: 1, Whiten: true}.Fit(mlkit.Dataset{X: x}))
		rough := must.Get(reduce.PCA{Components: 6, Drop: 1, Whiten: true, Approximate: true}.Fit(mlkit.Dataset{X: x}))
		if rough.Rank >= exact.Rank {
			t.Errorf("%v: the rank is %d, so it was not approximated", shape, rough.Rank)
		}
		reference.Near(t, "components", rough.Components, exact.Components, 1e-3)
		reference.NearSlice(t, "explained", rough.Explained, exact.Explained, 1e-6)
		var covariance mat.SymDense
		stat.CovarianceMatrix(&covariance, must.Get(rough.Project(x)), nil)
		reference.Near(t, "whitened covariance", &covariance, mat.NewDiagDense(5, slices.Repeat([]float64{1}, 5)), 1e-10)
	}
}

func TestApproximatePCARefusesWhatTheExactOneDoes(t *testing.T) {
	for words, value := range map[string]func(i, j int) float64{
		"rank 0":    func(_, j int) float64 { return float64(j) },
		"rank 1":    func(i, j int) float64 { return float64(i * j) },
		"too large": func(i, j int) float64 { return 1e200 * float64(i^j) },
		"too small": func(i, j int) float64 { return 1e-155 * float64(i^j) },
	} {
		x := mat.NewDense(250, 250, nil)
		x.Apply(func(i, j int, _ float64) float64 { return value(i, j) }, x)
		for _, approximate := range []bool{false, true} {
			_, err := reduce.PCA{Components: 2, Approximate: approximate}.Fit(mlkit.Dataset{X: x})
			reference.Says(t, err, words)
		}
	}
}

func ExamplePCA() {
	points := must.Get(mlkit.FromRows([][]float64{{0, 0}, {3, 4}, {6, 8}}))
	pca := must.Get(reduce.PCA{Components: 1}.Fit(mlkit.Dataset{X: points}))
	fmt.Printf("direction %.1f explains %.2f\n", pca.Component(0), pca.Explained[0])
	fmt.Printf("weights %.0f\n", mat.Col(nil, 0, must.Get(pca.Project(points))))
	// Output:
	// direction [0.6 0.8] explains 1.00
	// weights [-5 0 5]
}
