package workspace

// A command may replace a file unasked only if that is its own earlier output, untouched since. Few formats have
// room for a mark, and a mark would outlast the user's edits, so the data folder keeps a digest of each output.

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"

	"meshplan/storage/safefile"
)

// outputNote is the file that holds the digest of the output at a path.
func (w *Workspace) outputNote(path string) (string, error) {
	whole, err := filepath.Abs(path)
	name := sha256.Sum256([]byte(safefile.Target(whole)))
	return w.Path("outputs", hex.EncodeToString(name[:16])), err
}

// digestOf has only to notice an edit, so it is a quick checksum.
func digestOf(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	digest := crc32.NewIEEE()
	length, err := io.Copy(digest, file)
	return fmt.Sprintf("%d %08x", length, digest.Sum32()), err
}

// NoteOutput remembers that the file at a path is the program's own.
func (w *Workspace) NoteOutput(path string) error {
	note, err := w.outputNote(path)
	if err != nil {
		return err
	}
	digest, err := digestOf(path)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(note), 0o700); err != nil {
		return err
	}
	return os.WriteFile(note, []byte(digest), 0o600) // a torn one only makes the next command ask
}

// IsOutput reports whether the file at a path is as it was when it was noted.
func (w *Workspace) IsOutput(path string) bool {
	note, err := w.outputNote(path)
	if err != nil {
		return false
	}
	noted, err := os.ReadFile(note)
	if err != nil {
		return false
	}
	digest, err := digestOf(path)
	return err == nil && digest == string(noted)
}
