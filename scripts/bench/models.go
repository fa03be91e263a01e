package main

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/mlcourse-go/mlcourse/mlkit"
	"github.com/mlcourse-go/mlcourse/mlkit/baseline"
	"github.com/mlcourse-go/mlcourse/mlkit/bayes"
	"github.com/mlcourse-go/mlcourse/mlkit/eval"
	"github.com/mlcourse-go/mlcourse/mlkit/linear"
	"github.com/mlcourse-go/mlcourse/mlkit/metrics"
	"github.com/mlcourse-go/mlcourse/mlkit/mltest"
	"github.com/mlcourse-go/mlcourse/mlkit/must"
	"github.com/mlcourse-go/mlcourse/mlkit/neighbors"
	"github.com/mlcourse-go/mlcourse/mlkit/neural"
	"github.com/mlcourse-go/mlcourse/mlkit/prep"
	"github.com/mlcourse-go/mlcourse/mlkit/reduce"
)

var (
	small, tall, wide        = sized(500, 200, 20, 3), sized(200_000, 20_000, 30, 2), sized(1_500, 500, 4_000, 7)
	square, apart            = sized(4_000, 500, 4_000, 7), sized(3_000, 500, 3_000, 2)
	smallSparse, largeSparse = sized(500, 200, 2_000, 2).sparse(20), sized(60_000, 6_000, 100_000, 2).sparse(80)

	fiveNN = heldOut(neighbors.KNN{K: 5, Ties: neighbors.LowestLabel})
	knnJob = on(feature{"knn", "5-NN", sklearn, 1e-3}, fiveNN, rows(sized(20_000, 5_000, 64, 10))...)[0]

	// This search ends where scikit-learn's default does, which is sooner than mlkit's.
	logisticJob = on(feature{"logistic-loss", "Softmax", sklearn, 1e-3}, trainingLoss(linear.Logistic{Tolerance: 1e-4}), rows(sized(20_000, 1, 64, 10))...)[0]
)

// modelJobs fit and then predict.
func modelJobs() []job {
	exactPCA, ridge := reduce.PCA{Components: 10}, linear.Ridge{Alpha: 1}
	return slices.Concat(
		on(feature{"pca", "PCA, 10 components", sklearn, 0.01}, explained(exactPCA), rows(small, tall, wide, square)...), // scikit-learn's is approximate on the last two
		on(feature{"rough-pca", "PCA, 10 components, `Approximate`", sklearn, 0.01}, explained(reduce.PCA{Components: 10, Approximate: true}),
			slowLast(rows(wide, square, sized(12_000, 500, 12_000, 7))...)...),
		on(feature{"exact-pca", "PCA, 10 components", twin{"twins.py", "scikit-learn, exact (ARPACK)"}, 1e-9}, explained(exactPCA), rows(wide, square)...),
		on(feature{"knn", "5-NN", sklearn, 1e-3}, fiveNN,
			rows(small, sized(200_000, 2_000, 30, 2), sized(200_000, 20_000, 3, 2), sized(100_000, 1, 100, 2), wide, smallSparse, sized(60_000, 500, 100_000, 2).sparse(80))...),
		on(feature{"logistic", "Logistic regression", sklearn, 0.01}, heldOut(linear.Logistic{}),
			rows(small, tall, wide, apart, sized(400, 100, 10_000, 40), smallSparse, largeSparse)...),
		// The losses are 3e-5 or more, so the two agree to a few parts in a thousand.
		on(feature{"settled-logistic", "Logistic regression", twin{"twins.py", "scikit-learn, to the same loss"}, 1e-7}, trainingLoss(linear.Logistic{}), rows(wide, apart)...),
		on(feature{"ridge", "Ridge regression", sklearn, 1e-6}, heldOut(ridge), rows(small.regression(), tall.regression(), wide.regression())...),
		// On sparse rows, scikit-learn's search stops at a tolerance of 1e-4.
		on(feature{"ridge", "Ridge regression", sklearn, 1e-3}, heldOut(ridge), rows(smallSparse.regression(), largeSparse.regression())...),
		on(feature{"least-squares", "Least squares", sklearn, 1e-3}, heldOut(linear.Ridge{}), rows(sized(5_000, 500, 400, 0).collinear())...),
		on(feature{"polynomial", "Quadratic terms and ridge", sklearn, 1e-6}, heldOut(mlkit.Pipeline(prep.Polynomial{}, prep.Standardize{}, ridge)),
			rows(small.regression(), sized(50_000, 5_000, 20, 0))...),
		on(feature{"gaussian-bayes", "Gaussian naive Bayes", sklearn, 1e-3}, heldOut(bayes.Gaussian{}), rows(small, tall, wide)...),
		on(feature{"multinomial-bayes", "Multinomial naive Bayes", sklearn, 1e-3}, heldOut(bayes.Multinomial{}),
			rows(small.lifted(), tall.lifted(), wide.lifted(), largeSparse)...),
		on(feature{"bernoulli-bayes", "Bernoulli naive Bayes", sklearn, 1e-3}, heldOut(bayes.Bernoulli{}), rows(smallSparse, largeSparse)...),
		on(feature{"lda", "LDA", sklearn, 0.01}, heldOut(mlkit.Pipeline(reduce.LDA{Shrinkage: 0.1}, bayes.Gaussian{})),
			slowLast(rows(small, tall, sized(400, 200, 1_500, 7), wide)...)...),
		on(feature{"network", "Network, 32 hidden units", sklearn, 0.1}, heldOut(mlkit.Pipeline(prep.Standardize{}, neural.Network{Hidden: 32})),
			slowLast(rows(small, sized(100, 500, 5_000, 5), sized(20_000, 5_000, 30, 2))...)...),
		on(feature{"majority", "Baseline", sklearn, 1e-9}, heldOut(baseline.Majority{}), rows(tall)...),
		on(feature{"mean", "Baseline for numbers", sklearn, 1e-9}, heldOut(baseline.Mean{}), rows(tall.regression())...),
		on(feature{"conformance", "`mltest.Check` of logistic regression", alone, 0}, func(s eval.TrainTest) float64 {
			return must.Get(0.0, mltest.Check(linear.Logistic{}, s.Train))
		}, rows(small, sized(5_000, 1, 20, 3))...),
	)
}

// stepJobs fit a step and pass the training rows through it.
func stepJobs() []job {
	numpy, three := twin{"twins.py", "NumPy"}, lastValue(prep.Columns{Names: []string{"x1", "x7", "x12"}})
	return slices.Concat(
		on(feature{"standardize", "Standardizing", sklearn, 1e-9}, lastValue(prep.Standardize{}), rows(small, tall, wide)...),
		on(feature{"terms", "Quadratic terms", sklearn, 1e-9}, lastValue(prep.Polynomial{}), rows(small, sized(50_000, 1, 20, 0))...),
		on(feature{"columns", "Keeping three columns", sklearn, 0}, three, rows(tall)...),
		on(feature{"indexed-columns", "Keeping three columns", numpy, 0}, three, rows(tall)...),
		on(feature{"edges", "Edge histograms", alone, 0}, func(d mlkit.Dataset) float64 { return lastValue(prep.Edges{})(eval.TrainTest{Train: d}) },
			slowLast(faceRows(40), faceRows(4_000))...),
		on(feature{"duplicates", "Finding duplicates", numpy, 0}, func(s eval.TrainTest) float64 { return float64(len(s.Train.Duplicates())) },
			rows(small, tall)...),
	)
}

// heldOut fits a recipe and returns its accuracy, or R², on the test rows.
func heldOut(recipe mlkit.Learner) func(eval.TrainTest) float64 {
	return func(s eval.TrainTest) float64 {
		p := must.Get(must.Get(recipe.Fit(s.Train)).Predict(s.Test.X))
		if s.Test.Labels == nil {
			return float64(must.Get(metrics.R2(s.Test.Values, p.Values)))
		}
		return must.Get(metrics.Accuracy(s.Test.Labels, p.Labels))
	}
}

func trainingLoss(recipe linear.Logistic) func(eval.TrainTest) float64 {
	return func(s eval.TrainTest) float64 {
		model := must.Get(recipe.Fit(s.Train))
		return must.Get(eval.LogLoss().Score(eval.Truth{Labels: s.Train.Labels}, must.Get(model.Predict(s.Train.X))))
	}
}

func explained(recipe reduce.PCA) func(eval.TrainTest) float64 {
	return func(s eval.TrainTest) float64 {
		pca := must.Get(recipe.Fit(s.Train))
		must.Get(pca.Project(s.Test.X))
		return floats.Sum(pca.Explained)
	}
}

func transformed(step any, train mlkit.Dataset) mlkit.Dataset {
	_, out, err := mlkit.FitStep(step, train)
	return must.Get(out, err)
}

// lastValue returns the last feature of the last row that a step makes.
func lastValue(step any) func(eval.TrainTest) float64 {
	return func(s eval.TrainTest) float64 {
		out := transformed(step, s.Train)
		return out.Row(out.Len() - 1)[out.Width()-1]
	}
}
