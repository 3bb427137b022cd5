package safefile

import (
	"errors"
	"io/fs"
	"os"
	"syscall"

	"meshplan/model/i18n"
)

var (
	errNotAFile = i18n.Errorf("it is a folder or a device, not a file")
	errReadOnly = i18n.Errorf("the file is read-only")
)

// ReadError says, in the user's language, that a file could not be read and why.
func ReadError(path string, cause error) error {
	return i18n.Errorf("cannot read %s: %v", path, plainError{cause})
}

// WriteError says, in the user's language, that a file could not be written and why.
func WriteError(path string, cause error) error {
	return i18n.Errorf("cannot write %s: %v", path, plainError{cause})
}

// plainError words the system's usual complaints, without the call and the temporary path.
type plainError struct{ cause error }

func (e plainError) Unwrap() error { return e.cause }

func (e plainError) Error() string {
	switch err := e.cause; {
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENOTDIR):
		return i18n.T("there is no such file or folder")
	case errors.Is(err, fs.ErrPermission):
		return i18n.T("permission is denied")
	case errors.Is(err, syscall.EROFS):
		return i18n.T("the disk is read-only")
	case errors.Is(err, syscall.ENOSPC), errors.Is(err, syscall.EDQUOT):
		return i18n.T("the disk is full")
	case errors.Is(err, syscall.EFBIG):
		return i18n.T("the disk does not take a file this large")
	case errors.Is(err, syscall.EISDIR):
		return errNotAFile.Error()
	}
	if onPath, ok := errors.AsType[*fs.PathError](e.cause); ok {
		return onPath.Err.Error()
	}
	if onLink, ok := errors.AsType[*os.LinkError](e.cause); ok {
		return onLink.Err.Error()
	}
	return e.cause.Error()
}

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
