package basemap

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/maptile"

	"meshplan/model/i18n"
	"meshplan/model/vectormap"
	"meshplan/storage/safefile"
	"meshplan/storage/tiles"
)

// Vector is an open vector map, stored or packed. It is a vectormap.Source.
type Vector struct {
	Set tiles.Set
	// Version changes whenever the tiles do.
	Version string

	name string
}

// About is what the map says of itself.
func (v *Vector) About() vectormap.About {
	info := v.Set.Info()
	return vectormap.About{Name: v.name, Credit: creditOf(info), Bound: info.Bound, LastZoom: maptile.Zoom(info.MaxZoom)}
}

// Read returns a tile, or nil where the map has none.
func (v *Vector) Read(tile maptile.Tile) ([]byte, error) {
	if !v.reaches(tile) {
		return nil, nil
	}
	data, err := v.Set.Read(tile)
	if errors.Is(err, ErrNoTile) {
		return nil, nil
	}
	return data, err
}

// Has reports whether the map holds a tile.
func (v *Vector) Has(tile maptile.Tile) bool { return v.reaches(tile) && v.Set.Has(tile) }

// reaches is false where the map cannot have a tile, which spares asking the file.
func (v *Vector) reaches(tile maptile.Tile) bool {
	return tile.Valid() && int(tile.Z) <= v.Set.Info().MaxZoom && v.Touches(tile.Bound(1))
}

// Touches is false only for a box outside the map's bounds.
func (v *Vector) Touches(box orb.Bound) bool {
	bound := v.Set.Info().Bound
	unsure := bound.Left() >= bound.Right() || box.Left() < -180 || box.Right() > 180
	return unsure || bound.Intersects(box)
}

// creditOf makes sure that a vector map names OpenStreetMap, from which all three schemas are made.
func creditOf(info tiles.Info) string {
	if !info.Vector || strings.Contains(info.Attribution, "OpenStreetMap contributors") {
		return info.Attribution
	}
	return strings.TrimSpace(strings.Replace(info.Attribution, "© OpenStreetMap", "", 1) + " " + openStreetMapAttribution)
}

// Vectors opens the library's vector maps, the newest first. It also names the files that cannot be read.
func (l Library) Vectors() (maps []*Vector, problems []error) {
	entries := l.Entries()
	slices.SortStableFunc(entries, func(a, b Entry) int { return b.modified.Compare(a.modified) })
	for _, e := range entries {
		if e.Err != nil && e.Kind != XYZ {
			problems = append(problems, i18n.Errorf("the stored map %s is left out: %v", e.Path, e.Err))
		}
		if e.Vector {
			version := fmt.Sprint(e.Path, e.Bytes, e.modified.UnixMicro())
			maps = append(maps, &Vector{Set: e.set, Version: version, name: e.Name})
		}
	}
	return maps, problems
}

// Stamp changes whenever a file of the library does. It opens none of them.
func (l Library) Stamp() string {
	var stamp strings.Builder
	files, _ := os.ReadDir(l.folder()) // a folder that is not there holds nothing
	for _, file := range files {
		info, err := os.Stat(filepath.Join(l.folder(), file.Name()))
		if err == nil && !strings.HasPrefix(file.Name(), ".") {
			fmt.Fprintln(&stamp, file.Name(), info.Size(), info.ModTime().UnixMicro())
		}
	}
	return stamp.String()
}

// Unpack opens a PMTiles file that a scene holds.
func Unpack(name string, data []byte) (*Vector, error) {
	archive, err := tiles.OpenArchive(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, err
	}
	return &Vector{Set: archive, Version: fmt.Sprintf("packed %d %x", len(data), crc32.ChecksumIEEE(data)), name: name}, nil
}

// checkVector decodes a few tiles. A map is refused if none of them has anything to draw, and
// otherwise the first bad one is its damage.
func checkVector(set tiles.Set) (damage, err error) {
	sample, err := tiles.Sample(set)
	if err != nil {
		return nil, err
	}
	var layers []string
	var sound, roads, foreign, oldKeys bool
	for _, id := range sample {
		var tile *vectormap.Tile
		data, err := set.Read(id)
		if err == nil {
			tile, err = vectormap.Decode(id, data)
		}
		names, _ := vectormap.Layers(data) // Decode has said what is wrong
		layers = append(layers, names...)
		switch {
		case errors.Is(err, vectormap.ErrSchema):
			foreign = true
		case err != nil:
			damage = cmp.Or(damage, i18n.Errorf("tile %s: %v", tiles.Name(id), err))
		default:
			sound = sound || len(names) > 0
			roads = roads || slices.ContainsFunc(tile.Features, isRoad)
			oldKeys = oldKeys || tiles.Mentions(data, "pmap:kind")
		}
	}
	switch {
	case !sound && foreign:
		slices.Sort(layers)
		layers = slices.Compact(layers)
		return nil, i18n.Errorf("its schema is unknown: the layers (%s) are not those of Protomaps, OpenMapTiles or Shortbread",
			strings.Join(layers[:min(len(layers), 6)], ", "))
	case !sound && damage != nil:
		return nil, damage
	case oldKeys && !roads && slices.Contains(layers, "roads"):
		return nil, i18n.Errorf("it is too old a Protomaps map; get one of version 4 or later")
	default:
		return damage, nil
	}
}

func isRoad(f vectormap.Feature) bool {
	return f.Class >= vectormap.Footway && f.Class <= vectormap.Motorway
}

// Keep stores an extract as a new map, under a name or, if that is taken, the name and a number.
func (l Library) Keep(name string, extract tiles.Extract) (Entry, error) {
	free := name
	for number := 2; ; number++ {
		if _, err := l.Find(free); err != nil {
			break
		}
		free = fmt.Sprintf("%s (%d)", name, number)
	}
	never := func(Entry) bool { return false }
	return l.add(free, PMTiles, never, func(home string) error { return safefile.Write(home, extract.Write) })
}
