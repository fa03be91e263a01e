package table

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"golang.org/x/net/html/charset"
)

// A Format settles what a file leaves open. The zero value works everything out.
type Format struct {
	Separator rune   // 0 chooses among tab, semicolon, bar and comma
	Decimal   rune   // '.' or ','; 0 goes by the numbers in the file
	Encoding  string // such as "windows-1252"; "" reads UTF-8, and UTF-16 with a byte-order mark

	// HeaderLine is the line that names the columns, or [NoHeader]. 0 finds it.
	HeaderLine int
	// Titles are names that the caller expects in the header. They help to find it.
	Titles []string
	// SkipLongRows lists a row with too many cells as skipped, and not as an error.
	SkipLongRows bool
}

// NoHeader is the [Format.HeaderLine] of a file whose columns have no names.
const NoHeader = -1

// A Dialect is how a file was written.
type Dialect struct {
	Separator rune
	Decimal   rune   // 0 if no number shows it
	Encoding  string // its WHATWG name, such as "utf-8" or "windows-1252"
	BOM       bool   // whether the file starts with a byte-order mark
	CRLF      bool   // whether its lines end as on Windows
}

// A Sheet is the cells of a table, without the spaces around them.
type Sheet struct {
	Dialect
	Header     []string   // nil if the file has none
	HeaderLine int        // 0 if it has none
	Rows       [][]string // all of one length, which is the header's too
	Lines      []int      // the line that each row starts on
	Skipped    []Skipped  // in order of line
	Short      []int      // the lines of rows that ended early, and were filled with empty cells

	written int // the usual number of cells in a line, with the empty columns at its end

	// A sheet that only this package sees may have nil Rows, whose cells are in a grid.
	grid      *grid
	gridWidth int // how many of its columns count
}

// Skipped is a line that is not a row of the table.
type Skipped struct {
	Line   int
	Reason string
	Cells  []string
}

// Blank is the reason for skipping a row of empty cells. Lines with nothing at all
// on them are not listed.
const Blank = "blank"

// String gives the line and the reason.
func (s Skipped) String() string { return fmt.Sprintf("line %d: %s", s.Line, s.Reason) }

// Column returns the index of the column with that name, whatever its letter case
// and spacing, or -1.
func (s *Sheet) Column(name string) int { return indexOfName(s.Header, name) }

func (s *Sheet) width() int {
	switch {
	case s.grid != nil:
		return s.gridWidth
	case len(s.Rows) > 0:
		return len(s.Rows[0])
	}
	return len(s.Header)
}

func (s *Sheet) isShort(row int) bool {
	_, short := slices.BinarySearch(s.Short, s.Lines[row])
	return short
}

// widen puts empty columns at the end, until there are that many.
func (s *Sheet) widen(width int) {
	empty := make([]string, max(0, width-s.width()))
	if s.Header != nil {
		s.Header = append(s.Header, empty...)
	}
	for i, row := range s.Rows {
		s.Rows[i] = append(row, empty...)
	}
}

// skip copies the cells, which would otherwise keep the whole file alive.
func (s *Sheet) skip(r record, reason string) {
	s.Skipped = append(s.Skipped, Skipped{r.line, reason, convert(r.cutOut().cells, strings.Clone)})
}

func sortByLine(skipped []Skipped) {
	slices.SortStableFunc(skipped, func(a, b Skipped) int { return a.Line - b.Line })
}

// ReadFile reads a CSV or TSV file, which may be compressed with gzip.
func ReadFile(path string, format Format) (*Sheet, error) { return readFile(path, format, false) }

func readFile(path string, format Format, gridded bool) (*Sheet, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	sheet, err := read(file, format, gridded)
	return sheet, inFile(path, err)
}

func inFile(path string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", path, err)
}

// Read is [ReadFile] for any reader.
func Read(r io.Reader, format Format) (*Sheet, error) { return read(r, format, false) }

func read(r io.Reader, format Format, gridded bool) (*Sheet, error) {
	if err := format.check(); err != nil {
		return nil, err
	}
	text, dialect, err := readText(r, format.Encoding)
	if err != nil {
		return nil, err
	}
	split := newSplitter(text, format)
	split.gridded = gridded && format.HeaderLine <= topRows
	records, err := split.all()
	if err != nil {
		return nil, err
	}
	sheet := &Sheet{Dialect: dialect, written: split.width}
	sheet.Separator = split.separator
	if err := sheet.arrange(records, split.width, format); err != nil {
		return nil, err
	}
	if sheet.Decimal = format.Decimal; sheet.Decimal == 0 && split.mayHaveMarks() {
		sheet.Decimal = sheet.decimalMark()
	}
	return sheet, nil
}

var errEmpty = errors.New("the file is empty")

func (f Format) check() error {
	switch encoding, _ := charset.Lookup(f.Encoding); {
	case encoding == nil && f.Encoding != "":
		return fmt.Errorf(`there is no encoding %q: use a name such as "windows-1252" or "shift_jis"`, f.Encoding)
	case f.Decimal != 0 && f.Decimal != '.' && f.Decimal != ',':
		return fmt.Errorf("the decimal mark is '.' or ',', not %q", f.Decimal)
	case f.HeaderLine < NoHeader:
		return fmt.Errorf("the header cannot be on line %d", f.HeaderLine)
	case f.Separator != 0 && !canSeparate(f.Separator):
		return fmt.Errorf("%q cannot separate cells", f.Separator)
	}
	return nil
}

// An Unclear is the error for a file that can be read in more than one way. A
// command can find it with errors.As, and name its own flag for the option.
type Unclear struct {
	Line   int    // 0 if the doubt is not about one line
	Cause  string // what is unclear
	Option string // the field of [Format] or [Options] that settles it
	Fix    string // what to give that option
}

func (u *Unclear) Error() string {
	message := fmt.Sprintf("%s: set the option %s %s", u.Cause, u.Option, u.Fix)
	if u.Line == 0 {
		return message
	}
	return fmt.Sprintf("line %d: %s", u.Line, message)
}
