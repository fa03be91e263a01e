package digits

import (
	_ "embed"
	"fmt"
	"image"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/mat"

	"github.com/mlcourse-go/mlcourse/mlkit"
)

const (
	side   = 8
	pixels = side * side
	width  = pixels + 1
)

// table has a row for each picture: a byte for each pixel, and then the digit.
//
//go:embed digits.bin
var table string

func pixelNames() []string {
	names := make([]string, pixels)
	for j := range names {
		names[j] = fmt.Sprintf("pixel_%d_%d", j/side, j%side)
	}
	return names
}

// CSV returns the table as the text of a file, with a header.
func CSV() string {
	text := []byte(strings.Join(pixelNames(), ",") + ",digit\n")
	for at := range len(table) {
		end := byte(',')
		if at%width == pixels {
			end = '\n'
		}
		text = append(strconv.AppendInt(text, int64(table[at]), 10), end)
	}
	return string(text)
}

// Load returns 1,797 pictures of 8 x 8 pixels, with Labels from "0" to "9". A
// pixel runs from 0 for no ink to 1 for full ink, where the file has 0 to 16.
func Load() (mlkit.Dataset, error) {
	labels := make([]string, len(table)/width)
	x := mat.NewDense(len(labels), pixels, nil)
	for i := range labels {
		levels, row := table[i*width:], x.RawRowView(i)
		for j := range row {
			row[j] = float64(levels[j]) / 16
		}
		labels[i] = strconv.Itoa(int(levels[pixels]))
	}
	return mlkit.Dataset{Name: "handwritten digits", X: x, Labels: labels, Features: pixelNames(), Picture: image.Pt(side, side)}, nil
}
