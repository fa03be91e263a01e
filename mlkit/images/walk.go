package images

import (
	"errors"
	"fmt"
	"image"
	"io/fs"

	"github.com/mlcourse-go/mlcourse/mlkit/internal/names"
)

// MaxFiles is the most files and subfolders that a folder given to [Load] may hold.
const MaxFiles = 100_000

// A file is an entry of the folder on its way to becoming a row.
type file struct {
	path    string
	skipped error // why it will not, once that is known
	size    image.Point
	label   string
}

type walker struct {
	folder  fs.FS
	files   []*file
	entries int
}

// listFiles returns the folder's files in the order of their names.
func listFiles(folder fs.FS) ([]*file, error) {
	w := walker{folder: folder}
	err := w.walk(".")
	return w.files, err
}

func (w *walker) walk(root string) error {
	return fs.WalkDir(w.folder, root, func(path string, entry fs.DirEntry, err error) error {
		if w.entries++; w.entries > MaxFiles {
			return fmt.Errorf("the folder holds more than %d files: give one with only the photos", MaxFiles)
		}
		switch {
		case path == "." && err != nil:
			return fmt.Errorf("cannot read the folder of photos: %w", err)
		case err != nil:
			w.add(path, err)
		case path == root:
		case names.IsHidden(entry.Name()):
			w.add(path, errors.New("hidden, or made by the system"))
			if entry.IsDir() {
				return fs.SkipDir
			}
		case entry.Type().IsRegular():
			w.add(path, nil)
		case !entry.IsDir():
			return w.addFile(path, root == ".")
		}
		return nil
	})
}

// addFile follows a link to a folder only if no such link led here, which rules
// out loops.
func (w *walker) addFile(path string, mayFollow bool) error {
	switch info, err := fs.Stat(w.folder, path); {
	case err != nil, info.Mode().IsRegular():
		w.add(path, err)
	case !info.IsDir():
		w.add(path, errors.New("not a regular file"))
	case mayFollow:
		return w.walk(path)
	default:
		w.add(path, errors.New("a link to a folder, inside a linked folder"))
	}
	return nil
}

func (w *walker) add(path string, skipped error) {
	w.files = append(w.files, &file{path: path, skipped: skipped})
}

// usable returns the files that have not been skipped.
func usable(files []*file) []*file {
	var kept []*file
	for _, f := range files {
		if f.skipped == nil {
			kept = append(kept, f)
		}
	}
	return kept
}
