package lsq

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/mlcourse-go/mlcourse/mlkit"
	"github.com/mlcourse-go/mlcourse/mlkit/internal/kernel"
)

func randomProblem(n, d int, alpha float64, random *rand.Rand) Problem {
	rows, y := make([][]mlkit.Entry, n), make([]float64, n)
	for i := range rows {
		for j := range d {
			if random.IntN(3) == 0 {
				rows[i] = append(rows[i], mlkit.Entry{Column: j, Value: float64(1+j%4) * random.Float64()})
			}
		}
		y[i] = random.NormFloat64()
	}
	floats.AddConst(-floats.Sum(y)/float64(n), y)
	x, _ := mlkit.NewSparse(d, rows)
	mean, variance := kernel.Moments(x)
	return Problem{x, mean, variance, y, alpha}
}

func TestEveryMethodFindsTheSameWeights(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, shape := range [][2]int{{500, 110}, {60, 200}, {20, 1}, {2, 30}, {8, 300}} {
		for _, alpha := range []float64{0, 0.01, 5} {
			p := randomProblem(shape[0], shape[1], alpha, random)
			dense := mat.DenseCopyOf(p.X)
			want, err := p.illConditioned(dense)
			if err != nil {
				t.Fatal(err)
			}
			direct := p.tall
			if shape[1] > shape[0] {
				direct = p.wide
			}
			for name, solve := range map[string]func() ([]float64, bool){
				"Cholesky":            func() ([]float64, bool) { return direct(kernel.Centered(dense, p.Mean)) },
				"conjugate gradients": p.iterate,
				"steps on dense rows": Problem{dense, p.Mean, p.Variance, p.Y, p.Alpha}.iterate,
			} {
				if got, ok := solve(); !ok || !floats.EqualApprox(got, want, 1e-5) {
					t.Errorf("%v, alpha %g: %s differs from the SVD (solved: %v)", shape, alpha, name, ok)
				}
			}
		}
	}
}

func TestCollinearColumnsGetTheShortestWeightsWithoutSVD(t *testing.T) {
	p := randomProblem(300, 40, 0, rand.New(rand.NewPCG(3, 4)))
	x := mat.DenseCopyOf(p.X)
	for i := range 300 {
		row := x.RawRowView(i)
		row[0], row[1], row[2] = 10*row[5]-row[6], row[7], 3
	}
	p.X = x
	p.Mean, p.Variance = kernel.Moments(x)
	want, _ := p.wideBySVD(x) // with no scaling, so plainly the shortest
	scaled, _ := p.illConditioned(x)
	if got, ok := p.tall(kernel.Centered(x, p.Mean)); !ok || !floats.EqualApprox(got, want, 1e-9) || !floats.EqualApprox(scaled, want, 1e-9) {
		t.Errorf("got %v (solved: %v) and %v, want %v", got, ok, scaled, want)
	}
}

func TestSmallSparseProblemsAreSolvedAsExactlyAsDenseOnes(t *testing.T) {
	for _, alpha := range []float64{2, 50, 1e4} {
		p := randomProblem(300, 900, alpha, rand.New(rand.NewPCG(5, 6)))
		got, _, err := p.Solve()
		p.X = mat.DenseCopyOf(p.X)
		want, _, _ := p.Solve()
		if err != nil || floats.Distance(got, want, 2) > 1e-12*floats.Norm(want, 2) {
			t.Errorf("alpha %g: off by %g, with error %v", alpha, floats.Distance(got, want, 2), err)
		}
	}
}

func TestStepsFindTheWeightsInAnyUnits(t *testing.T) {
	for _, unit := range []float64{1e-170, 1e170} {
		p := randomProblem(50, 20, 5, rand.New(rand.NewPCG(7, 8)))
		want, _ := p.iterate()
		floats.Scale(unit, p.Y)
		got, converged := p.iterate()
		if floats.Scale(1/unit, got); !converged || !floats.EqualApprox(got, want, 1e-5) {
			t.Errorf("in units of %g: got %v, want %v", unit, got, want)
		}
	}
}

func TestStepsGiveConstantColumnsNoWeight(t *testing.T) {
	x, _ := mlkit.NewSparse(50, make([][]mlkit.Entry, 2))
	w, _ := Problem{x, make([]float64, 50), make([]float64, 50), []float64{1, -1}, 0}.iterate()
	if !slices.Equal(w, make([]float64, 50)) {
		t.Errorf("the weights are %v", w)
	}
}

func TestRepeatedRowsOfWideDataNeedNoSVD(t *testing.T) {
	for _, alpha := range []float64{0, 1e-7} {
		p := randomProblem(60, 200, alpha, rand.New(rand.NewPCG(3, 4)))
		x := mat.DenseCopyOf(p.X)
		x.SetRow(0, x.RawRowView(9)) // with another target, so no weights fit exactly
		x.SetRow(1, x.RawRowView(9))
		floats.Scale(0.5, floats.AddTo(x.RawRowView(2), x.RawRowView(10), x.RawRowView(11)))
		p.X, p.Mean = x, kernel.Means(x)
		want, _ := p.wideBySVD(x)
		if got, ok := p.wide(kernel.Centered(x, p.Mean)); !ok || !floats.EqualApprox(got, want, 1e-10) {
			t.Errorf("alpha %g: got %v (solved: %v), want %v", alpha, got, ok, want)
		}
	}
}

// withFirstColumn returns p, made dense, with other values in that column.
func withFirstColumn(p Problem, value func() float64) Problem {
	x := mat.DenseCopyOf(p.X)
	for i := range p.Y {
		x.Set(i, 0, value())
	}
	mean, variance := kernel.Moments(x)
	return Problem{x, mean, variance, p.Y, p.Alpha}
}

func TestAColumnInHugeUnitsDoesNotMakeRowsLookRepeated(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	for _, alpha := range []float64{0, 1} {
		p := withFirstColumn(randomProblem(5, 17, alpha, random), func() float64 { return 2e12 * random.NormFloat64() })
		want, _ := p.wideBySVD(p.X.(*mat.Dense))
		if got, _, err := p.Solve(); err != nil || kernel.MaxAbs(want) < 0.01 || !floats.EqualApprox(got, want, 1e-6) {
			t.Errorf("alpha %g: got %v and error %v, want %v", alpha, got, err, want)
		}
	}
}

func TestASparseColumnFarFromZeroCostsNoDigits(t *testing.T) {
	random := rand.New(rand.NewPCG(11, 12))
	p := randomProblem(300, 900, 100, random)
	var thin mat.Dense // sparse enough that steps would pay
	thin.Apply(func(i, j int, v float64) float64 { return v * float64((i+j)%20/19) }, p.X)
	p.X = &thin
	p = withFirstColumn(p, func() float64 { return 1e9 + random.NormFloat64() })
	want, _, _ := p.Solve()
	rows := kernel.Sparsify(p.X).(*kernel.CSR)
	p.X, _ = mlkit.SparseFromCSR(rows.Cols, rows.Starts, rows.Columns, rows.Values)
	if got, _, err := p.Solve(); err != nil || floats.Distance(got, want, 2) > 1e-12*floats.Norm(want, 2) {
		t.Errorf("off by %g, with error %v", floats.Distance(got, want, 2), err)
	}
}

func TestFullRankGoesByTheLeastSingularValue(t *testing.T) {
	const d = 200
	for least, want := range map[float64]bool{1e-3: true, 2e-11: true, 5e-14: false, 0: false} {
		r := mat.NewDense(d, d, nil)
		for i := range d {
			r.Set(i, i, 1)
		}
		if r.Set(d-1, d-1, least); fullRank(r) != want {
			t.Errorf("with a least value of %g, full rank should be %v", least, want)
		}
	}
}

// Two columns that nearly repeat each other have huge weights, beside which a little
// rounding in the direction of a useless column once moved every prediction.
func TestAUselessColumnChangesNoPredictionOfANearlyCollinearFit(t *testing.T) {
	const n, d = 60, 12
	random := rand.New(rand.NewPCG(5, 6))
	predict := func(x *mat.Dense, y []float64) []float64 {
		mean, variance := kernel.Moments(x)
		w, _, err := Problem{x, mean, variance, y, 0}.Solve()
		if err != nil {
			t.Fatal(err)
		}
		return times(kernel.Centered(x, mean), w)
	}
	for trial := range 40 {
		x, y := mat.NewDense(n, d, nil), make([]float64, n)
		for i := range y {
			row := x.RawRowView(i)
			for j := range row {
				if row[j] = random.NormFloat64(); j%3 == 2 {
					row[j] = row[j-1] + 1e-9*row[j]
				}
			}
			row[3], y[i] = []float64{3, row[0]}[trial%2], random.NormFloat64()
			for j := 0; j < d && trial%4 >= 2; j++ {
				row[j] *= math.Pow10(j*5%17 - 8)
			}
		}
		floats.AddConst(-floats.Sum(y)/n, y)
		got := predict(x, y)
		x.SetCol(3, mat.Col(nil, d-1, x))
		if off := floats.Distance(got, predict(mat.DenseCopyOf(x.Slice(0, n, 0, d-1)), y), math.Inf(1)); !(off < 1e-4) {
			t.Errorf("trial %d: a prediction moves by %.2g", trial, off)
		}
	}
}
