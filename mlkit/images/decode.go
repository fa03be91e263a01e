package images

import (
	"bytes"
	"image"
	"io"

	"github.com/mlcourse-go/mlcourse/mlkit/images/internal/levels"
)

// Decode reads an image as an upright grey picture of its own size. Its Pix
// holds the grey levels and nothing else.
func Decode(r io.Reader) (*image.Gray, error) { return decode(r, image.Point{}) }

// Row reads an image as [Load] does, as the features of a picture of the given
// size. For a photo to go with a data set, that is the set's Picture.
func Row(r io.Reader, size image.Point) ([]float64, error) {
	if err := checkSize(size); err != nil {
		return nil, err
	}
	picture, err := decode(r, size)
	if err != nil {
		return nil, err
	}
	row := make([]float64, len(picture.Pix))
	levels.Scale(row, picture.Pix)
	return row, nil
}

// decode keeps the image's own size if size is zero.
func decode(r io.Reader, size image.Point) (*image.Gray, error) {
	head := heads.Get().(*bytes.Buffer)
	defer heads.Put(head)
	h, err := readHeader(r, head)
	if err != nil {
		return nil, err
	}
	decoded, err := h.format.decode(h.file)
	if err != nil {
		return nil, h.format.unreadable(err)
	}
	picture := toGrey(decoded, h.stored)
	if size != (image.Point{}) {
		picture = resize(picture, h.orientation.size(size)) // first, so that there is less to turn
	}
	return h.orientation.apply(picture), nil
}
