package modelfile

import (
	"fmt"
	"image"
	"strings"

	"github.com/mlcourse-go/mlcourse/mlkit"
	"github.com/mlcourse-go/mlcourse/mlkit/baseline"
	"github.com/mlcourse-go/mlcourse/mlkit/bayes"
	"github.com/mlcourse-go/mlcourse/mlkit/decide"
	"github.com/mlcourse-go/mlcourse/mlkit/email"
	"github.com/mlcourse-go/mlcourse/mlkit/eval"
	"github.com/mlcourse-go/mlcourse/mlkit/linear"
	"github.com/mlcourse-go/mlcourse/mlkit/must"
	"github.com/mlcourse-go/mlcourse/mlkit/neighbors"
	"github.com/mlcourse-go/mlcourse/mlkit/neural"
	"github.com/mlcourse-go/mlcourse/mlkit/prep"
	"github.com/mlcourse-go/mlcourse/mlkit/reduce"
	"github.com/mlcourse-go/mlcourse/mlkit/table"
	"github.com/mlcourse-go/mlcourse/mlkit/text"
)

// The stored predictions in testdata are for these rows, so they must not change.

const trainRows, allRows = 24, 30

func numbers(width int) mlkit.Dataset {
	var d mlkit.Dataset
	rows := make([][]float64, allRows)
	for i := range rows {
		for j := range width {
			rows[i] = append(rows[i], float64((i*i*7+j*j*5+i*j*3)%31+i%3*(j%4)*6)/64)
		}
		d.Labels = append(d.Labels, []string{"c", "b", "ä"}[i%3])
	}
	d.X = must.Get(mlkit.FromRows(rows))
	return d
}

func named() mlkit.Dataset {
	d := numbers(4)
	d.Features = []string{"p", "q", "r", "s"}
	return d
}

func amounts() mlkit.Dataset {
	d := named()
	d.Labels = nil
	for i := range allRows {
		d.Values = append(d.Values, d.Row(i)[0]*d.Row(i)[1]+float64(i%3))
	}
	return d
}

func photos() mlkit.Dataset {
	d := numbers(24)
	d.Picture = image.Pt(4, 6)
	return d
}

func sentence(i int) string {
	openings := []string{"FREE mortgage offers!!! Win $20", "Lunch meeting moved to noon"}
	if i >= trainRows {
		openings[0] = "FREE m0rtgage 0ffers!!! Win $30"
	}
	return fmt.Sprintf("%s %s http://example.org", openings[i%2], []string{"today", "soon", "again"}[i%3])
}

func sentences() mlkit.Dataset {
	var d mlkit.Dataset
	var x mlkit.Raw[string]
	for i := range allRows {
		x, d.Labels = append(x, sentence(i)+strings.Repeat(" ok", i/6)), append(d.Labels, []string{"spam", "ham"}[i%2])
	}
	d.X = x
	return d
}

func mails() mlkit.Dataset {
	d := sentences()
	var x mlkit.Raw[email.Message]
	for i, body := range d.X.(mlkit.Raw[string]) {
		raw := fmt.Sprintf("From: u%d@example.org\nSubject: Re %d\nX-Mailer: Pine\nContent-Type: text/plain\n\n%s", i%2, i%2, body)
		x = append(x, must.Get(email.Parse([]byte(raw))))
	}
	d.X = x
	return d
}

func customers() mlkit.Dataset {
	csv := "id;spent;city;joined;note;shop;stayed\n"
	for i := range allRows {
		spent, city := fmt.Sprintf("%d,5", i*i%17), []string{"Oslo", "Rome", "", fmt.Sprint("town", i)}[i%4]
		if i%7 == 0 {
			spent = ""
		}
		csv += fmt.Sprintf("%d;%s;%s;%d/%d/2024;%s n%d;main;%s\n", i, spent, city, i%28+1, i%12+1, sentence(i), i, []string{"yes", "no"}[i%2])
	}
	return must.Get(must.Get(table.Read(strings.NewReader(csv), table.Format{})).Load(table.Options{})).Data
}

type sample struct {
	name   string
	data   func() mlkit.Dataset
	input  Kind
	recipe mlkit.Learner
}

// New samples go at the end.
var samples = []sample{
	{"majority", customers, Table, baseline.Majority{}},
	{"mean", amounts, Numbers, baseline.Mean{}},
	{"knn-nearer", named, Numbers, neighbors.KNN{K: 2}},
	{"knn-lowest", named, Numbers, neighbors.KNN{K: 2, Ties: neighbors.LowestLabel}},
	{"knn-sparse", sentences, Texts, mlkit.Pipeline(text.Features{}, neighbors.KNN{K: 3, Weighted: true})},
	{"eigenfaces", photos, Photos, mlkit.Pipeline(reduce.PCA{Components: 4, Drop: 1, Whiten: true}, linear.Logistic{})},
	{"stranger", photos, Photos, decide.Stranger{Distance: 2, Recipe: mlkit.Pipeline(prep.Edges{Cells: 2, Directions: 3}, reduce.LDA{}, neighbors.KNN{K: 1})}},
	{"one-vs-rest", named, Numbers, mlkit.Pipeline(prep.Standardize{}, linear.Logistic{OneVsRest: true})},
	{"ridge", amounts, Numbers, mlkit.Pipeline(prep.Columns{Names: []string{"p", "q"}}, prep.Polynomial{Degree: 3}, linear.Ridge{Alpha: 0.1})},
	{"gaussian", named, Numbers, bayes.Gaussian{}},
	{"multinomial", sentences, Texts, mlkit.Pipeline(text.Features{Weighting: text.Counts}, bayes.Multinomial{})},
	{"bernoulli", sentences, Texts, mlkit.Pipeline(text.Features{Weighting: text.Binary}, bayes.Bernoulli{})},
	{"bayes-weights", sentences, Texts, mlkit.Pipeline(text.Features{Weighting: text.NaiveBayes}, linear.Logistic{})},
	{"mail", mails, Mail, mlkit.Pipeline(text.Repair{}, text.Features{Parts: text.AllParts(), Weighting: text.LogTFIDF, MinMails: 10}, linear.Logistic{})},
	{"network", named, Numbers, neural.Network{Hidden: 3, MaxEpochs: 5}},
	{"network-values", amounts, Numbers, neural.Network{Hidden: 3, MaxEpochs: 5}},
	{"table", customers, Table, decide.Threshold{Positive: "no", Folds: 3, Recipe: mlkit.Pipeline(table.Features{}, linear.Logistic{})}},
	{"search", named, Numbers, eval.Search{Candidates: []mlkit.Learner{baseline.Majority{}, neighbors.KNN{K: 3}}}},
}

func (s sample) fit() (model mlkit.Model, train mlkit.Dataset) {
	train = s.data().Filter(func(i int) bool { return i < trainRows })
	return must.Get(s.recipe.Fit(train)), train
}
