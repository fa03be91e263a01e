package table

import "github.com/mlcourse-go/mlcourse/mlkit/internal/kernel"

// A record is the cells that start on one line.
type record struct {
	line  int
	cells []string // nil if they are in grid
	grid  *grid
	prose bool // it is near the top, and has a space after each comma

	// These save the passes over all the records from waiting for their cells' memory.
	used    int32 // the number of cells up to the last that is not empty
	initial byte  // the first byte of the first cell, or 0
}

// noted fills in used and initial.
func (r record) noted() record {
	n := r.len()
	for n > 0 && r.cell(n-1) == "" {
		n--
	}
	if first := r.cell(0); first != "" {
		r.initial = first[0]
	}
	r.used = int32(n)
	return r
}

func (r record) equal(other record) bool {
	if r.initial != other.initial || r.len() != other.len() {
		return false
	}
	for j := range r.len() {
		if r.cell(j) != other.cell(j) {
			return false
		}
	}
	return true
}

func (r record) len() int {
	if r.grid != nil {
		return r.grid.width
	}
	return len(r.cells)
}

func (r record) cell(j int) string {
	switch {
	case j < len(r.cells):
		return r.cells[j]
	case j < r.len():
		return r.grid.cell(r.line, j)
	}
	return ""
}

// cutOut returns r with cells of its own.
func (r record) cutOut() record {
	if r.grid != nil {
		r.cells, r.grid = r.grid.cut(r.line, make([]string, r.len())), nil
	}
	return r
}

// filled returns the number of cells that are not empty.
func (r record) filled() (n int) {
	for j := range r.len() {
		n += kernel.OneIf(r.cell(j) != "")
	}
	return n
}
