package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/mlcourse-go/mlcourse/internal/proc"
)

// runs is how often a side usually repeats its work. The median counts.
const runs = 5

// enough asks for more runs of quick work and fewer of slow, as peers/timing.py does.
// The first few pay for memory that is new to the process, and must not set the median.
func enough(n int, seconds float64) bool {
	return seconds >= 5 || n >= 2 && seconds >= 2 || n >= runs && seconds >= 1.5 || n >= 3*runs && seconds >= 0.2
}

// repeat gives the median time of enough runs.
func repeat(run func() (measurement, error)) (m measurement, err error) {
	var seconds []float64
	for total := 0.0; !enough(len(seconds), total); total += m.Seconds {
		if m, err = run(); err != nil {
			return m, err
		}
		seconds = append(seconds, m.Seconds)
	}
	m.Seconds = median(seconds)
	return m, nil
}

// A measurement is what one side took, and what it found.
type measurement struct {
	Seconds float64            `json:"seconds"`
	PeakMB  float64            `json:"peak_mb,omitempty"` // of the whole process, its input included
	Answers map[string]float64 `json:"answers,omitempty"`
	Where   string             `json:"where,omitempty"` // the lesson of a cell
}

// A side is one program's attempt at a piece of work.
type side func(ctx context.Context) (measurement, error)

// benchmark runs one of this package's benchmarks in a process of its own.
func (l *lab) benchmark(name string, count int) side {
	return func(ctx context.Context) (measurement, error) {
		program, err := l.benchmarks(ctx)
		if err != nil {
			return measurement{}, err
		}
		pattern := "^Benchmark" + strings.ReplaceAll(regexp.QuoteMeta(name), "/", "$/^") + "$"
		cmd := proc.Command(ctx, program, "-test.run=^$", "-test.bench="+pattern, "-test.benchtime=1x", fmt.Sprint("-test.count=", count))
		return l.run(cmd, parseBenchmark)
	}
}

// parseBenchmark reads lines such as "BenchmarkKNN-2 1 93042602 ns/op 0.5 score".
func parseBenchmark(output string) (measurement, error) {
	m := measurement{Answers: map[string]float64{}}
	var seconds []float64
	for line := range strings.Lines(output) {
		fields := strings.Fields(line)
		for i := 2; strings.HasPrefix(line, "Benchmark") && i+1 < len(fields); i += 2 {
			value, err := strconv.ParseFloat(fields[i], 64)
			if err != nil {
				return m, err
			}
			if unit := fields[i+1]; unit == "ns/op" {
				seconds = append(seconds, value/1e9)
			} else {
				m.Answers[unit] = value
			}
		}
	}
	if seconds == nil {
		return m, fmt.Errorf("no benchmark ran:%s", proc.Tail(output))
	}
	m.Seconds = median(seconds)
	return m, nil
}

// program runs a peer whose last line of output is a measurement in JSON.
func (l *lab) program(name string, args ...string) side {
	return func(ctx context.Context) (measurement, error) {
		return l.run(proc.Command(ctx, name, args...), func(output string) (m measurement, err error) {
			output = strings.TrimSpace(output)
			err = json.Unmarshal([]byte(output[strings.LastIndexByte(output, '\n')+1:]), &m)
			return m, err
		})
	}
}

// script runs a Python peer, without the settings that would hold OpenBLAS to an older processor.
func (l *lab) script(name string, args ...string) side {
	hidden := l.path(withoutPandas)
	if name == "frames.py" {
		hidden = ""
	}
	env := []string{"-u", "OPENBLAS_CORETYPE", "-u", "OPENBLAS_L2_SIZE", "PYTHONPATH=" + hidden}
	return l.program("env", slices.Concat(env, []string{l.python, "scripts/bench/peers/" + name}, args)...)
}

// run goes by the process's whole time, unless parse finds another in its output.
func (l *lab) run(cmd *exec.Cmd, parse func(output string) (measurement, error)) (measurement, error) {
	cmd.Env = append(os.Environ(), l.env...)
	// On Linux a child starts with its parent's peak memory, so reset that.
	debug.FreeOSMemory()
	_ = os.WriteFile("/proc/self/clear_refs", []byte("5"), 0)
	start := time.Now()
	output, err := proc.Output(cmd)
	if err != nil {
		return measurement{}, err
	}
	m := measurement{Seconds: time.Since(start).Seconds()}
	if parse != nil {
		m, err = parse(string(output))
	}
	if m.PeakMB = float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) / 1e3; runtime.GOOS == "darwin" {
		m.PeakMB /= 1e3 // macOS counts bytes, and Linux kilobytes
	}
	return m, err
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[(len(values)-1)/2] }
