package images

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"io"
	"io/fs"

	"github.com/mlcourse-go/mlcourse/mlkit"
	"github.com/mlcourse-go/mlcourse/mlkit/internal/kernel"
)

// Options are the settings of [Load]. The zero value suits most folders.
type Options struct {
	// Size is the width and height that every photo is brought to. The default
	// is the photos' commonest size, shrunk to about 80,000 pixels if it has
	// more, and further if the rows would take over 256 MiB.
	Size image.Point

	// Context, if set, cancels the work once the photos under way are read.
	Context context.Context

	// Progress, if set, is called after each photo, one call at a time.
	Progress func(done, total int)
}

func (o Options) report(done, total int) {
	if o.Progress != nil {
		o.Progress(done, total)
	}
}

// A Folder is what [Load] made of a folder of photos. Each file is either a row
// of Data, with its path as its ID, or covered by an entry of Skipped.
type Folder struct {
	Data    mlkit.Dataset
	Skipped []Skip
}

// A Skip is a file or subfolder that was left out.
type Skip struct {
	Path   string
	Reason string
}

// String returns the path and the reason.
func (s Skip) String() string { return s.Path + ": " + s.Reason }

// Load reads a folder of photos, such as os.DirFS("photos") or a zip.Reader.
//
// A photo's label is its subfolder (ada/1.jpg) or, with Yale's names, the start
// of its name (subject01.happy). A single folder around everything, and folders
// such as train and test, are looked through. A photo of another shape than the
// chosen size is cropped about its middle. Files that are hidden, damaged, too
// large or not images are skipped and listed; no photo at all is an error.
func Load(folder fs.FS, options Options) (Folder, error) {
	files, err := listFiles(folder)
	if err != nil {
		return Folder{}, err
	}
	ctx := cmp.Or(options.Context, context.Background())
	readSizes(ctx, folder, usable(files))
	if err := label(usable(files)); err != nil {
		return Folder{}, err
	}
	size, err := chooseSize(usable(files), options.Size)
	if err != nil {
		return Folder{}, err
	}
	photos := usable(files)
	data := readRows(ctx, folder, photos, size, func(done int) { options.report(done, len(photos)) })
	if err := context.Cause(ctx); err != nil {
		return Folder{}, err
	}
	out := Folder{Skipped: skipsOf(files)}
	if len(out.Skipped) == len(files) {
		return out, noPhotos(out.Skipped, layouts)
	}
	out.Data = data
	return out, nil
}

// read skips the file if it cannot be opened, or if use fails.
func (f *file) read(ctx context.Context, folder fs.FS, use func(io.Reader) error) {
	if f.skipped = ctx.Err(); f.skipped != nil {
		return
	}
	r, err := folder.Open(f.path)
	if err == nil {
		defer r.Close()
		err = use(r)
	}
	f.skipped = err
}

func readSizes(ctx context.Context, folder fs.FS, files []*file) {
	kernel.Each(len(files), func(i int) {
		files[i].read(ctx, folder, func(r io.Reader) (err error) {
			files[i].size, err = Size(r)
			return err
		})
	})
}

func skipsOf(files []*file) (skipped []Skip) {
	for _, f := range files {
		if f.skipped != nil {
			skipped = append(skipped, Skip{f.path, f.skipped.Error()})
		}
	}
	return skipped
}

func noPhotos(skipped []Skip, advice string) error {
	if len(skipped) == 0 {
		return fmt.Errorf("the folder has no files: %s", advice)
	}
	// Hidden files sort first, and say least about what went wrong.
	return fmt.Errorf("the folder has no usable photo (%d skipped, such as %v): %s", len(skipped), skipped[len(skipped)-1], advice)
}
