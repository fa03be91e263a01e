package email

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mlcourse-go/mlcourse/mlkit"
	"github.com/mlcourse-go/mlcourse/mlkit/internal/names"
)

// A Mailbox is the mail that [Load] found.
type Mailbox struct {
	// Data holds the mails as mlkit.Raw[Message]. A mail's ID is its path, and in
	// an mbox of several also its number, as in "spam.mbox#3". Its label is the
	// subfolder that it is in or, for an mbox, the file's name without the
	// extension. A single folder around everything, and folders such as train and
	// test, are looked through. Labels is nil if no mail has one.
	Data mlkit.Dataset

	Skipped []Skipped // what was not read, in order of path
}

// Skipped is a file, or a mail of an mbox, that was not read.
type Skipped struct{ Path, Reason string }

// Options are the settings of [Load]. The zero value suits most mail.
type Options struct {
	// Unlabelled reads every mail, wherever it lies, and gives none a label.
	Unlabelled bool
	// Progress, if set, is told now and then how many bytes have been read.
	Progress func(done, total int64)
	// Context, if set, cancels the work.
	Context context.Context
}

// MaxMails is the most mails and other files that [Load] takes.
const MaxMails = 500_000

var errTooMany = fmt.Errorf("there are more than %d mails and other files: give a part of them", MaxMails)

// Load reads a mail, an mbox, or a folder of them at any depth, such as a
// Maildir. Files are known by their content. Those that cannot be read are
// listed and the rest go on, but finding no mail at all is an error.
func Load(name string, options Options) (Mailbox, error) {
	info, err := os.Stat(name)
	if err != nil {
		return Mailbox{}, err
	}
	folder, root := name, "."
	if !info.IsDir() {
		folder, root = filepath.Dir(name), filepath.Base(name)
	}
	box, err := load(os.DirFS(folder), root, options)
	if err != nil {
		return box, fmt.Errorf("%s: %w", name, err)
	}
	box.Data.Name = filepath.Base(name)
	return box, nil
}

// LoadFS is [Load] for a whole file system, such as a zip archive. It opens several
// files at once.
func LoadFS(files fs.FS, options Options) (Mailbox, error) { return load(files, ".", options) }

// A loader collects raw mails and parses them a batch at a time, so that it
// uses every core and never holds more than a batch of attachments.
type loader struct {
	Options
	files   fs.FS
	lines   *bufio.Reader
	top     string // the folder that holds the classes
	maildir bool   // whether that is one

	queued  []string // files
	waiting []waitingMail
	size    int // the bytes that are waiting

	done, total int64 // bytes

	mails       mlkit.Raw[Message]
	ids, labels []string
	skipped     []Skipped
}

func load(files fs.FS, root string, options Options) (Mailbox, error) {
	options.Context = cmp.Or(options.Context, context.Background())
	l := &loader{Options: options, files: files, lines: bufio.NewReaderSize(nil, 64<<10)}
	l.top = l.unwrap(root)
	l.maildir = l.isMaildir(l.top)
	if err := l.measure(root); err != nil {
		return Mailbox{}, err
	}
	l.visit(root, nil)
	l.readQueued()
	if err := l.stopped(); err != nil {
		return Mailbox{}, err
	}
	l.parseWaiting()
	l.report(l.total)
	if !l.Unlabelled && slices.ContainsFunc(l.labels, func(label string) bool { return label != "" }) {
		l.skipUnlabelled()
	} else {
		l.labels = nil
	}
	slices.SortStableFunc(l.skipped, func(a, b Skipped) int { return strings.Compare(a.Path, b.Path) })
	box := Mailbox{mlkit.Dataset{X: l.mails, IDs: l.ids, Labels: l.labels}, l.skipped}
	if len(l.mails) > 0 {
		return box, nil
	}
	err := errors.New("found no mail: give a mail file, an mbox, a Maildir, or a folder with a subfolder or an mbox for each class")
	if len(l.skipped) > 0 {
		err = fmt.Errorf("%w (%d skipped; %s: %s)", err, len(l.skipped), l.skipped[0].Path, l.skipped[0].Reason)
	}
	return box, err
}

// measure adds up the files' sizes, and refuses too many before any is read.
// What lies behind a link is left to stopped.
func (l *loader) measure(root string) error {
	files := 0
	return fs.WalkDir(l.files, root, func(_ string, entry fs.DirEntry, err error) error {
		if files++; files > MaxMails {
			return errTooMany
		}
		if err == nil && l.Progress != nil && entry.Type().IsRegular() { // visit lists what cannot be read
			if info, err := entry.Info(); err == nil {
				l.total += info.Size()
			}
		}
		return context.Cause(l.Context)
	})
}

// stopped returns the reason to read no further, if there is one.
func (l *loader) stopped() error {
	if len(l.mails)+len(l.waiting)+len(l.skipped) > MaxMails {
		return errTooMany
	}
	return context.Cause(l.Context)
}

// visit reads a file or folder. It follows links, but not back into a parent.
func (l *loader) visit(name string, parents []fs.FileInfo) {
	if l.stopped() != nil {
		return
	}
	info, err := fs.Stat(l.files, name)
	switch {
	case err != nil:
	case info.Mode().IsRegular():
		l.queue(name)
	case !info.IsDir():
		err = errors.New("not a regular file")
	case parents != nil && names.IsHidden(path.Base(name)) && !l.isMaildir(name) && !l.isMaildir(path.Dir(name)):
		err = errors.New("hidden, or made by the system")
	case slices.ContainsFunc(parents, func(parent fs.FileInfo) bool { return os.SameFile(parent, info) }):
		err = errors.New("a link to a folder that holds it")
	case path.Base(name) == "tmp" && l.isMaildir(path.Dir(name)):
		// Mail there is still being written.
	default:
		var entries []fs.DirEntry
		entries, err = fs.ReadDir(l.files, name)
		for _, entry := range entries {
			if inner := path.Join(name, entry.Name()); entry.Type().IsRegular() {
				l.queue(inner)
			} else {
				l.visit(inner, append(parents, info))
			}
		}
	}
	if err != nil {
		l.skipped = append(l.skipped, Skipped{name, err.Error()})
	}
}

// skipUnlabelled sets aside mail that lies beside the classes' folders.
func (l *loader) skipUnlabelled() {
	kept := 0
	for i, label := range l.labels {
		if label == "" {
			l.skipped = append(l.skipped, Skipped{l.ids[i], "it has no class: move it into a subfolder"})
			continue
		}
		l.mails[kept], l.ids[kept], l.labels[kept] = l.mails[i], l.ids[i], label
		kept++
	}
	l.mails, l.ids, l.labels = l.mails[:kept], l.ids[:kept], l.labels[:kept]
}
