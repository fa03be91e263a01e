package modelfile

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"hash"
	"hash/crc32"
	"io"
	"io/fs"
	"slices"

	"github.com/mlcourse-go/mlcourse/mlkit/internal/kernel"
)

// Version is the newest version of the format, which is the one that is written.
const Version = 2

// formats has all that differs between the versions.
var formats = [Version + 1]struct {
	checksum func() hash.Hash
	parse    func(c *contents, data []byte) error
}{
	1: {sha256.New, func(c *contents, data []byte) error { return unmarshal(data, c) }}, // the lists are in the CBOR
	2: {func() hash.Hash { return crc32.NewIEEE() }, (*contents).assemble},
}

// MaxBytes is the limit on the size of a model.
const MaxBytes = 1<<31 - 1024

// A file is the magic, the version in 4 bytes, the body's length in 8, the body,
// and the checksum of all that.
const (
	magic      = "mlkit model\n"
	headerSize = len(magic) + 4 + 8
)

// The reasons why a file does not load. Test for them with errors.Is.
var (
	ErrNotModel = errors.New("this is not a saved model")
	ErrDamaged  = errors.New("the saved model is damaged")
	ErrNewer    = errors.New("the model was saved by a newer release: upgrade to load it")
)

func inconsistent(err error) error {
	if errors.Is(err, ErrNewer) {
		return err
	}
	return fmt.Errorf("%w: %w", ErrDamaged, err)
}

// stride is how many bytes are moved at a time, so that the checksum finds them in the cache.
const stride = 256 << 10

// seal writes a file.
func seal(w io.Writer, b body) error {
	header := binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint32([]byte(magic), Version), b.size())
	sum := formats[Version].checksum()
	if buffer, ok := w.(*bytes.Buffer); ok {
		buffer.Grow(headerSize + int(b.size()) + sum.Size())
	}
	out := bufio.NewWriter(w) // it keeps the first error for Flush
	for _, piece := range append(body{header}, b...) {
		for chunk := range slices.Chunk(piece, stride) {
			sum.Write(chunk)
			_, _ = out.Write(chunk)
		}
	}
	_, _ = out.Write(sum.Sum(nil))
	return out.Flush()
}

const again = "copy or save it again"

// unseal returns the version and the body of a file that is whole.
func unseal(r io.Reader) (version uint32, data []byte, err error) {
	header, err := readHeader(r)
	if err != nil {
		return 0, nil, err
	}
	version, size := binary.LittleEndian.Uint32(header[len(magic):]), binary.LittleEndian.Uint64(header[len(magic)+4:])
	if version > Version {
		return 0, nil, fmt.Errorf("%w (its format is version %d, and this release reads up to %d)", ErrNewer, version, Version)
	}
	if version == 0 || size > MaxBytes {
		return 0, nil, fmt.Errorf("%w: its header is wrong: %s", ErrDamaged, again)
	}
	sum := formats[version].checksum()
	sum.Write(header)
	if data, err = readUpTo(io.TeeReader(r, sum), int(size), available(r)); err != nil {
		return 0, nil, err
	}
	stored, err := readUpTo(r, sum.Size()+1, 0) // a byte more shows if anything follows
	if err != nil {
		return 0, nil, err
	}
	if got, want := len(data)+len(stored), int(size)+sum.Size(); got < want {
		return 0, nil, fmt.Errorf("%w: it is cut short, at %d of %d bytes: %s", ErrDamaged, headerSize+got, headerSize+want, again)
	}
	if !bytes.Equal(sum.Sum(nil), stored) {
		return 0, nil, fmt.Errorf("%w: its checksum does not match: %s", ErrDamaged, again)
	}
	return version, data, nil
}

func readHeader(r io.Reader) ([]byte, error) {
	header, err := readUpTo(r, headerSize, 0)
	switch {
	case err != nil:
		return nil, err
	case bytes.HasPrefix(header, []byte("mlkit model\r\n")):
		return nil, fmt.Errorf("%w: its line ends were converted as if it were text: copy it as a binary file", ErrDamaged)
	case len(header) == 0:
		return nil, fmt.Errorf("%w: the file is empty", ErrNotModel)
	case !bytes.HasPrefix([]byte(magic), header[:min(len(header), len(magic))]):
		return nil, ErrNotModel
	case len(header) < headerSize:
		return nil, fmt.Errorf("%w: it is cut short: %s", ErrDamaged, again)
	}
	return header, nil
}

// readUpTo returns size bytes, or all that there are. The size is not yet known to be
// true, so room is set aside only for what r is known to hold, or in step with what came.
// The last step ends at the size, since a loaded model keeps this memory.
func readUpTo(r io.Reader, size, known int) (data []byte, err error) {
	for len(data) < size && err == nil {
		if len(data) == cap(data) {
			room := size
			for room > max(known, stride) && room/4 > len(data) {
				room = (room + 3) / 4
			}
			data = append(kernel.Make[byte](room)[:0], data...)
		}
		var n int
		n, err = r.Read(data[len(data):min(len(data)+stride, cap(data))])
		data = data[:len(data)+n]
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return data, err
}

// available returns how many bytes r holds at most, or 0 if it does not say.
func available(r io.Reader) int {
	switch r := r.(type) {
	case interface{ Len() int }:
		return max(r.Len(), 0)
	case fs.File:
		if info, err := r.Stat(); err == nil {
			return int(min(max(info.Size(), 0), MaxBytes))
		}
	}
	return 0
}
