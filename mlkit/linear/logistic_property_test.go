package linear_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/mlcourse-go/mlcourse/mlkit"
	"github.com/mlcourse-go/mlcourse/mlkit/internal/kernel"
	"github.com/mlcourse-go/mlcourse/mlkit/internal/reference"
	"github.com/mlcourse-go/mlcourse/mlkit/linear"
	"github.com/mlcourse-go/mlcourse/mlkit/must"
)

func oneOf[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

// awkwardProblem returns overlapping or separable classes, perhaps rare ones, in
// features of one of the kinds that make a search slow. From seed 1,000 on,
// the rows are few and long.
func awkwardProblem(seed int) (name string, recipe linear.Logistic, data mlkit.Dataset) {
	r := rand.New(rand.NewPCG(uint64(seed), 7))
	n, d, k := oneOf(r, 12, 60, 250), oneOf(r, 1, 5, 20, 70), oneOf(r, 2, 2, 3, 7)
	if seed >= 1000 {
		n, d = oneOf(r, 8, 20), 400
	}
	kind, apart, skew := oneOf(r, "plain", "pixels", "mixed units", "far out", "correlated", "outliers", "sparse"), oneOf(r, 0.2, 1, 4), oneOf(r, 1.0, 6)
	centers, x := mat.NewDense(k, d, nil), mat.NewDense(n, d, nil)
	centers.Apply(func(int, int, float64) float64 { return apart * r.NormFloat64() }, centers)
	for i := range n {
		class, shared := int(float64(k)*math.Pow(r.Float64(), skew)), r.NormFloat64()
		if i < k {
			class = i
		}
		data.Labels = append(data.Labels, strconv.Itoa(class))
		for j := range d {
			v := centers.At(class, j) + r.NormFloat64()
			switch {
			case kind == "pixels":
				v = math.Round(min(255, max(0, 128+20*v+40*shared)))
			case kind == "mixed units":
				v *= math.Pow(10, float64(j%9-3))
			case kind == "far out":
				v += 1e4
			case kind == "correlated":
				v += 30 * shared
			case kind == "outliers" && r.IntN(100) == 0:
				v *= 1000
			case kind == "sparse" && r.IntN(5) > 0:
				v = 0
			}
			x.Set(i, j, v)
		}
	}
	if data.X = x; kind == "sparse" {
		rows := kernel.Sparsify(x).(*kernel.CSR)
		data.X = must.Get(mlkit.SparseFromCSR(d, rows.Starts, rows.Columns, rows.Values))
	}
	recipe = linear.Logistic{C: oneOf(r, 1e-6, 0.01, 1, 1, 100, 1e5, math.Inf(1)), Balanced: r.IntN(4) == 0, OneVsRest: r.IntN(4) == 0}
	if r.IntN(4) == 0 {
		recipe.ClassWeights = map[string]float64{"1": oneOf(r, 0.01, 50)}
	}
	return fmt.Sprintf("seed %d: %v on %d x %d, %s, %d classes", seed, recipe, n, d, kind, k), recipe, data
}

// relativeGradient works out from the definitions what Tolerance bounds: the
// largest element of the gradient in centred and rescaled features, over the cost.
func relativeGradient(recipe linear.Logistic, data mlkit.Dataset, m *linear.LogisticModel) float64 {
	x, scores := must.Get(mlkit.Dense(data.X)), must.Get(m.Scores(data.X))
	n, d := x.Dims()
	_, codes := mlkit.Encode(data.Labels)
	weights, total := make([]float64, n), 0.0
	for i, label := range data.Labels {
		weights[i] = 1
		if recipe.Balanced {
			weights[i] = float64(n) / float64(len(m.Classes)*data.Filter(func(j int) bool { return codes[j] == codes[i] }).Len())
		}
		if w, ok := recipe.ClassWeights[label]; ok {
			weights[i] *= w
		}
		total += weights[i]
	}
	penalty, k, worst := 1/(recipe.C*total), len(m.Intercepts), 0.0
	for c := range k {
		sigmoid := k == 1 || m.OneVsRest
		cost, slopes := penalty/2*math.Pow(mat.Norm(m.Weights, 2), 2), make([]float64, n)
		if sigmoid {
			cost = penalty / 2 * mat.Dot(m.Weights.RowView(c), m.Weights.RowView(c))
		}
		for i, own := range codes {
			row, at := slices.Clone(scores.RawRowView(i)), c
			if sigmoid {
				row, at, own = []float64{0, row[c]}, 1, 0
				if codes[i] == c+len(m.Classes)-k {
					own = 1
				}
			}
			cost += weights[i] / total * reference.CrossEntropy(row, own)
			slopes[i] = weights[i] / total * row[at]
		}
		worst = max(worst, math.Abs(stat.Mean(slopes, nil))*float64(n)/cost)
		for j := range d {
			column := mat.Col(nil, j, x)
			mean, variance := stat.PopMeanVariance(column, nil)
			gradient := penalty * m.Weights.At(c, j)
			for i, v := range column {
				gradient += slopes[i] * (v - mean)
			}
			if variance > 0 {
				worst = max(worst, math.Abs(gradient)/math.Sqrt(variance+penalty/0.003)/cost)
			}
		}
	}
	return worst
}

func TestAwkwardProblemsAreSolvedOrSaidNotToBe(t *testing.T) {
	for i := range 210 {
		name, recipe, data := awkwardProblem(i%150 + i/150*1000)
		model := fitLogistic(recipe, data)
		if _, err := model.Predict(data.X); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if model.Converged {
			if gradient := relativeGradient(recipe, data, model); !(gradient < 1.01e-6) {
				t.Errorf("%s: it claims to have converged, but the gradient is %g of the cost", name, gradient)
			}
		} else if !math.IsInf(recipe.C, 0) { // with no penalty there may be no minimum
			t.Errorf("%s: %+v", name, model.Convergence)
		}
	}
}

func TestASparseConstantColumnGetsNoWeight(t *testing.T) {
	r, entries, data := rand.New(rand.NewPCG(1, 2)), make([][]mlkit.Entry, 400), mlkit.Dataset{}
	for i := range entries {
		for j, v := range []float64{float64(i%2) + r.NormFloat64(), 0.1, 1e6 + 0.1} {
			entries[i] = append(entries[i], mlkit.Entry{Column: j, Value: v})
		}
		data.Labels = append(data.Labels, strconv.Itoa(i%2))
	}
	data.X = must.Get(mlkit.NewSparse(3, entries))
	m := fitLogistic(linear.Logistic{C: math.Inf(1)}, data)
	if weights := m.Weights.RawRowView(0); !m.Converged || weights[1] != 0 || weights[2] != 0 {
		t.Errorf("%+v, with the weights %v", m.Convergence, weights)
	}
}
