package basemap

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"slices"

	"meshplan/model/i18n"
	"meshplan/model/work"
	"meshplan/storage/safefile"
	"meshplan/storage/tiles"
)

// linkFromBytes is the size from which a file on the same disk is linked, since a copy would take long
// and as much space again.
const linkFromBytes = 256 << 20

// AddFile puts an MBTiles or PMTiles file into the library, under a name or, given none, the file's
// own. It reads a few tiles to check it. Adding the same file again changes nothing.
func (l Library) AddFile(ctx context.Context, path, name string, progress work.Progress) (Entry, error) {
	info, err := os.Stat(path)
	if err != nil {
		return Entry{}, safefile.ReadError(path, err)
	}
	kind, damage, err := checkFile(path)
	if err != nil {
		return Entry{}, i18n.Errorf("cannot add the basemap %s: %v", path, err)
	}
	same := func(old Entry) bool { return old.Kind == kind && sameContent(old.Path, path) }
	entry, err := l.add(cmp.Or(name, safefile.Stem(path)), kind, same, func(home string) error {
		if info.Size() >= linkFromBytes && os.Link(safefile.Target(path), home) == nil {
			return nil
		}
		return copyFile(ctx, path, home, info.Size(), progress)
	})
	entry.Damage = damage
	return entry, err
}

func copyFile(ctx context.Context, path, home string, bytes int64, progress work.Progress) error {
	file, err := os.Open(path)
	if err != nil {
		return safefile.ReadError(path, err)
	}
	defer file.Close()
	readErr, err := safefile.Copy(ctx, home, io.TeeReader(file, &meter{allBytes: bytes, progress: progress}))
	if readErr != nil && ctx.Err() == nil {
		return safefile.ReadError(path, readErr)
	}
	return cmp.Or(readErr, err)
}

// meter reports what is written to it as progress.
type meter struct {
	bytes, allBytes int64
	progress        work.Progress
}

func (m *meter) Write(data []byte) (int, error) {
	m.bytes += int64(len(data))
	m.progress.Report(float64(m.bytes) / float64(m.allBytes))
	return len(data), nil
}

// checkFile returns as damage a fault that leaves the rest of the map usable.
func checkFile(path string) (kind Kind, damage, err error) {
	set, err := tiles.Open(path)
	if err != nil {
		return "", nil, err
	}
	if set.Info().Format == tiles.Folder {
		return "", nil, tiles.ErrNotTiles
	}
	kind = Kind(set.Info().Format)
	if set.Info().Vector {
		damage, err = checkVector(set)
		return kind, damage, err
	}
	elevation, err := tiles.Survey(set)
	if err == nil && elevation {
		err = i18n.Errorf("it holds elevation, not a map; add it as terrain instead")
	}
	return kind, nil, err
}

// sameContent compares the sizes of two files and up to 16 MB spread through them.
func sameContent(pathA, pathB string) bool {
	const samples, sampleBytes = 16, 1 << 20
	infoA, errA := os.Stat(pathA)
	infoB, errB := os.Stat(pathB)
	if errA != nil || errB != nil || infoA.Size() != infoB.Size() {
		return false
	}
	a, b := make([]byte, sampleBytes), make([]byte, sampleBytes)
	for at := int64(0); at < infoA.Size(); at += max(sampleBytes, infoA.Size()/samples) {
		countA, _ := safefile.At(pathA).ReadAt(a, at) // a failure shows in the count
		countB, _ := safefile.At(pathB).ReadAt(b, at)
		if countA == 0 || !slices.Equal(a[:countA], b[:countB]) {
			return false
		}
	}
	return true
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
	name = safefile.Name(name)
	if name == "" {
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
