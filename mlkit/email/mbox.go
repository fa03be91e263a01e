package email

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"regexp"
	"sync"
)

const envelopePrefix = "From "

// envelope matches the line that starts each mail of an mbox: a sender, a day and
// a time. Many programs leave a sentence that starts with "From " unquoted, so
// those five letters alone would cut mails in two.
var envelope = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^From (.* )?(Mon|Tue|Wed|Thu|Fri|Sat|Sun),? .*\d:\d\d|^From( \S+)? *\r?\n$`)
})

// withoutEnvelope removes what comes before a mail's headers, and the quoting
// that an mbox puts before a line that starts with "From ".
func withoutEnvelope(raw []byte) []byte {
	raw = trimStart(raw)
	if !startsMbox(raw) {
		return raw
	}
	_, raw, _ = bytes.Cut(raw, []byte("\n"))
	if quoted := []byte("\n>" + envelopePrefix); bytes.Contains(raw, quoted) {
		return bytes.ReplaceAll(raw, quoted, []byte("\n"+envelopePrefix))
	}
	return raw
}

// trimStart removes a byte-order mark and blank lines.
func trimStart(raw []byte) []byte { return bytes.TrimLeft(raw, "\ufeff\r\n") }

// mboxStart is how much of a file isMbox goes by.
const mboxStart = 64

func isMbox(file []byte) bool { return startsMbox(trimStart(file[:min(len(file), mboxStart)])) }

func startsMbox(raw []byte) bool {
	return bytes.HasPrefix(raw, []byte(envelopePrefix)) && !bytes.HasPrefix(raw, []byte("From :"))
}

// splitMbox calls found with each mail of an mbox, until that fails. Of a mail
// that is too large it keeps only enough for Parse to refuse it.
func splitMbox(lines *bufio.Reader, found func(raw []byte) error) error {
	var raw []byte
	for lineStart := true; ; {
		line, err := lines.ReadSlice('\n')
		if lineStart && startsMbox(line) && len(trimStart(raw)) > 0 && envelope().Match(line) {
			if err := found(bytes.Clone(raw)); err != nil {
				return err
			}
			raw = raw[:0]
		}
		if len(raw) <= MaxSize {
			raw = append(raw, line...)
		}
		lineStart = err == nil
		if errors.Is(err, io.EOF) {
			return found(raw)
		}
		if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
			return err
		}
	}
}
