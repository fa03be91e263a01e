package modelfile

import (
	"fmt"
	"image"

	"github.com/mlcourse-go/mlcourse/mlkit"
	"github.com/mlcourse-go/mlcourse/mlkit/email"
	"github.com/mlcourse-go/mlcourse/mlkit/table"
)

// A Kind is what sort of examples a model takes.
type Kind string

// The kinds of input, and how to make rows of each.
const (
	Photos  Kind = "photos"  // images.Row or images.Scan, at the size Input.Picture
	Mail    Kind = "mail"    // email.Load, or a mlkit.Raw[email.Message]
	Texts   Kind = "texts"   // a mlkit.Raw[string]
	Table   Kind = "table"   // Input.Schema.Load or Input.Schema.Rows
	Numbers Kind = "numbers" // a matrix with Input.Width columns
)

// An Input describes the examples that a model takes.
type Input struct {
	Kind     Kind
	Width    int          // for Numbers and Photos, the number of columns
	Features []string     // for Numbers, nil or their names
	Picture  image.Point  // for Photos
	Schema   table.Schema // for Table
}

// String describes the input in a few words.
func (in Input) String() string {
	switch in.Kind {
	case Photos:
		return fmt.Sprintf("photos of %d x %d", in.Picture.X, in.Picture.Y)
	case Numbers:
		return fmt.Sprintf("rows of %d numbers", in.Width)
	case Table:
		return fmt.Sprintf("rows of a table with the label %q", in.Schema.Label())
	}
	return string(in.Kind)
}

func inputOf(model mlkit.Model, takes shape, train mlkit.Dataset) Input {
	if loaded, ok := model.(*Model); ok {
		return loaded.Input
	}
	if features, err := mlkit.Part[*table.FeaturesModel](model); err == nil {
		return Input{Kind: Table, Schema: features.Schema} // it may need fewer columns than train has
	}
	if schema, err := table.SchemaOf(train.X); err == nil {
		return Input{Kind: Table, Schema: schema}
	}
	_, isTexts := train.X.(mlkit.Raw[string])
	_, isMail := train.X.(mlkit.Raw[email.Message])
	switch {
	case isTexts:
		return Input{Kind: Texts}
	case isMail, takes == texts && train.Width() == 0:
		return Input{Kind: Mail}
	case train.Picture != image.Point{}:
		return Input{Kind: Photos, Width: train.Picture.X * train.Picture.Y, Picture: train.Picture}
	}
	return Input{Kind: Numbers, Width: train.Width(), Features: train.Features}
}

func (in Input) check(takes shape) error {
	gives, valid := shape(in.Width), true
	switch in.Kind {
	case Photos:
		valid = isPicture(in.Picture) && in.Width == in.Picture.X*in.Picture.Y
	case Numbers:
		valid = isWidth(in.Width) && (in.Features == nil || len(in.Features) == in.Width)
	case Mail, Texts:
		gives = texts
	case Table:
		gives, valid = tableRows, checkSchema(in.Schema) == nil
	default:
		valid = false
	}
	if !valid {
		return fmt.Errorf("%.80q describes no photos, mail, texts, table or numbers", in.String())
	}
	if !takes.accepts(gives) {
		return fmt.Errorf("the model takes %v, not %v", takes, in)
	}
	return nil
}

type storedInput struct {
	Kind     string      `cbor:"kind"`
	Width    int         `cbor:"width,omitempty"`
	Features *words      `cbor:"features,omitzero"`
	Picture  *size       `cbor:"picture,omitempty"`
	Schema   *schemaForm `cbor:"schema,omitempty"`
}

func storeInput(in Input) storedInput {
	stored := storedInput{Kind: string(in.Kind), Width: in.Width}
	if len(in.Features) > 0 {
		stored.Features = new(words(in.Features))
	}
	switch in.Kind {
	case Photos:
		stored.Picture = new(size(in.Picture))
	case Table:
		stored.Schema = new(storeSchema(in.Schema))
	}
	return stored
}

func (s storedInput) restore() Input {
	in := Input{Kind: Kind(s.Kind), Width: s.Width}
	if s.Features != nil {
		in.Features = *s.Features
	}
	if s.Picture != nil {
		in.Picture = image.Point(*s.Picture)
	}
	if s.Schema != nil {
		in.Schema = s.Schema.schema()
	}
	return in
}
