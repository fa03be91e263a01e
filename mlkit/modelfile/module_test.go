package modelfile

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/mlcourse-go/mlcourse/mlkit/must"
)

func TestManyGoroutinesShareAModel(t *testing.T) {
	for _, s := range samples {
		model, x := must.Get(Load(s.fixture(Version, ".model"))), s.data().X
		got := make([]answers, 8)
		var all sync.WaitGroup
		for i := range got {
			all.Go(func() { got[i] = answersOf(model, x) })
		}
		all.Wait()
		for _, answers := range got {
			if !reflect.DeepEqual(answers, answersOf(model, x)) {
				t.Errorf("%s gave different answers", s.name)
			}
		}
	}
}

func TestAnotherModuleLoadsAModel(t *testing.T) {
	root, dir := must.Get(filepath.Abs("../..")), t.TempDir()
	manual := string(must.Get(os.ReadFile(filepath.Join(root, "docs", "saved-models.md"))))
	lines := regexp.MustCompile(`(?m)^(require|replace) github.com/.*$`).FindAllString(manual, -1)
	if len(lines) != 2 {
		t.Fatalf("the manual has these lines for go.mod: %q", lines)
	}
	goMod := "module shop\n\ngo 1.26.0\n\n" + strings.Replace(strings.Join(lines, "\n"), "../mlcourse", `"`+filepath.ToSlash(root)+`"`, 1) + "\n"
	if err := errors.Join(
		os.CopyFS(dir, os.DirFS("testdata/program")),
		os.WriteFile(filepath.Join(dir, "go.mod"), []byte(goMod), 0o600),
		os.WriteFile(filepath.Join(dir, "go.sum"), must.Get(os.ReadFile(filepath.Join(root, "go.sum"))), 0o600),
	); err != nil {
		t.Fatal(err)
	}
	goCommand := func(args ...string) string {
		cmd := exec.CommandContext(t.Context(), "go", args...)
		cmd.Dir, cmd.Env = dir, append(os.Environ(), "GOFLAGS=-mod=mod", "GOPROXY=off", "GOWORK=off")
		var problems strings.Builder
		cmd.Stderr = &problems
		out, err := cmd.Output()
		if err != nil {
			t.Fatalf("go %v: %v\n%s", args, err, &problems)
		}
		return string(out)
	}
	if got := goCommand("run", ".", must.Get(filepath.Abs("testdata/v1/table.model"))); got != strings.Repeat("no\n", 32) {
		t.Errorf("the program printed %q", got)
	}
	linked := goCommand("list", "-deps", ".")
	if heavy := regexp.MustCompile(`.*(gonum.org/v1/plot|gonb|mlkit/chart|mlkit/show|mlcourse/data).*`).FindAllString(linked, -1); heavy != nil || !strings.Contains(linked, "modelfile") {
		t.Errorf("the program links %v", heavy)
	}
}
