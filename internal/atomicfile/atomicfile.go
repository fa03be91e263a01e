// Package atomicfile writes files that are never seen half written.
package atomicfile

import (
	"os"
	"path/filepath"

	"github.com/moby/sys/atomicwriter"

	"github.com/mlcourse-go/mlcourse/mlkit/filemode"
)

// Write replaces the file at path in one step, making its folder if need be.
func Write(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return atomicwriter.WriteFile(path, data, filemode.For(path))
}
