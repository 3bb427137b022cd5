//go:build unix

package safefile_test

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"meshplan/storage/safefile"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantContent(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("%s holds %q (%v), want %q", path, got, err, want)
	}
}

func wantEntries(t *testing.T, dir string, want ...string) {
	t.Helper()
	entries, err := os.ReadDir(dir)
	must(t, err)
	var got []string
	for _, entry := range entries {
		got = append(got, entry.Name())
	}
	if !slices.Equal(got, want) {
		t.Errorf("the folder holds %q, want %q", got, want)
	}
}

func TestReplacingKeepsPermissions(t *testing.T) {
	for _, mode := range []os.FileMode{0o600, 0o666} {
		path := filepath.Join(t.TempDir(), strings.Repeat("я", 127)) // as long as a name can be
		must(t, safefile.WriteBytes(path, []byte("old")))
		must(t, os.Chmod(path, mode))
		must(t, safefile.WriteBytes(path, []byte("new")))
		wantContent(t, path, "new")
		wantEntries(t, filepath.Dir(path), filepath.Base(path))
		if info, _ := os.Stat(path); info.Mode().Perm() != mode {
			t.Errorf("mode %v became %v", mode, info.Mode())
		}
	}
}

func TestASymbolicLinkStaysALink(t *testing.T) {
	dir := t.TempDir()
	must(t, os.MkdirAll(filepath.Join(dir, "deep", "er"), 0o700))
	must(t, os.Symlink(filepath.Join("deep", "er"), filepath.Join(dir, "folder")))
	link := filepath.Join(dir, "folder", "link")
	must(t, os.Symlink(filepath.Join("..", "real"), link))
	for _, content := range []string{"through a dangling link", "through a live one"} {
		must(t, safefile.WriteBytes(link, []byte(content)))
		wantContent(t, filepath.Join(dir, "deep", "real"), content)
		wantContent(t, link, content)
	}
}

func TestAFailedWriteLeavesTheOldFileAndNoDraft(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	must(t, safefile.WriteBytes(path, []byte("old")))
	err := safefile.Write(path, func(w io.Writer) error {
		_, err := w.Write(make([]byte, 1<<20))
		return errors.Join(err, syscall.ENOSPC)
	})
	if want := "cannot write " + path + ": the disk is full"; err == nil || err.Error() != want || !errors.Is(err, syscall.ENOSPC) {
		t.Errorf("got %v, want %s", err, want)
	}
	func() {
		defer func() { _ = recover() }()
		_ = safefile.Write(path, func(io.Writer) error { panic("halfway") })
	}()
	wantContent(t, path, "old")
	wantEntries(t, filepath.Dir(path), "file")
}

func TestWhatCannotBeReplacedIsRefusedByName(t *testing.T) {
	dir := t.TempDir()
	at := func(name string) string { return filepath.Join(dir, name) }
	must(t, os.WriteFile(at("locked"), []byte("old"), 0o444))
	must(t, syscall.Mkfifo(at("pipe"), 0o600))
	must(t, os.Symlink("loop", at("loop")))
	for path, cause := range map[string]string{
		at("locked"): "read-only", at("pipe"): "not a file", dir: "not a file",
		at("absent/file"): "no such file or folder", at("loop"): "symbolic links",
	} {
		if err := safefile.WriteBytes(path, nil); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v, want %s", path, err, cause)
		}
	}
	wantContent(t, at("locked"), "old")
	wantEntries(t, dir, "locked", "loop", "pipe")
}
