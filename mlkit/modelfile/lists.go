package modelfile

import (
	"bytes"
	"encoding"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync/atomic"
	"unsafe"

	"github.com/mlcourse-go/mlcourse/mlkit/internal/kernel"
)

// A list is packed in bytes, and may be long. So the CBOR decoder's own limits on
// arrays and nesting can stay low, and a small file cannot ask for much memory.
//
// A list and its bytes may share memory, so neither is changed afterwards.
type list interface {
	encoding.BinaryMarshaler
	encoding.BinaryUnmarshaler
	// check refuses a value that no file may hold.
	check() error
}

// A sharer is a list that can use a section where it lies. Its UnmarshalBinary, for
// version 1, copies: there most lists are not aligned, and the odd one that is would
// keep the whole file in memory beside the others' copies.
type sharer interface{ share(section []byte) error }

var (
	errPacking = errors.New("a packed list ends in the middle of an element")
	errCount   = errors.New("a count or index is negative or too large")
)

// littleEndian says whether numbers lie in memory as they do in a file.
var littleEndian = binary.NativeEndian.Uint16([]byte{1, 0}) == 1

func pack[T float64 | int32](values []T) ([]byte, error) {
	if !littleEndian {
		return binary.Append(nil, binary.LittleEndian, values)
	}
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(T(0)))), nil
}

func unpack[T float64 | int32](data []byte) ([]T, error) {
	size, start := int(unsafe.Sizeof(T(0))), unsafe.Pointer(unsafe.SliceData(data))
	switch {
	case len(data) == 0:
		return nil, nil
	case len(data)%size != 0:
		return nil, errPacking
	case littleEndian && uintptr(start)%uintptr(size) == 0:
		return unsafe.Slice((*T)(start), len(data)/size), nil
	}
	values := kernel.Make[T](len(data) / size)
	_, err := binary.Decode(data, binary.LittleEndian, values)
	return values, err
}

// floats are stored as little-endian IEEE 754 doubles, and must be finite.
type floats []float64

func (f floats) MarshalBinary() ([]byte, error) { return pack(f) }

func (f *floats) UnmarshalBinary(data []byte) error { return f.share(bytes.Clone(data)) }

func (f *floats) share(section []byte) (err error) {
	*f, err = unpack[float64](section)
	return err
}

func (f floats) check() error {
	var suspect atomic.Bool // values with a finite sum are all finite
	kernel.RowBlocks(len(f), 1, func(from, to int) {
		if !kernel.Finite(kernel.Total(f[from:to])) {
			suspect.Store(true)
		}
	})
	if !suspect.Load() {
		return nil
	}
	if at := slices.IndexFunc(f, func(v float64) bool { return !kernel.Finite(v) }); at >= 0 {
		return fmt.Errorf("a list of numbers holds %v", f[at])
	}
	return nil
}

// counts are stored as little-endian numbers of 4 bytes, and cannot be negative.
type counts []int

func (c counts) MarshalBinary() ([]byte, error) {
	return pack(convert(c, func(n int) int32 { return int32(n) }))
}

func (c *counts) UnmarshalBinary(data []byte) error {
	narrow, err := unpack[int32](data)
	*c = convert(narrow, func(n int32) int { return int(n) })
	return err
}

func (c counts) check() error {
	if slices.ContainsFunc(c, func(n int) bool { return n < 0 || n > math.MaxInt32 }) {
		return errCount
	}
	return nil
}

// indexes are [counts] as a sparse matrix keeps its columns.
type indexes []int32

func (x indexes) MarshalBinary() ([]byte, error) { return pack(x) }

func (x *indexes) UnmarshalBinary(data []byte) error { return x.share(bytes.Clone(data)) }

func (x *indexes) share(section []byte) (err error) {
	*x, err = unpack[int32](section)
	return err
}

func (indexes) check() error { return nil } // the matrix does

// words are each stored as a length, like one of [counts], and that many bytes.
type words []string

func (w words) MarshalBinary() ([]byte, error) {
	size := 4 * len(w)
	for _, word := range w {
		size += len(word)
	}
	data := make([]byte, 0, size)
	for _, word := range w {
		data = append(binary.LittleEndian.AppendUint32(data, uint32(len(word))), word...)
	}
	return data, nil
}

// UnmarshalBinary copies the text, or one predicted label would keep a whole model in memory.
func (w *words) UnmarshalBinary(data []byte) error {
	count := 0
	for at := 0; at < len(data); count++ {
		if len(data)-at < 4 || uint64(binary.LittleEndian.Uint32(data[at:])) > uint64(len(data)-at-4) {
			return errPacking
		}
		at += 4 + int(binary.LittleEndian.Uint32(data[at:]))
	}
	found, all, at := slices.Grow(words(nil), count)[:count], string(data), 0
	for i := range found {
		end := at + 4 + int(binary.LittleEndian.Uint32(data[at:]))
		found[i], at = all[at+4:end], end
	}
	*w = found
	return nil
}

func (words) check() error { return nil }

// rising reports whether the words are sorted, with none twice.
func (w words) rising() bool {
	for i := 1; i < len(w); i++ {
		if w[i-1] >= w[i] {
			return false
		}
	}
	return true
}
