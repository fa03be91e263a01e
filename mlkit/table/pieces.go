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
	before int // lines
	breaks int // line ends in it
}

// piecesOf cuts text at the ends of lines that are outside quotes, if quotes pair up.
func piecesOf(text []byte, size int) []piece {
	var pieces []piece
	for lines := 0; len(text) > 0; {
		end := min(size, len(text)) - 1
		quotes := bytes.Count(text[:end], []byte(`"`))
		for line := range bytes.Lines(text[end:]) {
			end += len(line)
			if quotes += bytes.Count(line, []byte(`"`)); quotes%2 == 0 {
				break
			}
		}
		breaks := bytes.Count(text[:end], []byte("\n"))
		pieces = append(pieces, piece{text[:end], lines, breaks})
		lines, text = lines+breaks, text[end:]
	}
	return pieces
}

// inPieces is records on every core. It fails for a text that breaks a rule or a
// limit, where how a piece is read could depend on the others.
func (s *splitter) inPieces(size int) (all []record, ok bool) {
	pieces := piecesOf(s.text, size)
	records, failed := make([][]record, len(pieces)), make([]bool, len(pieces))
	starts := make([]int, len(pieces)+1) // of each piece's share of cells
	kernel.Each(len(pieces), func(i int) { starts[i+1] = s.roomFor(pieces[i]) })
	for i := range pieces {
		starts[i+1] += starts[i]
	}
	cells := kernel.Make[string](starts[len(pieces)])
	kernel.Each(len(pieces), func(i int) {
		own := splitter{text: pieces[i].text, separator: s.separator, width: s.width}
		if room := cells[starts[i]:starts[i+1]]; len(room) > 0 {
			records[i] = own.simpleRecords(pieces[i].breaks+1, room)
		}
		if records[i] == nil {
			var err error
			records[i], err = own.records()
			failed[i] = err != nil || own.strays
		}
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

// roomFor returns how many cells p is likely to have, or 0 if simpleRecords must not
// read it.
func (s *splitter) roomFor(p piece) int {
	if !s.isSimple() || len(p.text) > MaxCellBytes {
		return 0
	}
	// Separators in quotes make the first count too high, and blank lines the second.
	lines := p.breaks + 1
	return min(bytes.Count(p.text, []byte{byte(s.separator)})+lines, max(s.width, 1)*lines)
}

// isSimple reports whether the separator is one byte, and always ends a cell. The
// library skips one that is a space, as it does other spaces.
func (s *splitter) isSimple() bool {
	return s.separator == '\t' || s.separator < utf8.RuneSelf && !unicode.IsSpace(s.separator)
}

// simpleRecords is records for the usual text, which only needs cutting: a quote is
// only ever a cell's first or last byte, and no cell runs over two lines. For any
// other text it returns nil. The cells go in room, while it lasts.
func (s *splitter) simpleRecords(lines int, room []string) []record {
	text := unsafe.String(unsafe.SliceData(s.text), len(s.text)) // nothing writes to it again
	records, number := make([]record, 0, lines), 0
	var ends []int
	for line := range strings.Lines(text) {
		number++
		if line = strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r"); line == "" {
			continue
		}
		ends = findEnds(ends, line, byte(s.separator))
		n := len(ends)
		if n > len(room) {
			room = make([]string, max(n, 256))
		}
		if !cut(line, ends, room) {
			return nil
		}
		prose := len(records) < topRows && s.isProse([]byte(line), n)
		records, room = append(records, record{number, room[:n:n], prose}), room[n:]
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

// cut fills cells, and reports whether every quote was one of a pair around a cell.
func cut(line string, ends []int, cells []string) bool {
	start, quotes := 0, strings.Count(line, `"`)
	for j, end := range ends {
		cell := line[start:end]
		if quotes > 0 && len(cell) > 1 && cell[0] == '"' && cell[len(cell)-1] == '"' {
			cell, quotes = cell[1:len(cell)-1], quotes-2
		}
		cells[j], start = trim(cell), end+1
	}
	return quotes == 0
}

// trim is strings.TrimSpace, but quicker for a cell that plainly has no spaces.
func trim(cell string) string {
	if cell == "" || int8(cell[0]) > ' ' && int8(cell[len(cell)-1]) > ' ' {
		return cell
	}
	return strings.TrimSpace(cell)
}
