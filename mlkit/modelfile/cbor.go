package modelfile

import (
	"fmt"
	"sync"

	"github.com/fxamacker/cbor/v2"
)

var (
	encoder = sync.OnceValues(cbor.CoreDetEncOptions().EncMode)
	decoder = sync.OnceValues(cbor.DecOptions{
		DupMapKey:         cbor.DupMapKeyEnforcedAPF,
		FieldNameMatching: cbor.FieldNameMatchingCaseSensitive,
		ExtraReturnErrors: cbor.ExtraDecErrorUnknownField,
		UTF8:              cbor.UTF8DecodeInvalid, // a class can be named after any folder
		NaN:               cbor.NaNDecodeForbidden,
	}.DecMode)
)

func marshal(v any) ([]byte, error) {
	mode, err := encoder()
	if err != nil {
		return nil, err
	}
	return mode.Marshal(v)
}

func unmarshal(data []byte, v any) error {
	mode, err := decoder()
	if err != nil {
		return err
	}
	return mode.Unmarshal(data, v)
}

// readable refuses what the decoder would: a NaN, or more nesting than its limit.
func readable(data []byte) error {
	if err := unmarshal(data, new(encoded)); err != nil {
		return fmt.Errorf("the model would not load again: %w", err)
	}
	return nil
}

// encoded is CBOR that is decoded later. Unlike a cbor.RawMessage it keeps the bytes
// that it is given, or they would be copied for each part that they are inside.
type encoded []byte

func (e *encoded) UnmarshalCBOR(data []byte) error {
	*e = data
	return nil
}
