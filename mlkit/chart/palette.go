package chart

import (
	"cmp"
	"encoding/binary"
	"image"
	"image/color"
	"slices"

	"github.com/mlcourse-go/mlcourse/mlkit/internal/kernel"
)

// withPalette returns img in at most 256 colours, which makes its PNG several
// times smaller and quicker to write. The commonest colours stay exact. It also
// counts the runs of pixels of one colour, and it overwrites img.
func withPalette(img *image.RGBA) (out *image.Paletted, runs int) {
	pixels := len(img.Pix) / 4
	bands := make([]band, (pixels+bandSize-1)/bandSize)
	kernel.Blocks(pixels, bandSize, func(from, to int) { bands[from/bandSize] = newBand(img.Pix[4*from : 4*to]) })
	counts := map[uint32]int{}
	for _, b := range bands {
		runs += len(b.runs) / 4
		for number, c := range b.colors {
			counts[c] += b.counts[number]
		}
	}
	palette, index := paletteFor(counts, pixels)
	out = &image.Paletted{Pix: kernel.Make[uint8](pixels), Stride: img.Rect.Dx(), Rect: img.Rect, Palette: palette}
	kernel.Each(len(bands), func(i int) { bands[i].unpack(out.Pix[i*bandSize:], index) })
	return out, runs
}

// A band is up to bandSize pixels, as runs of one colour.
type band struct {
	runs   []byte // each has its colour's number and its length less 1, in two bytes apiece
	colors []uint32
	counts []int // the pixels of each colour
}

const bandSize = 1 << 16

// newBand writes the runs over the pixels, since a run takes no more room than one of those.
func newBand(pix []byte) band {
	b, numbers := band{runs: pix[:0]}, map[uint32]uint16{}
	var recent [1 << 10]uint16 // numbers by a hash of the colour, to spare the map
	for rest := pix; len(rest) > 0; {
		c, end := binary.LittleEndian.Uint32(rest), 4
		for end+8 <= len(rest) && binary.LittleEndian.Uint64(rest[end:]) == uint64(c)<<32|uint64(c) {
			end += 8
		}
		if end < len(rest) && binary.LittleEndian.Uint32(rest[end:]) == c {
			end += 4
		}
		number := &recent[c*0x9e3779b1>>22]
		if len(b.colors) == 0 || b.colors[*number] != c {
			var seen bool
			if *number, seen = numbers[c]; !seen {
				*number, b.colors, b.counts = uint16(len(b.colors)), append(b.colors, c), append(b.counts, 0)
				numbers[c] = *number
			}
		}
		b.counts[*number] += end / 4
		b.runs, rest = binary.LittleEndian.AppendUint32(b.runs, uint32(end/4-1)<<16|uint32(*number)), rest[end:]
	}
	return b
}

// unpack sets the first of out, which are 0, to the index of each pixel's colour.
func (b band) unpack(out []uint8, index map[uint32]uint8) {
	byNumber := make([]uint8, len(b.colors))
	for number, c := range b.colors {
		byNumber[number] = index[c]
	}
	for rest := b.runs; len(rest) > 0; rest = rest[4:] {
		run := binary.LittleEndian.Uint32(rest)
		at, length := byNumber[uint16(run)], run>>16+1
		if at != 0 { // most pixels are the background
			for i := range out[:length] {
				out[i] = at
			}
		}
		out = out[length:]
	}
}

type tally struct {
	color  uint32
	pixels int
}

// paletteFor takes the number of pixels of each colour, and of all.
func paletteFor(counts map[uint32]int, pixels int) (palette color.Palette, index map[uint32]uint8) {
	order := make([]tally, 0, len(counts))
	for c, n := range counts {
		order = append(order, tally{c, n})
	}
	slices.SortFunc(order, func(a, b tally) int { return cmp.Or(b.pixels-a.pixels, cmp.Compare(a.color, b.color)) })
	// A crowd of markers can raise the tolerance past the gap between two pale regions.
	areas := 0
	for areas < min(len(order), 96) && order[areas].pixels >= pixels/2000 {
		areas++
	}
	var chosen []uint32
	for tolerance := 2; index == nil; tolerance += 1 + tolerance/2 {
		chosen, index = choosePalette(order, areas, tolerance)
	}
	for _, c := range chosen {
		palette = append(palette, color.RGBA{R: uint8(c), G: uint8(c >> 8), B: uint8(c >> 16), A: 0xff})
	}
	return palette, index
}

// choosePalette takes the first exact colours of order, and then each unless one already
// taken is within tolerance in every channel. It returns nil if that needs more than 256.
func choosePalette(order []tally, exact, tolerance int) (chosen []uint32, index map[uint32]uint8) {
	index = make(map[uint32]uint8, len(order))
	for rank, t := range order {
		best, least := len(chosen), tolerance+1
		for i, other := range chosen {
			if d := distance(t.color, other); d < least && rank >= exact {
				best, least = i, d
			}
		}
		if best == 256 {
			return nil, nil
		}
		if best == len(chosen) {
			chosen = append(chosen, t.color)
		}
		index[t.color] = uint8(best)
	}
	return chosen, index
}

func distance(a, b uint32) int {
	r, g, bl := int(uint8(a))-int(uint8(b)), int(uint8(a>>8))-int(uint8(b>>8)), int(uint8(a>>16))-int(uint8(b>>16))
	return max(r, -r, g, -g, bl, -bl)
}
