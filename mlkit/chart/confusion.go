package chart

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/mlcourse-go/mlcourse/mlkit/metrics"
)

// Confusion draws a confusion matrix of up to 100 classes, with the truth down
// the side. Right answers are blue and mistakes orange, each as deep as its
// share of the true class, so a rare class counts as much as a common one.
func Confusion(title string, c metrics.Confusion) *Figure {
	return edit(New(title, "predicted class", "true class"), "Confusion", func(a *axes) error {
		n := len(c.Classes)
		if err := cmp.Or(checkConfusion(c), a.nameCells(c.Classes, c.Classes)); err != nil {
			return err
		}
		img, texts := image.NewRGBA(image.Rect(0, 0, n, n)), make([]string, n*n)
		for t, row := range c.Counts {
			total := 0
			for _, count := range row {
				total += count
			}
			for p, count := range row {
				img.Set(p, t, confusionShade(t == p, count, total))
				// In a large matrix, zeros would hide the few mistakes.
				if count > 0 || n <= 5 || t == p {
					texts[t*n+p] = decimal(float64(count), 0)
				}
			}
		}
		cell := max(min(100, 420/vg.Length(n)), 15, 0.8*widest(smallFont, texts)+3)
		a.area, a.equal = vg.Point{X: cell, Y: cell}.Scale(vg.Length(n)), true
		a.addCells(img, texts, describeConfusion(c))
		return nil
	})
}

func checkConfusion(c metrics.Confusion) error {
	n := len(c.Classes)
	if len(c.Counts) != n || slices.ContainsFunc(c.Counts, func(row []int) bool { return len(row) != n || slices.Min(row) < 0 }) {
		return fmt.Errorf("there are %d classes, so there must be %d x %d counts, none negative", n, n, n)
	}
	if c.Total() == 0 {
		return errors.New("the matrix counts no examples")
	}
	return nil
}

func confusionShade(right bool, count, total int) color.NRGBA {
	if count == 0 {
		return white
	}
	full := colors[1]
	if right {
		full = colors[0]
	}
	return mix(white, full, 0.2+0.8*float64(count)/float64(total))
}

func describeConfusion(c metrics.Confusion) string {
	type mistake struct{ truth, predicted, count int }
	var mistakes []mistake
	for t, row := range c.Counts {
		for p, count := range row {
			if t != p && count > 0 {
				mistakes = append(mistakes, mistake{t, p, count})
			}
		}
	}
	slices.SortStableFunc(mistakes, func(a, b mistake) int { return b.count - a.count })
	s := fmt.Sprintf("Confusion matrix of %s: %d of %d right", count(len(c.Classes), "class", "classes"), c.Right(), c.Total())
	var items []string
	for _, m := range mistakes {
		items = append(items, fmt.Sprintf("%d of %s taken for %s", m.count, c.Classes[m.truth], c.Classes[m.predicted]))
	}
	return sentences(s, list(items, "; "))
}
