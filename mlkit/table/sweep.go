package table

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"github.com/mlcourse-go/mlcourse/mlkit/internal/kernel"
)

// A plainColumn is one whose cells are all bare numbers or missing, as most are.
type plainColumn struct {
	index   int
	decimal rune
	numbers []float64 // NaN where one is missing
	missing int
	marked  bool // whether a cell has a point or a comma
	broken  bool // whether a cell is something else after all
}

// A keyedColumn is the categoryKey of each cell of a column.
type keyedColumn struct {
	index int
	keys  []string
	memo
}

// A sweep reads many columns together, in the order that their cells lie in memory.
// One column alone would wait for memory at every cell.
type sweep struct {
	plain []plainColumn
	keyed []keyedColumn
}

// newSweep goes by the first rows. A wrong guess only costs time.
func (s *Sheet) newSweep(decimal rune) (w sweep) {
	const (
		firstRows = 8
		manyRows  = 1 << 14 // with fewer, a block would meet each category too seldom
		longText  = 40
	)
	n := len(s.Rows)
	first := make([][]string, min(n, firstRows))
	for i := range first {
		first[i] = s.row(i, nil)
	}
	for j := range s.width() {
		has := func(is func(cell string) bool) bool {
			return slices.ContainsFunc(first, func(row []string) bool { return is(row[j]) })
		}
		switch {
		case !has(func(cell string) bool { _, ok := parsePlain(cell, decimal); return !ok && !isNoNumber(cell) }):
			w.plain = append(w.plain, plainColumn{index: j, decimal: decimal})
		case n >= manyRows && !has(func(cell string) bool { return len(cell) > longText || looksNumeric(cell) }):
			w.keyed = append(w.keyed, keyedColumn{index: j, memo: memo{to: categoryKey}})
		}
	}
	room := kernel.NewDense(len(w.plain), n)
	for k := range w.plain {
		w.plain[k].numbers = room.RawRowView(k)
	}
	keys := kernel.Make[string](len(w.keyed) * n)
	for k := range w.keyed {
		w.keyed[k].keys = keys[k*n:][:n:n]
	}
	return w
}

// sources is source for a caller that will read most of the columns.
func (s *Sheet) sources(options *Options) func(j int, c Column) source {
	empty := s.newSweep(cmp.Or(options.Decimal, s.Decimal, '.'))
	total := empty.clone()
	var adding sync.Mutex
	kernel.Blocks(len(s.Rows), max(len(s.Rows)/32, 128), func(from, to int) {
		part, spare := empty.clone(), make([]string, s.width())
		for i := from; i < to; i++ {
			part.read(s.row(i, spare), i)
		}
		adding.Lock()
		defer adding.Unlock()
		total.add(part)
	})
	plain, keyed := make([]*plainColumn, s.width()), make([]*keyedColumn, s.width())
	for k, c := range total.plain {
		if !c.broken {
			plain[c.index] = &total.plain[k]
		}
	}
	for k := range total.keyed {
		keyed[total.keyed[k].index] = &total.keyed[k]
	}
	return func(j int, c Column) source {
		source := s.source(j, c, options)
		source.plain, source.keyed = plain[j], keyed[j]
		return source
	}
}

// clone returns a sweep that fills the same columns, and keeps its own counts.
func (w sweep) clone() sweep { return sweep{slices.Clone(w.plain), slices.Clone(w.keyed)} }

func (w sweep) add(part sweep) {
	for k, c := range part.plain {
		sum := &w.plain[k]
		sum.missing, sum.marked, sum.broken = sum.missing+c.missing, sum.marked || c.marked, sum.broken || c.broken
	}
	for k := range part.keyed {
		w.keyed[k].made = append(w.keyed[k].made, part.keyed[k].made...)
	}
}

// read reads row i into the columns.
func (w sweep) read(row []string, i int) {
	for k := range w.plain {
		c := &w.plain[k]
		if c.broken {
			continue
		}
		cell := row[c.index]
		v, ok := parseShort(cell, c.decimal)
		if !ok {
			if v, ok = parsePlain(cell, c.decimal); !ok {
				v, c.missing, c.broken = math.NaN(), c.missing+1, !isNoNumber(cell)
			}
		}
		c.numbers[i], c.marked = v, c.marked || hasMark(cell)
	}
	for k := range w.keyed {
		c := &w.keyed[k]
		c.keys[i] = c.of(row[c.index])
	}
}
