package email

import (
	"bytes"
	"fmt"
	"io"
	"sync"

	"github.com/mlcourse-go/mlcourse/mlkit/internal/kernel"
)

const (
	batchFiles = 512
	batchSize  = 8 << 20
	smallFile  = 64 << 10 // a batch of them is read with no report, and cannot be cancelled
)

// A waitingMail has its content until it is parsed.
type waitingMail struct {
	id, label string
	content   []byte
	size      int
	parsed    bool
	mail      Message
	err       error
}

func (m *waitingMail) parse() {
	if !m.parsed {
		m.mail, m.err = Parse(m.content)
		m.content, m.parsed = nil, true
	}
}

func (l *loader) queue(name string) {
	if l.queued = append(l.queued, name); len(l.queued) == batchFiles {
		l.readQueued()
	}
}

// readQueued reads on every core the files that are one small mail, since opening
// them takes half as long as parsing. The others are read in their turn.
func (l *loader) readQueued() {
	defer func() { l.queued = l.queued[:0] }()
	if l.stopped() != nil {
		return
	}
	small := make([]waitingMail, len(l.queued))
	kernel.Each(len(small), func(i int) { small[i] = l.readSmall(l.queued[i]) })
	for i, name := range l.queued {
		if l.stopped() != nil {
			break
		}
		if small[i].parsed {
			l.add(small[i])
		} else if err := l.readFile(name); err != nil {
			l.skipped = append(l.skipped, Skipped{name, err.Error()})
		}
	}
}

var buffers = sync.Pool{New: func() any { return &bytes.Buffer{} }}

// readSmall parses nothing if it has any doubt, and leaves errors to readFile.
func (l *loader) readSmall(name string) waitingMail {
	file, err := l.files.Open(name)
	if err != nil {
		return waitingMail{}
	}
	defer file.Close()
	buffer := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(buffer)
	buffer.Reset()
	if n, err := buffer.ReadFrom(io.LimitReader(file, smallFile)); err != nil || n == smallFile {
		return waitingMail{}
	}
	content := buffer.Bytes()
	mbox := isMbox(content)
	if mbox && bytes.Contains(content, []byte("\n"+envelopePrefix)) {
		return waitingMail{}
	}
	m := newMail(name, l.labelOf(name, mbox && hasMboxName(name)), content)
	m.parse()
	return m
}

func newMail(id, label string, content []byte) waitingMail {
	return waitingMail{id: id, label: label, content: content, size: len(content)}
}

func (l *loader) readFile(name string) error {
	file, err := l.files.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	l.lines.Reset(file)
	if start, _ := l.lines.Peek(mboxStart); isMbox(start) {
		return l.readMbox(name)
	}
	if info, err := file.Stat(); err == nil && info.Size() > MaxSize {
		return errTooLarge
	}
	content, err := io.ReadAll(io.LimitReader(l.lines, MaxSize+1))
	if err == nil {
		l.add(newMail(name, l.labelOf(name, false), content))
	}
	return err
}

// readMbox holds each mail back until the next is found, since a file with only
// one is named like any other mail.
func (l *loader) readMbox(name string) error {
	var last []byte
	count := 0
	addLast := func() { l.add(newMail(fmt.Sprintf("%s#%d", name, count), l.labelOf(name, true), last)) }
	err := splitMbox(l.lines, func(raw []byte) error {
		if count > 0 {
			addLast()
		}
		last = raw
		count++
		return l.stopped()
	})
	if count == 1 {
		l.add(newMail(name, l.labelOf(name, hasMboxName(name)), last))
	} else if count > 1 {
		addLast()
	}
	return err
}

func (l *loader) add(m waitingMail) {
	l.waiting = append(l.waiting, m)
	l.done += int64(m.size)
	if l.size += m.size; l.size > batchSize {
		l.parseWaiting()
		l.report(min(l.done, l.total-1))
	}
}

func (l *loader) report(done int64) {
	if l.Progress != nil && l.total > 0 {
		l.Progress(done, l.total)
	}
}

func (l *loader) parseWaiting() {
	kernel.Each(len(l.waiting), func(i int) { l.waiting[i].parse() })
	for _, m := range l.waiting {
		if m.err != nil {
			l.skipped = append(l.skipped, Skipped{m.id, m.err.Error()})
			continue
		}
		l.mails, l.ids, l.labels = append(l.mails, m.mail), append(l.ids, m.id), append(l.labels, m.label)
	}
	l.waiting, l.size = l.waiting[:0], 0
}
