package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/mlcourse-go/mlcourse/data/home"
	"github.com/mlcourse-go/mlcourse/internal/proc"
)

// commandWorks time the command from its start to its exit. None has a peer.
func (l *lab) commandWorks() (works []work) {
	face := image.Pt(92, 112)
	slow := func(s source) source { s.slow = true; return s }
	for _, kind := range []struct {
		name   string
		inputs []source
	}{
		{"table", []source{csvFile(2_000, 20), csvFile(20_000, 20), slow(csvFile(200_000, 50))}},
		{"mail", []source{mailFolder(600), slow(mailFolder(6_046)), slow(mboxes(60_460))}},
		{"photos", []source{photoFolder(400, "JPEG", face), slow(photoFolder(4_000, "JPEG", face))}},
	} {
		model := l.path(kind.name + "-model")
		for _, s := range kind.inputs {
			w := s.work("Command/diagnose-"+kind.name, "`mlcourse diagnose`")
			w.ours = l.given(s, func(path string) side { return l.command("diagnose", path) })
			works = append(works, w)
		}
		fit := once(l.given(kind.inputs[0], func(path string) side { return l.commandOnce("diagnose", path, "--out", model) }))
		for _, s := range kind.inputs[:2] {
			w := s.work("Command/predict-"+kind.name, "`mlcourse predict`")
			w.ours = following(fit, l.given(s, func(path string) side { return l.command("predict", model, path) }))
			works = append(works, w)
		}
	}
	// So that doctor and kernel install keep out of the user's own Jupyter.
	apart := *l
	apart.env = append(slices.Clone(l.env), "JUPYTER_DATA_DIR="+l.path("jupyter"), "JUPYTER_CONFIG_DIR="+l.path("jupyter"))
	for _, c := range []struct {
		words string
		more  []string
		slow  bool
	}{
		{"lessons", []string{l.path("lessons")}, false},
		{"export", []string{"--out", l.path("site")}, false},
		{"quiz", []string{"--format", "gift"}, false},
		{"fetch yale --from", []string{l.yale}, false},
		{"kernel install", nil, true},
		{"doctor", nil, true},
		{"run 00", []string{"--out", l.path("executed")}, true},
		{"assign", []string{"faces", "--out", l.path("assignment")}, true},
		{"nbgrader", []string{"faces", "--out", l.path("course")}, true},
		{"gradescope", []string{"faces", "--out", l.path("autograder")}, true},
	} {
		words := strings.Fields(c.words)
		works = append(works, work{name: "Command/" + strings.Join(words[:min(len(words), 2)], "-"), title: "`mlcourse " + c.words + "`",
			slow: c.slow, needsYale: words[0] == "fetch", ours: warmed(apart.commandOnce(append(words, c.more...)...))})
	}
	return append(works,
		work{name: "Command/run-all", title: "`mlcourse run`, all the lessons", slow: true,
			ours: following(l.commandOnce("run", "00", "--out", l.path("executed")), l.command("run", "--out", l.path("executed")))},
		work{name: "Command/lab-warm", title: "`mlcourse lab` until it serves, warm", ours: warmed(l.serve("warm"))},
		work{name: "Command/lab-cold", title: "`mlcourse lab` until it serves, with an empty `MLCOURSE_HOME`", slow: true,
			ours: l.serve("cold", home.Variable+"="+l.path("cold-home"))})
}

// following is the side timed, after one that is not.
func following(first, timed side) side {
	return func(ctx context.Context) (measurement, error) {
		if _, err := first(ctx); err != nil {
			return measurement{}, err
		}
		return timed(ctx)
	}
}

// warmed leaves out a first run, which may set up the kernel.
func warmed(s side) side { return following(s, repeated(s)) }

func repeated(s side) side {
	return func(ctx context.Context) (measurement, error) {
		return repeat(func() (measurement, error) { return s(ctx) })
	}
}

func (l *lab) command(args ...string) side { return repeated(l.commandOnce(args...)) }

func (l *lab) commandOnce(args ...string) side {
	return func(ctx context.Context) (measurement, error) {
		program, err := l.mlcourse(ctx)
		if err != nil {
			return measurement{}, err
		}
		return l.run(proc.Command(ctx, program, args...), nil)
	}
}

// serve starts mlcourse lab, and stops it once it says that it is serving.
func (l *lab) serve(folder string, env ...string) side {
	return func(ctx context.Context) (m measurement, err error) {
		program, err := l.mlcourse(ctx)
		if err != nil {
			return m, err
		}
		var said strings.Builder
		cmd := proc.Command(ctx, program, "lab", l.path(folder), "--no-browser", "--allow-root")
		cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) } // so that it stops Jupyter
		cmd.Env, cmd.Stderr, cmd.WaitDelay = append(os.Environ(), env...), &said, time.Minute
		out, err := cmd.StdoutPipe()
		start := time.Now()
		if err := errors.Join(err, cmd.Start()); err != nil {
			return m, err
		}
		for lines := bufio.NewScanner(out); m.Seconds == 0 && lines.Scan(); {
			if strings.HasPrefix(lines.Text(), "JupyterLab is running") {
				m.Seconds, err = time.Since(start).Seconds(), cmd.Cancel()
			}
		}
		_, _ = io.Copy(io.Discard, out)
		if ended := cmd.Wait(); m.Seconds == 0 {
			return m, fmt.Errorf("it did not serve (%w):%s", ended, proc.Tail(said.String()))
		}
		return m, err
	}
}
