package terrain

import (
	"encoding/binary"
	"image"

	"meshplan/assets"
	"meshplan/model/i18n"
)

// DemoName is the name of the Demo source.
const DemoName = i18n.Msg("Jacksboro, Tennessee")

// Demo is the terrain that is built into the program: 30 by 32 km around Jacksboro, Tennessee,
// from 36.447 to 36.732 N and 84.413 to 84.078 W.
func Demo() Source {
	const step = 3.0 / 3600
	return Source{
		Name:    string(DemoName),
		Version: "demo",
		Credit:  "USGS",
		Lattice: Lattice{West: -101296 * step, North: 44079 * step, StepX: step, StepY: step},
		Extents: []image.Rectangle{image.Rect(0, 0, demoColumns, demoRows)},
		Reader:  demoReader{},
	}
}

const demoColumns, demoRows = 403, 344

type demoReader struct{}

func (demoReader) Read(dst *Grid) error {
	for y := dst.Rect.Min.Y; y < dst.Rect.Max.Y; y++ {
		row, data := dst.Row(y), assets.DemoTerrain[2*(y*demoColumns+dst.Rect.Min.X):]
		for i, h := range row {
			if isUnknown(h) {
				row[i] = float32(binary.LittleEndian.Uint16(data[2*i:]))
			}
		}
	}
	return nil
}
