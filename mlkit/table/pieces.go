package table

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
	"unsafe"

	"github.com/mlcourse-go/mlcourse/mlkit/internal/kernel"
)

const pieceSize = 256 << 10

// A piece is whole lines of a text.
type piece struct {
	text   []byte
	start  int // bytes before it
	before int // lines
	breaks int // line ends in it
}

// piecesOf cuts text at the ends of lines that are outside quotes, if quotes pair up.
func piecesOf(text []byte, size int) []piece {
	var pieces []piece
	for start, lines := 0, 0; len(text) > 0; {
		end := min(size, len(text)) - 1
		quotes := bytes.Count(text[:end], []byte(`"`))
		for line := range bytes.Lines(text[end:]) {
			end += len(line)
			if quotes += bytes.Count(line, []byte(`"`)); quotes%2 == 0 {
				break
			}
		}
		breaks := bytes.Count(text[:end], []byte("\n"))
		pieces = append(pieces, piece{text[:end], start, lines, breaks})
		start, lines, text = start+end, lines+breaks, text[end:]
	}
	return pieces
}

// inPieces is records on every core. It fails for a text that breaks a rule or a
// limit, where how a piece is read could depend on the others.
func (s *splitter) inPieces(size int) (all []record, ok bool) {
	pieces := piecesOf(s.text, size)
	records, failed := make([][]record, len(pieces)), make([]bool, len(pieces))
	g, rooms := s.storage(pieces)
	kernel.Each(len(pieces), func(i int) {
		if records[i] = s.simpleRecords(pieces[i], rooms[i], g); records[i] != nil {
			return
		}
		own := splitter{text: pieces[i].text, separator: s.separator, width: s.width}
		var err error
		records[i], err = own.records()
		failed[i] = err != nil || own.strays
		for k := range records[i] {
			records[i][k].line += pieces[i].before
		}
	})
	if len(records) == 1 {
		return records[0], !failed[0]
	}
	all = slices.Concat(records...)
	for k := topRows; k < len(all); k++ {
		all[k].prose = false
	}
	return all, !slices.Contains(failed, true)
}

// storage returns a grid for all the pieces, or else room for the cells of each.
func (s *splitter) storage(pieces []piece) (*grid, [][]string) {
	rooms, sizes, total := make([][]string, len(pieces)), make([]int, len(pieces)), 0
	if s.gridded && len(pieces) > 0 {
		last := pieces[len(pieces)-1]
		if g := newGrid(asString(s.text), last.before+last.breaks+1, s.width); g != nil {
			return g, rooms
		}
	}
	kernel.Each(len(pieces), func(i int) { sizes[i] = s.roomFor(pieces[i]) })
	for _, size := range sizes {
		total += size
	}
	cells := kernel.Make[string](total)
	for i, size := range sizes {
		rooms[i], cells = cells[:size], cells[size:]
	}
	return nil, rooms
}

// asString is for text that nothing writes to again.
func asString(text []byte) string { return unsafe.String(unsafe.SliceData(text), len(text)) }

// roomFor returns how many cells simpleRecords is likely to find in p.
func (s *splitter) roomFor(p piece) int {
	if !s.isSimple(p.text) {
		return 0
	}
	// Separators in quotes make the first count too high, and blank lines the second.
	lines := p.breaks + 1
	return min(bytes.Count(p.text, []byte{byte(s.separator)})+lines, max(s.width, 1)*lines)
}

// isSimple reports whether no cell of text can be too long, and the separator is a
// byte that always ends one. The library skips a space, even if it is the separator.
func (s *splitter) isSimple(text []byte) bool {
	return len(text) <= MaxCellBytes && (s.separator == '\t' || s.separator < utf8.RuneSelf && !unicode.IsSpace(s.separator))
}

// simpleRecords is records for the usual text, which only needs cutting: a quote is
// only ever a cell's first or last byte, and no cell runs over two lines. For any
// other text it returns nil. The cells go in g if they can, or else in room while it lasts.
func (s *splitter) simpleRecords(p piece, room []string, g *grid) []record {
	if !s.isSimple(p.text) {
		return nil
	}
	records, number, next := make([]record, 0, p.breaks+1), p.before, p.start
	var ends []int
	for line := range strings.Lines(asString(p.text)) {
		start := next
		number, next = number+1, next+len(line)
		if line = strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r"); line == "" {
			continue
		}
		if ends = findEnds(ends, line, byte(s.separator)); !quotesPairUp(line, ends) {
			return nil
		}
		n := len(ends)
		r := record{line: number, prose: len(records) < topRows && s.isProse(p.text[start-p.start:][:len(line)], n)}
		if g != nil && n == g.width {
			g.add(number, start, ends)
			r.grid = g
		} else {
			if n > len(room) {
				room = make([]string, n)
			}
			r.cells, room = room[:n:n], room[n:]
			cut(line, ends, r.cells)
		}
		records = append(records, r.noted())
	}
	return records
}

// findEnds returns where each cell of a line ends, in the memory of ends. It takes 64
// bytes at a time, a bit for each, since a wrong guess at a branch costs more than a
// short cell.
func findEnds(ends []int, line string, separator byte) []int {
	ends = ends[:0]
	hasQuotes := strings.Contains(line, `"`)
	var quoted uint64
	for at := 0; at < len(line); at += 64 {
		var block [64]byte
		copy(block[:], line[at:])
		if hasQuotes {
			quoted = placesOf('"', &block) ^ quoted>>63
			for shift := 1; shift < 64; shift *= 2 {
				quoted ^= quoted << shift // in the end, whether an odd number came so far
			}
		}
		for marks := placesOf(separator, &block) &^ quoted; marks != 0; marks &= marks - 1 {
			ends = append(ends, at+bits.TrailingZeros64(marks))
		}
	}
	return append(ends, len(line))
}

// placesOf sets bit i of its result if block[i] is c.
func placesOf(c byte, block *[64]byte) (places uint64) {
	const ones, low, gather = 0x0101010101010101, 0x7f7f7f7f7f7f7f7f, 0x0002040810204081
	for at := 0; at < 64; at += 8 {
		differ := binary.LittleEndian.Uint64(block[at:]) ^ ones*uint64(c)
		same := ^(differ&low + low | differ | low) // the top bit of each byte that is 0
		places |= same * gather >> 56 << at
	}
	return places
}

// quotesPairUp reports whether every quote of a line is one of a pair around a cell.
func quotesPairUp(line string, ends []int) bool {
	start, quotes := 0, strings.Count(line, `"`)
	for j := 0; quotes > 0 && j < len(ends); j++ {
		cell := line[start:ends[j]]
		start, quotes = ends[j]+1, quotes-len(cell)+len(withoutQuotes(cell))
	}
	return quotes == 0
}

func cut(line string, ends []int, cells []string) {
	start := 0
	for j, end := range ends {
		cells[j], start = trim(withoutQuotes(line[start:end])), end+1
	}
}

func withoutQuotes(cell string) string {
	if len(cell) > 1 && cell[0] == '"' && cell[len(cell)-1] == '"' {
		return cell[1 : len(cell)-1]
	}
	return cell
}

// trim is strings.TrimSpace, but quicker for a cell that plainly has no spaces.
func trim(cell string) string {
	if cell == "" || int8(cell[0]) > ' ' && int8(cell[len(cell)-1]) > ' ' {
		return cell
	}
	return strings.TrimSpace(cell)
}
