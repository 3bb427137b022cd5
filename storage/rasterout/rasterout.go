// Package rasterout writes a coverage map as PNG, GeoTIFF, KMZ or GeoJSON, all in WGS 84 latitude and
// longitude (EPSG:4326).
package rasterout

import (
	"bufio"
	"fmt"
	"image"
	"image/color"
	"io"
	"path/filepath"
	"strings"

	"meshplan/model/coverage"
	"meshplan/model/i18n"
	"meshplan/storage/safefile"
)

// Extensions lists the kinds of file, each by its usual extension.
var Extensions = []string{".png", ".tif", ".kmz", ".geojson"}

// Synonyms lists other extensions of those kinds.
var Synonyms = []string{".tiff", ".json"}

// Sheet is a map with the words and colours that its files carry.
type Sheet struct {
	*coverage.Map
	Title  string
	Notes  []string
	Legend []Entry                // one for each class
	Image  func() *image.Paletted // a pixel for each cell
}

// Entry is a line of a legend.
type Entry struct {
	Label  string
	Colour color.NRGBA
}

// Hex writes a colour as #rrggbb.
func Hex(c color.NRGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }

type encoder func(io.Writer, *Sheet) error

func encoderFor(path string) (encoder, error) {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".png":
		return writePNG, nil
	case ".tif", ".tiff":
		return writeGeoTIFF, nil
	case ".kmz":
		return writeKMZ, nil
	case ".geojson", ".json":
		return writeGeoJSON, nil
	}
	return nil, i18n.Errorf("%s: the name of a coverage file must end in one of %s", path, strings.Join(Extensions, ", "))
}

// Files lists what Write writes for a path: a PNG has two companions that place it on the earth.
func Files(path string) []string {
	if extension := filepath.Ext(path); strings.EqualFold(extension, ".png") {
		return []string{path, strings.TrimSuffix(path, extension) + ".pgw", path + ".aux.xml"}
	}
	return []string{path}
}

// Write saves a map in the format that the path's extension names, and returns the files written.
func Write(path string, m *Sheet) (written []string, err error) {
	encode, err := encoderFor(path)
	if err != nil {
		return nil, err
	}
	paths, encoders := Files(path), []encoder{encode, writeWorldFile, writeAuxiliary}
	for i, path := range paths {
		err := safefile.Write(path, func(w io.Writer) error {
			buffered := bufio.NewWriterSize(w, 1<<16)
			if err := encoders[i](buffered, m); err != nil {
				return err
			}
			return buffered.Flush()
		})
		if err != nil {
			return paths[:i], err
		}
	}
	return paths, nil
}
