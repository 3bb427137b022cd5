package rasterout

import (
	"archive/zip"
	"encoding/xml"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/geojson"
	"github.com/paulmach/orb/planar"

	"meshplan/canvas/coverageplot"
	"meshplan/model"
	"meshplan/model/coverage"
	"meshplan/model/geo"
	"meshplan/model/terrain"
)

const awkwardName = `<b>&"Ёжик 🦔"`

// sample is a map of hills, with unknown terrain along its north side.
func sample(t *testing.T, at orb.Point, quantity coverage.Quantity) *Sheet {
	t.Helper()
	ground := terrain.FromFunc(geo.Pad(geo.Destination(at, 180, 3000).Bound(), 7000), 90, func(p orb.Point) float64 {
		return 300 + 40*math.Sin(300*p.Lat())*math.Cos(100*math.Pi*p.Lon())
	})
	n := model.NewNode(1, awkwardName)
	n.Position, n.HeightM = model.Some(at), 10
	r := coverage.DefaultRequest()
	r.Nodes, r.RadiusM, r.Quantity = []*model.Node{n}, 5000, quantity
	m, err := coverage.Calculate(t.Context(), model.NewScene(), ground, r, nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	plot := coverageplot.New(m)
	sheet := &Sheet{Map: m, Image: plot.Image, Title: awkwardName, Notes: []string{"Some terrain is missing."}}
	for _, class := range plot.Legend {
		sheet.Legend = append(sheet.Legend, Entry{Label: class.Label(), Colour: class.Colour})
	}
	return sheet
}

func write(t *testing.T, name string, m *Sheet) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if _, err := Write(path, m); err != nil {
		t.Fatal(err)
	}
	return path
}

// gdal runs one of GDAL's programs, which must have no complaint.
func gdal(t *testing.T, input, program string, args ...string) string {
	t.Helper()
	if _, err := exec.LookPath(program); err != nil {
		t.Skip("GDAL is not installed")
	}
	var complaints strings.Builder
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Stdin, cmd.Stderr = strings.NewReader(input), &complaints
	output, err := cmd.Output()
	if err != nil || complaints.Len() > 0 {
		t.Fatalf("%s: %v %s", program, err, &complaints)
	}
	return string(output)
}

// lookUp asks GDAL what a raster holds near the corners of random cells.
func lookUp(t *testing.T, path string, m *Sheet) (indexes []int, values []float64) {
	t.Helper()
	var places strings.Builder
	for r := rand.New(rand.NewPCG(1, 1)); len(indexes) < 300; {
		cell := m.Rect.Min.Add(image.Pt(r.IntN(m.Rect.Dx()), r.IntN(m.Rect.Dy())))
		p, off := m.Centre(cell), 0.9*float64(r.IntN(2))-0.45
		indexes = append(indexes, m.Index(cell))
		fmt.Fprintln(&places, p.Lon()+off*m.StepLonDeg, p.Lat()+off*m.StepLatDeg)
	}
	for field := range strings.FieldsSeq(gdal(t, places.String(), "gdallocationinfo", "-valonly", "-b", "1", "-wgs84", path)) {
		value, err := strconv.ParseFloat(field, 64)
		if err != nil {
			t.Fatal(err)
		}
		values = append(values, value)
	}
	if len(values) != len(indexes) {
		t.Fatalf("%d values for %d places", len(values), len(indexes))
	}
	return indexes, values
}

func TestGDALReadsTheGeoTIFF(t *testing.T) {
	m := sample(t, geo.At(51.48, 0.01), coverage.Signal)
	path := write(t, "map.TIF", m)
	indexes, values := lookUp(t, path, m)
	for i, index := range indexes {
		if want, ok := m.Value(index); ok && float32(values[i]) != want || !ok && values[i] != noData {
			t.Fatalf("cell %d holds %v, want %v (%v)", index, values[i], want, ok)
		}
	}
	info := gdal(t, "", "gdalinfo", path)
	for _, want := range []string{`ID["EPSG",4326]`, "Type=Float32", "NoData Value=-9999", awkwardName, "terrain is missing"} {
		if !strings.Contains(info, want) {
			t.Errorf("no %q in %s", want, info)
		}
	}
}

func TestGDALPlacesThePictures(t *testing.T) {
	m := sample(t, geo.At(-31.3, 118.9), coverage.Margin)
	picture := m.Image()
	for _, name := range []string{"map.png", "map.kmz"} {
		indexes, values := lookUp(t, write(t, name, m), m)
		for i, index := range indexes {
			if values[i] != float64(picture.Pix[index]) {
				t.Fatalf("%s: cell %d has colour %v, want %d", name, index, values[i], picture.Pix[index])
			}
		}
	}
}

func TestNamesStayTextInTheKMZ(t *testing.T) {
	archive, err := zip.OpenReader(write(t, "map.kmz", sample(t, geo.At(45, 10), coverage.BestServer)))
	if err != nil {
		t.Fatal(err)
	}
	defer archive.Close()
	file, err := archive.Open("doc.kml")
	if err != nil {
		t.Fatal(err)
	}
	var document kml
	if err := xml.NewDecoder(file).Decode(&document); err != nil {
		t.Fatal(err)
	}
	if document.Nodes[0].Name != awkwardName || strings.Contains(document.Description, "<b>") || !strings.Contains(document.Description, "Ёжик") {
		t.Errorf("%+v", document)
	}
}

func TestGDALFindsTheGeoJSONValid(t *testing.T) {
	for _, at := range []orb.Point{geo.At(45, 10), geo.At(-16.8, 179.99), geo.At(-16.8, -179.99)} {
		m := sample(t, at, coverage.Signal)
		got := gdal(t, "", "ogrinfo", "-q", "-dialect", "sqlite", "-sql", `select min(ST_IsValid(geometry)) valid,
			min(ST_IsPolygonCCW(geometry)) ccw, max(ST_MaxX(geometry)) <= 180 and min(ST_MinX(geometry)) >= -180 inside,
			sum(ST_Area(geometry)) area from map`, write(t, "map.geojson", m))
		figures := regexp.MustCompile(`= (\S+)`).FindAllStringSubmatch(got, -1)
		if len(figures) != 4 || figures[0][1]+figures[1][1]+figures[2][1] != "111" {
			t.Fatalf("at %v: %s", at, got)
		}
		squareDegrees, _ := strconv.ParseFloat(figures[3][1], 64)
		if km2 := squareDegrees * 111.195 * 111.195 * math.Cos(at.Lat()*math.Pi/180); math.Abs(km2/(m.CoveredKm2+m.UnknownKm2)-1) > 0.002 {
			t.Errorf("at %v the polygons hold %.2f km², and the map %.2f", at, km2, m.CoveredKm2+m.UnknownKm2)
		}
	}
}

func TestOutlinesOfNoiseAreSimpleAndHoldEveryCell(t *testing.T) {
	r, rect := rand.New(rand.NewPCG(2, 2)), image.Rect(-5, 3, 25, 23)
	for range 200 {
		classes, cells := map[image.Point]int{}, map[int]int{}
		for i := range rect.Dx() * rect.Dy() {
			class := min(r.IntN(5), 2) - 1
			classes[rect.Min.Add(image.Pt(i%rect.Dx(), i/rect.Dx()))] = class
			cells[class]++
		}
		for _, p := range outline(rect, func(cell image.Point) int { return classes[cell] }) {
			for i, ring := range p.rings {
				area, seen := 0, map[image.Point]bool{}
				for j, corner := range ring[1:] {
					area, seen[corner] = area+ring[j].Y*(corner.X-ring[j].X), true
				}
				if (area > 0) != (i == 0) || len(seen) != len(ring)-1 {
					t.Fatalf("ring %d of area %d: %v", i, area, ring)
				}
				cells[p.class] -= area
			}
		}
		if cells[0] != 0 || cells[1] != 0 {
			t.Fatalf("cells left over: %v", cells)
		}
	}
}

func TestAnUnknownExtensionWritesNothing(t *testing.T) {
	path := filepath.Join(t.TempDir(), "scene.meshplan")
	_, err := Write(path, sample(t, geo.At(45, 10), coverage.Signal))
	if _, statErr := os.Stat(path); err == nil || statErr == nil || !strings.Contains(err.Error(), ".geojson") {
		t.Errorf("got %v", err)
	}
}

func TestAMapTooLargeForItsLimitIsDrawnInLargerCells(t *testing.T) {
	m := sample(t, geo.At(50, 10), coverage.Margin)
	areaOf := func(mostBytes int) (areaDeg2 float64, size int) {
		text, err := geoJSONWithin(m, mostBytes)
		if err != nil {
			t.Fatal(err)
		}
		read, err := geojson.UnmarshalFeatureCollection(text)
		if err != nil {
			t.Fatal(err)
		}
		for _, f := range read.Features {
			areaDeg2 += planar.Area(f.Geometry)
		}
		return areaDeg2, len(text)
	}
	whole, size := areaOf(MaxGeoJSONBytes)
	coarse, coarseSize := areaOf(size / 2)
	if coarseSize >= size/2 || math.Abs(coarse/whole-1) > 0.1 {
		t.Errorf("%d bytes became %d, and the area %v became %v", size, coarseSize, whole, coarse)
	}
}
