package geotiff

import (
	"bytes"
	"image"
	"os"
	"path/filepath"
	"testing"
)

func FuzzOpen(f *testing.F) {
	paths, _ := filepath.Glob("../elevation/testdata/*.tif")
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := Open(bytes.NewReader(data), int64(len(data)))
		if err != nil {
			return
		}
		if span := file.Span(image.Point{}); span.Offset < 0 || span.Length < 0 || span.Offset+span.Length > int64(len(data)) {
			t.Errorf("the first chunk lies at %+v in %d bytes", span, len(data))
		}
		file.PlaceFields()
		rows := file.Rows(image.Point{})
		row := make([]float64, rows.Rect.Dx())
		for range min(rows.Rect.Dy(), 64) {
			if rows.Next(row) != nil {
				return
			}
		}
	})
}
