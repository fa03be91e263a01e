package eval

import (
	"fmt"
	"math"
	"slices"

	"github.com/mlcourse-go/mlcourse/mlkit"
)

// sentence formats each float64 as a table would, so that the figures match.
func sentence(format string, values ...any) string {
	texts := make([]any, len(values))
	for i, value := range values {
		texts[i] = mlkit.FormatCell(value)
	}
	return fmt.Sprintf(format, texts...)
}

func (f finding) evidence() []string {
	switch {
	case len(f.points) == 0:
		return []string{sentence("With %s training rows, %s is undefined or infinite in some fold, so there is no score to judge.", int(f.last.X), f.metric)}
	case math.IsNaN(f.noise):
		return []string{sentence("The held-out %s is %s, but these splits cannot show how much of that is luck.", f.metric, f.last.Score)}
	}
	sentences := []string{f.aboutTarget(), f.aboutTraining(), f.aboutTrend(), f.aboutCause(), f.aboutDoubling()}
	return slices.DeleteFunc(sentences, func(s string) bool { return s == "" })
}

func (f finding) aboutTarget() string {
	side := "short of"
	if f.shortfall() <= 0 {
		side = "better than"
	}
	score := sentence("With %s training rows the held-out %s is %s, which is %s %s the target.",
		int(f.last.X), f.metric, f.last.Score, math.Abs(f.shortfall()), side)
	if f.settled() {
		return score + sentence(" Luck in the %s rows tested could explain only about %s.", f.last.rowsHeldOut(), f.luck())
	}
	return score + sentence(" The test set is too small to tell: luck in its %s different rows could explain about %s.", f.last.rowsHeldOut(), f.luck())
}

func (f finding) trainingFallsShort() bool { return f.metric.Better(f.target, f.last.Train.Mean()) }

func (f finding) aboutTraining() string {
	training := f.last.Train.Mean()
	switch {
	case f.gap == 0:
		return sentence("The training score is %s, no better than the held-out score: there is no gap.", training)
	case f.memorises():
		return sentence("The training score is %s at every size. A model that can memorise its rows, as 1-NN does, scores that on any data, so the gap of %s alone proves nothing.", training, f.gap)
	case f.trainingFallsShort() && f.shortfall() > 0:
		return sentence("The training score is %s, a gap of %s. So the model misses the target even on rows that it has seen.", training, f.gap)
	}
	return sentence("The training score is %s, a gap of %s.", training, f.gap)
}

// halfway returns the point whose size is nearest to half the last.
func (r reading) halfway() Point {
	away := func(p Point) float64 { return math.Abs(math.Log(2 * p.X / r.last.X)) }
	nearest := r.points[0]
	for _, p := range r.points[:len(r.points)-1] {
		if away(p) < away(nearest) {
			nearest = p
		}
	}
	return nearest
}

// risingTogether reports whether the training score has clearly improved too.
func (r reading) risingTogether() bool {
	return r.hasTrend() && r.sharedRise() > max(r.noise/2, r.rise/4) &&
		r.metric.Better(r.last.Train.Mean(), r.halfway().Train.Mean())
}

func (f finding) aboutTrend() string {
	if !f.hasTrend() {
		return "The curve has too few sizes, or sizes too close together, to show where it is heading."
	}
	from := f.halfway()
	span := sentence("From %s to %s rows the held-out score went from %s to %s", int(from.X), int(f.last.X), from.Score, f.last.Score)
	switch change, unclear := f.gain(from.Score, f.last.Score), f.riseNoise*math.Log(f.last.X/from.X); {
	case f.risingTogether():
		return span + sentence(", and the training score improved too, from %s. That points to a model that is held back, as by a strong penalty or a large k.", from.Train.Mean())
	case change > unclear && (change < f.noise || f.verdict() == HighBias):
		return span + ": it is improving, but slowly."
	case change > unclear:
		return span + ": it is still improving."
	case change < -max(unclear, f.noise/2) && f.rise < 0:
		return span + ": it is getting worse."
	case math.Abs(change) > f.noise:
		return span + ", but the folds disagree too much to be sure of a trend."
	}
	return span + ": level, to within the noise."
}

func (f finding) aboutCause() string {
	verdict := f.verdict()
	if verdict == GoodEnough || verdict == CannotTell {
		return ""
	}
	if !f.hasTrend() || f.gap < biasShare*f.shortfall() {
		return "Closing the whole gap would make up less than a quarter of the shortfall, so the limit is the model or its features (bias)."
	}
	gained := sentence("Ten times the data should improve the held-out score by about %s", f.variance)
	share := f.variance / f.shortfall()
	switch verdict {
	case HighVariance:
		gained += ", enough to reach the target: the model has too few rows for what it tries to learn (variance)."
	case Both:
		gained += ". That is a part of the shortfall (variance), and the rest lies in the model or its features (bias)."
	default:
		gained += ", less than a quarter of the shortfall. So what it lacks is not rows: the limit is the model or its features (bias)."
	}
	if near := func(border float64) bool { return share > border/1.3 && share < border*1.3 }; near(1) || near(biasShare) {
		gained += " It is a close call."
	}
	return gained
}

func (f finding) aboutDoubling() string {
	if !f.hasTrend() {
		return ""
	}
	doubled := f.doubled()
	return sentence("With twice the data, expect about %s (likely %s).", doubled.Value, doubled.bounds())
}
