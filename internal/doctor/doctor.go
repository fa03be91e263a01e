// Package doctor checks the set-up and names the fix for each fault. It builds
// and installs nothing.
package doctor

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/mlcourse-go/mlcourse/data/home"
)

type level string

const (
	ok    level = "ok"
	note  level = "note" // not done yet, or optional
	fault level = "FAULT"
)

// A finding is the result of one check.
type finding struct {
	level     level
	what, fix string
}

// Run prints what each check finds. It returns an error only for faults: things
// that stop a lesson and that "mlcourse lab" would not simply go on to do.
func Run(ctx context.Context, out io.Writer) error {
	homeDir, err := home.Dir()
	if err != nil {
		return err
	}
	faults := 0
	report := func(subject string, f finding) bool {
		if f == (finding{}) || ctx.Err() != nil {
			return false
		}
		text := f.what
		if f.fix != "" {
			text += "\nFix: " + f.fix
		}
		fmt.Fprintf(out, "%-6s %-11s %s\n", f.level, subject, strings.ReplaceAll(text, "\n", "\n"+strings.Repeat(" ", 19)))
		if f.level == fault {
			faults++
		}
		return f.level != fault
	}
	// JupyterLab takes a second to tell its version, so the kernel is tried meanwhile.
	lab := make(chan finding, 1)
	go func() { lab <- checkJupyter(ctx, homeDir) }()
	hasGo := report("Go", checkGo(ctx))
	if hasHome := report("Home", checkHome(homeDir)); hasGo && hasHome {
		report("Kernel", checkKernel(ctx, homeDir))
		report("Registered", checkRegistration(ctx, homeDir))
	}
	report("JupyterLab", <-lab)
	report("Faces", checkFaces())
	if faults > 0 {
		return fmt.Errorf("%d of the checks found a fault", faults)
	}
	return ctx.Err()
}
