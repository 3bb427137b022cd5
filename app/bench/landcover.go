//go:build linux

package main

import (
	"bytes"
	"compress/zlib"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strings"

	"meshplan/model/geo"
	"meshplan/model/terrain"
	"meshplan/storage/geotiff"
	"meshplan/storage/refdata/refground"
	"meshplan/storage/tiffout"
)

// coveredWestDeg is how far west of the tile a copy of it lies under land cover.
const coveredWestDeg = 3

// coveredScenes repeats two scenes on that copy, so that they differ from the originals by the cover alone.
func (b *bench) coveredScenes(tile string) {
	name := fmt.Sprintf("N44W%03d.hgt", 72+coveredWestDeg)
	check(os.Symlink(tile, filepath.Join(b.dir, name)))
	b.write("cover.tif", string(coverFile(45, -72-coveredWestDeg)))
	b.run("terrain add " + name + " cover.tif")

	b.run("new site-covered.meshplan")
	b.run(fmt.Sprintf("add site-covered.meshplan TX --lat %g --lon %g --height 10", middle.Lat(), middle.Lon()-coveredWestDeg))
	nodes := string(must(os.ReadFile(filepath.Join(b.dir, "1000.csv"))))
	b.write("1000-covered.csv", strings.ReplaceAll(nodes, ",-71.", fmt.Sprintf(",-%d.", 71+coveredWestDeg)))
	b.run("new 1000-covered.meshplan --region US")
	b.run("import 1000-covered.meshplan 1000-covered.csv")
}

// coverFile is one degree of invented land cover, with the codes of ESA WorldCover.
func coverFile(north, west float64) []byte {
	const side, stripRows, step = terrain.CoverCellsPerDegree, 100, 1.0 / terrain.CoverCellsPerDegree
	codes := [...]byte{terrain.Trees: 10, terrain.Bare: 40, terrain.Built: 50, terrain.Water: 80}
	var pixels bytes.Buffer
	var offsets, sizes []uint64
	strip := make([]byte, side*stripRows)
	for top := 0; top < side; top += stripRows {
		for i := range strip {
			at := geo.At(north-(float64(top+i/side)+0.5)*step, west+(float64(i%side)+0.5)*step)
			strip[i] = codes[refground.Patchwork(at)]
		}
		start, deflate := pixels.Len(), zlib.NewWriter(&pixels)
		must(deflate.Write(strip))
		check(deflate.Close())
		offsets = append(offsets, uint64(tiffout.Big.HeaderBytes())+uint64(start))
		sizes = append(sizes, uint64(pixels.Len()-start))
	}
	pixels.Write(make([]byte, pixels.Len()%2)) // a directory begins at an even place

	const tagWidth, tagHeight, tagBits, tagCompression, deflated = 256, 257, 258, 259, 8
	fields := append(tiffout.Place(geo.At(north, west), step, step),
		tiffout.Longs(tagWidth, side), tiffout.Longs(tagHeight, side),
		tiffout.Shorts(tagBits, 8), tiffout.Shorts(tagCompression, deflated))
	fields = append(fields, geotiff.ChunkFields(image.Pt(side, stripRows), false, offsets, sizes)...)
	at := tiffout.Big.HeaderBytes() + int64(pixels.Len())
	return bytes.Join([][]byte{tiffout.Big.Header(at), pixels.Bytes(), tiffout.Big.Directory(fields, at)}, nil)
}
