// Package country says which country a point is in, and which LoRa regions are used there.
package country

import (
	"bytes"
	"compress/gzip"
	"io"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/paulmach/orb"

	"meshplan/assets"
)

// The built-in grid has cells of a tenth of a degree, so a border may be 10 km from where it shows.
const (
	cellsPerDegree = 10
	columns, rows  = 360 * cellsPerDegree, 180 * cellsPerDegree
	// nearCells is how far from a point a country counts as near: across a border, or over the sea.
	nearCells = 2
)

// grid is the codes of the countries, and for each cell a place among them plus one. The sea is zero.
var grid = sync.OnceValues(func() (codes []string, cells []byte) {
	reader, err := gzip.NewReader(bytes.NewReader(assets.Countries))
	if err != nil {
		panic(err)
	}
	data, _ := io.ReadAll(reader) // the tests read it too
	header, cells, _ := bytes.Cut(data, []byte("\n"))
	return strings.Fields(string(header)), cells
})

// Near lists the ISO 3166 codes of the countries at a point and within about 20 km of it, the nearest first.
func Near(p orb.Point) (found []string) {
	codes, cells := grid()
	column, row := int(math.Floor((p.Lon()+180)*cellsPerDegree)), int(math.Floor((90-p.Lat())*cellsPerDegree))
	for reach := range nearCells + 1 {
		for y := max(row-reach, 0); y <= min(row+reach, rows-1); y++ {
			for x := column - reach; x <= column+reach; x++ {
				cell := cells[y*columns+(x+columns)%columns]
				if cell != 0 && !slices.Contains(found, codes[cell-1]) {
					found = append(found, codes[cell-1])
				}
			}
		}
	}
	return found
}
