package geotiff

import (
	"cmp"
	"image"
	"math"
	"slices"
	"strconv"
	"strings"

	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/terrain"
	"meshplan/storage/crs"
)

// The GeoTIFF keys that are read.
const (
	keyModelType        = 1024
	keyRasterType       = 1025
	keyCitation         = 1026
	keyGeographicSystem = 2048
	keyGeographicName   = 2049
	keyDatum            = 2050
	keyProjectedSystem  = 3072
	keyProjectedName    = 3073
	keyProjection       = 3074
	keyMethod           = 3075
	keyLinearUnits      = 3076
	keyOriginLon        = 3080
	keyOriginLat        = 3081
	keyFalseEasting     = 3082
	keyFalseNorthing    = 3083
	keyScale            = 3092
	keyVerticalSystem   = 4096
	keyVerticalUnits    = 4099
)

// The values of keys that matter.
const (
	modelGeographic          = 2
	rasterPixelIsPoint       = 2
	userDefined              = 32767
	methodTransverseMercator = 1
)

var (
	webMercatorCodes = []int{3857, 3785}
	metresByUnit     = map[int]float64{9001: 1, 9002: i18n.FootM, 9003: 1200.0 / 3937}
)

// Place is where a raster's samples lie.
type Place struct {
	// Lattice is in degrees, unless there is a System. Then it is in that system's coordinates.
	Lattice terrain.Lattice
	System  *crs.System
}

type geoKeys struct {
	codes   map[int]int
	numbers map[int]float64
	texts   map[int]string
}

func (t *tiffTags) geoKeys() geoKeys {
	keys := geoKeys{codes: map[int]int{}, numbers: map[int]float64{}, texts: map[int]string{}}
	table, numbers, text := t.numbers[tagGeoKeys], t.numbers[tagGeoNumbers], t.texts[tagGeoText]
	for i := 4; i+4 <= len(table) && table[0] == 1; i += 4 { // after a header row
		key, holder, count, value := int(table[i]), int(table[i+1]), int(uint16(table[i+2])), int(uint16(table[i+3]))
		switch {
		case holder == 0:
			keys.codes[key] = value
		case holder == tagGeoNumbers && value < len(numbers):
			keys.numbers[key] = numbers[value]
		case holder == tagGeoText && value < len(text):
			name, _, _ := strings.Cut(text[value:min(value+count, len(text))], "|")
			keys.texts[key] = strings.TrimPrefix(strings.TrimPrefix(name, "GCS Name = "), "PCS Name = ")
		}
	}
	return keys
}

// ErrUnplaced means that a TIFF file is no GeoTIFF.
var ErrUnplaced = i18n.Errorf("it is a plain TIFF that does not say where on earth it lies")

var errMisplaced = i18n.Errorf("its corner and pixel size do not fit latitude and longitude")

// conversion is our advice for other projections. Without a no-data value, the corners would become pits at 0 m.
const conversion = "gdalwarp -t_srs EPSG:4326 -r bilinear -ot Float32 -dstnodata -9999 in.tif out.tif"

func (k geoKeys) place(t *tiffTags, whole image.Rectangle) (Place, error) {
	if k.codes[keyModelType] == 0 && k.codes[keyGeographicSystem] == 0 && k.codes[keyProjectedSystem] == 0 {
		return Place{}, ErrUnplaced
	}
	l, err := k.lattice(t)
	if err != nil {
		return Place{}, err
	}
	system, known := k.system()
	switch {
	case k.isWebMercator():
		const degreesPerM = 180 / (math.Pi * 6378137)
		l = terrain.Lattice{
			West: l.West * degreesPerM, North: l.North * degreesPerM,
			StepX: l.StepX * degreesPerM, StepY: l.StepY * degreesPerM, Mercator: true,
		}
	case !known:
		return Place{}, k.refusal()
	case !system.IsLikeWGS84():
		middle := l.Point(float64(whole.Dx())/2, float64(whole.Dy())/2)
		system, known = system.Around(middle.X(), middle.Y())
		if !known {
			return Place{}, k.refusal()
		}
		return Place{Lattice: l, System: &system}, nil
	}
	box := l.Bound(whole.Inset(1))
	if !l.Valid() || !(box.Top() <= 90 && box.Bottom() >= -90 && box.Right()-box.Left() <= 361) {
		return Place{}, errMisplaced
	}
	return Place{Lattice: l}, nil
}

func (k geoKeys) lattice(t *tiffTags) (terrain.Lattice, error) {
	var l terrain.Lattice
	switch scale, tie, matrix := t.numbers[tagPixelScale], t.numbers[tagTiePoints], t.numbers[tagTransformation]; {
	case len(scale) >= 2 && len(tie) >= 6:
		l = terrain.Lattice{West: tie[3] - tie[0]*scale[0], North: tie[4] + tie[1]*scale[1], StepX: scale[0], StepY: scale[1]}
	case len(matrix) != 16:
		return l, ErrUnplaced
	case matrix[1] == 0 && matrix[4] == 0:
		l = terrain.Lattice{West: matrix[3], North: matrix[7], StepX: matrix[0], StepY: -matrix[5]}
	}
	if !(l.StepX > 0 && l.StepY > 0) {
		return l, i18n.Errorf("its grid is rotated or upside down; convert it with %s", conversion)
	}
	if k.codes[keyRasterType] != rasterPixelIsPoint { // the corner given is that of the first pixel's area
		l.West, l.North = l.West+l.StepX/2, l.North-l.StepY/2
	}
	return l, nil
}

func (k geoKeys) isProjected() bool {
	model := k.codes[keyModelType]
	return k.codes[keyProjectedSystem] != 0 || (model != modelGeographic && model != 0)
}

func (k geoKeys) projectedName() string {
	return cmp.Or(k.texts[keyProjectedName], k.texts[keyCitation])
}

func (k geoKeys) isWebMercator() bool {
	name := k.projectedName()
	named := strings.Contains(name, "Web_Mercator") || strings.Contains(name, "Pseudo-Mercator")
	return slices.Contains(webMercatorCodes, k.codes[keyProjectedSystem]) || (k.isProjected() && named)
}

// system takes an EPSG code, or a transverse Mercator grid that the keys spell out.
func (k geoKeys) system() (crs.System, bool) {
	const firstNorthZone, firstSouthZone = 16001, 16101
	if code := k.codes[keyProjectedSystem]; code != 0 && code != userDefined {
		system, known := crs.Projected(code)
		// A file that gives a known grid another unit is refused, since programs differ on what that means.
		unitM, stated := metresByUnit[k.codes[keyLinearUnits]]
		return system, known && (!stated || math.Abs(unitM/system.UnitM()-1) < 1e-7)
	}
	datum, known := k.datum()
	if !k.isProjected() {
		return datum, known
	}
	unitM, grid := metresByUnit[cmp.Or(k.codes[keyLinearUnits], 9001)], geo.Grid{}
	switch projection := k.codes[keyProjection]; {
	case projection >= firstNorthZone && projection < firstNorthZone+60:
		grid = geo.UTM(projection-firstNorthZone+1, false)
	case projection >= firstSouthZone && projection < firstSouthZone+60:
		grid = geo.UTM(projection-firstSouthZone+1, true)
	case k.codes[keyMethod] == methodTransverseMercator:
		grid = geo.Grid{
			Origin: geo.At(k.numbers[keyOriginLat], k.numbers[keyOriginLon]), Scale: cmp.Or(k.numbers[keyScale], 1),
			FalseEastM: k.numbers[keyFalseEasting] * unitM, FalseNorthM: k.numbers[keyFalseNorthing] * unitM,
		}
	}
	grid.UnitM = unitM
	return datum.With(grid), known && unitM > 0 && grid.Scale > 0
}

func (k geoKeys) datum() (crs.System, bool) {
	const datumLessSystem = 2000 // in the codes of the older datums
	code, name := k.codes[keyGeographicSystem], k.texts[keyGeographicName]
	switch {
	case code != 0 && code != userDefined:
	case k.codes[keyDatum] != 0 && k.codes[keyDatum] != userDefined:
		code = k.codes[keyDatum] - datumLessSystem
	case strings.Contains(name, "WGS") && strings.Contains(name, "84"):
		code = crs.WGS84
	}
	return crs.Geographic(code)
}

func (k geoKeys) refusal() error {
	code, name := k.codes[keyGeographicSystem], k.texts[keyGeographicName]
	if k.isProjected() {
		code, name = k.codes[keyProjectedSystem], k.projectedName()
	}
	if code != 0 && code != userDefined {
		name = strings.TrimPrefix(name+", EPSG:"+strconv.Itoa(code), ", ")
	}
	return i18n.Errorf("its projection or datum (%s) cannot be read; convert it with %s", cmp.Or(name, "?"), conversion)
}

// HeightUnitM is the unit of the file's heights, if it states one.
func (f *File) HeightUnitM() (unitM float64, stated bool) {
	unit, system := strings.ToLower(f.Metadata["unittype"]), f.keys.codes[keyVerticalSystem]
	if unitM, stated := metresByUnit[f.keys.codes[keyVerticalUnits]]; stated && unit == "" {
		return unitM, true
	}
	switch {
	case unit == "ft" || strings.Contains(unit, "foot") || strings.Contains(unit, "feet") || strings.Contains(unit, "ftus"):
		return i18n.FootM, true
	case unit == "" && system != 0 && system != userDefined:
		return crs.VerticalUnitM(system), true
	default:
		return 1, unit != ""
	}
}
