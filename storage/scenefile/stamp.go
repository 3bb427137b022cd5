package scenefile

import (
	"hash/crc32"
	"io"
	"os"
)

// Stamp tells one content of a file from another. Times would not do: a memory stick keeps them to
// two seconds, and a folder that syncs to the cloud changes them for no reason.
type Stamp struct {
	Bytes    int64
	Checksum uint32
}

// add takes in the content of a file.
func (s *Stamp) add(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	sum := crc32.NewIEEE()
	size, err := io.Copy(sum, io.LimitReader(file, MaxFileBytes+1))
	s.Bytes, s.Checksum = s.Bytes+size, s.Checksum^sum.Sum32()
	return err
}

func stampOf(path string) (stamp Stamp, err error) {
	err = stamp.add(path)
	// An SQLite editor may hold its changes in a write-ahead log. Usually there is none.
	_ = stamp.add(path + "-wal")
	return stamp, err
}
