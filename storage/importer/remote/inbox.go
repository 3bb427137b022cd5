package remote

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"meshplan/model/i18n"
	"meshplan/storage/importer/format"
	"meshplan/storage/safefile"
)

// Inbox is the path of a text file. A radio hands each text to the first client that connects, and to no other,
// so the texts that Meshplan is handed must not be lost.
type Inbox string

// Keep adds a text to the file, which only its owner can read.
func (in Inbox) Keep(text format.Text) error {
	path := string(in)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return safefile.WriteError(path, err)
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return safefile.WriteError(path, err)
	}
	_, err = fmt.Fprintln(file, cmp.Or(text.Received, time.Now()).Local().Format(time.DateTime), text)
	if err = errors.Join(err, file.Sync(), file.Close()); err != nil {
		return safefile.WriteError(path, err)
	}
	return nil
}

// Notice says where texts have gone, or why they could not be kept.
func (in Inbox) Notice(unkept error) string {
	if unkept != nil {
		return i18n.T("The radio handed over texts that your phone will not get. Copy them now, since they could not be kept: %v.", unkept)
	}
	return i18n.T("The radio handed over texts that your phone will not get. They are kept in %s.", string(in))
}
