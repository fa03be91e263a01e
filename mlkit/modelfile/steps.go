package modelfile

import (
	"image"
	"slices"

	"github.com/mlcourse-go/mlcourse/mlkit/prep"
	"github.com/mlcourse-go/mlcourse/mlkit/reduce"
)

func step(value any, takes, gives int) (restored, error) {
	return restored{value: value, takes: shape(takes), gives: shape(gives)}, nil
}

func allPositive(values []float64) bool {
	return len(values) > 0 && !slices.ContainsFunc(values, func(v float64) bool { return v <= 0 })
}

type standardizeForm struct {
	Mean  floats `cbor:"mean"`
	Scale floats `cbor:"scale"`
}

func storeStandardize(m *prep.StandardizeModel) standardizeForm {
	return standardizeForm{m.Mean, m.Scale}
}

func (f *standardizeForm) restore() (restored, error) {
	if len(f.Mean) != len(f.Scale) || !allPositive(f.Scale) {
		return restored{}, errShapes
	}
	return step(&prep.StandardizeModel{Mean: f.Mean, Scale: f.Scale}, len(f.Mean), len(f.Mean))
}

type columnsForm struct {
	Width int    `cbor:"width"`
	Kept  counts `cbor:"kept"`
}

func storeColumns(m *prep.ColumnsModel) columnsForm { return columnsForm{m.Width, m.Kept} }

func (f *columnsForm) restore() (restored, error) {
	if !isWidth(f.Width) || len(f.Kept) == 0 || slices.Max(f.Kept) >= f.Width {
		return restored{}, errShapes
	}
	return step(&prep.ColumnsModel{Width: f.Width, Kept: f.Kept}, f.Width, len(f.Kept))
}

type polynomialForm struct {
	Width    int    `cbor:"width"`
	Columns  counts `cbor:"columns"`
	Features counts `cbor:"features"`
}

func storePolynomial(m *prep.PolynomialModel) polynomialForm {
	return polynomialForm{
		m.Width,
		convert(m.Terms, func(t prep.Term) int { return t.Column }),
		convert(m.Terms, func(t prep.Term) int { return t.Feature }),
	}
}

func (f *polynomialForm) restore() (restored, error) {
	if !isWidth(f.Width) || len(f.Columns) != len(f.Features) {
		return restored{}, errShapes
	}
	m := &prep.PolynomialModel{Width: f.Width}
	for t, column := range f.Columns {
		// A column's terms run on to the last feature.
		feature := f.Features[t]
		runsOn := feature == f.Width-1 || t+1 < len(f.Columns) && f.Columns[t+1] == column && f.Features[t+1] == feature+1
		if column >= f.Width+t || !runsOn {
			return restored{}, errShapes
		}
		m.Terms = append(m.Terms, prep.Term{Column: column, Feature: feature})
	}
	return step(m, f.Width, f.Width+len(m.Terms))
}

type edgesForm struct {
	Picture    size `cbor:"picture"`
	Grid       size `cbor:"grid"`
	Directions int  `cbor:"directions"`
}

func storeEdges(m *prep.EdgesModel) edgesForm {
	return edgesForm{size(m.Picture), size(m.Grid), m.Directions}
}

func (f *edgesForm) restore() (restored, error) {
	picture, grid := image.Point(f.Picture), image.Point(f.Grid)
	if !isPicture(picture) || !isPicture(grid) || grid.X > picture.X || grid.Y > picture.Y ||
		picture.Y/grid.Y > 2*picture.X/grid.X+1 || // the cells are about square
		f.Directions < 1 || f.Directions > 180 || grid.X*grid.Y > maxWidth/f.Directions {
		return restored{}, errShapes
	}
	return step(&prep.EdgesModel{Picture: picture, Grid: grid, Directions: f.Directions}, picture.X*picture.Y, grid.X*grid.Y*f.Directions)
}

type pcaForm struct {
	Mean       floats `cbor:"mean"`
	Components matrix `cbor:"components"`
	Variance   floats `cbor:"variance"`
	Explained  floats `cbor:"explained"`
	Rank       int    `cbor:"rank"`
	Dropped    int    `cbor:"dropped"`
	Whiten     bool   `cbor:"whiten"`
}

func storePCA(m *reduce.PCAModel) pcaForm {
	return pcaForm{m.Mean, storeMatrix(m.Components), m.Variance, m.Explained, m.Rank, m.Dropped, m.Whiten}
}

func (f *pcaForm) restore() (restored, error) {
	k := len(f.Variance)
	if !f.Components.is(k, len(f.Mean)) || len(f.Explained) != k || !allPositive(f.Variance) {
		return restored{}, errShapes
	}
	return step(&reduce.PCAModel{
		Mean: f.Mean, Components: f.Components.dense(), Variance: f.Variance, Explained: f.Explained,
		Rank: f.Rank, Dropped: f.Dropped, Whiten: f.Whiten,
	}, len(f.Mean), k)
}

type ldaForm struct {
	Mean       floats  `cbor:"mean"`
	Components matrix  `cbor:"components"`
	Explained  floats  `cbor:"explained"`
	Shrinkage  float64 `cbor:"shrinkage"`
}

func storeLDA(m *reduce.LDAModel) ldaForm {
	return ldaForm{m.Mean, storeMatrix(m.Components), m.Explained, m.Shrinkage}
}

func (f *ldaForm) restore() (restored, error) {
	if !f.Components.is(len(f.Explained), len(f.Mean)) {
		return restored{}, errShapes
	}
	m := &reduce.LDAModel{Mean: f.Mean, Components: f.Components.dense(), Explained: f.Explained, Shrinkage: f.Shrinkage}
	return step(m, len(f.Mean), len(f.Explained))
}
