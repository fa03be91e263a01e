// Package filemode chooses the permissions of a file that is replaced in one step.
// It serves mlkit and the mlcourse command, and is no part of the documented library.
package filemode

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
)

// For returns the permissions that writing to path in place would leave: those of the
// file that is there, or those that the user's umask gives a new one.
func For(path string) fs.FileMode {
	if old, err := os.Stat(path); err == nil {
		return old.Mode().Perm()
	}
	// The umask cannot be read without changing it for every goroutine.
	probe, err := os.OpenFile(filepath.Join(filepath.Dir(path), fmt.Sprint(".tmp-", rand.Uint64())), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return 0o600 // and the write will say what is wrong
	}
	defer os.Remove(probe.Name())
	defer probe.Close()
	info, err := probe.Stat()
	if err != nil {
		return 0o600
	}
	return info.Mode().Perm()
}
