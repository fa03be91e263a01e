package modelfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"maps"
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/mlcourse-go/mlcourse/mlkit"
	"github.com/mlcourse-go/mlcourse/mlkit/must"
)

// These helpers follow the manual, and share no code with the sections' own.

// mapLists copies decoded CBOR, changing its byte strings in the order in which they are encoded.
func mapLists(value any, change func([]byte) []byte) any {
	switch v := value.(type) {
	case []byte:
		return change(v)
	case []any:
		out := make([]any, len(v))
		for i := range v {
			out[i] = mapLists(v[i], change)
		}
		return out
	case map[any]any:
		out := map[any]any{}
		for _, key := range slices.SortedFunc(maps.Keys(v), func(a, b any) int { return bytes.Compare(must.Get(marshal(a)), must.Get(marshal(b))) }) {
			out[key] = mapLists(v[key], change)
		}
		return out
	}
	return value
}

// treeOf decodes a body of version 2, with the lists in their places as in version 1.
func treeOf(data []byte) (tree any) {
	next := func([]byte) []byte {
		length := binary.LittleEndian.Uint64(data)
		section := data[8:][:length]
		data = data[8+(length+7)/8*8:]
		return section
	}
	must.Do(unmarshal(next(nil), &tree))
	return mapLists(tree, next)
}

// bodyOf is the reverse of treeOf.
func bodyOf(tree any) (data []byte) {
	sections := [][]byte{nil}
	structure := mapLists(tree, func(list []byte) []byte {
		sections = append(sections, list)
		return []byte{}
	})
	sections[0] = must.Get(marshal(structure))
	for _, section := range sections {
		data = append(binary.LittleEndian.AppendUint64(data, uint64(len(section))), section...)
		data = append(data, make([]byte, (8-len(section)%8)%8)...)
	}
	return data
}

func written(model mlkit.Model, train mlkit.Dataset) []byte {
	var file bytes.Buffer
	must.Do(Write(&file, model, train))
	return file.Bytes()
}

func bodyIn(file []byte) []byte {
	_, data, err := unseal(bytes.NewReader(file))
	must.Do(err)
	return data
}

func TestSectionsMustMatchTheStructure(t *testing.T) {
	good := bodyIn(written(samples[2].fit()))
	if !bytes.Equal(bodyOf(treeOf(good)), good) {
		t.Error("the body is not as the manual says")
	}
	wrong := [][]byte{slices.Concat(good, make([]byte, 8)), slices.Concat(good, []byte{0})}
	for at := 0; at < len(good); {
		length := binary.LittleEndian.Uint64(good[at:])
		for _, other := range []uint64{uint64(len(good)), 1 << 31, 1<<32 + length, math.MaxInt64, math.MaxUint64} {
			wrong = append(wrong, slices.Concat(good[:at], binary.LittleEndian.AppendUint64(nil, other), good[at+8:]))
		}
		at += 8 + int(length+7)/8*8
	}
	for end := range good {
		wrong = append(wrong, good[:end])
	}
	for _, data := range wrong {
		if _, err := decode(2, data); !errors.Is(err, ErrDamaged) {
			t.Errorf("%q: got %v", data, err)
		}
	}
}

func TestTheWayOfBigEndianProcessorsGivesTheSameFiles(t *testing.T) {
	defer func(was bool) { littleEndian = was }(littleEndian)
	littleEndian = false
	TestOldFilesStillWork(t)
}

func TestAModelOfVersion1LetsGoOfTheFile(t *testing.T) {
	model, train := samples[4].fit() // it has every kind of list
	data := must.Get(marshal(treeOf(bodyIn(written(model, train)))))
	for shift := range 8 { // so each list is aligned once
		moved := append(make([]byte, shift, shift+len(data)), data...)[shift:]
		loaded := must.Get(decode(1, moved))
		if clear(moved); !sameValue(reflect.ValueOf(loaded.Model), reflect.ValueOf(model)) {
			t.Errorf("moved by %d bytes, a list still lies in the file", shift)
		}
	}
}
