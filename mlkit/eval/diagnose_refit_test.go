package eval_test

import (
	"bytes"
	"flag"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/mlcourse-go/mlcourse/internal/exam"
	"github.com/mlcourse-go/mlcourse/mlkit/eval"
	"github.com/mlcourse-go/mlcourse/mlkit/internal/forecast"
	"github.com/mlcourse-go/mlcourse/mlkit/internal/forecast/fit"
	"github.com/mlcourse-go/mlcourse/mlkit/must"
)

var refit = flag.Bool("refit", false, "fit the weights of Diagnose's forecast afresh, which takes 35 minutes of processor time")

const (
	refitCommand = "go test ./mlkit/eval -run ForecastWeights -refit -timeout 0"
	weightsFile  = "../internal/forecast/weights.go"
)

// The weights must suit the clues as they are now worked out. With -refit, this
// rewrites them.
func TestForecastWeights(t *testing.T) {
	network := forecast.Fitted
	if *refit {
		network = refitTo(weightsFile, forecastExamples(must.Get(exam.Practice(exam.PracticeSeed, 1))))
	}
	if right := rightShare(network, freshExamples()); !(right > 0.8) {
		t.Errorf("on fresh drills, only %.2f of the forecasts give the right verdict", right)
	}
}

func TestRefittingWorksOnAFewDrills(t *testing.T) {
	file := filepath.Join(t.TempDir(), "weights.go")
	network := refitTo(file, freshExamples())
	if right, before := rightShare(network, freshExamples()), rightShare(forecast.Fitted, freshExamples()); !(right > before) {
		t.Errorf("fitted on these very drills, %.2f of the forecasts are right, against %.2f before", right, before)
	}
	// The file in use is what its own network gives, so such a file compiles to its network.
	for path, network := range map[string]forecast.Network{file: network, weightsFile: forecast.Fitted} {
		got := bytes.ReplaceAll(must.Get(os.ReadFile(path)), []byte("\r"), nil)
		if want := must.Get(fit.Source(network, refitCommand)); !bytes.Equal(got, want) {
			t.Errorf("%s is\n%s\nbut its network gives\n%s", path, got, want)
		}
	}
}

var freshExamples = sync.OnceValue(func() []fit.Example { return forecastExamples(must.Get(exam.Practice(1, 0.003))) })

func refitTo(file string, examples []fit.Example) forecast.Network {
	network := must.Get(fit.Network(examples))
	must.Do(os.WriteFile(file, must.Get(fit.Source(network, refitCommand)), 0o644))
	return network
}

// rightShare is the share of the bands, by weight, that hold their forecast.
func rightShare(network forecast.Network, examples []fit.Example) float64 {
	var inside, all float64
	for _, example := range examples {
		share, _ := network.Share(&example.Clues)
		for _, band := range example.Bands {
			if all += band.Weight; band.Low <= share && share < band.High {
				inside += band.Weight
			}
		}
	}
	return inside / all
}

func forecastExamples(drills []exam.Drill) (examples []fit.Example) {
	for _, drill := range drills {
		for _, curve := range drill.Curves {
			if question, ok := eval.Ask(curve); ok {
				examples = append(examples, fit.Example{Clues: question.Clues, Bands: bands(question, drill, drill.Truth.Variance(curve.Metric))})
			}
		}
	}
	return examples
}

// bands has one for each target. The forecast is also shown as a number, and near
// a perfect score few targets pin that down, so one more lies about the truth.
func bands(question eval.Question, drill exam.Drill, variance float64) (bands []fit.Band) {
	const near, weight = 1.3, 4e-4
	for _, target := range drill.Targets {
		if low, high, ok := question.Shares(target.Verdict, target.Score); ok {
			bands = append(bands, fit.Band{Low: low, High: high, Weight: target.Weight})
		}
	}
	if noise := drill.Truth.Noise; !drill.Steep && question.Gap > noise/2 && variance > noise/4 {
		share := variance / question.Gap
		bands = append(bands, fit.Band{Low: share / near, High: share * near, Weight: weight})
	}
	return bands
}
