package chart_test

import (
	"bytes"
	"encoding/xml"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/mlcourse-go/mlcourse/mlkit"
	"github.com/mlcourse-go/mlcourse/mlkit/chart"
	"github.com/mlcourse-go/mlcourse/mlkit/must"
)

func TestSaveWritesEachFormat(t *testing.T) {
	const title = `<b>σ</b> & "co" font-family:Liberation Sans;`
	f := chart.Row(title, curve("Curve", 0.3), chart.Pictures("Picture", image.Pt(2, 1), []float64{0, 1}))
	read := func(name string) []byte {
		path := filepath.Join(t.TempDir(), name)
		if err := f.Save(path); err != nil {
			t.Fatal(err)
		}
		return must.Get(os.ReadFile(path))
	}
	if _, err := png.Decode(bytes.NewReader(read("a.PNG"))); err != nil {
		t.Error(err)
	}
	var svg struct {
		Title string `xml:"title"`
	}
	if err := xml.Unmarshal(read("a.svg"), &svg); err != nil || svg.Title != f.String() {
		t.Errorf("the SVG's title is %q: %v", svg.Title, err)
	}
	if pdf := read("a.pdf"); !bytes.HasPrefix(pdf, []byte("%PDF")) || !bytes.HasSuffix(pdf, []byte("%%EOF\n")) {
		t.Error("the PDF lacks its first or last line")
	}
	if err := f.Save(filepath.Join(t.TempDir(), "a.jpg")); err == nil || !strings.Contains(err.Error(), ".png, .svg or .pdf") {
		t.Errorf("got %v", err)
	}
}

func TestSaveTakesAPictureThinnerThanAPixel(t *testing.T) {
	d := mlkit.Dataset{X: mat.NewDense(1, 2000, nil), Picture: image.Pt(2000, 1)}
	for _, name := range []string{"a.svg", "a.pdf"} {
		if err := axes().PicturesAt([]float64{0}, []float64{0}, d).Save(filepath.Join(t.TempDir(), name)); err != nil {
			t.Error(err)
		}
	}
}

func TestSaveReplacesOnlyItsOwnUnchangedFiles(t *testing.T) {
	for _, name := range []string{"a.png", "a.svg", "a.pdf"} {
		path := filepath.Join(t.TempDir(), name)
		must.Do(curve("First", 0.3).Save(path))
		first := must.Get(os.ReadFile(path))
		if err := curve("Second", 0.1).Save(path); err != nil || bytes.Equal(first, must.Get(os.ReadFile(path))) {
			t.Errorf("%s was not replaced: %v", name, err)
		}
		first[100]++
		for _, theirs := range [][]byte{first, []byte("a holiday photo")} {
			must.Do(os.WriteFile(path, theirs, 0o666))
			if err := curve("Third", 0.2).Save(path); err == nil || !bytes.Equal(theirs, must.Get(os.ReadFile(path))) {
				t.Errorf("%s was overwritten: %v", name, err)
			}
		}
	}
}

func TestGroupedBarsWriteValuesInOneSize(t *testing.T) {
	written := regexp.MustCompile(`font-size:([\d.]+)px[^>]*>(7|0\.123)</text>`)
	shrunk := false
	for n := 4; n < 14; n++ {
		categories := strings.Split("abcdefghijklm"[:n], "")
		path := filepath.Join(t.TempDir(), "bars.svg")
		must.Do(chart.New("T", "x", "y").Bars("short", categories, slices.Repeat([]float64{7}, n)).
			Bars("long", categories, slices.Repeat([]float64{0.123}, n)).Bars("tall", categories, slices.Repeat([]float64{40}, n)).Save(path))
		sizes := map[string]int{}
		for _, label := range written.FindAllStringSubmatch(string(must.Get(os.ReadFile(path))), -1) {
			sizes[label[1]]++
			shrunk = shrunk || strings.Contains(label[1], ".")
		}
		if len(sizes) > 1 {
			t.Errorf("with %d categories, the sizes are %v", n, sizes)
		}
	}
	if !shrunk {
		t.Error("no figure was crowded enough to shrink its values")
	}
}

func TestSaveLeavesTheOldFileWholeUntilItIsReplaced(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.svg")
	must.Do(curve("First", 0.3).Save(path))
	first := must.Get(os.ReadFile(path))
	must.Do(os.Link(path, path+".old"))
	must.Do(curve("Second", 0.1).Save(path))
	if !bytes.Equal(first, must.Get(os.ReadFile(path+".old"))) {
		t.Error("the file was written in place")
	}
}
