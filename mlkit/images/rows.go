package images

import (
	"context"
	"image"
	"io"
	"io/fs"
	"runtime"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"
	"gonum.org/v1/gonum/mat"

	"github.com/mlcourse-go/mlcourse/mlkit"
	"github.com/mlcourse-go/mlcourse/mlkit/images/internal/levels"
	"github.com/mlcourse-go/mlcourse/mlkit/internal/kernel"
)

// pixelsAtOnce bounds the images being decoded, however many cores there are. A
// larger image is decoded alone.
const pixelsAtOnce = 50_000_000

// readRows decodes each photo straight into its row, and calls progress after each,
// one call at a time. A photo that fails is skipped, and has no row.
func readRows(ctx context.Context, folder fs.FS, photos []*file, size image.Point, progress func(done int)) mlkit.Dataset {
	values := len(photos) * size.X * size.Y
	kernel.MakeRoom(values)
	x := kernel.NewDense(len(photos), size.X*size.Y)
	memory := semaphore.NewWeighted(pixelsAtOnce)
	var reporting sync.Mutex
	done, garbage := 0, collector{next: time.Now().Add(collectorsRest)}
	kernel.Each(len(photos), func(i int) {
		photos[i].read(ctx, folder, func(r io.Reader) error {
			share := int64(min(photos[i].size.X*photos[i].size.Y, pixelsAtOnce))
			if err := memory.Acquire(ctx, share); err != nil {
				return err
			}
			defer memory.Release(share)
			picture, err := decode(r, size)
			if err == nil {
				levels.Scale(x.RawRowView(i), picture.Pix)
			}
			return err
		})
		if values >= 1<<23 { // beside a smaller matrix, the runtime collects often enough
			garbage.collect()
		}
		reporting.Lock()
		defer reporting.Unlock()
		if ctx.Err() == nil {
			done++
			progress(done)
		}
	})
	return withoutSkipped(x, photos, size)
}

// A collector clears away the decoders' garbage. Left to the runtime, that would grow
// as large as the matrix, and fresh memory takes longer to fill than used.
type collector struct {
	busy sync.Mutex
	next time.Time
}

const collectorsRest = 50 * time.Millisecond

// collect takes a twentieth of the time at most, however large the program's heap is.
func (c *collector) collect() {
	if !c.busy.TryLock() {
		return
	}
	defer c.busy.Unlock()
	if start := time.Now(); start.After(c.next) {
		runtime.GC()
		c.next = time.Now().Add(max(collectorsRest, 20*time.Since(start)))
	}
}

func withoutSkipped(x *mat.Dense, photos []*file, size image.Point) mlkit.Dataset {
	data := mlkit.Dataset{Picture: size}
	for i, photo := range photos {
		if photo.skipped != nil {
			continue
		}
		if kept := len(data.IDs); kept < i {
			copy(x.RawRowView(kept), x.RawRowView(i))
		}
		data.Labels, data.IDs = append(data.Labels, photo.label), append(data.IDs, photo.path)
	}
	if n, width := len(data.IDs), size.X*size.Y; n > 0 {
		data.X = mat.NewDense(n, width, x.RawMatrix().Data[:n*width])
	}
	return data
}
