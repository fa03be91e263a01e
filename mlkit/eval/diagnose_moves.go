package eval

import "math"

// A Lever is one of the three things that can be changed to improve a score.
type Lever string

// The levers.
const (
	DataLever     Lever = "data"
	FeaturesLever Lever = "features"
	ModelLever    Lever = "model"
)

// A Move is something to try next.
type Move struct {
	Lever  Lever
	Advice string
}

var (
	richerFeatures  = Move{FeaturesLever, "Add features that hold more of the answer. Read the mistakes, and ask what you would need to know to get them right."}
	cleanerFeatures = Move{FeaturesLever, "Drop features that vary for reasons that have nothing to do with the answer, or put fewer and more telling ones in their place."}
	flexibleModel   = Move{ModelLever, "Try a more flexible model: a weaker penalty, fewer neighbours, polynomial terms or a hidden layer."}
	looserModel     = Move{ModelLever, "Loosen the model: a weaker penalty (a larger C or a smaller Alpha), or fewer neighbours."}
	steadierModel   = Move{ModelLever, "Try a model that single rows sway less: one with a stronger penalty or, if it goes by neighbours, a linear model or a larger k."}
	otherModel      = Move{ModelLever, "Try another kind of model. Only making this one simpler or more flexible would trade one fault for the other."}
)

// moves ranks the levers by what each is likely to give for its cost.
func (f finding) moves() []Move {
	switch f.verdict() {
	case GoodEnough:
		return []Move{{ModelLever, "Keep it. If you picked it from many by these scores, confirm it once on rows that played no part in the choice."}}
	case HighVariance:
		return f.againstVariance()
	case HighBias:
		return f.againstBias()
	case Both:
		more := Move{DataLever, "More examples would help, but are unlikely to be enough by themselves."}
		switch {
		case f.risingTogether():
			return []Move{looserModel, more, richerFeatures}
		case f.trainingFallsShort():
			return []Move{richerFeatures, otherModel, more}
		}
		return []Move{steadierModel, cleanerFeatures, more}
	}
	return f.toFindOut()
}

func (f finding) againstVariance() []Move {
	model := steadierModel
	if f.risingTogether() {
		model = looserModel
	}
	if f.metric.Better(f.target, f.doubled().Value) {
		return []Move{model, {DataLever, "Get more examples. It will probably take more than twice as many as you have."}, cleanerFeatures}
	}
	return []Move{{DataLever, "Get more examples. Twice as many may well be enough."}, model, cleanerFeatures}
}

func (f finding) againstBias() []Move {
	data := Move{DataLever, "Do not collect more of the same yet. Check a sample of the answers instead: wrong ones cap any model's score."}
	switch {
	case f.risingTogether():
		return []Move{looserModel, richerFeatures, {DataLever, "More examples would help, but mostly by loosening the model, which you can do for free."}}
	case f.gap < biasShare*f.shortfall():
		return []Move{richerFeatures, flexibleModel, data}
	case f.trainingFallsShort():
		return []Move{richerFeatures, otherModel, data}
	}
	// It fits its own rows and gains nothing from more: it is copying their noise.
	return []Move{steadierModel, richerFeatures, data}
}

// toFindOut says how to get a curve that holds the answer.
func (f finding) toFindOut() []Move {
	switch {
	case len(f.points) == 0 && (f.metric.Share || f.last.labels != nil):
		return []Move{
			{ModelLever, "Look at the predictions. If a class is never predicted, weight the classes or lower the threshold."},
			{DataLever, "See that every fold has rows of each class: use fewer folds, or get more examples."},
		}
	case len(f.points) == 0:
		return []Move{
			{DataLever, "See that every fold has more than one value of the target: use fewer folds, or get more examples."},
			{ModelLever, "Look at the predictions. If some are huge, standardize the features or strengthen the penalty."},
		}
	case math.IsNaN(f.noise):
		return []Move{{DataLever, "Draw the curve again with several folds, such as KFold{K: 5}."}}
	case f.settled():
		return []Move{{DataLever, "Draw the curve again with five or more sizes, the smallest at most half the largest."}}
	}
	test := "Get more examples to test on. Repeating the splits reuses the same rows, and helps little."
	if len(f.last.Folds) < 5 {
		test = "Draw the curve again with five or more folds, so that more rows are tested. If that does not settle it, get more examples."
	}
	return []Move{
		{DataLever, test},
		{ModelLever, "Try other models on the same folds. A paired comparison can show a gain that is too small to see in one score."},
		{FeaturesLever, "Read the mistakes for a feature that would lift the score clear of the target."},
	}
}
