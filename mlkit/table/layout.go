package table

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// arrange sorts the records into a header, rows, and what stands around them.
func (s *Sheet) arrange(records []record, width int, format Format) error {
	records = slices.DeleteFunc(records, func(r record) bool {
		if r.used == 0 {
			s.skip(r, Blank)
		}
		return r.used == 0
	})
	if len(records) == 0 {
		return errEmpty
	}
	for i, r := range records[:min(len(records), topRows+1)] { // where the header may be, and the row below
		records[i] = r.cutOut()
	}
	p := newProfile(records, width)
	header, start, err := p.top(records, format)
	if err != nil {
		return err
	}
	for i, r := range records[:start] {
		switch {
		case i == header:
			s.Header, s.HeaderLine = r.cells, r.line
		case header >= 0 && i > header:
			s.skip(r, "units or a second header")
		default:
			s.skip(r, "above the table")
		}
	}
	body := s.withoutFooter(records[start:], p)
	if header >= 0 && len(s.Header) == width-1 && allHave(body, width) {
		if rowName.MatchString(s.Header[0]) || !numberedFromOne(body) {
			return fmt.Errorf("line %d: the header has %d names, but every row has %d cells: add the name that is missing, at the start if the first column names the rows", s.HeaderLine, width-1, width)
		}
		s.Header = slices.Insert(s.Header, 0, "")
	}
	err = s.fill(body, width, format)
	sortByLine(s.Skipped)
	return err
}

// allHave reports whether every row has that many cells, and not just because each
// line ends with a separator.
func allHave(body []record, width int) bool {
	return len(body) > 1 && !slices.ContainsFunc(body, func(r record) bool { return r.len() != width }) &&
		slices.ContainsFunc(body, func(r record) bool { return int(r.used) == width })
}

// numberedFromOne reports whether the rows start with 1, 2, 3, for which R writes
// no title. Any other first column could as well belong to the header's first name.
func numberedFromOne(body []record) bool {
	for i, r := range body {
		if r.cell(0) != strconv.Itoa(i+1) {
			return false
		}
	}
	return true
}

var (
	totalCell = regexp.MustCompile(`(?i)^((grand |sub)?total(s|e)?|sum|summe|gesamt) ?:?$`)
	meanCell  = regexp.MustCompile(`(?i)^(average|mean) ?:?$`)
	noteCell  = regexp.MustCompile("(?i)^(# |```|\\*|©|\\(?\\d+ rows|(source|note|generated|exported|printed|end of)s?\\b)")
)

func (s *Sheet) withoutFooter(body []record, p profile) []record {
	end := len(body)
	for i := len(body) - 1; i > 0 && i >= len(body)-topRows; i-- {
		r := body[i].cutOut()
		if p.isTotal(r, body[:i]) {
			end = i
			continue
		}
		if r.filled() > 1 || r.cells[0] == "" || looksNumeric(r.cells[0]) || p.filled == 1 && r.cells[0] != "```" {
			break
		}
		if apart(body, i) && !apart(body, 1) && strings.Contains(r.cells[0], " ") || noteCell.MatchString(r.cells[0]) {
			end = i
		}
	}
	for _, r := range body[end:] {
		s.skip(r, "a total or note below the table")
	}
	return body[:end]
}

// apart reports whether there is a gap above record i.
func apart(records []record, i int) bool { return i > 0 && records[i].line > records[i-1].line+1 }

// isTotal reports whether r has a word such as "Total" that no row above it has,
// and otherwise only numbers. "Average" is also a rating, so it must come first.
func (p profile) isTotal(r record, above []record) bool {
	j := slices.IndexFunc(r.cells, totalCell.MatchString)
	if first := slices.IndexFunc(r.cells, func(cell string) bool { return cell != "" }); meanCell.MatchString(r.cells[first]) {
		j = first
	}
	return j >= 0 && slices.Contains(p.numeric, true) && countFunc(r.cells, isWord) == 1 &&
		!slices.ContainsFunc(above, func(other record) bool { return strings.EqualFold(other.cell(j), r.cells[j]) })
}

// fill makes rows of one length, without the empty columns at their end.
func (s *Sheet) fill(body []record, width int, format Format) error {
	header := record{cells: s.Header}.noted()
	room, used := width, int(header.used)
	if s.Header != nil {
		room = len(s.Header)
	}
	kept := body[:0]
	for _, r := range body {
		switch n := int(r.used); {
		case n > room && format.SkipLongRows:
			s.skip(r, fmt.Sprintf("%d cells, in a table of %d columns", n, room))
		case n > room:
			cause := fmt.Sprintf("the row has %d cells, but the table has %d columns, so a %q may be part of a value", n, room, s.Separator)
			return &Unclear{r.line, cause, "SkipLongRows", "to leave such rows out, or put the value in double quotes"}
		case room > 1 && r.equal(header):
			s.skip(r, "the header again")
		default:
			kept, used = append(kept, r), max(used, n)
		}
	}
	if int64(len(kept))*int64(used) > MaxCells {
		return errTooManyCells
	}
	if s.Header != nil {
		s.Header = s.Header[:used]
	}
	s.Rows, s.Lines = make([][]string, len(kept)), make([]int, len(kept))
	for i, r := range kept {
		switch s.Lines[i] = r.line; {
		case r.len() < used:
			s.Rows[i], s.Short = append(r.cutOut().cells, make([]string, used-r.len())...), append(s.Short, r.line)
		case r.grid != nil:
			s.grid, s.gridWidth = r.grid, used
		default:
			s.Rows[i] = r.cells[:used]
		}
	}
	return nil
}
