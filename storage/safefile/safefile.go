// Package safefile writes files so that a crash, a kill or a full disk leaves either the old file
// or the new one, whole: it fills a sibling temporary file, syncs it, and renames it into place.
package safefile

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// reached names each step of a write as it ends, so that a test can kill the process there.
var reached = func(string) {}

// WriteBytes replaces or creates the file with this content.
func WriteBytes(path string, content []byte) error {
	return Write(path, func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	})
}

// Write replaces or creates the file with whatever fill writes. The writer is buffered.
func Write(path string, fill func(io.Writer) error) error { return write(path, anyone, fill) }

// WritePrivate is Write for a secret. Only its owner can read the file, from the moment that it exists.
func WritePrivate(path string, fill func(io.Writer) error) error { return write(path, owner, fill) }

// The most permissions that a file may get.
const (
	anyone fs.FileMode = 0o777
	owner  fs.FileMode = 0o700
)

func write(path string, most fs.FileMode, fill func(io.Writer) error) error {
	return replace(path, most, func(draft *os.File) error {
		buffered := bufio.NewWriterSize(draft, 64<<10)
		if err := fill(buffered); err != nil {
			return err
		}
		return buffered.Flush()
	})
}

// Build is Write for a library that opens files itself, as SQLite does. build is given the path of
// an empty file, and must have closed it by the time it returns.
func Build(path string, build func(draftPath string) error) error {
	return replace(path, anyone, func(draft *os.File) error { return build(draft.Name()) })
}

func replace(path string, most fs.FileMode, fill func(draft *os.File) error) error {
	if err := replaceTarget(Target(path), most, fill); err != nil {
		return WriteError(path, err)
	}
	return nil
}

func replaceTarget(target string, most fs.FileMode, fill func(draft *os.File) error) error {
	old, err := replaceable(target)
	if err != nil {
		return err
	}
	draft, err := createDraft(target, old, most)
	if err != nil {
		return err
	}
	// After the rename both fail, harmlessly. They are deferred so that a panic in fill leaves no draft.
	defer os.Remove(draft.Name())
	defer draft.Close()
	reached("created")

	if err := fill(draft); err != nil {
		return err
	}
	reached("filled")
	if err := errors.Join(draft.Sync(), draft.Close()); err != nil {
		return err
	}
	reached("synced")
	if err := os.Rename(draft.Name(), target); err != nil {
		return err
	}
	reached("renamed")
	syncFolder(filepath.Dir(target))
	return nil
}

// Target returns the file that a write to path replaces: path itself, or the end of its symbolic
// links, which need not exist yet.
func Target(path string) string {
	const maxLinks = 40 // a loop is reported when the result is used
	for range maxLinks {
		dir, name := filepath.Split(path)
		if realDir, err := filepath.EvalSymlinks(dir); err == nil {
			dir, path = realDir, filepath.Join(realDir, name)
		}
		next, err := os.Readlink(path)
		if err != nil {
			break
		}
		path = next
		if !filepath.IsAbs(next) {
			path = filepath.Join(dir, next)
		}
	}
	return path
}

// replaceable describes the file about to be replaced, or returns nil if there is none. A rename
// ignores the old file's permissions, so they are checked here.
func replaceable(target string) (fs.FileInfo, error) {
	old, err := os.Stat(target)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil:
		return nil, err
	case !old.Mode().IsRegular():
		return nil, errNotAFile
	case old.Mode().Perm()&0o222 == 0:
		return nil, errReadOnly
	}
	probe, err := os.OpenFile(target, os.O_WRONLY, 0)
	if err != nil {
		return nil, err
	}
	return old, probe.Close()
}

func createDraft(target string, old fs.FileInfo, most fs.FileMode) (*os.File, error) {
	mode := fs.FileMode(0o666) // less the umask
	if old != nil {
		mode = old.Mode().Perm()
	}
	mode &= most
	draft, err := os.OpenFile(siblingStem(target)+rand.Text()[:10]+draftSuffix, os.O_RDWR|os.O_CREATE|os.O_EXCL, mode)
	if err == nil && old != nil {
		_ = draft.Chmod(mode) // undoes the umask; a memory stick's FAT has no modes to keep
	}
	return draft, err
}

const draftSuffix = ".tmp"

// siblingStem begins the path of each hidden file that serves the target. It holds a checksum of the
// name, since the name itself may already be as long as the file system allows.
func siblingStem(target string) string {
	dir, name := filepath.Split(target)
	return filepath.Join(dir, fmt.Sprintf(".meshplan-%08x-", crc32.ChecksumIEEE([]byte(name))))
}

// removeDrafts deletes what killed writes to the target left behind.
func removeDrafts(target string) {
	dir, stem := filepath.Split(siblingStem(target))
	entries, _ := os.ReadDir(filepath.Clean(dir)) // only tidiness is at stake
	for _, entry := range entries {
		if name := entry.Name(); strings.HasPrefix(name, stem) && strings.HasSuffix(name, draftSuffix) {
			_ = os.Remove(filepath.Join(dir, name))
		}
	}
}

// syncFolder makes a rename outlast a power cut. Windows and some network drives cannot sync a
// folder, and the file is whole either way, so a failure is no error.
func syncFolder(dir string) {
	if folder, err := os.Open(dir); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
}
