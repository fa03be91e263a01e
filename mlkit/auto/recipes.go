package auto

import (
	"fmt"
	"image"

	"github.com/mlcourse-go/mlcourse/mlkit"
	"github.com/mlcourse-go/mlcourse/mlkit/bayes"
	"github.com/mlcourse-go/mlcourse/mlkit/email"
	"github.com/mlcourse-go/mlcourse/mlkit/linear"
	"github.com/mlcourse-go/mlcourse/mlkit/neighbors"
	"github.com/mlcourse-go/mlcourse/mlkit/prep"
	"github.com/mlcourse-go/mlcourse/mlkit/reduce"
	"github.com/mlcourse-go/mlcourse/mlkit/text"
)

// A candidate is a recipe, and whether the data is small enough to try it on.
type candidate struct {
	recipe     mlkit.Learner
	affordable bool
}

// kindOfData counts plain strings as mail, and plain numbers as a table.
func kindOfData(d mlkit.Dataset) Kind {
	switch d.X.(type) {
	case mlkit.Raw[email.Message], mlkit.Raw[string]:
		return Mail
	}
	if d.Picture != (image.Point{}) {
		return Photos
	}
	return Table
}

// recipes returns the models to compare. Of equal scores the first wins, so each
// list starts with the safest choice.
func (s *study) recipes() (recipes []mlkit.Learner, err error) {
	var all []candidate
	switch kind := kindOfData(s.data); {
	case kind == Mail:
		all, err = s.forMail()
	case kind == Photos && s.data.Labels != nil:
		all = s.forPhotos()
	default:
		all, err = s.forTable()
	}
	var slow []string
	for _, c := range all {
		if c.affordable {
			recipes = append(recipes, c.recipe)
		} else {
			slow = append(slow, fmt.Sprintf("%q", c.recipe))
		}
	}
	if slow != nil {
		s.note("Left out as too slow for data of this size: %s.", list(slow))
	}
	return recipes, err
}

// outputs is how many sets of weights a linear model learns.
func (s *study) outputs() int {
	if len(s.classes) <= 2 {
		return 1
	}
	return len(s.classes)
}

// forPhotos also makes the album, once for all the stages.
func (s *study) forPhotos() []candidate {
	rows := s.data.Len() - s.duplicates
	nearest, logistic := neighbors.KNN{K: 1}, linear.Logistic{C: 10, Balanced: s.skewed}
	// The innermost folds of the choice have about half of the rows.
	pca := reduce.PCA{Components: max(1, min(50, rows/4, s.data.Width()/2))}
	pixels, softmax := min(rows, s.data.Width()) <= 1000, rows*s.outputs() <= 100_000
	s.album = newAlbum(s.data, pixels)
	return []candidate{
		// This is ahead of its twin because 1-NN gives every answer a probability of 1.
		{named("edges + LDA + logistic", prep.Edges{}, reduce.LDA{}, logistic), softmax},
		{named("edges + LDA + 1-NN", prep.Edges{}, reduce.LDA{}, nearest), true},
		{named("edges + logistic", prep.Edges{}, logistic), softmax},
		{named("Fisherfaces: LDA + 1-NN", reduce.LDA{}, nearest), pixels},
		{named(fmt.Sprintf("eigenfaces: %v + logistic", pca), pca, logistic), pixels && softmax},
		{named(fmt.Sprintf("eigenfaces: %v + 1-NN", pca), pca, nearest), pixels},
	}
}

// forMail also counts the terms of each text, once for all the stages.
func (s *study) forMail() (all []candidate, err error) {
	work := textSize(s.data) * s.outputs()
	plain, best := text.Plain(), text.Best()
	if s.data.Len() < fewRows {
		plain.MinMails, best.MinMails = 1, 1
	}
	if s.data.Labels == nil {
		all = []candidate{{named("words + ridge", plain, linear.Ridge{Alpha: 1}), true}}
	} else {
		all = []candidate{
			{named("words + logistic", text.Classifier(plain)), work <= 1e9},
			{named("word counts + naive Bayes", text.Features{Weighting: text.Counts, MinMails: plain.MinMails}, bayes.Multinomial{}), true},
			{named("words, characters and headers + logistic", text.Classifier(best)), work <= 20e6},
		}
	}
	s.data, err = mlkit.Prepare(plain, s.data)
	return all, err
}
