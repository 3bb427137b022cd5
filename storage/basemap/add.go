package basemap

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"meshplan/model/i18n"
	"meshplan/storage/safefile"
	"meshplan/storage/tiles"
)

// AddFile copies a raster MBTiles or PMTiles file into the library, under a name or, given none,
// the file's own. Adding the same file again changes nothing.
func (l Library) AddFile(ctx context.Context, path, name string) (Entry, error) {
	if _, err := os.Stat(path); err != nil {
		return Entry{}, safefile.ReadError(path, err)
	}
	kind, err := checkFile(path)
	if err != nil {
		return Entry{}, i18n.Errorf("cannot add the basemap %s: %v", path, err)
	}
	same := func(old Entry) bool { return old.Kind == kind && digestOf(old.Path) == digestOf(path) }
	return l.add(cmp.Or(name, stem(path)), kind, same, func(home string) error {
		file, err := os.Open(path)
		if err != nil {
			return safefile.ReadError(path, err)
		}
		defer file.Close()
		readErr, err := safefile.Copy(ctx, home, file)
		if readErr != nil {
			return safefile.ReadError(path, readErr)
		}
		return err
	})
}

func checkFile(path string) (Kind, error) {
	set, err := tiles.Open(path)
	if err != nil {
		return "", err
	}
	if set.Info().Format == tiles.Folder {
		return "", tiles.ErrNotTiles
	}
	elevation, err := tiles.Survey(set)
	if err == nil && elevation {
		err = i18n.Errorf("it holds elevation, not a map; add it as terrain instead")
	}
	return Kind(set.Info().Format), err
}

// digestOf tells files apart. One that cannot be read equals no other.
func digestOf(path string) string {
	file, err := os.Open(path)
	if err != nil {
		return path
	}
	defer file.Close()
	digest := sha256.New()
	if _, err := io.Copy(digest, file); err != nil {
		return path
	}
	return string(digest.Sum(nil))
}

// AddAddress adds a tile server, without contacting it. The name and the attribution default to
// the server's host name, and the last zoom level to DefaultMaxZoom.
func (l Library) AddAddress(name string, web Web) (Entry, error) {
	server, err := tiles.NewServer(web.Address)
	if err != nil {
		return Entry{}, err
	}
	if server.IsOpenStreetMap() {
		web.Attribution = cmp.Or(web.Attribution, openStreetMapAttribution)
	}
	web.Attribution, web.MaxZoom = cmp.Or(web.Attribution, server.Host()), cmp.Or(web.MaxZoom, DefaultMaxZoom)
	same := func(old Entry) bool { return old.Web == web }
	return l.add(cmp.Or(name, server.Host()), XYZ, same, func(home string) error {
		return safefile.Write(home, func(w io.Writer) error { return json.NewEncoder(w).Encode(web) })
	})
}

// add writes a basemap's file, unless its name is taken.
func (l Library) add(name string, kind Kind, same func(old Entry) bool, write func(home string) error) (Entry, error) {
	if name = fileName(name); name == "" {
		return Entry{}, i18n.Errorf("a basemap needs a name")
	}
	if old, err := l.Find(name); err == nil {
		if same(old) {
			return old, nil
		}
		return Entry{}, i18n.Errorf("another basemap is already called %s; remove it, or choose a different name", name)
	}
	home := filepath.Join(l.folder(), name+endings[kind])
	if err := os.MkdirAll(l.folder(), 0o700); err != nil { // an address may hold a key
		return Entry{}, safefile.WriteError(home, err)
	}
	if err := write(home); err != nil {
		return Entry{}, err
	}
	return l.inspect(home, kind), nil
}

// fileName replaces what some system would not take in the name of a file.
func fileName(name string) string {
	return strings.Trim(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || strings.ContainsRune(`/\:*?"<>|`, r) {
			return '-'
		}
		return r
	}, name), ". ")
}
