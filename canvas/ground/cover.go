package ground

import (
	"image/color"

	"meshplan/canvas/paint"
	"meshplan/model/terrain"
)

// coverZoom is the zoom from which land cover shows. A wider view would read thousands of a map's finest tiles.
const coverZoom = 9.5

// coverColours are those of the land cover layer. Unknown ground is hatched, so that it never looks bare.
var coverColours = [...]paint.Colour{
	terrain.UnknownCover: colour(0xD5D5D8, 0x3A3D44),
	terrain.Bare:         colour(0xF6EDBE, 0x4D4830),
	terrain.Trees:        colour(0x8CC482, 0x245A36),
	terrain.Built:        colour(0xE3A9A0, 0x6B3F40),
	terrain.Water:        water,
}

// CoverColour is the colour of a kind of cover in that layer.
func (m *Map) CoverColour(cover terrain.Cover) color.NRGBA { return coverColours[cover].On(m.theme) }

// ShowsCover reports whether the land cover layer is on, and the view near enough for it.
func (m *Map) ShowsCover(grain Grain) bool { return m.Cover && grain.zoom() >= coverZoom }

// paintCover shows each cell as the square that it is to the radio model.
func (s *sheet) paintCover() {
	const hatchPeriod = 8
	var colours [len(coverColours)]color.RGBA
	for cover, c := range coverColours {
		colours[cover] = color.RGBA(c.On(s.theme))
	}
	for _, source := range s.Terrain.CoverSources(s.id.Bound()) {
		s.credit(source.Credit)
	}
	lattice, corner := terrain.TileLattice(int(s.id.Z), s.SidePx), s.corner().Round()
	for y := range s.SidePx {
		at := lattice.Point(float64(corner.X), float64(corner.Y+y))
		for x := range s.SidePx {
			cover := s.Terrain.Cover(at)
			if cover != terrain.UnknownCover || (corner.X+x+corner.Y+y)%hatchPeriod < hatchPeriod/2 {
				s.Image.SetRGBA(x, y, colours[cover])
			}
			at[0] += lattice.StepX
		}
	}
}
