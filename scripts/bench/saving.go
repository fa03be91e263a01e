package main

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"

	"github.com/mlcourse-go/mlcourse/mlkit"
	"github.com/mlcourse-go/mlcourse/mlkit/eval"
	"github.com/mlcourse-go/mlcourse/mlkit/linear"
	"github.com/mlcourse-go/mlcourse/mlkit/modelfile"
	"github.com/mlcourse-go/mlcourse/mlkit/must"
	"github.com/mlcourse-go/mlcourse/mlkit/neighbors"
	"github.com/mlcourse-go/mlcourse/mlkit/prep"
	"github.com/mlcourse-go/mlcourse/mlkit/text"
)

// savingJobs save a model and open it again: in memory, but for the last.
func savingJobs() []job {
	pickle, logistic := twin{"saving.py", "pickle"}, fittedBy(mlkit.Pipeline(prep.Standardize{}, linear.Logistic{}))
	words := func(d mlkit.Dataset) fitted {
		return fittedBy(text.Classifier(text.Features{}))(eval.TrainTest{Train: d})
	}
	return slices.Concat(
		on(feature{"save-logistic", "Saving and opening logistic regression", pickle, 0}, reopen, after(logistic, rows(small, wide)...)...),
		on(feature{"save-named", "Saving and opening logistic regression", twin{"saving.py", "pickle, with the features' names too"}, 0}, reopen,
			after(logistic, rows(wide)...)...),
		on(feature{"save-knn", "Saving and opening 5-NN", pickle, 0}, reopen, after(fittedBy(neighbors.KNN{K: 5}), rows(tall)...)...),
		on(feature{"save-words", "Saving and opening a model of words", pickle, 0}, reopen, after(words, texts(500), texts(60_000))...),
		on(feature{"save-file", "Saving and opening 5-NN in a file", pickle, 0}, reopenFile, after(fittedBy(neighbors.KNN{K: 5}), rows(tall)...)...),
	)
}

// reopen returns the number of classes that the model comes back with.
func reopen(f fitted) float64 {
	var file bytes.Buffer
	must.Do(modelfile.Write(&file, f.Model, f.Train))
	return float64(len(must.Get(modelfile.Read(&file)).Classes))
}

func reopenFile(f fitted) float64 {
	folder := must.Get(os.MkdirTemp("", "mlcourse-bench"))
	defer os.RemoveAll(folder)
	path := filepath.Join(folder, "model")
	must.Do(modelfile.Save(path, f.Model, f.Train))
	return float64(len(must.Get(modelfile.Load(path)).Classes))
}
