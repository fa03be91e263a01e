package modelfile

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/moby/sys/atomicwriter"

	"github.com/mlcourse-go/mlcourse/mlkit"
	"github.com/mlcourse-go/mlcourse/mlkit/filemode"
)

// A Model is a loaded model. Many goroutines may use it at once.
type Model struct {
	mlkit.Model
	Input   Input
	Classes []string // nil if it predicts a number
}

// Unwrap returns the model that was saved: see [mlkit.Wrapper].
func (m *Model) Unwrap() mlkit.Model { return m.Model }

// Save writes a model to path in one step, so that a file that is there is either
// kept or replaced whole. Of train, the data that the model was fitted on, only a
// description is stored: see [Input]. For a [*Model] it is not used.
func Save(path string, model mlkit.Model, train mlkit.Dataset) error {
	b, err := encode(model, train)
	if err == nil {
		err = replace(path, b)
	}
	if err != nil {
		return fmt.Errorf("saving %s: %w", path, err)
	}
	return nil
}

func replace(path string, b body) error {
	file, err := atomicwriter.New(path, filemode.For(path))
	if err != nil {
		return err
	}
	// Sealing fails only if a write does, and then closing leaves the old file.
	return cmp.Or(seal(file, b), file.Close())
}

// Write is [Save] for any writer.
func Write(w io.Writer, model mlkit.Model, train mlkit.Dataset) error {
	b, err := encode(model, train)
	if err != nil {
		return err
	}
	return seal(w, b)
}

// Load reads a model that [Save] wrote.
func Load(path string) (*Model, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	model, err := Read(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return model, nil
}

// Read is [Load] for any reader, such as one of an embedded file.
func Read(r io.Reader) (*Model, error) {
	version, data, err := unseal(r)
	if err != nil {
		return nil, err
	}
	return decode(version, data)
}

// contents is what a file holds.
type contents struct {
	Input storedInput `cbor:"input"`
	Model part        `cbor:"model"`
}

// check is done on saving too, which finds a faulty model while its owner can still do something.
func (c *contents) check() (restored, error) {
	if err := eachList(c, list.check); err != nil {
		return restored{}, err
	}
	return c.Model.model()
}

func encode(model mlkit.Model, train mlkit.Dataset) (body, error) {
	stored, err := store(model)
	if err != nil {
		return nil, err
	}
	c := contents{Model: stored}
	restored, err := c.check()
	if err != nil {
		return nil, fmt.Errorf("the model is not one that Fit returns: %w", err)
	}
	input := inputOf(model, restored.takes, train)
	if err := input.check(restored.takes); err != nil {
		return nil, fmt.Errorf("the data is not what the model was fitted on: %w", err)
	}
	c.Input = storeInput(input)
	b, err := c.takeApart()
	if b.size() > MaxBytes {
		return nil, errors.New("the model is past the limit of 2 GiB: reduce the features first, or fit KNN on fewer rows")
	}
	return b, err
}

func decode(version uint32, data []byte) (*Model, error) {
	var c contents
	if err := formats[version].parse(&c, data); err != nil {
		return nil, inconsistent(err)
	}
	restored, err := c.check()
	if err != nil {
		return nil, inconsistent(err)
	}
	input := c.Input.restore()
	if err := input.check(restored.takes); err != nil {
		return nil, inconsistent(err)
	}
	return &Model{restored.value.(mlkit.Model), input, restored.classes}, nil
}
