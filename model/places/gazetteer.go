package places

// The gazetteer is about 90,000 towns, the largest first. It is read where it lies in the executable, and is not
// compressed, since unpacking it would take longer than a search. Nothing is parsed or folded until a row is
// shown. A scan of all the positions or all the names takes about a millisecond, so it has no index.
//
// It is a count of rows, that many records, and three texts that end with a form feed:
//
//	record   latitude and longitude in 1/10,000°, population, and the line of its region (4, 4, 4 and 2 bytes)
//	keys     a line for each row, as Keys writes it
//	names    a line for each row: the local, English and Russian names, between tabs
//	regions  a line for each: the country's code, its English and Russian names, the region's, and their keys

import (
	"encoding/binary"
	"iter"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/paulmach/orb"

	"meshplan/assets"
	"meshplan/model/geo"
	"meshplan/model/vectormap"
)

// StepsPerDegree is the gazetteer's precision, about 10 m.
const StepsPerDegree = 10_000

const recordBytes = 14

type gazetteer struct {
	records              string
	keys, names, regions lines
}

// lines is a text with the offset of each of its lines, and of its end.
type lines struct {
	text   string
	starts []int32
}

func newLines(text string) lines {
	l := lines{text: text, starts: make([]int32, 1, strings.Count(text, "\n")+1)}
	for line := range strings.Lines(text) {
		l.starts = append(l.starts, l.starts[len(l.starts)-1]+int32(len(line)))
	}
	return l
}

func (l lines) at(row int) string { return l.text[l.starts[row] : l.starts[row+1]-1] }

// holding yields the lines in which a text occurs.
func (l lines) holding(needle string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for row := 0; ; row++ {
			found := strings.Index(l.text[l.starts[row]:], needle)
			if found < 0 {
				return
			}
			after, _ := slices.BinarySearch(l.starts[row:], l.starts[row]+int32(found)+1)
			row += after - 1
			if !yield(row) {
				return
			}
		}
	}
}

var world = sync.OnceValue(openGazetteer)

func openGazetteer() *gazetteer {
	data := assets.Gazetteer
	end := 4 + recordBytes*int(binary.LittleEndian.Uint32([]byte(data[:4])))
	texts := strings.Split(data[end:], "\f")
	return &gazetteer{records: data[4:end], keys: newLines(texts[0]), names: newLines(texts[1]), regions: newLines(texts[2])}
}

func (g *gazetteer) number(row, offset int) int {
	return int(int32(binary.LittleEndian.Uint32([]byte(g.records[row*recordBytes+offset:][:4]))))
}

func (g *gazetteer) position(row int) orb.Point {
	return geo.At(float64(g.number(row, 0))/StepsPerDegree, float64(g.number(row, 4))/StepsPerDegree)
}

func (g *gazetteer) population(row int) int { return g.number(row, 8) }

func (g *gazetteer) region(row int) string {
	return g.regions.at(int(binary.LittleEndian.Uint16([]byte(g.records[row*recordBytes+12:][:2]))))
}

func (g *gazetteer) regionKeys(row int) string {
	region := g.region(row)
	return region[strings.LastIndexByte(region, '\t')+1:]
}

func (g *gazetteer) place(row int) Place {
	names, region := strings.Split(g.names.at(row), "\t"), strings.Split(g.region(row), "\t")
	return Place{
		At: g.position(row), Class: classOf(g.population(row)), Population: g.population(row),
		Names:       vectormap.Names{Local: names[0], English: names[1], Russian: names[2]},
		CountryCode: region[0],
		Country:     vectormap.Names{English: region[1], Russian: region[2]},
		Region:      vectormap.Names{English: region[3], Russian: region[4]},
		keys:        g.keys.at(row),
	}
}

// within yields the rows in a box, the largest town first.
func (g *gazetteer) within(box orb.Bound) iter.Seq[int] {
	south, north := int(math.Floor(box.Bottom()*StepsPerDegree)), int(math.Ceil(box.Top()*StepsPerDegree))
	return func(yield func(int) bool) {
		for row := range len(g.records) / recordBytes {
			lat := g.number(row, 0)
			if uint(lat-south) <= uint(north-south) && geo.Contains(box, g.position(row)) && !yield(row) {
				return
			}
		}
	}
}

// around yields the rows within a distance of a point, the largest town first, with their distances.
func (g *gazetteer) around(at orb.Point, reachM float64) iter.Seq2[int, float64] {
	return func(yield func(int, float64) bool) {
		for row := range g.within(geo.Pad(at.Bound(), reachM)) {
			distanceM := geo.DistanceM(at, g.position(row))
			if distanceM <= reachM && !yield(row, distanceM) {
				return
			}
		}
	}
}

// farM is the distance beyond which a town no longer says where something is.
const farM = 50_000

func (g *gazetteer) nearest(at orb.Point) (nearest int, found bool) {
	leastM := math.Inf(1)
	for row, distanceM := range g.around(at, farM) {
		if distanceM < leastM {
			nearest, leastM, found = row, distanceM, true
		}
	}
	return nearest, found
}

// Towns returns at most so many of the gazetteer's towns in a box, the largest first.
func Towns(box orb.Bound, most int) (towns []Place) {
	for row := range world().within(box) {
		if len(towns) == most {
			break
		}
		towns = append(towns, world().place(row))
	}
	return towns
}

// radiusM is about how far the houses of a town reach, at 3,000 people to the square kilometre.
func radiusM(population int) float64 { return 1000 * math.Sqrt(float64(population)/3000/math.Pi) }

// TownAt returns the largest of the gazetteer's towns whose houses may reach a point.
func TownAt(at orb.Point) (town Place, found bool) {
	for row, distanceM := range world().around(at, farM) {
		if distanceM <= radiusM(world().population(row)) {
			return world().place(row), true
		}
	}
	return town, false
}
