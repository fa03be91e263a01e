//go:build unix

package filemode

import (
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestANewFileFollowsTheUmask(t *testing.T) {
	defer syscall.Umask(syscall.Umask(0))
	dir := t.TempDir()
	for umask, want := range map[int]fs.FileMode{0o022: 0o644, 0o027: 0o640, 0o077: 0o600} {
		syscall.Umask(umask)
		if got := For(filepath.Join(dir, "new")); got != want {
			t.Errorf("under %03o it is %v, want %v", umask, got, want)
		}
	}
	if left, err := os.ReadDir(dir); err != nil || len(left) > 0 {
		t.Errorf("the folder holds %v, with error %v", left, err)
	}
}
