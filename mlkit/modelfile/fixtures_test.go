package modelfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	gonumfloats "gonum.org/v1/gonum/floats"

	"github.com/mlcourse-go/mlcourse/mlkit"
	"github.com/mlcourse-go/mlcourse/mlkit/must"
)

var add = flag.Bool("add", false, "write the fixtures of samples that have none; those that exist are never replaced")

// answers is a prediction as it is kept beside a fixture.
type answers struct {
	Labels  []string
	Numbers []float64 // the probabilities, or the values
}

func answersOf(model mlkit.Model, x mlkit.Rows) answers {
	p := must.Get(model.Predict(x))
	if p.Probabilities != nil {
		return answers{p.Labels, p.Probabilities.RawMatrix().Data}
	}
	return answers{p.Labels, p.Values}
}

func (s sample) fixture(version int, extension string) string {
	return filepath.Join("testdata", fmt.Sprint("v", version), s.name+extension)
}

// file returns the fixture of the newest version.
func (s sample) file() []byte { return must.Get(os.ReadFile(s.fixture(Version, ".model"))) }

func (s sample) addFixture() error {
	model, train := s.fit()
	stored := must.Get(json.Marshal(answersOf(model, s.data().X)))
	return errors.Join(Save(s.fixture(Version, ".model"), model, train), os.WriteFile(s.fixture(Version, ".json"), append(stored, '\n'), 0o644))
}

// If this fails, users' files have stopped working: mend the code, not the fixture.
func TestOldFilesStillWork(t *testing.T) {
	const inVersion1 = 18 // the first samples: the rest came later
	const changed = "saving it again gives other bytes: a stored field was renamed, added or dropped"
	for _, s := range samples[:inVersion1] {
		t.Run("v1/"+s.name, func(t *testing.T) {
			old, again := s.reopen(t, 1)
			if !bytes.Equal(must.Get(marshal(treeOf(bodyIn(again)))), bodyIn(old)) {
				t.Error(changed)
			}
		})
	}
	for _, s := range samples {
		t.Run("v2/"+s.name, func(t *testing.T) {
			if _, err := os.Stat(s.fixture(Version, ".model")); err != nil && *add {
				must.Do(s.addFixture())
			}
			if old, again := s.reopen(t, 2); !bytes.Equal(again, old) {
				t.Error(changed)
			}
		})
	}
}

// reopen checks a fixture's predictions, and returns it as it is and as it is saved again.
func (s sample) reopen(t *testing.T, version int) (old, again []byte) {
	model, err := Load(s.fixture(version, ".model"))
	if err != nil {
		t.Fatal(err)
	}
	var want answers
	if err := json.Unmarshal(must.Get(os.ReadFile(s.fixture(version, ".json"))), &want); err != nil {
		t.Fatal(err)
	}
	// Another processor may round a sum differently.
	if got := answersOf(model, s.data().X); !slices.Equal(got.Labels, want.Labels) || !gonumfloats.EqualApprox(got.Numbers, want.Numbers, 1e-9) {
		t.Errorf("it predicts %v, and used to predict %v", got, want)
	}
	return must.Get(os.ReadFile(s.fixture(version, ".model"))), written(model, mlkit.Dataset{})
}

func TestEveryKindHasAFixture(t *testing.T) {
	var all []byte
	for _, s := range samples {
		all = append(all, s.file()...)
	}
	for _, k := range kinds() {
		if !bytes.Contains(all, append(must.Get(marshal("kind")), must.Get(marshal(k.name))...)) {
			t.Errorf("no fixture has a %s: add a sample, and run the tests with -add", k.name)
		}
	}
}

func TestEveryBuiltInModelIsRegistered(t *testing.T) {
	var registered []string
	for _, k := range kinds() {
		registered = append(registered, k.model.Elem().String())
	}
	found := fittedTypes(t)
	for _, name := range found {
		if !slices.Contains(registered, name) && name != "auto.lookup" { // it stands in only while recipes are scored
			t.Errorf("%s cannot be saved: give it a form, and list it in kinds", name)
		}
	}
	if len(found) < len(registered) {
		t.Errorf("the search of the source found only %v", found)
	}
}

// fittedTypes returns the library's types that have a Predict or Transform method.
// The course's exercises and the conformance suite have some that are not for use.
func fittedTypes(t *testing.T) (names []string) {
	err := filepath.WalkDir("..", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && slices.Contains([]string{"course", "mltest", "testdata"}, entry.Name()) {
			return fs.SkipDir
		}
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		for _, decl := range file.Decls {
			if f, ok := decl.(*ast.FuncDecl); ok && f.Recv != nil && (f.Name.Name == "Predict" || f.Name.Name == "Transform") {
				for node := range ast.Preorder(f.Recv.List[0].Type) {
					if receiver, ok := node.(*ast.Ident); ok {
						names = append(names, file.Name.Name+"."+receiver.Name)
						break
					}
				}
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}
