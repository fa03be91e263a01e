package chart

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"html"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/moby/sys/atomicwriter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgpdf"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/mlcourse-go/mlcourse/mlkit/filemode"
)

// Save writes the figure to a file, as PNG, SVG or PDF by its extension. It
// replaces a file only if Save wrote that file and nothing has changed it since.
func (f *Figure) Save(path string) error {
	var encode func() ([]byte, error)
	switch strings.ToLower(filepath.Ext(path)) {
	case ".png":
		encode = f.signedPNG
	case ".svg":
		encode = f.signedSVG
	case ".pdf":
		encode = f.signedPDF
	default:
		return fmt.Errorf("cannot save a figure as %s: the name must end in .png, .svg or .pdf", path)
	}
	data, err := encode()
	if err != nil {
		return err
	}
	old, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if len(old) > 0 && !isSigned(old) {
		return fmt.Errorf("%s is there already, and is not a figure as Save left it: remove it, or choose another name", path)
	}
	return atomicwriter.WriteFile(path, data, filemode.For(path)) // half a figure would have no signature, and block the next Save
}

// A saved file has a signature near its end, where its format allows a comment:
// these words and the checksum of what comes before.
const signatureWords = "mlkit figure "

func signature(body []byte) string {
	return fmt.Sprintf("%s%08x", signatureWords, crc32.ChecksumIEEE(body))
}

const pngKeyword = "tEXtSoftware\x00"

func isSigned(file []byte) bool {
	at := bytes.LastIndex(file, []byte(signatureWords))
	if at < 0 || len(file)-at > 64 {
		return false
	}
	return bytes.HasPrefix(file[at:], []byte(signature(file[:at])))
}

func (f *Figure) signedPNG() ([]byte, error) {
	data, err := f.PNG()
	if err != nil {
		return nil, err
	}
	const endChunk = 12
	body, end := data[:len(data)-endChunk], slices.Clone(data[len(data)-endChunk:])
	body = binary.BigEndian.AppendUint32(body, uint32(len(pngKeyword)-len("tEXt")+len(signature(nil))))
	chunk := len(body)
	body = append(body, pngKeyword...)
	body = append(body, signature(body)...)
	return append(binary.BigEndian.AppendUint32(body, crc32.ChecksumIEEE(body[chunk:])), end...), nil
}

// vector returns the figure as drawn on a canvas that can write itself out.
func (f *Figure) vector(newCanvas func(width, height vg.Length) vg.CanvasWriterTo) ([]byte, error) {
	var canvas vg.CanvasWriterTo
	err := f.render(func(width, height vg.Length) vg.Canvas {
		canvas = newCanvas(width, height)
		canvas.SetColor(white)
		canvas.Fill(vg.Rectangle{Max: vg.Point{X: width, Y: height}}.Path())
		return canvas
	})
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	_, err = canvas.WriteTo(&out)
	return out.Bytes(), f.named(err)
}

func (f *Figure) signedSVG() ([]byte, error) {
	data, err := f.vector(func(w, h vg.Length) vg.CanvasWriterTo { return vgsvg.New(w, h) })
	if err != nil {
		return nil, err
	}
	data = bytes.Replace(data, []byte("<g "), []byte("<title>"+html.EscapeString(f.String())+"</title>\n<g "), 1)
	// Arial has the same widths, and more readers have it.
	data = bytes.ReplaceAll(data, []byte(`"font-family:Liberation Sans;`), []byte(`"font-family:Liberation Sans,Arial,sans-serif;`))
	// vgsvg calls its PNGs JPEGs. Neither change reaches the figure's text, whose quotes are escaped.
	data = bytes.ReplaceAll(data, []byte(`"data:image/jpg;`), []byte(`"data:image/png;`))
	data = append(data, "<!-- "...)
	return append(data, signature(data)+" -->\n"...), nil
}

func (f *Figure) signedPDF() ([]byte, error) {
	data, err := f.vector(func(w, h vg.Length) vg.CanvasWriterTo { return pdfCanvas{vgpdf.New(w, h)} })
	if err != nil {
		return nil, err
	}
	// Strict readers want the last three lines to be the usual ones.
	at := bytes.LastIndex(data, []byte("startxref"))
	body := append(slices.Clone(data[:at]), "% "...)
	return slices.Concat(body, []byte(signature(body)+"\n"), data[at:]), nil
}
