package ground

import (
	"math"

	"meshplan/canvas/paint"
	vm "meshplan/model/vectormap"
)

// The map is pale and low in colour. Strong blue, orange and red are the links', so no road or river has them.

func colour(light, dark uint32) paint.Colour { return paint.Colour{Light: light, Dark: dark} }

var (
	paper        = colour(0xF4F1E8, 0x292D31)
	water        = colour(0xB1D3E8, 0x16293A)
	hatch        = colour(0xDCD9D1, 0x30363D)
	border       = colour(0xA9A0AC, 0x66636F)
	contour      = colour(0x8F6F45, 0x8C8A76)
	shadow       = colour(0xB0B5C4, 0x74787F) // multiplies
	sunlight     = colour(0xFFFFF6, 0x525952)
	building     = colour(0xD6CCC2, 0x3E4148)
	buildingEdge = colour(0xB7AA9D, 0x51555E)
)

// heightTints colour the ground where no map says what grows on it.
var heightTints = []struct {
	heightM float32
	colour  paint.Colour
}{
	{0, colour(0xD5E3C8, 0x263430)}, {300, colour(0xDEE7CC, 0x2C3933)}, {600, colour(0xECE9CF, 0x384035)},
	{1000, colour(0xEBDDBF, 0x454438)}, {1800, colour(0xDFCDB8, 0x4C443E)}, {2600, colour(0xDDD6D2, 0x504D4E)},
	{3900, colour(0xF2F2F4, 0x62656B)},
}

type areaStyle struct {
	class  vm.Class
	colour paint.Colour
}

// Land lies under the relief's light, and water over it.
var (
	landStyles = []areaStyle{
		{vm.Farmland, colour(0xF0EFD6, 0x2E322D)},
		{vm.Grass, colour(0xE4EDCD, 0x2B352E)},
		{vm.Scrub, colour(0xD9E6C1, 0x2A372E)},
		{vm.Wetland, colour(0xD3E7DA, 0x273739)},
		{vm.Rock, colour(0xE6E2DD, 0x34363B)},
		{vm.Sand, colour(0xF3EACB, 0x39372E)},
		{vm.Residential, colour(0xEAE3DA, 0x303237)},
		{vm.Industrial, colour(0xE6DFDF, 0x333239)},
		{vm.Park, colour(0xD7EAC6, 0x283930)},
		{vm.Forest, colour(0xC1DBAE, 0x263A2F)},
		{vm.Ice, colour(0xF0F8FC, 0x3B454E)},
	}
	waterStyles = []areaStyle{{vm.Sea, water}, {vm.Lake, water}}
)

// lineStyle is the look of a class of lines, in display units.
type lineStyle struct {
	class      vm.Class
	fromZoom   float64
	width      float64 // at zoom 15
	fill, edge paint.Colour
	dash, gap  float64 // of the fill, in widths
}

var (
	stream     = colour(0x8FBEDC, 0x2C5273)
	trail      = colour(0x96806A, 0x7D7568)
	street     = colour(0xFFFFFF, 0x565B63)
	streetEdge = colour(0xC2BAAE, 0x23262A)
	railway    = colour(0xA6A6AC, 0x62666E)
)

// pathZoom is the zoom from which paths show.
const pathZoom = 12.8

// lineStyles are in the order of painting.
var lineStyles = []lineStyle{
	{class: vm.Stream, fromZoom: 12, width: 1, fill: stream},
	{class: vm.River, fromZoom: 7, width: 2.2, fill: stream},
	{class: vm.Border, fromZoom: borderZoom, width: 2.2, fill: border, dash: 4, gap: 1.6},
	{class: vm.Runway, fromZoom: 10, width: 9, fill: colour(0xD3D1D6, 0x44464E)},
	{class: vm.Footway, fromZoom: 14, width: 0.8, fill: colour(0xB5A592, 0x66635C), dash: 3, gap: 2},
	{class: vm.Path, fromZoom: pathZoom, width: 0.95, fill: trail, dash: 2.6, gap: 2},
	{class: vm.Track, fromZoom: 12, width: 1.25, fill: trail, dash: 5.5, gap: 1.8},
	{class: vm.Service, fromZoom: 13.8, width: 1.6, fill: street, edge: streetEdge},
	{class: vm.Street, fromZoom: 11.5, width: 2.8, fill: street, edge: streetEdge},
	{class: vm.Secondary, fromZoom: 9, width: 3.9, fill: colour(0xFFF9DC, 0x6A6C6C), edge: colour(0xBFB08C, 0x202327)},
	{class: vm.Primary, fromZoom: 7.5, width: 4.6, fill: colour(0xFCEDB4, 0x797566), edge: colour(0xBBA577, 0x202327)},
	{class: vm.Motorway, fromZoom: 5.5, width: 5.2, fill: colour(0xF7DDA6, 0x857B66), edge: colour(0xB5976A, 0x202327)},
	{class: vm.Rail, fromZoom: 9.5, width: 1.1, fill: railway},
	{class: vm.Lift, fromZoom: 12.8, width: 0.7, fill: railway},
}

// cased reports whether a line is a road, with an edge of another colour.
func (l lineStyle) cased() bool { return l.edge != paint.Colour{} }

// widthAt grows more slowly than the ground does, and slowest for lines that are only signs.
func (l lineStyle) widthAt(zoom float64) float64 {
	growth := 0.25
	if l.cased() || l.class == vm.Runway {
		growth = 0.48
		if zoom > 15 {
			growth = 0.7
		}
	}
	return max(l.width*math.Exp2(growth*(zoom-15)), 0.6)
}
