package eval_test

import (
	"fmt"

	"github.com/mlcourse-go/mlcourse/data/faces"
	"github.com/mlcourse-go/mlcourse/mlkit"
	"github.com/mlcourse-go/mlcourse/mlkit/eval"
	"github.com/mlcourse-go/mlcourse/mlkit/must"
	"github.com/mlcourse-go/mlcourse/mlkit/neighbors"
	"github.com/mlcourse-go/mlcourse/mlkit/reduce"
)

func ExampleDiagnose() {
	recipe := mlkit.Pipeline(reduce.PCA{Components: 32}, neighbors.KNN{K: 1})
	options := eval.Options{Sizes: eval.Sizes{From: 0.25, Count: 4}}
	curve := must.Get(eval.LearningCurve(must.Get(faces.ATTRelit()), options, recipe))
	fmt.Println(must.Get(eval.Diagnose(curve, 0.9)))
	// Output:
	// PCA(32) + 1-NN: high variance, for a target accuracy of 0.900
	// - With 318 training rows the held-out accuracy is 0.812, which is 0.088 short of the target. Luck in the 398 rows tested could explain only about 0.026.
	// - The training score is 1.000 at every size. A model that can memorise its rows, as 1-NN does, scores that on any data, so the gap of 0.188 alone proves nothing.
	// - From 159 to 318 rows the held-out score went from 0.749 to 0.812: it is still improving.
	// - Ten times the data should improve the held-out score by about 0.129, enough to reach the target: the model has too few rows for what it tries to learn (variance).
	// - With twice the data, expect about 0.876 (likely 0.808 to 0.945).
	// Next:
	// 1. model: Try a model that single rows sway less: one with a stronger penalty or, if it goes by neighbours, a linear model or a larger k.
	// 2. data: Get more examples. It will probably take more than twice as many as you have.
	// 3. features: Drop features that vary for reasons that have nothing to do with the answer, or put fewer and more telling ones in their place.
}
