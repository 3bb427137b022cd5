package safefile

import (
	"io/fs"
	"os"

	"meshplan/model/i18n"
	"meshplan/storage/cause"
)

var (
	errNotAFile = i18n.Errorf("it is a folder or a device, not a file")
	errReadOnly = i18n.Errorf("the file is read-only")
)

// ReadError says, in the user's language, that a file could not be read and why.
func ReadError(path string, err error) error {
	return i18n.Errorf("cannot read %s: %v", path, plainError{err})
}

// WriteError says, in the user's language, that a file could not be written and why.
func WriteError(path string, err error) error {
	return i18n.Errorf("cannot write %s: %v", path, plainError{err})
}

// plainError words the system's usual complaints, without the call and the temporary path.
type plainError struct{ cause error }

func (e plainError) Unwrap() error { return e.cause }

func (e plainError) Error() string { return cause.Reason(e.cause) }

// Stat describes a file that is about to be read. It refuses a folder, and a pipe or device that
// might never end.
func Stat(path string) (fs.FileInfo, error) {
	info, err := os.Stat(path)
	if err == nil && !info.Mode().IsRegular() {
		err = errNotAFile
	}
	if err != nil {
		return nil, ReadError(path, err)
	}
	return info, nil
}
