package safefile

import "os"

// At is the path of a file that is open only while it is read. There is nothing to close, and the
// file can be deleted on any system while it is in use.
type At string

// ReadAt implements io.ReaderAt.
func (path At) ReadAt(buffer []byte, offset int64) (int, error) {
	file, err := os.Open(string(path))
	if err != nil {
		return 0, err
	}
	defer file.Close()
	return file.ReadAt(buffer, offset)
}
