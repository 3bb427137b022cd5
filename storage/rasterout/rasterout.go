// Package rasterout writes a coverage map as PNG, GeoTIFF, KMZ or GeoJSON, all in WGS 84 latitude and
// longitude (EPSG:4326).
package rasterout

import (
	"bufio"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"meshplan/model/coverage"
	"meshplan/model/i18n"
	"meshplan/storage/safefile"
)

// Extensions lists the kinds of file, each by its usual extension.
var Extensions = []string{".png", ".tif", ".kmz", ".geojson"}

type encoder func(io.Writer, *coverage.Map) error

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

// Check tells, before a map is calculated, whether a file's name says what to write.
func Check(path string) error {
	_, err := encoderFor(path)
	return err
}

// Write saves a map in the format that the path's extension names, and returns the files written:
// a PNG has two companions that place it on the earth.
func Write(path string, m *coverage.Map) (written []string, err error) {
	encode, err := encoderFor(path)
	if err != nil {
		return nil, err
	}
	paths, encoders := []string{path}, []encoder{encode}
	if extension := filepath.Ext(path); strings.EqualFold(extension, ".png") {
		paths = append(paths, strings.TrimSuffix(path, extension)+".pgw", path+".aux.xml")
		encoders = append(encoders, writeWorldFile, writeAuxiliary)
	}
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

// notes are what every format says about a map, in words.
func notes(m *coverage.Map) []string {
	all := slices.Concat([]string{m.Summary()}, m.Warnings())
	if credits := m.Credits(); len(credits) > 0 {
		all = append(all, i18n.T("Terrain: %s", strings.Join(credits, "; ")))
	}
	return all
}
