package eval_test

import (
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/mlcourse-go/mlcourse/mlkit"
	"github.com/mlcourse-go/mlcourse/mlkit/baseline"
	"github.com/mlcourse-go/mlcourse/mlkit/eval"
	"github.com/mlcourse-go/mlcourse/mlkit/must"
)

// Users' notebooks and graded answers rest on the rows that a seed gives, so those
// may never change.
func TestSeedsKeepTheirRows(t *testing.T) {
	digest := sha256.New()
	for seed := range 24 {
		data, guess := tangledData(seed)
		for _, splits := range []eval.Splitter{eval.KFold{K: 3, Repeats: 2}, eval.Shuffle{Repeats: 2}, eval.LeaveOneOut{}} {
			_, _ = fmt.Fprint(digest, must.Get(splits.Folds(data, seed)))
		}
		for _, point := range must.Get(eval.LearningCurve(data, eval.Options{Seed: seed}, guess)).Points {
			_, _ = fmt.Fprint(digest, point.Folds)
		}
	}
	if got := fmt.Sprintf("%.8x", digest.Sum(nil)); got != "36623c85e2c916b6" {
		t.Errorf("the rows have changed: their digest is %s", got)
	}
}

// tangledData has, by the bits of its seed, copies, groups, and numbers or skewed classes.
func tangledData(seed int) (mlkit.Dataset, mlkit.Learner) {
	random, x := rand.New(rand.NewPCG(uint64(seed), 0)), make(mlkit.Raw[int], 60+9*seed)
	data := mlkit.Dataset{X: x}
	for i := range x {
		if x[i] = i; seed&1 > 0 && random.IntN(5) == 0 {
			x[i] = x[random.IntN(i+1)]
		}
		if seed&2 > 0 {
			data.Groups = append(data.Groups, []string{"", fmt.Sprint(random.IntN(len(x) / 3))}[random.IntN(2)])
		}
		data.Labels, data.Values = append(data.Labels, fmt.Sprint(random.IntN(1+random.IntN(2+seed)))), append(data.Values, float64(i))
	}
	if seed&4 > 0 {
		data.Labels = nil
		return data, baseline.Mean{}
	}
	data.Values = nil
	return data, baseline.Majority{}
}
