package modelfile

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
)

// A body is a row of sections. The first is the structure, in CBOR, with every list
// left empty. Then come the lists, in the order of their places in it. So numbers are
// written from where they lie in the model, and used where they lie in the body.
//
// A section is its length in 8 bytes, its bytes, and zeros up to a multiple of 8.

func padding(length int) int { return -length & 7 }

// A body to be written is the pieces that make it up, which are never joined.
type body [][]byte

func (b body) with(section []byte) body {
	var zeros [8]byte
	return append(b, binary.LittleEndian.AppendUint64(nil, uint64(len(section))), section, zeros[:padding(len(section))])
}

func (b body) size() (size uint64) {
	for _, piece := range b {
		size += uint64(len(piece))
	}
	return size
}

// takeApart empties the lists of c.
func (c *contents) takeApart() (body, error) {
	var lists body
	err := eachList(c, func(l list) error {
		packed, err := l.MarshalBinary()
		lists = lists.with(packed)
		return cmp.Or(err, l.UnmarshalBinary(nil))
	})
	if err != nil {
		return nil, err
	}
	structure, err := marshal(c)
	return append(body{}.with(structure), lists...), cmp.Or(err, readable(structure))
}

var errSections = errors.New("its sections do not match its structure")

// assemble is the reverse of takeApart.
func (c *contents) assemble(rest []byte) error {
	next := func(use func(section []byte) error) error {
		if len(rest) < 8 || len(rest)%8 != 0 || binary.LittleEndian.Uint64(rest) > uint64(len(rest)-8) {
			return errSections
		}
		end := 8 + int(binary.LittleEndian.Uint64(rest))
		section := rest[8:end]
		rest = rest[end+padding(end):]
		return use(section)
	}
	if err := next(func(structure []byte) error { return unmarshal(structure, c) }); err != nil {
		return err
	}
	err := eachList(c, func(l list) error {
		if s, ok := l.(sharer); ok {
			return next(s.share)
		}
		return next(l.UnmarshalBinary)
	})
	if err == nil && len(rest) > 0 {
		return errSections
	}
	return err
}

// eachList visits the lists under a pointer, in the order in which CBOR holds them,
// until one visit fails.
func eachList(pointer any, visit func(list) error) error {
	return walk(reflect.ValueOf(pointer), visit)
}

func walk(v reflect.Value, visit func(list) error) (err error) {
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		return walk(v.Elem(), visit)
	case reflect.Slice:
		if l, ok := reflect.TypeAssert[list](v.Addr()); ok {
			return visit(l)
		}
		for i := 0; i < v.Len() && err == nil; i++ {
			err = walk(v.Index(i), visit)
		}
	case reflect.Struct:
		for _, i := range keyOrder(v.Type()) {
			if err = walk(v.Field(i), visit); err == nil {
				continue
			}
			if p, ok := reflect.TypeAssert[part](v); ok {
				return fmt.Errorf("%s: %w", p.Kind, err)
			}
			return err
		}
	}
	return err
}

var keyOrders sync.Map

// keyOrder returns the numbers of a struct's fields as deterministic CBOR sorts
// their keys. So the order of the fields in the source is no part of the format.
func keyOrder(t reflect.Type) []int {
	if known, ok := keyOrders.Load(t); ok {
		return known.([]int)
	}
	order, keys := make([]int, t.NumField()), make([]string, t.NumField())
	for i := range order {
		order[i] = i
		keys[i], _, _ = strings.Cut(t.Field(i).Tag.Get("cbor"), ",")
	}
	slices.SortFunc(order, func(i, j int) int { return cmp.Or(len(keys[i])-len(keys[j]), cmp.Compare(keys[i], keys[j])) })
	keyOrders.Store(t, order)
	return order
}
