package table

import "github.com/mlcourse-go/mlcourse/mlkit/internal/kernel"

// A grid notes where the cells of a text start, for a caller that will not see the
// sheet. That takes a quarter of the memory of a string for each cell. It holds only
// lines of the usual width whose quotes stand around cells.
type grid struct {
	text   string
	width  int
	starts []uint32 // for each line, those of its cells and of one after the last
}

// newGrid returns nil if too many of the lines must be shorter than width.
func newGrid(text string, lines, width int) *grid {
	if int64(lines)*int64(width) > int64(len(text)+width) {
		return nil
	}
	return &grid{text, width, kernel.Make[uint32](lines * (width + 1))}
}

func (g *grid) startsOf(line int) []uint32 { return g.starts[(line-1)*(g.width+1):][:g.width+1] }

// add takes a line that starts at the given byte, and the ends of its cells.
func (g *grid) add(line, start int, ends []int) {
	starts := g.startsOf(line)
	starts[0] = uint32(start)
	for j, end := range ends {
		starts[j+1] = uint32(start + end + 1)
	}
}

func (g *grid) cell(line, j int) string {
	starts := g.startsOf(line)
	return trim(withoutQuotes(g.text[starts[j] : starts[j+1]-1]))
}

// cut fills cells with the first of a line's.
func (g *grid) cut(line int, cells []string) []string {
	starts := g.startsOf(line)
	for j := range cells {
		cells[j] = trim(withoutQuotes(g.text[starts[j] : starts[j+1]-1]))
	}
	return cells
}

// cell returns column j of row i, in a sheet that may have a grid.
func (s *Sheet) cell(i, j int) string {
	if row := s.Rows[i]; row != nil {
		return row[j]
	}
	return s.grid.cell(s.Lines[i], j)
}

// row returns row i, in spare if that is needed and not nil.
func (s *Sheet) row(i int, spare []string) []string {
	if s.Rows[i] != nil {
		return s.Rows[i]
	}
	if spare == nil {
		spare = make([]string, s.width())
	}
	return s.grid.cut(s.Lines[i], spare)
}

// leaveGrid gives every row its cells, so that the rows can be changed.
func (s *Sheet) leaveGrid() {
	for i := range s.Rows {
		s.Rows[i] = s.row(i, nil)
	}
	s.grid = nil
}
