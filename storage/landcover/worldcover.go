package landcover

import (
	"fmt"
	"image"
	"maps"
	"slices"

	"github.com/paulmach/orb"

	"meshplan/model/terrain"
)

// DefaultAddress is the folder of ESA WorldCover 2021 on AWS Open Data.
const DefaultAddress = "https://esa-worldcover.s3.eu-central-1.amazonaws.com/v200/2021/map"

// How WorldCover is published.
const (
	sheetDeg        = 3
	pixelsPerDegree = 12_000
	sheetPixels     = sheetDeg * pixelsPerDegree
	blockPixels     = 1024
	// HeadBytes holds the directory of a file.
	HeadBytes = 64 << 10
)

// Sheet is one of WorldCover's files, and the ground that is wanted of it.
type Sheet struct {
	Name   string
	Wanted terrain.Region // a box for each block
}

// Sheets works out, offline, which of WorldCover's blocks a region needs, by file. It leaves out those
// whose part of the region is in one of the stored files, and counts all.
func Sheets(region terrain.Region, stored []File) (sheets []Sheet, allBlocks int) {
	const step = 1.0 / pixelsPerDegree
	world := terrain.Lattice{West: -180 + step/2, North: 90 - step/2, StepX: step, StepY: step}
	sheetSize, blockSize := image.Pt(sheetPixels, sheetPixels), image.Pt(blockPixels, blockPixels)
	type place struct{ sheet, block image.Point }
	parts := map[place]image.Rectangle{}
	for _, box := range withinWorld(region) {
		pixels := window(world, box)
		for _, sheet := range terrain.Chunks(pixels, sheetSize) {
			whole := terrain.ChunkRect(sheet, sheetSize)
			inSheet := pixels.Intersect(whole).Sub(whole.Min)
			for _, block := range terrain.Chunks(inSheet, blockSize) {
				part := terrain.ChunkRect(block, blockSize).Intersect(inSheet).Add(whole.Min)
				parts[place{sheet, block}] = parts[place{sheet, block}].Union(part)
			}
		}
	}
	wanted := map[string]terrain.Region{}
	for at, part := range parts {
		box := world.Bound(part)
		if !slices.ContainsFunc(stored, func(f File) bool { return f.Holds(box) }) {
			name := sheetName(90-(at.sheet.Y+1)*sheetDeg, at.sheet.X*sheetDeg-180)
			wanted[name] = append(wanted[name], box)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(wanted)) {
		sheets = append(sheets, Sheet{Name: name, Wanted: wanted[name]})
	}
	return sheets, len(parts)
}

// sheetName names a file by its south-west corner.
func sheetName(south, west int) string {
	northOrSouth, eastOrWest := 'N', 'E'
	if south < 0 {
		northOrSouth, south = 'S', -south
	}
	if west < 0 {
		eastOrWest, west = 'W', -west
	}
	return fmt.Sprintf("ESA_WorldCover_10m_2021_v200_%c%02d%c%03d_Map.tif", northOrSouth, south, eastOrWest, west)
}

// withinWorld splits the boxes that pass the antimeridian.
func withinWorld(region terrain.Region) (boxes terrain.Region) {
	for _, box := range region {
		for _, turnDeg := range []float64{0, -360, 360} {
			part := orb.Bound{
				Min: orb.Point{max(box.Left()+turnDeg, -180), max(box.Bottom(), -90)},
				Max: orb.Point{min(box.Right()+turnDeg, 180), min(box.Top(), 90)},
			}
			if part.Left() < part.Right() {
				boxes = append(boxes, part)
			}
		}
	}
	return boxes
}
