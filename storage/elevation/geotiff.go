package elevation

import (
	"cmp"
	"encoding/xml"
	"image"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"

	"meshplan/model/i18n"
	"meshplan/model/terrain"
)

// GeoTIFF keys, and the values that matter.
const (
	keyModelType         = 1024
	keyRasterType        = 1025
	keyCitation          = 1026
	keyGeographicSystem  = 2048
	keyGeographicName    = 2049
	keyProjectedSystem   = 3072
	keyProjectedName     = 3073
	keyVerticalUnits     = 4099
	modelGeographic      = 2
	rasterPixelIsPoint   = 2
	systemUserDefined    = 32767
	unitFoot, unitUSFoot = 9002, 9003
)

// likeWGS84 lists the EPSG systems of latitude and longitude that are within 2 m of WGS 84: itself
// in two and three dimensions, NAD83 and two of its updates, ETRS89, GDA94, GDA2020 and SIRGAS 2000.
var likeWGS84 = []int{4326, 4979, 4269, 4617, 6318, 4258, 4283, 7844, 4674}

func openGeoTIFF(item *Item) error {
	g, err := readGeoTIFF(item.Path)
	if err != nil {
		return err
	}
	if g.chunk.X*g.chunk.Y > maxChunkSamples {
		return i18n.Errorf("a strip of more than %d cells cannot be read in place; move the file out of the data folder, and add it", maxChunkSamples)
	}
	if strings.HasPrefix(item.Name, "Copernicus") {
		item.Credit = "Copernicus DEM © DLR, Airbus; EU and ESA"
	}
	item.sources = []terrain.Source{{
		Lattice: g.lattice, Extents: []image.Rectangle{g.whole},
		Reader: &chunkReader{size: g.chunk, decode: g.decode},
	}}
	return nil
}

// geoTIFF is a raster and its place on the earth.
type geoTIFF struct {
	*raster
	lattice terrain.Lattice
}

// readGeoTIFF reads all but the pixels.
func readGeoTIFF(path string) (*geoTIFF, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	tags, err := readTIFFTags(file)
	if err != nil {
		return nil, err
	}
	raster, err := newRaster(path, stampOf(path).Bytes, tags)
	if err != nil {
		return nil, err
	}
	keys := tags.geoKeys()
	lattice, err := keys.lattice(tags)
	if err != nil {
		return nil, err
	}
	if box := lattice.Bound(raster.whole.Inset(1)); !lattice.Valid() || !(box.Top() <= 90 && box.Bottom() >= -90 && box.Right()-box.Left() <= 361) {
		return nil, i18n.Errorf("its corner and pixel size do not fit latitude and longitude")
	}
	return &geoTIFF{raster, lattice}, raster.readUnits(tags, keys)
}

type geoKeys struct {
	numbers map[int]int
	texts   map[int]string
}

func (t *tiffTags) geoKeys() geoKeys {
	keys, text := geoKeys{map[int]int{}, map[int]string{}}, t.texts[tagGeoText]
	table := t.numbers[tagGeoKeys]
	for i := 4; i+4 <= len(table); i += 4 { // after a header row
		key, holder, count, value := int(table[i]), int(table[i+1]), int(uint16(table[i+2])), int(uint16(table[i+3]))
		if holder == 0 {
			keys.numbers[key] = value
		} else if holder == tagGeoText && value < len(text) {
			name, _, _ := strings.Cut(text[value:min(value+count, len(text))], "|")
			keys.texts[key] = strings.TrimPrefix(strings.TrimPrefix(name, "GCS Name = "), "PCS Name = ")
		}
	}
	return keys
}

// checkSystem refuses anything but plain latitude and longitude, by name.
func (k geoKeys) checkSystem() error {
	code, name := k.numbers[keyGeographicSystem], k.texts[keyGeographicName]
	switch model := k.numbers[keyModelType]; {
	case model == 0 && code == 0 && k.numbers[keyProjectedSystem] == 0:
		return errUnplacedTIFF
	case k.numbers[keyProjectedSystem] != 0 || (model != modelGeographic && model != 0):
		code, name = k.numbers[keyProjectedSystem], cmp.Or(k.texts[keyProjectedName], k.texts[keyCitation])
	case slices.Contains(likeWGS84, code), strings.Contains(name, "WGS") && strings.Contains(name, "84"):
		return nil
	}
	if code != 0 && code != systemUserDefined {
		name = strings.TrimPrefix(name+", EPSG:"+strconv.Itoa(code), ", ")
	}
	return i18n.Errorf("it is in another projection (%s); convert it to EPSG:4326, for example with gdalwarp -t_srs EPSG:4326 -r bilinear", cmp.Or(name, "?"))
}

var errUnplacedTIFF = i18n.Errorf("it is a plain TIFF that does not say where on earth it lies")

func (k geoKeys) lattice(t *tiffTags) (terrain.Lattice, error) {
	var l terrain.Lattice
	if err := k.checkSystem(); err != nil {
		return l, err
	}
	switch scale, tie, matrix := t.numbers[tagPixelScale], t.numbers[tagTiePoints], t.numbers[tagTransformation]; {
	case len(scale) >= 2 && len(tie) >= 6:
		l = terrain.Lattice{West: tie[3] - tie[0]*scale[0], North: tie[4] + tie[1]*scale[1], StepX: scale[0], StepY: scale[1]}
	case len(matrix) != 16:
		return l, errUnplacedTIFF
	case matrix[1] == 0 && matrix[4] == 0:
		l = terrain.Lattice{West: matrix[3], North: matrix[7], StepX: matrix[0], StepY: -matrix[5]}
	}
	if l.StepX <= 0 || l.StepY <= 0 {
		return l, i18n.Errorf("its grid is rotated or upside down; gdalwarp -t_srs EPSG:4326 puts north at the top")
	}
	if k.numbers[keyRasterType] != rasterPixelIsPoint { // the corner given is that of the first pixel's area
		l.West, l.North = l.West+l.StepX/2, l.North-l.StepY/2
	}
	return l, nil
}

// readUnits finds how the stored numbers become metres, and which of them means no data.
func (r *raster) readUnits(t *tiffTags, keys geoKeys) error {
	number := func(text string, otherwise float64) float64 {
		if value, err := strconv.ParseFloat(strings.TrimSpace(text), 64); err == nil {
			return value
		}
		return otherwise
	}
	var metadata struct {
		Items []struct {
			Name  string `xml:"name,attr"`
			Role  string `xml:"role,attr"`
			Value string `xml:",chardata"`
		} `xml:"Item"`
	}
	_ = xml.Unmarshal([]byte(t.texts[tagGDALMetadata]), &metadata) // most files have none
	roles := map[string]string{}
	for _, item := range metadata.Items {
		roles[cmp.Or(item.Role, item.Name)] = item.Value
	}
	unitM := 1.0
	switch unit := strings.ToLower(roles["unittype"]); {
	case strings.HasPrefix(unit, "db"), roles["QUANTITY"] != "" && roles["NOTES"] != "": // as in our own coverage maps
		return i18n.Errorf("it holds signal levels, not heights")
	case unit == "ft" || strings.Contains(unit, "foot") || strings.Contains(unit, "feet"),
		keys.numbers[keyVerticalUnits] == unitFoot || keys.numbers[keyVerticalUnits] == unitUSFoot:
		unitM = i18n.FootM
	}
	r.scaleM, r.offsetM = number(roles["scale"], 1)*unitM, number(roles["offset"], 0)*unitM
	r.noData = float32(number(t.texts[tagGDALNoData], math.NaN()))
	return nil
}
