package modelfile

import (
	"errors"
	"fmt"
	"reflect"
	"sync"

	"github.com/mlcourse-go/mlcourse/mlkit"
	"github.com/mlcourse-go/mlcourse/mlkit/eval"
)

// A part is a stored step or model.
type part struct {
	Kind   string `cbor:"kind"`
	Fields form   `cbor:"fields"`
}

// UnmarshalCBOR reads the kind first, since that says which form the fields have.
func (p *part) UnmarshalCBOR(data []byte) error {
	var stored struct {
		Kind   string  `cbor:"kind"`
		Fields encoded `cbor:"fields"`
	}
	if err := unmarshal(data, &stored); err != nil || stored.Kind == "" {
		return err // restore says that a part is missing
	}
	for _, k := range kinds() {
		if k.name != stored.Kind {
			continue
		}
		*p = part{k.name, k.blank()}
		if err := unmarshal(stored.Fields, p.Fields); err != nil {
			return fmt.Errorf("%s: %w", p.Kind, err)
		}
		return nil
	}
	return fmt.Errorf("%w (it has a part of the kind %.40q)", ErrNewer, stored.Kind)
}

// A form is the fields of one kind of part. It is a type apart from the model's
// own, so that renaming things in the library cannot change the format.
type form interface {
	// restore checks all that the model takes for granted, and returns it. It changes
	// no list, since during a save they are those of the caller's model.
	restore() (restored, error)
}

// A restored part knows what goes in and out of it.
type restored struct {
	value   any
	takes   shape
	gives   shape    // a step's output; 0 for a model
	classes []string // a classifier's
}

// A shape is a number of features, or one of these.
type shape int

const (
	anyRows shape = -1 - iota
	texts
	tableRows
)

func (s shape) String() string {
	switch s {
	case texts:
		return "mails or texts"
	case tableRows:
		return "a table's rows"
	}
	return fmt.Sprintf("%d features", int(s))
}

func (s shape) accepts(other shape) bool { return s == anyRows || s == other }

var errShapes = errors.New("its sizes disagree, or a value is out of range")

// A kind joins a name in files to a type of the library.
type kind struct {
	name  string
	model reflect.Type
	store func(model any) (form, error)
	blank func() form
}

var listed struct {
	once  sync.Once
	kinds []kind
}

// kinds makes the list only once. It cannot be a variable's first value, since the
// functions in it use it.
func kinds() []kind {
	listed.once.Do(func() { listed.kinds = listKinds() })
	return listed.kinds
}

// listKinds lists all that can be saved. A name or a stored field, once released, keeps
// its meaning for good: a change takes a new name, or a new [Version].
func listKinds() []kind {
	return []kind{
		fallible("pipeline", storePipeline),
		fallible("threshold", storeThreshold),
		fallible("stranger", storeStranger),

		plain("standardize", storeStandardize),
		plain("columns", storeColumns),
		plain("polynomial", storePolynomial),
		plain("edges", storeEdges),
		plain("pca", storePCA),
		plain("lda", storeLDA),
		fallible("text", storeText),
		plain("repair", storeRepair),
		fallible("table", storeTable),

		plain("majority", storeMajority),
		plain("mean", storeMean),
		plain("knn", storeKNN),
		plain("logistic", storeLogistic),
		plain("ridge", storeRidge),
		plain("count bayes", storeCountBayes),
		plain("gaussian bayes", storeGaussianBayes),
		plain("network", storeNetwork),
	}
}

// formPointer is *F, where F is a form.
type formPointer[F any] interface {
	*F
	form
}

func fallible[M, F any, P formPointer[F]](name string, store func(*M) (F, error)) kind {
	return kind{name, reflect.TypeFor[*M](), func(model any) (form, error) {
		if model.(*M) == nil {
			return nil, fmt.Errorf("the model has a nil %T", model)
		}
		f, err := store(model.(*M))
		return P(&f), err
	}, func() form { return P(new(F)) }}
}

func plain[M, F any, P formPointer[F]](name string, store func(*M) F) kind {
	return fallible[M, F, P](name, func(model *M) (F, error) { return store(model), nil })
}

func store(model any) (part, error) {
	switch m := model.(type) {
	case nil:
		return part{}, errors.New("there is no model: fit a recipe first")
	case *eval.SearchModel, eval.SearchResult, *eval.SearchResult, *Model: // these only pass rows on
		return store(m.(mlkit.Wrapper).Unwrap())
	}
	for _, k := range kinds() {
		if k.model == reflect.TypeOf(model) {
			f, err := k.store(model)
			return part{k.name, f}, err
		}
	}
	return part{}, fmt.Errorf("%T is not one of the library's own steps or models, and a file cannot hold code: save a model without it, and apply it in your program", model)
}

func (p part) restore() (restored, error) {
	if p.Fields == nil {
		return restored{}, errors.New("a part is missing")
	}
	r, err := p.Fields.restore()
	if err != nil {
		return restored{}, fmt.Errorf("%s: %w", p.Kind, err)
	}
	return r, nil
}

// model is restore for a part that has to be a model.
func (p part) model() (restored, error) {
	r, err := p.restore()
	if err == nil && r.gives != 0 {
		err = fmt.Errorf("the step %s stands where a model belongs", p.Kind)
	}
	return r, err
}
