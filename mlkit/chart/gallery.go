package chart

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/mlcourse-go/mlcourse/mlkit"
	"github.com/mlcourse-go/mlcourse/mlkit/internal/kernel"
)

// gallery is the content of a figure of pictures in rows.
type gallery struct {
	pictures
	captions []string // nil, or one a picture
	group    int      // pictures that stay together
	columns  int      // of groups; 0 to choose
}

// Gallery draws each example of d as a grey picture, 0 black and 1 white, over
// its label or else its ID. It takes up to 1,000.
func Gallery(title string, d mlkit.Dataset) *Figure {
	p, err := picturesOf(d)
	return newFigure(title, &gallery{pictures: p, captions: captionsOf(d), group: 1}).Fail(err)
}

// Pictures is [Gallery] for pictures of a given width and height, each unfolded
// line by line.
func Pictures(title string, size image.Point, pictures ...[]float64) *Figure {
	p, err := newPictures(size, len(pictures), func(i int) []float64 { return slices.Clone(pictures[i]) })
	return newFigure(title, &gallery{pictures: p, group: 1}).Fail(err)
}

// Pairs is [Gallery] with each example of left beside the same one of right,
// such as a miss beside its match. The names go before the captions.
func Pairs(title, leftName string, left mlkit.Dataset, rightName string, right mlkit.Dataset) *Figure {
	g := &gallery{group: 2}
	f := newFigure(title, g)
	l, errLeft := picturesOf(left)
	r, errRight := picturesOf(right)
	if err := cmp.Or(errLeft, errRight); err != nil {
		return f.Fail(err)
	}
	if len(l.rows) != len(r.rows) || l.size != r.size {
		return f.Fail(fmt.Errorf("%d pictures of size %v cannot be paired with %d of size %v", len(l.rows), l.size, len(r.rows), r.size))
	}
	g.size = l.size
	caption := func(name string, captions []string, i int) string {
		if captions == nil {
			return name
		}
		return strings.TrimSpace(name + " " + captions[i])
	}
	leftCaptions, rightCaptions := captionsOf(left), captionsOf(right)
	for i := range l.rows {
		g.rows = append(g.rows, l.rows[i], r.rows[i])
		g.captions = append(g.captions, caption(leftName, leftCaptions, i), caption(rightName, rightCaptions, i))
	}
	return f
}

func captionsOf(d mlkit.Dataset) []string {
	if d.Labels != nil {
		return slices.Clone(d.Labels)
	}
	return slices.Clone(d.IDs)
}

// Captions replaces the captions of pictures: one each, in reading order, or
// none at all.
func (f *Figure) Captions(captions ...string) *Figure {
	return edit(f, "Captions", func(g *gallery) error {
		if len(captions) > 0 && len(captions) != len(g.rows) {
			return fmt.Errorf("there are %d pictures but %d captions", len(g.rows), len(captions))
		}
		g.captions = slices.Clone(captions)
		return nil
	})
}

// Columns sets how many pictures, or pairs, make a row.
func (f *Figure) Columns(n int) *Figure {
	return edit(f, "Columns", func(g *gallery) error {
		if g.columns = n; n < 1 {
			return errors.New("there must be 1 or more")
		}
		return nil
	})
}

// Signed is for pictures of any scale and sign, such as eigenfaces. In each, 0
// is mid-grey, and the value furthest from 0 is white, or black if negative.
func (f *Figure) Signed() *Figure {
	return edit(f, "Signed", func(g *gallery) error {
		g.signed = true
		return nil
	})
}

const (
	pageWidth    = 820  // about what a notebook shows
	widestPage   = 1040 // the browser shrinks it a little
	pictureGap   = 6
	pairGap      = 22
	captionLines = 3
)

// A sheet is the layout of a gallery at some width.
type sheet struct {
	columns, rows int      // of pictures
	picture       vg.Point // the size of one
	slot          vg.Point // and of its place, with the caption and a gap
	captions      [][]string
}

// groupGap is what groups have between them, beyond what pictures do.
func (g *gallery) groupGap() vg.Length { return vg.Length(g.group-1) * (pairGap - pictureGap) }

// bestSlot is the width for a picture and its gap. Fewer pictures are larger.
func (g *gallery) bestSlot() vg.Length {
	side := 100.0
	if n := len(g.rows); n <= 4 {
		side = 165
	} else if n > 60 {
		side = 55
	}
	zoom := side * density / math.Sqrt(float64(g.size.X*g.size.Y))
	if zoom > 0.9 {
		zoom = math.Round(zoom)
	}
	return min(vg.Length(zoom*float64(g.size.X)/density), pageWidth/2) + pictureGap
}

// groupsAcross returns the number of groups in a row, and keeps rows even.
func (g *gallery) groupsAcross(width vg.Length) int {
	groups := len(g.rows) / g.group
	if g.columns > 0 {
		return min(g.columns, groups)
	}
	most := max(1, int((width+pictureGap+g.groupGap()+0.01)/(vg.Length(g.group)*g.bestSlot()+g.groupGap())))
	rows := (groups + most - 1) / most
	return (groups + rows - 1) / rows
}

func (g *gallery) width() vg.Length {
	across := vg.Length(g.groupsAcross(pageWidth))
	return min(across*vg.Length(g.group)*g.bestSlot()+(across-1)*g.groupGap()-pictureGap, widestPage)
}

func (g *gallery) height(width vg.Length) vg.Length {
	s := g.layOut(width, maxSide*maxSide)
	return vg.Length(s.rows)*s.slot.Y - pictureGap
}

func (g *gallery) layOut(width, height vg.Length) sheet {
	across := g.groupsAcross(width)
	s := sheet{columns: across * g.group}
	s.rows = (len(g.rows) + s.columns - 1) / s.columns
	s.slot.X = min((width+pictureGap-vg.Length(across-1)*g.groupGap())/vg.Length(s.columns), 2*g.bestSlot())
	if s.slot.X < 1.35*g.bestSlot() || len(g.rows) == 1 {
		s.slot.X = min(s.slot.X, g.bestSlot())
	}
	lines := 0
	for _, caption := range g.captions {
		s.captions = append(s.captions, wrap(tickFont, caption, s.slot.X-2, captionLines))
		lines = max(lines, len(s.captions[len(s.captions)-1]))
	}
	under := vg.Length(lines)*lineHeight(tickFont) + vg.Length(min(lines, 1))*3 + pictureGap
	zoom := min((s.slot.X-pictureGap)/vg.Length(g.size.X), ((height+pictureGap)/vg.Length(s.rows)-under)/vg.Length(g.size.Y))
	s.picture = vg.Point{X: vg.Length(g.size.X), Y: vg.Length(g.size.Y)}.Scale(zoom)
	s.slot.Y = s.picture.Y + under
	return s
}

func (g *gallery) keys() []key { return nil }

func (g *gallery) describe() string {
	s := count(len(g.rows), "picture", "pictures")
	if g.group == 2 {
		s = count(len(g.rows)/2, "pair of pictures", "pairs of pictures")
	}
	if g.signed {
		s += ", light where positive and dark where negative"
	}
	if len(g.captions) > 0 {
		var groups []string
		for captions := range slices.Chunk(g.captions, g.group) {
			groups = append(groups, strings.Join(captions, ", "))
		}
		s += ": " + list(groups, "; ")
	}
	return s
}

func (g *gallery) draw(c draw.Canvas) error {
	if err := g.checkShades(); err != nil {
		return err
	}
	s := g.layOut(c.Size().X, c.Size().Y)
	if s.picture.X < 1 || s.picture.Y < 1 {
		return errNoRoom
	}
	images := make([]image.Image, len(g.rows))
	kernel.Each(len(images), func(i int) { images[i] = g.image(i, s.picture) })
	for i, img := range images {
		column, row := i%s.columns, i/s.columns
		left := c.Min.X + vg.Length(column)*s.slot.X + vg.Length(column/g.group)*g.groupGap()
		foot := vg.Point{X: left + (s.slot.X-pictureGap)/2, Y: c.Max.Y - vg.Length(row)*s.slot.Y - s.picture.Y}
		drawPicture(c, around(foot.Add(vg.Point{Y: s.picture.Y / 2}), s.picture.X, s.picture.Y), img)
		if s.captions != nil {
			writeLines(c, tickFont, foot.Sub(vg.Point{Y: 2}), draw.XCenter, s.captions[i])
		}
	}
	return nil
}
