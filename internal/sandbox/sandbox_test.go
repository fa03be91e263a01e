//go:build linux || darwin

package sandbox

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"
)

var probe string

// Every child of these tests loses its turn once it is confined. This runs before
// the init function that makes it a child.
var _ = func() bool { interrupt = runtime.Gosched; return true }()

func TestMain(m *testing.M) {
	if err := available(); err != nil {
		fmt.Println("skipped:", err)
		return
	}
	dir, err := os.MkdirTemp("", "probe-")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	probe = filepath.Join(dir, "probe")
	build := exec.Command("go", "build", "-buildvcs=false", "-ldflags=-s", "-o", probe, "./testdata/probe")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if out, err := build.CombinedOutput(); err != nil {
		panic(string(out))
	}
	for _, path := range []string{dir, probe} {
		if err := os.Chmod(path, 0o711); err != nil { // for the user nobody, whatever the umask
			panic(err)
		}
	}
	m.Run()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func job(t *testing.T, args ...string) Job {
	return Job{Program: probe, Args: args, Dir: t.TempDir(), Limits: Limits{Seconds: 5, Idle: 5 * time.Second, Megabytes: 256, DiskMegabytes: 1}}
}

func run(t *testing.T, j Job) Report {
	t.Helper()
	report, err := must(New(false)).Run(t.Context(), j)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func newFile(t *testing.T) string {
	path := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, []byte("secret"), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestAJobCanUseWhatItIsGiven(t *testing.T) {
	data := newFile(t)
	for _, args := range [][]string{{"read", data}, {"list", filepath.Dir(data)}, {"write", "mine"}, {"write", os.DevNull}} {
		j := job(t, args...)
		j.Read = []string{filepath.Dir(data)}
		if report := run(t, j); !report.Succeeded {
			t.Errorf("%v: %+v", args, report)
		}
	}
	j := job(t, "echo", "5")
	j.Message = []byte("hello")
	if report := run(t, j); string(report.Reply) != "hello" {
		t.Errorf("the reply is %q", report.Reply)
	}
}

// Each probe must work outside the sandbox, or its refusal inside would prove nothing.
func TestEverythingElseIsRefused(t *testing.T) {
	tcp := must(net.Listen("tcp", "127.0.0.1:0"))
	defer tcp.Close()
	udp := must(net.ListenPacket("udp", "127.0.0.1:0"))
	defer udp.Close()
	local := must(net.Listen("unix", filepath.Join(filepath.Dir(probe), "socket")))
	defer local.Close()
	other := exec.CommandContext(t.Context(), probe, "sleep")
	if err := other.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = other.Wait() })
	pid, shared := strconv.Itoa(other.Process.Pid), newFile(t)

	probes := [][]string{
		{"read", newFile(t)}, {"list", t.TempDir()}, {"write", newFile(t)}, {"write", filepath.Join(t.TempDir(), "new")},
		{"truncate", newFile(t)}, {"remove", newFile(t)}, {"chmod", newFile(t)}, {"link", newFile(t)}, {"symlink", newFile(t)},
		{"write", shared}, {"truncate", shared}, {"remove", shared}, {"mkdir", "folder"},
		{"tcp", tcp.Addr().String()}, {"udp", udp.LocalAddr().String()}, {"unix", local.Addr().String()},
		{"kill", pid}, {"fork"}, {"raise"},
	}
	if runtime.GOOS == "linux" {
		probes = append(probes, []string{"tgkill", pid}, []string{"prlimit", pid}, []string{"setown", pid},
			[]string{"trace", pid}, []string{"read", "/proc/" + pid + "/environ"}, []string{"read", "/proc/self/maps"})
	}
	for _, args := range probes {
		j := job(t, args...)
		j.Read = []string{filepath.Dir(shared)}
		if report := run(t, j); !strings.HasPrefix(report.Output, "refused:") {
			t.Errorf("%v was allowed: %+v", args, report)
		}
		free := exec.Command(probe, args...)
		free.Dir, free.ExtraFiles = j.Dir, []*os.File{os.Stdin}
		// Many systems let no process trace its sibling.
		if out, err := free.CombinedOutput(); err != nil && args[0] != "trace" {
			t.Errorf("%v fails outside the sandbox too: %s", args, out)
		}
	}
}

func TestNothingIsInherited(t *testing.T) {
	t.Setenv("TOKEN", "secret")
	j := job(t, "env")
	j.Env = []string{"GIVEN=1"}
	if report := run(t, j); !strings.Contains(report.Output, "GIVEN=1") || strings.Contains(report.Output, "TOKEN") {
		t.Errorf("the environment is %s", report.Output)
	}
}

func TestLimits(t *testing.T) {
	for _, c := range []struct {
		args []string
		want Limit
	}{
		{[]string{"spin"}, Processor},
		{[]string{"sleep"}, Idle},
		{[]string{"allocate", "8"}, Memory},
		{[]string{"allocate", "8000"}, Memory},
		{[]string{"print"}, Output},
		{[]string{"fill", "0"}, Disk},
		{[]string{"fill", "2000"}, Disk},
	} {
		t.Run(strings.Join(c.args, " "), func(t *testing.T) {
			t.Parallel()
			j := job(t, c.args...)
			if c.want == Processor || c.want == Idle {
				j.Seconds, j.Idle = 1, 500*time.Millisecond // Spinning outlasts the idle time, and is not idle.
			}
			if report := run(t, j); report.Exceeded != c.want || report.Succeeded || len(report.Output) > keptOutput {
				t.Errorf("exceeded %q, want %q: %.300s", report.Exceeded, c.want, report.Output)
			}
		})
	}
}

func TestWhatIsNotTheProgramsDoingIsAnError(t *testing.T) {
	box := must(New(false))
	missing := job(t, "env")
	missing.Program = filepath.Join(t.TempDir(), "missing")
	if _, err := box.Run(t.Context(), missing); err == nil {
		t.Error("a missing program is no error")
	}
	ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
	defer cancel()
	if _, err := box.Run(ctx, job(t, "sleep")); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("an interrupted job gives %v", err)
	}
}
