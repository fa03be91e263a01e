package modelfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
	"testing/iotest"

	"github.com/mlcourse-go/mlcourse/mlkit"
	"github.com/mlcourse-go/mlcourse/mlkit/linear"
	"github.com/mlcourse-go/mlcourse/mlkit/must"
)

func TestDamagedFiles(t *testing.T) {
	check := func(content []byte, want ...error) {
		t.Helper()
		_, err := Read(bytes.NewReader(content))
		if !slices.ContainsFunc(want, func(want error) bool { return errors.Is(err, want) }) {
			t.Errorf("%q: got %v, want one of %v", content, err, want)
		}
	}
	for version := 1; version <= Version; version++ {
		good := must.Get(os.ReadFile(samples[2].fixture(version, ".model")))
		for at := 1; at < len(good); at++ {
			check(good[:at], ErrDamaged)
			flipped := bytes.Clone(good)
			flipped[at] ^= 0x10
			check(flipped, ErrDamaged, ErrNotModel, ErrNewer)
		}
		check(append(bytes.Clone(good), 0), ErrDamaged)
		check(bytes.ReplaceAll(good, []byte("\n"), []byte("\r\n")), ErrDamaged)
		good[len(magic)] = byte(version%Version + 1)
		check(good, ErrDamaged)
		good[len(magic)] = Version + 1
		check(good, ErrNewer)
	}
	check(nil, ErrNotModel)
	check([]byte("a,b\n1,2\n"), ErrNotModel)
	var forest bytes.Buffer
	must.Do(seal(&forest, must.Get((&contents{Model: part{Kind: "forest"}}).takeApart())))
	check(forest.Bytes(), ErrNewer)
}

// large returns a model of some megabytes.
func large() (*linear.RidgeModel, mlkit.Dataset) {
	weights, random := make([]float64, 600_001), rand.New(rand.NewPCG(1, 2))
	for i := range weights {
		weights[i] = random.NormFloat64()
	}
	return &linear.RidgeModel{Weights: weights}, mlkit.Dataset{X: must.Get(mlkit.FromRows([][]float64{weights}))}
}

func allocated(work func()) int {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return int(after.TotalAlloc - before.TotalAlloc)
}

func TestAnyReaderWillDo(t *testing.T) {
	model, train := large()
	file := written(model, train)
	for _, wrap := range []func(io.Reader) io.Reader{iotest.HalfReader, iotest.DataErrReader} {
		if got := must.Get(Read(wrap(bytes.NewReader(file)))); !slices.Equal(got.Model.(*linear.RidgeModel).Weights, model.Weights) {
			t.Error("the weights changed")
		}
	}
	if _, err := Read(io.MultiReader(bytes.NewReader(file[:1000]), iotest.ErrReader(os.ErrPermission))); !errors.Is(err, os.ErrPermission) {
		t.Errorf("a failing reader gave %v", err)
	}
}

func TestALoadedModelSharesNothingWithItsSource(t *testing.T) {
	model, train := large()
	file := written(model, train)
	loaded := must.Get(Read(bytes.NewBuffer(file)))
	if clear(file); !slices.Equal(loaded.Model.(*linear.RidgeModel).Weights, model.Weights) {
		t.Error("the weights changed")
	}
}

func TestAFailingWriterIsReported(t *testing.T) {
	model, train := large()
	for _, room := range []int64{0, stride, int64(len(written(model, train))) - 1} {
		r, w := io.Pipe()
		go func() {
			_, err := io.CopyN(io.Discard, r, room)
			r.CloseWithError(errors.Join(err, os.ErrPermission))
		}()
		if err := Write(w, model, train); !errors.Is(err, os.ErrPermission) {
			t.Errorf("with room for %d bytes: %v", room, err)
		}
	}
}

func TestNumbersAreNotCopied(t *testing.T) {
	if !littleEndian {
		t.Skip("this processor has to turn each number round")
	}
	model, train := large()
	path, size := filepath.Join(t.TempDir(), "a.model"), 8*len(model.Weights)
	saving := allocated(func() { must.Do(Save(path, model, train)) })
	loading := allocated(func() { must.Get(Load(path)) })
	if saving > size/10 || loading > size+size/10 {
		t.Errorf("a model of %d bytes took %d to save and %d to load", size, saving, loading)
	}
}

func TestAFalseLengthAsksForLittleMemory(t *testing.T) {
	file := written(large())
	binary.LittleEndian.PutUint64(file[len(magic)+4:], MaxBytes)
	for _, length := range []int{100, len(file)} {
		for _, r := range []io.Reader{bytes.NewReader(file[:length]), iotest.HalfReader(bytes.NewReader(file[:length]))} {
			var err error
			if used := allocated(func() { _, err = Read(r) }); used > 6*length+2*stride || !errors.Is(err, ErrDamaged) {
				t.Errorf("%d bytes took %d, and gave %v", length, used, err)
			}
		}
	}
}
