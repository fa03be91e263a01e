package email_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"

	"github.com/mlcourse-go/mlcourse/mlkit"
	"github.com/mlcourse-go/mlcourse/mlkit/email"
)

const (
	oneMail = "Subject: one\n\nhello\n"
	mbox    = "From a@example.com Thu Aug 22 12:36:23 2002\nSubject: first\n\nhi\n\nFrom here on, 10:30 suits.\n>From there\n\n" +
		"From - Fri Aug 23 01:02:03 2002\nSubject: second\n\nbye\n"
)

func tree(contents map[string]string) fstest.MapFS {
	files := fstest.MapFS{}
	for name, content := range contents {
		files[name] = &fstest.MapFile{Data: []byte(content)}
	}
	return files
}

func TestLayouts(t *testing.T) {
	for name, c := range map[string]struct {
		files                map[string]string
		ids, labels, skipped []string
	}{
		"flat": {map[string]string{"a.eml": oneMail, "b": oneMail}, []string{"a.eml", "b"}, nil, nil},
		"a folder a class": {
			map[string]string{"ham/2002/a": oneMail, "spam/b": mbox, "spam/.DS_Store": "\x00\x01", "README": "Read me.", "loose": oneMail, "ham/deep": nested(30)},
			[]string{"ham/2002/a", "spam/b#1", "spam/b#2"}, []string{"ham", "spam", "spam"},
			[]string{"README", "ham/deep", "loose", "spam/.DS_Store"},
		},
		"an mbox a class": {
			map[string]string{"ham.mbox": mbox[:strings.Index(mbox, "From -")], "Junk": strings.ReplaceAll(mbox, "\n", "\r\n"), "Old.mbox/mbox": mbox},
			[]string{"Junk#1", "Junk#2", "Old.mbox/mbox#1", "Old.mbox/mbox#2", "ham.mbox"}, []string{"Junk", "Junk", "Old", "Old", "ham"}, nil,
		},
		"Maildir": {
			map[string]string{"cur/1:2,S": oneMail, "new/2": oneMail, "tmp/3": oneMail, ".Junk/cur/4": oneMail},
			[]string{".Junk/cur/4", "cur/1:2,S", "new/2"}, []string{"Junk", "Inbox", "Inbox"}, nil,
		},
		"a published split": {
			map[string]string{"test/ham/a": oneMail, "train/spam.mbox": mbox},
			[]string{"test/ham/a", "train/spam.mbox#1", "train/spam.mbox#2"}, []string{"ham", "spam", "spam"}, nil,
		},
		"an unpacked archive": {
			map[string]string{"mail/ham/a": oneMail, "mail/spam/b": oneMail, "__MACOSX/mail/._ham": "\x00\x05"},
			[]string{"mail/ham/a", "mail/spam/b"}, []string{"ham", "spam"}, []string{"__MACOSX"},
		},
		"one class": {map[string]string{"spam/a": oneMail}, []string{"spam/a"}, []string{"spam"}, nil},
		"hidden copies": {
			map[string]string{".Trash-1000/c": oneMail, "ham/a": oneMail, "ham/.ipynb_checkpoints/a": oneMail, "spam/b": oneMail},
			[]string{"ham/a", "spam/b"}, []string{"ham", "spam"}, []string{".Trash-1000", "ham/.ipynb_checkpoints"},
		},
		"a class called new": {
			map[string]string{"new/a": oneMail, "old/b": oneMail}, []string{"new/a", "old/b"}, []string{"new", "old"}, nil,
		},
	} {
		t.Run(name, func(t *testing.T) {
			box, err := email.LoadFS(tree(c.files), email.Options{})
			if err != nil {
				t.Fatal(err)
			}
			var skipped []string
			for _, s := range box.Skipped {
				skipped = append(skipped, s.Path)
			}
			if d := box.Data; !slices.Equal(d.IDs, c.ids) || !slices.Equal(d.Labels, c.labels) || !slices.Equal(skipped, c.skipped) || d.Check() != nil {
				t.Errorf("IDs %q, labels %q, skipped %q", d.IDs, d.Labels, box.Skipped)
			}
		})
	}
}

func TestUnlabelledKeepsLooseMail(t *testing.T) {
	box, err := email.LoadFS(tree(map[string]string{"a": oneMail, "ham/b": oneMail}), email.Options{Unlabelled: true})
	if err != nil || box.Data.Len() != 2 || box.Data.Labels != nil {
		t.Errorf("got %v, %v", box, err)
	}
}

func TestCancellingStopsWithinAnMbox(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	reports := 0
	large := strings.Repeat(mbox+strings.Repeat("x", 1<<20)+"\n", 20)
	_, err := email.LoadFS(tree(map[string]string{"box": large}), email.Options{Context: ctx, Progress: func(int64, int64) { reports++; cancel() }})
	if !errors.Is(err, context.Canceled) || reports != 1 {
		t.Errorf("got %v after %d reports", err, reports)
	}
}

// A meter is a file system that counts the bytes read from its files.
type meter struct {
	fs.ReadDirFS
	bytes *atomic.Int64
}

type meteredFile struct {
	fs.File
	bytes *atomic.Int64
}

func (m meter) Open(name string) (fs.File, error) {
	file, err := m.ReadDirFS.Open(name)
	return meteredFile{file, m.bytes}, err
}

func (f meteredFile) Read(p []byte) (int, error) {
	n, err := f.File.Read(p)
	f.bytes.Add(int64(n))
	return n, err
}

func TestCancellingStopsAmongLargeFiles(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	files, large := fstest.MapFS{}, []byte(oneMail+strings.Repeat("x", 1<<19))
	for i := range 100 {
		files[fmt.Sprint("ham/", i)] = &fstest.MapFile{Data: large}
	}
	var read atomic.Int64
	_, err := email.LoadFS(meter{files, &read}, email.Options{Context: ctx, Progress: func(int64, int64) { cancel() }})
	if !errors.Is(err, context.Canceled) || read.Load() > int64(50*len(large)) {
		t.Errorf("got %v after %d bytes", err, read.Load())
	}
}

func TestMboxIsCutOnlyBetweenMails(t *testing.T) {
	name := filepath.Join(t.TempDir(), "my mail.mbox")
	long := strings.Repeat("x", 200_000)
	if err := os.WriteFile(name, []byte(mbox+long), 0o600); err != nil {
		t.Fatal(err)
	}
	box, err := email.Load(name, email.Options{})
	if err != nil {
		t.Fatal(err)
	}
	mails := box.Data.X.(mlkit.Raw[email.Message])
	if len(mails) != 2 || mails[0].Text != "hi\n\nFrom here on, 10:30 suits.\nFrom there" || mails[1].Text != "bye\n"+long {
		t.Errorf("got %v", mails)
	}
}

func TestNoMailNamesTheLayouts(t *testing.T) {
	_, err := email.LoadFS(tree(map[string]string{"notes.txt": "Shopping."}), email.Options{})
	if err == nil || !strings.Contains(err.Error(), "Maildir") || !strings.Contains(err.Error(), "notes.txt") {
		t.Errorf("got %v", err)
	}
}

func TestLinkToAParentIsSkipped(t *testing.T) {
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "a"), []byte(oneMail), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(folder, filepath.Join(folder, "again")); err != nil {
		t.Skip("this system makes no links:", err)
	}
	if box, err := email.Load(folder, email.Options{}); err != nil || box.Data.Len() != 1 || len(box.Skipped) != 1 {
		t.Errorf("got %v, %v", box, err)
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(mbox)
	f.Fuzz(func(t *testing.T, content string) {
		box, err := email.LoadFS(tree(map[string]string{"box": content}), email.Options{})
		if err == nil && box.Data.Check() != nil || box.Data.Len()+len(box.Skipped) == 0 {
			t.Errorf("got %v, %v", box, err)
		}
	})
}

func TestFilesOfEverySizeKeepTheirOrder(t *testing.T) {
	files, want := map[string]string{}, []string{}
	for i := range 1200 {
		name := fmt.Sprintf("ham/%04d", i)
		switch i % 500 {
		case 7:
			files[name], want = mbox, append(want, name+"#1", name+"#2")
		case 8:
			files[name], want = oneMail+strings.Repeat("x", 1<<20), append(want, name)
		default:
			files[name], want = oneMail+name, append(want, name)
		}
	}
	box, err := email.LoadFS(tree(files), email.Options{})
	if err != nil || !slices.Equal(box.Data.IDs, want) {
		t.Fatalf("got %q, %v", box.Data.IDs, err)
	}
	for i, mail := range box.Data.X.(mlkit.Raw[email.Message]) {
		if content, single := files[want[i]]; single && !strings.HasSuffix(mail.Text, content[len(oneMail):]) {
			t.Errorf("%s has the text %.40q", want[i], mail.Text)
		}
	}
}
