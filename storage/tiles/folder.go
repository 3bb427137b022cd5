package tiles

import (
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/paulmach/orb/maptile"

	"meshplan/storage/safefile"
)

// Dir is a folder of tiles named Z/X/Y.png. It need not exist yet.
type Dir string

var extensions = []string{".png", ".webp", ".PNG", ".WEBP"}

// IsFolder reports whether a folder holds tiles.
func IsFolder(path string) bool {
	for _, err := range Dir(path).All() {
		return err == nil
	}
	return false
}

// Name writes a tile as Z/X/Y.
func Name(tile maptile.Tile) string { return fmt.Sprintf("%d/%d/%d", tile.Z, tile.X, tile.Y) }

// ParsePath reads a tile's place from the end of its file's path, and returns the folder too.
func ParsePath(path string) (Dir, maptile.Tile, bool) {
	extension := filepath.Ext(path)
	rest := strings.TrimSuffix(path, extension)
	var yxz [3]int64
	for i := range yxz {
		number, ok := parseNumber(filepath.Base(rest))
		if !ok {
			return "", maptile.Tile{}, false
		}
		yxz[i], rest = number, filepath.Dir(rest)
	}
	tile, ok := tileAt(yxz[2], yxz[1], yxz[0])
	return Dir(rest), tile, ok && slices.Contains(extensions, extension)
}

func parseNumber(name string) (int64, bool) {
	number, err := strconv.ParseInt(name, 10, 64)
	return number, err == nil && strconv.FormatInt(number, 10) == name
}

// Info knows only the format: a folder has no metadata.
func (Dir) Info() Info { return Info{Format: Folder, MaxZoom: MaxZoom} }

func (d Dir) stem(tile maptile.Tile) string {
	return filepath.Join(string(d), filepath.FromSlash(Name(tile)))
}

// File describes a file on disk.
type File struct {
	Path     string
	Bytes    int64
	Modified time.Time
}

// Files describes the file of each tile.
func (d Dir) Files() []File {
	var files []File
	for tile, listErr := range d.All() {
		if file, err := d.Stat(tile); err == nil && listErr == nil {
			files = append(files, file)
		}
	}
	return files
}

// Stat describes a tile's file, or returns ErrNoTile.
func (d Dir) Stat(tile maptile.Tile) (File, error) {
	for _, extension := range extensions {
		path := d.stem(tile) + extension
		if info, err := os.Stat(path); err == nil {
			return File{path, info.Size(), info.ModTime()}, nil
		} else if !errors.Is(err, fs.ErrNotExist) {
			return File{}, err
		}
	}
	return File{}, ErrNoTile
}

// Has reports whether a tile has a file.
func (d Dir) Has(tile maptile.Tile) bool {
	_, err := d.Stat(tile)
	return err == nil
}

// Read returns a tile as stored, or ErrNoTile.
func (d Dir) Read(tile maptile.Tile) ([]byte, error) {
	file, err := d.Stat(tile)
	if err != nil {
		return nil, err
	}
	if file.Bytes > maxTileBytes {
		return nil, errTooLarge
	}
	return os.ReadFile(file.Path)
}

// Write stores a tile, whole or not at all.
func (d Dir) Write(tile maptile.Tile, data []byte) error {
	path := d.stem(tile) + ".png"
	if strings.HasPrefix(string(data[:min(len(data), 4)]), "RIFF") {
		path = d.stem(tile) + ".webp"
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return safefile.WriteError(path, err)
	}
	return safefile.WriteBytes(path, data)
}

// All lists the tiles, and passes over any other files.
func (d Dir) All() iter.Seq2[maptile.Tile, error] {
	return func(yield func(maptile.Tile, error) bool) { walkTiles(string(d), 2, yield) }
}

func walkTiles(folder string, foldersBelow int, yield func(maptile.Tile, error) bool) (more bool) {
	entries, err := os.ReadDir(folder)
	if errors.Is(err, fs.ErrPermission) {
		yield(maptile.Tile{}, err)
		return false
	}
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		if foldersBelow == 0 {
			if _, tile, ok := ParsePath(path); ok && !yield(tile, nil) {
				return false
			}
		} else if _, ok := parseNumber(entry.Name()); ok && !walkTiles(path, foldersBelow-1, yield) {
			return false
		}
	}
	return true
}
