package modelfile

import (
	"bytes"
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/mlcourse-go/mlcourse/mlkit"
	"github.com/mlcourse-go/mlcourse/mlkit/must"
)

// wrongValues returns what could stand in a value's place.
func wrongValues(value any) []any {
	wrong := []any{nil, "pca", "mean", []any{}}
	switch v := value.(type) {
	case uint64:
		return append(wrong, 0, -1, -2, v+1, v-1, 1<<25, 1<<32, math.MaxInt64)
	case float64:
		return append(wrong, 0.0, -1.0, math.NaN(), math.Inf(1))
	case bool:
		return append(wrong, !v)
	case string:
		return append(wrong, "number", "date", "category", "text", "label", "photos", "table")
	case []byte:
		half := v[:len(v)/16*8]
		return append(wrong, half, slices.Concat(v, v), make([]byte, len(v)), bytes.Repeat([]byte{0x7f}, len(v)), append([]byte{2}, v[min(1, len(v)):]...))
	case []any:
		return append(wrong, v[:len(v)/2], v[len(v)/2:], slices.Concat(v, v))
	}
	return wrong
}

// spoil calls try with each wrong value in each place of a decoded body in turn.
func spoil(value any, set func(any), try func()) {
	for _, wrong := range wrongValues(value) {
		set(wrong)
		try()
	}
	set(value)
	switch v := value.(type) {
	case map[any]any:
		for key, element := range v {
			spoil(element, func(to any) { v[key] = to }, try)
		}
	case []any:
		for i, element := range v {
			spoil(element, func(to any) { v[i] = to }, try)
		}
	}
}

// use fails, or panics, unless body is refused clearly or gives a model that works.
func use(t *testing.T, version uint32, body []byte, x mlkit.Rows) (refused bool) {
	model, err := decode(version, body)
	if err != nil {
		if !errors.Is(err, ErrDamaged) && !errors.Is(err, ErrNewer) {
			t.Errorf("an error of no known kind: %v", err)
		}
		return true
	}
	if p, err := model.Predict(x); err == nil && len(p.Labels)+len(p.Values) != mlkit.Len(x) {
		t.Errorf("%d rows gave %v", mlkit.Len(x), p)
	}
	return false
}

func TestInconsistentContentsNeverPanic(t *testing.T) {
	for _, s := range samples {
		t.Run(s.name, func(t *testing.T) {
			tree := treeOf(bodyIn(s.file()))
			x, tried, refused := mlkit.Take(s.data().X, []int{0, 25}), 0, 0
			used := allocated(func() {
				spoil(tree, func(to any) { tree = to }, func() {
					for i, body := range [][]byte{must.Get(marshal(tree)), bodyOf(tree)} {
						if tried++; use(t, uint32(i+1), body, x) {
							refused++
						}
					}
				})
			})
			if each := used / tried; 2*refused < tried || each > 1<<20 {
				t.Errorf("%d of %d were refused, with %d bytes allocated for each", refused, tried, each)
			}
		})
	}
}

func FuzzDecode(f *testing.F) {
	var rows []mlkit.Rows
	for i, s := range samples {
		f.Add(uint8(i), uint32(0), must.Get(marshal(treeOf(bodyIn(s.file())))))
		f.Add(uint8(i), uint32(1), bodyIn(s.file()))
		rows = append(rows, mlkit.Take(s.data().X, []int{0, 25}))
	}
	f.Fuzz(func(t *testing.T, i uint8, version uint32, body []byte) {
		use(t, 1+version%Version, body, rows[int(i)%len(rows)])
	})
}
