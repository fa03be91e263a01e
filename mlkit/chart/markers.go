package chart

import (
	"encoding/binary"
	"image"
	"image/color"
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// markerRadius is smaller in a crowd, so a rare class stands out from it.
func markerRadius(points int) vg.Length {
	return vg.Length(min(max(5.6-1.1*math.Log10(float64(points)), 1.5), 3.75))
}

func (v *view) drawMarkers(l *layer, radius vg.Length) {
	reach := vg.Length(l.pen.look.shape().outer) * radius
	mark := v.marker(len(l.at[dimX]), reach, func(c draw.Canvas, at vg.Point) { l.pen.drawMarker(c, at, radius) })
	// A second marker on one pixel would add nothing.
	drawn := image.NewAlpha(image.Rect(int(v.Min.X), int(v.Min.Y), int(v.Max.X)+1, int(v.Max.Y)+1))
	for i, x := range l.at[dimX] {
		if p := v.at(x, l.at[dimY][i]); v.Contains(p) && drawn.AlphaAt(int(p.X), int(p.Y)) != (color.Alpha{A: 1}) {
			drawn.SetAlpha(int(p.X), int(p.Y), color.Alpha{A: 1})
			mark(p)
		}
	}
}

// crowd is the number of markers past which none is missed for being half a pixel out.
const crowd = 1000

// marker returns a function that paints one of n markers, which reach so far from their
// centres. In a crowd it copies one painting to the nearest pixel, which is many times quicker.
func (v *view) marker(n int, reach vg.Length, paint func(c draw.Canvas, at vg.Point)) func(at vg.Point) {
	page := pageOf(v.Canvas)
	if page == nil || n <= crowd {
		return func(at vg.Point) { paint(v.Canvas, at) }
	}
	half := int(math.Ceil(density * float64(reach)))
	stamp := image.NewRGBA(image.Rect(0, 0, 2*half, 2*half))
	canvas := draw.New(canvasOver(stamp))
	clear(stamp.Pix)
	paint(canvas, vg.Point{X: 1, Y: 1}.Scale(vg.Length(half)/density))
	return func(at vg.Point) {
		// A figure's margin is wider than any marker, so this is on the page.
		centre := onPage(page, vg.Rectangle{Min: at, Max: at}).Min
		for y := range 2 * half {
			layOver(page.Pix[page.PixOffset(centre.X-half, centre.Y-half+y):], stamp.Pix[y*stamp.Stride:][:stamp.Stride])
		}
	}
}

// layOver is image/draw's Over for a line of RGBA pixels. It is quicker for passing
// over those that are clear or solid, and for blending two channels at a time.
func layOver(under, over []uint8) {
	const two = 0x00ff00ff
	for i := 0; i+4 <= len(over); i += 4 {
		c := binary.LittleEndian.Uint32(over[i:])
		if c == 0 {
			continue
		}
		if through := 0xff - c>>24; through > 0 {
			old := binary.LittleEndian.Uint32(under[i:])
			even, odd := old&two*through+0x00800080, old>>8&two*through+0x00800080
			c += (even+even>>8&two)>>8&two | (odd+odd>>8&two)&^two
		}
		binary.LittleEndian.PutUint32(under[i:], c)
	}
}
