package eval

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/mlcourse-go/mlcourse/mlkit"
	"github.com/mlcourse-go/mlcourse/mlkit/baseline"
	"github.com/mlcourse-go/mlcourse/mlkit/must"
)

func TestRowTermsGiveTheLuckOfFreshTestSets(t *testing.T) {
	const rows, sets = 200, 1000
	random := rand.New(rand.NewPCG(1, 2))
	list := []Metric{MSE(), RMSE(), MAE(), R2(), LogLoss()}
	scores, foretold := make([]Scores, len(list)), make([]Scores, len(list))
	for range sets {
		var truth Truth
		p := mlkit.Prediction{Classes: []string{"no", "yes"}, Probabilities: mat.NewDense(rows, 2, nil)}
		for i := range rows {
			guess, chance := 5*random.NormFloat64(), random.Float64()
			truth.Values, p.Values = append(truth.Values, guess+3*random.NormFloat64()), append(p.Values, guess)
			truth.Labels = append(truth.Labels, p.Classes[random.IntN(2)])
			p.Probabilities.SetRow(i, []float64{1 - chance, chance})
		}
		all := must.Get(scoreAll(list, truth, p))
		variances := rowVariances(list, truth, p, all)
		for m, score := range all {
			scores[m], foretold[m] = append(scores[m], score), append(foretold[m], math.Sqrt(variances[m]/rows))
		}
	}
	for m, metric := range list {
		if !(math.Abs(foretold[m].Mean()/scores[m].SD()-1) < 0.1) {
			t.Errorf("%s varies by %v, but its rows foretell %v", metric, scores[m].SD(), foretold[m].Mean())
		}
	}
}

func TestFoldsThatAgreeByChanceSettleNothing(t *testing.T) {
	// Every fold holds the same values, so all five score an MAE of exactly 3.
	data := mlkit.Dataset{X: make(mlkit.Raw[int], 20)}
	for i := range 20 {
		data.Values = append(data.Values, []float64{-5, -1, 1, 5}[i/5])
	}
	parts := make([]int, 20)
	for i := range parts {
		parts[i] = i % 5
	}
	options := Options{Splits: Fixed(foldsOf(parts, 5)), Metrics: []Metric{MSE(), MAE()}}
	curve := must.Get(must.Get(LearningCurve(data, options, baseline.Mean{})).By(MAE()))
	for target, want := range map[float64]Verdict{3.5: CannotTell, 5: GoodEnough} {
		if d := must.Get(Diagnose(curve, target)); d.Verdict != want {
			t.Errorf("want %s, got\n%v", want, d)
		}
	}
}
