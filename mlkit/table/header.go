package table

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/mlcourse-go/mlcourse/mlkit/internal/kernel"
)

// topRows is how far from its ends a file is searched for a header or a footer.
const topRows = 50

// commonTitles tell a header from a row where nothing else does.
var commonTitles = slices.Concat(labelTitles, []string{"id", "name", "category", "text", "message", "email", "username", "student"})

// A profile is what the rows of a table are like, going by some that are too far
// down to be titles.
type profile struct {
	sample  []record
	width   int
	filled  int    // the median number of cells that are not empty
	numeric []bool // for each column, whether it holds numbers or dates
}

func newProfile(records []record, width int) profile {
	end := len(records)
	for end > 0 && records[end-1].used == 1 { // notes, unless all rows are like that
		end--
	}
	if end > 1 {
		records = records[:end]
	}
	sample := records[min(len(records)/2, topRows):]
	p := profile{sample: sample[:min(len(sample), 200)], width: width, numeric: make([]bool, width)}
	filled := convert(p.sample, record.filled)
	slices.Sort(filled)
	p.filled = filled[len(filled)/2]
	kernel.Blocks(width, 8, func(from, to int) {
		for j := from; j < to; j++ {
			p.numeric[j] = moreNumbersThanWords(p.sample, j)
		}
	})
	return p
}

func moreNumbersThanWords(sample []record, j int) bool {
	graded := sync.OnceValue(func() bool {
		return slices.ContainsFunc(sample, func(r record) bool { return rangeOrMark.MatchString(r.cell(j)) })
	})
	lead := 0
	for i, r := range sample {
		if left := len(sample) - i; lead > left || -lead >= left {
			break
		}
		if cell := r.cell(j); looksNumeric(cell) && (trailingMinus(cell) < 0 || !graded()) {
			lead++
		} else if !isNoNumber(cell) {
			lead--
		}
	}
	return lead > 0
}

// tally counts the numbers and the words that r has in the columns of numbers.
func (p profile) tally(r record) (numbers, words int) {
	for j, cell := range r.cells[:min(len(r.cells), p.width)] {
		switch {
		case !p.numeric[j]:
		case looksNumeric(cell):
			numbers++
		case isWord(cell):
			words++
		}
	}
	return numbers, words
}

// wide reports whether r is too full to be a title.
func (p profile) wide(r record) bool {
	indexed := r.cells[0] == "" && r.filled() == p.width-1 // as pandas writes a header
	return 2*len(r.cells) > p.width && (2*r.filled() > p.filled || indexed)
}

func (p profile) isData(r record) bool {
	numbers, words := p.tally(r)
	return numbers > 0 && words == 0 && p.wide(r)
}

// top returns the index of the header, or -1, and that of the first row.
func (p profile) top(records []record, format Format) (header, start int, err error) {
	top := records[:min(len(records), topRows)]
	switch {
	case format.HeaderLine > 0:
		if header = slices.IndexFunc(records, func(r record) bool { return r.line == format.HeaderLine }); header < 0 {
			return 0, 0, fmt.Errorf("line %d cannot be the header: no row starts there", format.HeaderLine)
		}
	case format.HeaderLine == NoHeader:
		header = -1
	default:
		header = p.findHeader(top, format.Titles)
		for header >= 0 && header+1 < len(top) && p.isTitleOver(top[header], top[header+1]) {
			header++
		}
	}
	if header < 0 {
		return -1, max(0, slices.IndexFunc(top, func(r record) bool { return !p.isTitle(r) })), nil
	}
	if start = header + 1; start+1 < len(records) && p.isUnits(records[start]) {
		start++
	}
	return header, start, nil
}

func (p profile) isTitle(r record) bool {
	if p.wide(r) {
		return false
	}
	numbers, words := p.tally(r)
	return len(r.cells) < p.width || words > 0 || numbers == 0 && r.used == 1
}

// isTitleOver reports whether r is a title such as "Sales, north, May", whose commas
// happen to make it as wide as the header under it.
func (p profile) isTitleOver(r, next record) bool {
	numbers, words := p.tally(next)
	names := numbers == 0 && words > 0 && next.filled() >= r.filled() && !slices.ContainsFunc(next.cells, isBracketed)
	return r.prose && !next.prose && names && !p.anyRecurs(next) && !slices.ContainsFunc(r.cells, isCommonTitle)
}

func isBracketed(cell string) bool { return strings.IndexAny(cell, "([") == 0 }

// isUnits reports whether r has words where numbers belong, and little else.
func (p profile) isUnits(r record) bool {
	numbers, words := p.tally(r)
	bracketed := slices.ContainsFunc(r.cells, isBracketed)
	return numbers == 0 && words > 0 && (words > 1 || bracketed || words == r.filled())
}

func (p profile) findHeader(top []record, titles []string) int {
	if at := p.withTitles(top, titles); at >= 0 {
		return at
	}
	if slices.Contains(p.numeric, true) {
		return p.aboveNumbers(top)
	}
	first := slices.IndexFunc(top, func(r record) bool { return r.filled() >= p.filled && r.cells[0] != "```" })
	if first < 0 {
		return -1
	}
	if at := p.withTitles(top, commonTitles); at == first || at > first && apart(top, at) {
		return at
	}
	if p.resemblesRows(top[first]) {
		return -1
	}
	return first
}

// withTitles returns the first row with most of the titles, or -1 if none has any.
func (p profile) withTitles(top []record, titles []string) int {
	wanted := map[string]bool{}
	for _, title := range titles {
		wanted[nameKey(title)] = true
	}
	delete(wanted, "")
	best, most := -1, 0
	for i, r := range top {
		if len(wanted) == 0 || !p.wide(r) {
			continue
		}
		n := 0
		for j, cell := range r.cells {
			if wanted[nameKey(cell)] && !p.recurs(r, j) {
				n++
			}
		}
		if n > most && (n > 1 || !p.isData(r)) {
			best, most = i, n
		}
	}
	return best
}

// aboveNumbers returns the row with most names among those above the first numbers.
func (p profile) aboveNumbers(top []record) int {
	best, most := -1, 0
	for i, r := range top {
		numbers, words := p.tally(r)
		named := words > 0 && (words >= numbers || !p.anyRecurs(r) && isWord(r.cells[0]) && p.numeric[0])
		numbered := !named && best < 0 && p.namedByNumbers(top[i:])
		if !numbered && p.isData(r) && (i+1 == len(top) || p.isData(top[i+1]) || best >= 0 && r.filled() >= most-1 && !apart(top, i+1)) {
			break
		}
		names := len(slices.Compact(slices.Sorted(slices.Values(append([]string{""}, r.cells...))))) - 1
		if p.wide(r) && (named || numbered) && (names > most || names == most && apart(top, i) && !p.isUnits(top[best+1])) {
			best, most = i, names
		}
	}
	return best
}

// startsIndex reports whether the first column goes "", 0, 1, as pandas writes it.
func startsIndex(rows []record) bool {
	return len(rows) > 2 && rows[0].cells[0] == "" && rows[1].cells[0] == "0" && rows[2].cells[0] == "1" &&
		rows[0].filled() == len(rows[0].cells)-1 && !slices.ContainsFunc(rows[0].cells, func(cell string) bool { return decimalShown(cell) != 0 })
}

// namedByNumbers reports whether the first of the rows is a header, although it may
// have only numbers where the others have.
func (p profile) namedByNumbers(rows []record) bool {
	r := rows[0]
	titled := slices.ContainsFunc(r.cells, func(cell string) bool { return isWord(cell) && slices.Contains(labelTitles, nameKey(cell)) })
	return (titled || startsIndex(rows) || countsUp(r) && !slices.ContainsFunc(p.sample, countsUp)) && p.wide(r) && !p.anyRecurs(r)
}

// countsUp reports whether r's numbers are a scale: years, the 0, 1, 2 of pandas, or
// any long run of even steps.
func countsUp(r record) bool {
	var run []int
	for _, cell := range r.cutOut().cells {
		if n, err := strconv.Atoi(cell); err == nil {
			run = append(run, n)
		} else if looksNumeric(cell) {
			return false
		}
	}
	if len(run) < 3 {
		return false
	}
	step := run[1] - run[0]
	for i, n := range run {
		if n != run[0]+i*step {
			return false
		}
	}
	return step == 1 && (run[0] == 0 || run[0] > 1800) || step > 0 && len(run) >= 8
}

// recurs reports whether r's cell in column j is also in a different row.
func (p profile) recurs(r record, j int) bool {
	return isWord(r.cells[j]) && slices.ContainsFunc(p.sample, func(other record) bool {
		return strings.EqualFold(other.cell(j), r.cells[j]) && !other.equal(r)
	})
}

func (p profile) anyRecurs(r record) bool {
	for j := range r.cells {
		if p.recurs(r, j) {
			return true
		}
	}
	return false
}

// resemblesRows reports whether r, in a table of words alone, has a value that
// other rows have, an address, or a sentence where they have sentences.
func (p profile) resemblesRows(r record) bool {
	for j, cell := range r.cells {
		sentence := func(r record) bool { return countWords(r.cell(j)) > 3 }
		asks := strings.HasSuffix(cell, "?") || strings.HasSuffix(cell, ":")
		if strings.Contains(cell, "@") || sentence(r) && !asks && 2*countFunc(p.sample, sentence) > len(p.sample) {
			return true
		}
	}
	return p.anyRecurs(r)
}
