package table

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A splitter cuts text into records.
type splitter struct {
	text      []byte
	separator rune
	width     int  // the usual number of cells; 0 while that is being found
	gridded   bool // whether the records may leave their cells in a grid

	strays  bool // whether a line has been seen to break the rules of quoting
	spanned bool // whether a record has run over several lines
}

var separatorLine = regexp.MustCompile(`(?i)^"?sep=(.)"?[,;\t]*\r?\n`)

func canSeparate(r rune) bool {
	return utf8.ValidRune(r) && !strings.ContainsRune("\x00\"\r\n\ufffd", r)
}

func newSplitter(text []byte, format Format) *splitter {
	candidates := []rune{'\t', ';', '|', ','} // the rarer in text, the more it tells
	if hint := separatorLine.FindSubmatch(text[:min(len(text), 1024)]); hint != nil {
		if r, _ := utf8.DecodeRune(hint[1]); canSeparate(r) {
			candidates, text = []rune{r}, text[len(hint[0])-1:] // the line end stays, to be counted
		}
	}
	if format.Separator != 0 {
		candidates = []rune{format.Separator}
	}
	best, most := &splitter{text: text, separator: candidates[len(candidates)-1], width: 1}, 0
	sample := firstLines(text)
	if first, _, _ := bytes.Cut(sample, []byte("\n")); len(format.Titles) == 1 && indexOfName(format.Titles, string(first)) == 0 {
		best.separator = candidates[0] // there is one column, so a comma is part of a value
		return best
	}
	for _, separator := range candidates {
		if !bytes.ContainsRune(sample, separator) {
			continue
		}
		if width, rows := usualWidth((&splitter{text: sample, separator: separator}).widths()); rows > most {
			best.separator, best.width, most = separator, width, rows
		}
	}
	return best
}

func firstLines(text []byte) []byte {
	lines, size := 0, 0
	for line := range bytes.Lines(text) {
		if lines, size = lines+1, size+len(line); lines == 300 || size > 1<<20 {
			break
		}
	}
	return text[:min(size, 4<<20)]
}

// widths returns the number of cells in each record that is not blank.
func (s *splitter) widths() (widths []int) {
	if s.isSimple(s.text) && bytes.IndexByte(s.text, '"') < 0 { // counting is enough
		for line := range bytes.Lines(s.text) {
			if bytes.ContainsFunc(line, func(r rune) bool { return r != s.separator && !unicode.IsSpace(r) }) {
				widths = append(widths, bytes.Count(line, []byte{byte(s.separator)})+1)
			}
		}
		return widths
	}
	records, _ := s.read() // reading the whole file reports the error
	for _, r := range records {
		if r.used > 0 {
			widths = append(widths, len(r.cells))
		}
	}
	return widths
}

// usualWidth returns the width above 1 that accounts for most cells, and how many
// records have it. That is none if the records are more like a single column.
func usualWidth(widths []int) (width, rows int) {
	counts := map[int]int{}
	for _, n := range widths {
		if counts[n]++; n > 1 && counts[n]*n > rows*width {
			width, rows = n, counts[n]
		}
	}
	if rows == 0 {
		return 1, 0
	}
	table := widths[slices.IndexFunc(widths, func(n int) bool { return n > 1 }):]
	single := countFunc(table, func(n int) bool { return n == 1 })
	if 2*single > len(table) || len(widths)-counts[1] == 1 && len(widths) > 2 {
		return 1, 0
	}
	return width, rows
}

func (s *splitter) all() ([]record, error) {
	if err := checkSize(s.text, s.separator); err != nil {
		return nil, err
	}
	records, err := s.read()
	if s.strays && s.spanned { // two stray quotes may have paired up before the first was seen
		return s.records()
	}
	return records, err
}

// read is records, on every core if the text allows it.
func (s *splitter) read() ([]record, error) {
	if records, ok := s.inPieces(pieceSize); ok {
		return records, nil
	}
	return s.records()
}

func (s *splitter) reader(text io.Reader) *csv.Reader {
	r := csv.NewReader(text)
	r.Comma, r.FieldsPerRecord, r.TrimLeadingSpace = s.separator, -1, s.separator != '\t'
	return r
}

// records reads by the rules of CSV. A line that breaks them is read on its own,
// so that a stray quote cannot swallow the rows after it.
func (s *splitter) records() ([]record, error) {
	records := make([]record, 0, bytes.Count(s.text, []byte("\n"))+1)
	rest, line := s.text, 1
	buffer := bufio.NewReader(bytes.NewReader(rest))
	r, read := s.reader(buffer), int64(0)
	for {
		cells, err := r.Read()
		if errors.Is(err, io.EOF) {
			return records, nil
		}
		taken := rest[:r.InputOffset()-read]
		read = r.InputOffset()
		own := bytes.TrimLeft(taken, "\r\n")
		first, more, _ := bytes.Cut(own, []byte("\n"))
		start := line + bytes.Count(taken[:len(taken)-len(own)], []byte("\n"))
		s.spanned = s.spanned || err == nil && len(more) > 0
		if err != nil || len(more) > 0 && s.strays && s.allWhole(own) {
			cells, taken, s.strays = s.loosely(first), taken[:len(taken)-len(more)], true
			buffer.Reset(bytes.NewReader(rest[len(taken):]))
			r, read = s.reader(buffer), 0
		}
		rest, line = rest[len(taken):], line+bytes.Count(taken, []byte("\n"))
		for j, cell := range cells {
			cells[j] = trim(cell)
		}
		prose := len(records) < topRows && s.isProse(first, len(cells))
		records = append(records, record{line: start, cells: cells, prose: prose}.noted())
		if err := records[len(records)-1].checkSize(); err != nil {
			return records, err
		}
	}
}

func (s *splitter) isProse(line []byte, cells int) bool {
	return s.separator == ',' && cells > 1 && bytes.Count(line, []byte(", ")) == cells-1
}

// mayHaveMarks saves searching a table of whole numbers for a decimal mark.
func (s *splitter) mayHaveMarks() bool {
	has := func(c byte) bool { return bytes.IndexByte(s.text, c) >= 0 }
	return has('.') || has(',') && (s.separator != ',' || has('"'))
}

// allWhole reports whether each line could be a row if quotes meant nothing.
func (s *splitter) allWhole(lines []byte) bool {
	for line := range bytes.Lines(lines) {
		if len(bytes.TrimSpace(line)) > 0 && bytes.Count(line, []byte(string(s.separator))) != s.width-1 {
			return false
		}
	}
	return true
}

// loosely splits a line with stray quotes.
func (s *splitter) loosely(line []byte) []string {
	cells := strings.Split(string(line), string(s.separator))
	if len(cells) != s.width {
		r := s.reader(bytes.NewReader(line))
		r.LazyQuotes = true
		if lazy, err := r.Read(); err == nil {
			return lazy
		}
	}
	for j, cell := range cells {
		cells[j] = unquote(strings.TrimSpace(cell), '"')
	}
	return cells
}
