package ground

import (
	"math"
	"strconv"
	"unicode/utf8"

	"github.com/paulmach/orb"

	"meshplan/canvas/draw"
	"meshplan/canvas/paint"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	vm "meshplan/model/vectormap"
)

// Places is a list of the world's towns, which names the ground where no map does.
type Places interface {
	// Within returns at most so many of the towns in a box, the largest first. Any goroutine may call it.
	Within(box orb.Bound, most int) []Place
	Credit() string
}

// Place is a town.
type Place struct {
	At         orb.Point
	Names      vm.Names
	Population int
}

// A node's name is bold and black. No name of the ground is both.
var (
	nameHalo  = colour(0xFBFAF4, 0x1C2024)
	townInk   = colour(0x34383D, 0xC3C8CD)
	quietInk  = colour(0x67645F, 0xB0B5BA)
	heightInk = colour(0x75583A, 0xB3A58C)
	waterInk  = colour(0x437399, 0x79A5C8)

	roadLettering    = lettering{fromZoom: 14.8, toZoom: 99, size: 10, colour: quietInk, air: 5, priority: 2}
	waterLettering   = lettering{fromZoom: 12.5, toZoom: 99, size: 10.5, italic: true, colour: waterInk, air: 10, priority: 4}
	contourLettering = lettering{size: 9.5, italic: true, colour: heightInk, air: 12, priority: 3}

	spotLetterings = map[vm.Class]lettering{
		vm.City:      {fromZoom: 3.5, toZoom: 15.5, size: 15, colour: townInk, air: 10, priority: 11},
		vm.Country:   {fromZoom: 2, toZoom: 7.5, size: 12, bold: true, colour: quietInk, air: 8, priority: 12},
		vm.Town:      {fromZoom: 7.5, toZoom: 17, size: 13.5, colour: townInk, air: 8, priority: 10},
		vm.Village:   {fromZoom: 10.3, toZoom: 99, size: 11.5, colour: townInk, air: 8, priority: 9},
		vm.Peak:      {fromZoom: 10.3, toZoom: 99, size: 10, italic: true, colour: heightInk, air: 22, priority: 8},
		vm.Suburb:    {fromZoom: 12.3, toZoom: 17, size: 11, colour: quietInk, air: 20, priority: 7},
		vm.Hamlet:    {fromZoom: 12.3, toZoom: 99, size: 10.5, colour: townInk, air: 10, priority: 6},
		vm.Tower:     {fromZoom: 14, toZoom: 99, size: 10, colour: quietInk, air: 8, priority: 5},
		vm.WaterName: waterLettering,
		vm.Locality:  {fromZoom: 14.3, toZoom: 99, size: 10, colour: quietInk, air: 20, priority: 1},
	}
)

var (
	townMark = draw.Symbol{Shape: draw.Circle, RadiusPx: 1.8}
	peakMark = draw.Symbol{Shape: draw.Triangle, RadiusPx: 2.7}
)

// heightText is a height as maps write it: bare, in the user's units.
func heightText(heightM float64) string {
	return strconv.Itoa(int(math.Round(heightM / i18n.ShortUnit().SizeM)))
}

func (s *sheet) labelFeatures() {
	for class, l := range spotLetterings {
		for t, f := range s.features(class, 0) {
			if at := t.pixel(f.Min); f.Shape == vm.Spot && s.shows(l) && s.holds(at) {
				s.labelFeature(at, f, l)
			}
		}
	}
	for _, class := range []vm.Class{vm.WaterName, vm.River} {
		s.labelLines(class, waterLettering)
	}
	for _, class := range []vm.Class{vm.RoadName, vm.Motorway, vm.Primary, vm.Secondary, vm.Street} {
		s.labelLines(class, roadLettering)
	}
}

func (s *sheet) labelFeature(at paint.Point, f *vm.Feature, l lettering) {
	name, note, mark := f.Names.In(i18n.Current()), "", draw.Symbol{}
	switch {
	case f.Class == vm.Peak && f.HeightM > 0:
		note, mark = heightText(float64(f.HeightM)), peakMark
	case f.Class == vm.Peak:
		mark = peakMark
	case f.Class == vm.Tower || f.Class != vm.Country && f.Class != vm.WaterName && !s.detailed():
		mark = townMark
	}
	if name == "" {
		name, note, l.priority = note, "", contourLettering.priority
	}
	if name != "" {
		s.labelSpot(at, s.fromAfar(l), f.Rank, mark, name, note)
	}
}

// fromAfar makes names smaller on a map of a whole region.
func (s *sheet) fromAfar(l lettering) lettering {
	if s.zoom() < 9.5 {
		l.size = max(l.size-2, 10.5)
	}
	return l
}

// labelPlaces names towns from the list, where no detailed map has.
func (s *sheet) labelPlaces() {
	const mostInATile = 8
	if s.Places == nil || s.detailed() {
		return
	}
	fewestPeople := 2e6 / math.Pow(3.2, s.zoom()-3)
	for _, place := range s.Places.Within(s.id.Bound(), mostInATile) {
		x, y := geo.Mercator(place.At)
		at := paint.Point{X: x, Y: y}.Mul(s.worldPx()).Sub(s.corner())
		if !s.holds(at) || s.zoom() < 10 && float64(place.Population) < fewestPeople {
			continue
		}
		class := vm.Village
		if place.Population >= 100_000 {
			class = vm.City
		} else if place.Population >= 8000 {
			class = vm.Town
		}
		name := place.Names.In(i18n.Current())
		s.labelSpot(at, s.fromAfar(spotLetterings[class]), float32(place.Population), townMark, name, "")
		s.credit(s.Places.Credit())
	}
}

// labelLines offers the name of a road or a river on each stretch that is straight enough to carry it.
func (s *sheet) labelLines(class vm.Class, l lettering) {
	if !s.shows(l) {
		return
	}
	style := paint.TextStyle(s.textStyle(l))
	for t, f := range s.features(class, 0) {
		name, spanPx := f.Names.In(i18n.Current()), t.pixel(f.Max).Sub(t.pixel(f.Min)).Len()
		if name == "" || f.Tunnel || spanPx < 0.4*style.SizePx*float64(utf8.RuneCountInString(name)) {
			continue
		}
		lengthPx := style.Width(name) + 4*s.Scale
		for line := range s.parts(t, f, 0) {
			s.eachStraight(line, lengthPx, func(from, to paint.Point) { s.labelAlong(from, to, l, float32(spanPx), name) })
		}
	}
}

// eachStraight visits stretches of a line, of a length, that hardly bend and whose middle is on the sheet.
func (s *sheet) eachStraight(line []paint.Point, lengthPx float64, visit func(from, to paint.Point)) {
	const pieces, mostMarks = 8, 4096
	stepPx, strayPx := lengthPx/pieces, 2.5*s.Scale
	var marks []paint.Point // evenly spaced along the line
	for i, ahead := 1, 0.0; i < len(line) && len(marks) < mostMarks; i++ {
		segmentPx := line[i].Sub(line[i-1]).Len()
		for ; ahead < segmentPx && len(marks) < mostMarks; ahead += stepPx {
			marks = append(marks, line[i-1].Toward(line[i], ahead/segmentPx))
		}
		ahead -= segmentPx
	}
	for first := 0; first+pieces < len(marks); first++ {
		from, to := marks[first], marks[first+pieces]
		straight := s.holds(from.Toward(to, 0.5)) && to.Sub(from).Len() > 0.9*lengthPx
		for i := 1; i < pieces && straight; i++ {
			straight = marks[first+i].Sub(from.Toward(to, float64(i)/pieces)).Len() < strayPx
		}
		if straight {
			visit(from, to)
			first += pieces / 2
		}
	}
}
