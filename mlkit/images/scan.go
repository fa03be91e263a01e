package images

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"slices"

	"github.com/mlcourse-go/mlcourse/mlkit"
)

// batchValues bounds a batch of [Scan], at 128 MiB.
const batchValues = 1 << 24

// Scan reads photos for a model to label. It takes every photo in a folder,
// wherever it lies, at the Size of options, which is required. It hands them to use
// a batch at a time, with IDs and no Labels, so memory does not grow with their
// number. It returns what it skipped, and no photo at all is an error.
func Scan(folder fs.FS, options Options, use func(batch mlkit.Dataset) error) ([]Skip, error) {
	size, ctx := options.Size, cmp.Or(options.Context, context.Background())
	if err := checkSize(size); err != nil {
		return nil, fmt.Errorf("the Size option: %w", err)
	}
	files, err := listFiles(folder)
	if err != nil {
		return nil, err
	}
	readSizes(ctx, folder, usable(files))
	photos, before := usable(files), 0
	for batch := range slices.Chunk(photos, max(1, batchValues/(size.X*size.Y))) {
		if ctx.Err() != nil {
			break
		}
		data := readRows(ctx, folder, batch, size, func(done int) { options.report(before+done, len(photos)) })
		before += len(batch)
		if data.Labels = nil; data.IDs == nil {
			continue
		}
		if err := use(data); err != nil {
			return nil, err
		}
	}
	if err := context.Cause(ctx); err != nil {
		return nil, err
	}
	skipped := skipsOf(files)
	if len(skipped) == len(files) {
		return skipped, noPhotos(skipped, "it takes GIF, PGM, PNG and JPEG files")
	}
	return skipped, nil
}
