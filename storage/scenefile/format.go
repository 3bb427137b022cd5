package scenefile

import (
	"bytes"
	_ "embed"
	"encoding/binary"
	"io"
	"os"

	"meshplan/model/i18n"
)

// applicationID marks an SQLite file as a scene: "MSHP".
const applicationID = 0x4d534850

//go:embed schema.sql
var schema string

//go:embed version2.sql
var version2 string

// migrations[i] turns a file of version i+1 into one of version i+2. A change to schema.sql is also made
// in the last of them, or in a new one if that has been released.
var migrations = []string{version2}

// currentVersion is the user_version of the files that this program writes.
func currentVersion() int64 { return int64(len(migrations)) + 1 }

var errForeign = i18n.Errorf("it is not a Meshplan scene")

func damaged(cause error) error { return i18n.Errorf("the scene is damaged: %v", cause) }

// checkHeader turns away what is no scene before SQLite sees it, since SQLite may create journal
// files even beside a database that it only reads (sqlite.org/fileformat2.html, 1.3).
func checkHeader(path string, size int64) error {
	if size == 0 {
		return i18n.Errorf("the file is empty")
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	header, err := io.ReadAll(io.LimitReader(file, 100))
	switch {
	case err != nil:
		return err
	case !bytes.HasPrefix(header, []byte("SQLite format 3\x00")):
		return errForeign
	case len(header) < 100:
		return damaged(errCutShort)
	case binary.BigEndian.Uint32(header[68:]) != applicationID:
		return errForeign
	case size > MaxFileBytes:
		return i18n.Errorf("the scene takes %d MiB, and the limit is %d MiB", (size-1)>>20+1, MaxFileBytes>>20)
	case size%512 != 0: // every page size is a multiple of this
		return damaged(errCutShort)
	}
	return nil
}

var errCutShort = i18n.Errorf("the file is cut short")

// checkVersion returns the migrations that the file needs.
func checkVersion(db database) ([]string, error) {
	version, err := scalar[int64](db, "PRAGMA user_version")
	switch {
	case err != nil:
		return nil, err
	case version > currentVersion():
		return nil, newerError{version}
	case version < 1:
		return nil, i18n.Errorf("it has no version")
	}
	return migrations[version-1:], nil
}

type newerError struct{ version int64 }

func (e newerError) Error() string {
	return i18n.T("a newer Meshplan saved it in format version %d, and this one reads up to version %d; update the program",
		e.version, currentVersion())
}
