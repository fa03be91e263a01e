package table

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/mlcourse-go/mlcourse/mlkit/internal/kernel"
)

// These tests hold each quick path to the general one.

func jumble(random *rand.Rand, most int, pieces ...string) string {
	var s strings.Builder
	for range random.IntN(most + 1) {
		s.WriteString(pieces[random.IntN(len(pieces))])
	}
	return s.String()
}

func TestPiecesGiveTheRecordsOfTheWhole(t *testing.T) {
	random, compared := rand.New(rand.NewPCG(1, 2)), 0
	for i := range 6000 {
		pieces := []string{"a", "12", "é", ",", ",", ", ", ";", "\t", " ", "\u00a0", "\n", "\n", "\r\n", `,"",`, `," b, ",`, "\t\"c\"\n", ",\"x,\n\"\"y\",", `"`}
		s := splitter{text: []byte(jumble(random, 1+i%600, pieces[:len(pieces)-i%7]...)), separator: []rune(",;\t é")[i%5], width: 3}
		got, ok := s.inPieces(1 + random.IntN(200))
		if !ok {
			continue
		}
		want, err := s.records()
		if compared++; err != nil || s.strays || len(got)+len(want) > 0 && !reflect.DeepEqual(got, want) {
			t.Fatalf("%q, cut at %q: got %v, want %v, %v", s.text, s.separator, got, want, err)
		}
	}
	if compared < 1000 {
		t.Errorf("only %d texts could be read in pieces", compared)
	}
}

func TestShortNumbersAreExact(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 100_000 {
		cell := jumble(random, 1, "-") + jumble(random, 15, strings.Split("00123456789.", "")...)
		want, err := strconv.ParseFloat(cell, 64)
		got, ok := parseShort(cell, '.')
		if ok != (err == nil && len(cell) <= 15) || ok && math.Float64bits(got) != math.Float64bits(want) {
			t.Fatalf("%q: got %v, %v, want %v, %v", cell, got, ok, want, err)
		}
	}
}

func TestPlainColumnsAreReadAsOthersAre(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	cells := []string{"", "NA", ".", "7", "-3", "1e3", "1.234", "1,234", "0.5", "0,5", "$4", "x"}
	for range 3000 {
		sheet := &Sheet{Dialect: Dialect{Separator: []rune(",;")[random.IntN(2)], Decimal: []rune("\x00.,")[random.IntN(3)]}}
		options := &Options{Format: Format{Decimal: []rune("\x00\x00.,")[random.IntN(4)]}}
		some := []string{cells[random.IntN(len(cells))], cells[random.IntN(len(cells))], cells[random.IntN(len(cells))]}
		for i := range 1 + random.IntN(300) {
			sheet.Rows, sheet.Lines = append(sheet.Rows, []string{some[random.IntN(min(3, 1+i/5))]}), append(sheet.Lines, i+1)
		}
		got, gotErr := sheet.sources(options)(0, Column{}).infer()
		want, wantErr := sheet.source(0, Column{}, options).infer()
		same := got.Column == want.Column && got.missing == want.missing && got.note == want.note && reflect.DeepEqual(gotErr, wantErr)
		for i := range want.len() {
			same = same && got.format(i) == want.format(i)
		}
		if !same {
			t.Fatalf("%q in %+v: got %+v, %v, want %+v, %v", some, sheet.Dialect, got, gotErr, want, wantErr)
		}
	}
}

func TestISODatesAgreeWithOtherSpellings(t *testing.T) {
	for _, cell := range []string{"2024-02-29", "2023-02-29", "1969-12-31 23:59:59", "2024-03-01T07:08:09", "2024-03-01  7:08:09", "2024-03-01 24:00:00"} {
		got, ok := parseDate(cell, DayFirst)
		if want, wantOK := parseDate(strings.ReplaceAll(cell, "-", "/"), DayFirst); ok != wantOK || ok && got != want {
			t.Errorf("%q: got %v, %v, want %v, %v", cell, got, ok, want, wantOK)
		}
	}
}

func TestSeparatorsInQuotesGetNoRoom(t *testing.T) {
	text := strings.Repeat(`1,"`+strings.Repeat("x,", 500)+"\"\n", 200)
	s := splitter{text: []byte(text), separator: ',', width: 2}
	if room := s.roomFor(piecesOf(s.text, pieceSize)[0]); room > 2*201 {
		t.Errorf("400 cells got room for %d", room)
	}
}

// untidyTable has rows of every sort that arrange and labelled tell apart.
func untidyTable(random *rand.Rand) string {
	const header = "size,town,label\n"
	usual := []string{"1.5,Rome,yes\n", "2, Oslo ,no\r\n", "-7,\"Bern, BE\",no\n", ",rome,\"yes\"\n"}
	odd := []string{"\n", ",,\n", header, "3,Oslo,\n", "4,Oslo\n", "5,Oslo,no,\n", "6,a,b,c\n", "n/a,Total,?\n", "big,Rome,no\n", "8,\"a\"\"b\",no\n"}
	rows := append(slices.Repeat(usual, 20), odd[random.IntN(len(odd))], odd[random.IntN(len(odd))])
	return jumble(random, 2, "Survey\n", "\n") + jumble(random, 3, header) + jumble(random, 400, rows...) + jumble(random, 1, "9,Total,\n", "# end\n")
}

func TestAGridGivesWhatCellsGive(t *testing.T) {
	random, gridded := rand.New(rand.NewPCG(7, 8)), 0
	for i := range 600 {
		text := untidyTable(random)
		format := Format{SkipLongRows: i%3 > 0, HeaderLine: []int{0, 0, 0, NoHeader, topRows, 70}[random.IntN(6)]}
		describe := func(grid bool) string {
			sheet, err := read(strings.NewReader(text), format, grid)
			if err != nil {
				return err.Error()
			}
			gridded += kernel.OneIf(sheet.grid != nil)
			file, err := sheet.Load(Options{})
			if err != nil {
				return err.Error()
			}
			sheet.leaveGrid()
			return fmt.Sprint(sheet.Header, sheet.Rows, file, file.Data.X, file.Data.Labels, file.Lines, file.Skipped)
		}
		if got, want := describe(true), describe(false); got != want {
			t.Fatalf("%q: got %s, want %s", text, got, want)
		}
	}
	if gridded < 300 {
		t.Errorf("only %d sheets had a grid", gridded)
	}
}

func TestSweptCategoriesAreReadAsOthersAre(t *testing.T) {
	random, sheet := rand.New(rand.NewPCG(9, 10)), &Sheet{}
	for i := range 20_000 {
		row := []string{jumble(random, 3, "a", "B", "b", "NA"), fmt.Sprint("name", i)}
		sheet.Rows, sheet.Lines = append(sheet.Rows, row), append(sheet.Lines, i+1)
	}
	sourceOf := sheet.sources(&Options{})
	for j, kind := range []Kind{Category, ID} {
		source := sourceOf(j, Column{})
		inferred, _ := source.infer()
		if c, _ := source.categories(); source.keyed == nil || inferred.Kind != kind || !slices.Equal(c.words, convert(sheet.cellsOf(j), categoryKey)) {
			t.Errorf("column %d is %q, with the keys %q", j, inferred.Kind, c.words[:10])
		}
	}
}

func TestCountedWidthsAreThoseOfTheRecords(t *testing.T) {
	random := rand.New(rand.NewPCG(11, 12))
	for i := range 3000 {
		s := splitter{text: []byte(jumble(random, 40, "a", ",", ";", "\t", " ", "\u00a0", "\n", "\r\n")), separator: []rune(",;\t ")[i%4]}
		records, _ := s.records()
		want := convert(slices.DeleteFunc(records, func(r record) bool { return r.used == 0 }), record.len)
		if got := s.widths(); !slices.Equal(got, want) {
			t.Fatalf("%q, cut at %q: got %v, want %v", s.text, s.separator, got, want)
		}
	}
}

func TestEndsAreFoundAcrossBlocks(t *testing.T) {
	random := rand.New(rand.NewPCG(13, 14))
	for range 3000 {
		line := jumble(random, 200, "a", ",", ",", `"`, "-", "¬", "¢")
		var want []int
		for i := range line {
			if line[i] == ',' && strings.Count(line[:i], `"`)%2 == 0 {
				want = append(want, i)
			}
		}
		if got := findEnds(nil, line, ','); !slices.Equal(got, append(want, len(line))) {
			t.Fatalf("%q: got %v, want %v", line, got, want)
		}
	}
}
