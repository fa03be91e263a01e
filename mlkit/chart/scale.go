package chart

import (
	"image"
	"image/color"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A colorScale turns numbers into colours, and is drawn as a colour bar. A nil
// scale draws nothing.
type colorScale struct {
	label  string
	span   span
	shades [65]color.NRGBA // more would make a PNG larger and look no different
}

var (
	// rising follows viridis, which grows lighter all the way and so reads in grey.
	rising    = []color.NRGBA{rgb(0x440154), rgb(0x3b528b), rgb(0x21918c), rgb(0x5ec962), rgb(0xfde725)}
	diverging = []color.NRGBA{rgb(0x05406b), rgb(0x5ba3d0), white, rgb(0xf0a060), rgb(0x8f3500)}
)

// newColorScale fits values. If they have both signs, 0 is white.
func newColorScale(label string, values []float64) *colorScale {
	all := spanOf(values)
	s, stops := &colorScale{label: label, span: spread(all)}, rising
	if reach := max(-all.low, all.high); min(-all.low, all.high) > 1e-9*reach {
		s.span, stops = span{-reach, reach}, diverging
	}
	for level := range s.shades {
		at := float64(level) / float64(len(s.shades)-1) * float64(len(stops)-1)
		i := min(int(at), len(stops)-2)
		s.shades[level] = mix(stops[i], stops[i+1], at-float64(i))
	}
	return s
}

// fine is the number of levels to a shade. It keeps rounding out of their averages.
const fine = 3

func (s *colorScale) level(v float64) uint8 {
	const top = fine * (len(s.shades) - 1)
	switch level := float64(top)*(v-s.span.low)/s.span.size() + 0.5; {
	case level >= float64(top):
		return uint8(top)
	case level > 0:
		return uint8(level)
	}
	return 0
}

func (s *colorScale) shade(level uint8) color.NRGBA { return s.shades[(int(level)+fine/2)/fine] }
func (s *colorScale) color(v float64) color.NRGBA   { return s.shade(s.level(v)) }

// levels takes a picture that is unfolded line by line.
func (s *colorScale) levels(size image.Point, values []float64) *image.Gray {
	levels := image.NewGray(image.Rectangle{Max: size})
	for i, v := range values {
		levels.Pix[i] = s.level(v)
	}
	return levels
}

func (s *colorScale) image(levels *image.Gray) *image.RGBA {
	img := newPage(levels.Rect.Max)
	for i, level := range levels.Pix {
		c, pixel := s.shade(level), img.Pix[4*i:][:4]
		pixel[0], pixel[1], pixel[2], pixel[3] = c.R, c.G, c.B, c.A // opaque, so the same in RGBA
	}
	return img
}

// inkOn returns the colour of text that can be read on a background.
func inkOn(background color.Color) color.NRGBA {
	if color.GrayModel.Convert(background).(color.Gray).Y < 130 {
		return white
	}
	return ink
}

const barGap, barWidth = 12, 14

// room is the width that the bar takes.
func (s *colorScale) room() vg.Length {
	if s == nil {
		return 0
	}
	return barGap + barWidth + 6 + s.tickWidth() + labelRoom
}

func (s *colorScale) ticks() []plot.Tick {
	return ticker{length: 240}.Ticks(s.span.low, s.span.high)
}

func (s *colorScale) tickWidth() vg.Length { return widestTick(s.ticks()) }

// draw puts the bar to the right of the data.
func (s *colorScale) draw(data draw.Canvas) {
	if s == nil {
		return
	}
	bar := draw.Crop(data, data.Size().X+barGap, barGap+barWidth, 0, 0)
	shades := image.NewNRGBA(image.Rect(0, 0, 1, 128))
	for y := range 128 {
		shades.SetNRGBA(0, y, s.color(s.span.high-s.span.size()*float64(y)/127))
	}
	drawImage(bar, bar.Rectangle, shades)
	bar.StrokeLines(thin(axisColor), corners(bar.Rectangle))
	for _, tick := range s.ticks() {
		y := bar.Y((tick.Value - s.span.low) / s.span.size())
		bar.StrokeLine2(thin(axisColor), bar.Max.X, y, bar.Max.X+3, y)
		write(bar, tickFont, vg.Point{X: bar.Max.X + 6, Y: y}, draw.XLeft, tick.Label)
	}
	font := shrink(labelFont, s.label, bar.Size().Y)
	writeUp(bar, font, vg.Point{X: data.Max.X + s.room() - labelRoom/2 + 3, Y: bar.Center().Y}, shorten(font, s.label, bar.Size().Y))
}
