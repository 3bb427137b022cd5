//go:build linux

package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"

	"github.com/paulmach/orb"

	"meshplan/model/geo"
	"meshplan/storage/importer/feedtest"
)

// middle is the middle of the terrain tile.
var middle = geo.At(44.5, -71.5)

// firstID is the number of the node n0.
const firstID = 0x10000000

// scatter returns seeded positions in a square about a centre.
func scatter(centre orb.Point, count int, sideKm float64) (positions []orb.Point) {
	random := rand.New(rand.NewPCG(uint64(count), 7))
	for range count {
		northKm, eastKm := (random.Float64()-0.5)*sideKm, (random.Float64()-0.5)*sideKm
		positions = append(positions, offset(centre, northKm, eastKm))
	}
	return positions
}

// offset moves a point by distances that are true at the latitude of the middle.
func offset(from orb.Point, northKm, eastKm float64) orb.Point {
	return geo.At(from.Lat()+northKm/111.2, from.Lon()+eastKm/79.3)
}

// square is the flags of an area that reaches so many degrees each way from a centre.
func square(centre orb.Point, latDeg, lonDeg float64) (flags string) {
	for _, corner := range [][2]float64{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}} {
		flags += fmt.Sprintf(" --at %.3f,%.3f", centre.Lat()+corner[0]*latDeg, centre.Lon()+corner[1]*lonDeg)
	}
	return flags
}

func (b *bench) write(name, text string) {
	check(os.WriteFile(filepath.Join(b.dir, name), []byte(text), 0o600))
}

// hillScene makes NAME.meshplan, with nodes n0, n1, … on real terrain.
func (b *bench) hillScene(name string, centre orb.Point, count int, sideKm float64) {
	var csv strings.Builder
	csv.WriteString("id,name,lat,lon,height_m,role,device,battery_mah\n")
	positions := scatter(centre, count, sideKm)
	for i, at := range positions {
		role := "CLIENT"
		if i%25 == 24 {
			role = "ROUTER"
		}
		fmt.Fprintf(&csv, "!%08x,n%d,%.6f,%.6f,%d,%s,sensecap-p1,13400\n", firstID+i, i, at.Lat(), at.Lon(), 2+i%9, role)
	}
	b.write(name+".csv", csv.String())
	b.run("new " + name + ".meshplan --region US")
	b.run("import " + name + ".meshplan " + name + ".csv")
	b.run("area add " + name + ".meshplan" + square(centre, 0.045, 0.063))
	b.rangeTest(name, positions[0], 10*count)
}

// rangeTest adds to a scene the log of a walk around its first node, in the Android app's form.
func (b *bench) rangeTest(name string, from orb.Point, lines int) {
	var log strings.Builder
	log.WriteString("date,time,from,sender name,sender lat,sender long,rx lat,rx long,rx elevation,rx snr,distance(m),hop limit,hop start,payload\n")
	for i, at := range scatter(from, lines, 10) {
		fmt.Fprintf(&log, "2026-09-21,%02d:%02d:%02d,%d,n0,%.6f,%.6f,%.6f,%.6f,0,%d,0,3,3,seq %d\n",
			i/3600, i/60%60, i%60, firstID, from.Lat(), from.Lon(), at.Lat(), at.Lon(), i%25-17, i)
	}
	b.write(name+"-walk.csv", log.String())
	b.run("import " + name + ".meshplan " + name + "-walk.csv")
}

// track writes a GPX track that spirals out from the middle to the edge of a square.
func (b *bench) track(name string, lengthKm, sideKm float64, points int) {
	var gpx strings.Builder
	gpx.WriteString("<gpx><trk><trkseg>\n")
	for i := range points {
		out := math.Sqrt(float64(i) / float64(points))
		sin, cos := math.Sincos(out * 4 * lengthKm / sideKm)
		at := offset(middle, sin*out*sideKm/2, cos*out*sideKm/2)
		fmt.Fprintf(&gpx, "<trkpt lat=\"%.7f\" lon=\"%.7f\"/>\n", at.Lat(), at.Lon())
	}
	b.write(name, gpx.String()+"</trkseg></trk></gpx>\n")
}

// feed writes a node feed in meshview's form.
func (b *bench) feed(name string, count int) {
	records := make([]string, count)
	for i, at := range scatter(middle, count, 400) {
		records[i] = fmt.Sprintf(`{"id":"!%08x","node_id":%d,"long_name":"Node %d","short_name":"%04x","hw_model":"HELTEC_V3",`+
			`"role":"CLIENT","last_lat":%.0f,"last_long":%.0f,"channel":"LongFast","firmware":"2.7.26","last_seen_us":1790000000000000}`,
			i+1000, i+1000, i, i%65536, at.Lat()*1e7, at.Lon()*1e7)
	}
	b.write(name, `{"nodes":[`+strings.Join(records, ",")+"]}")
}

// cityScene makes city-COUNT.meshplan from a feed, with the nodes of its last day switched on.
func (b *bench) cityScene(count int) {
	name := fmt.Sprint("city-", count)
	b.write(name+".json", string(feedtest.City(middle, count)))
	b.run("new " + name + ".meshplan")
	b.run("import " + name + ".meshplan " + name + ".json --active")
}

// parcels copies the scene of one site, and strews it with no-go areas that take up about a tenth of the ground.
func (b *bench) parcels(count int) {
	const radiusDeg, corners = 0.001, 8
	features := make([]string, count)
	for i, at := range scatter(middle, count, 55) {
		ring := make([]string, corners+1)
		for k := range ring {
			sin, cos := math.Sincos(2 * math.Pi * float64(k%corners) / corners)
			ring[k] = fmt.Sprintf("[%.6f,%.6f]", at.Lon()+1.4*radiusDeg*sin, at.Lat()+radiusDeg*cos)
		}
		features[i] = fmt.Sprintf(`{"type":"Feature","properties":{"name":"Parcel %d"},"geometry":{"type":"Polygon","coordinates":[[%s]]}}`,
			i, strings.Join(ring, ","))
	}
	b.write("parcels.geojson", `{"type":"FeatureCollection","features":[`+strings.Join(features, ",")+"]}")
	b.copyScene("site", "parcels")
	b.run("import parcels.meshplan parcels.geojson --purpose no-go")
}

func (b *bench) copyScene(from, to string) {
	b.write(to+".meshplan", string(must(os.ReadFile(filepath.Join(b.dir, from+".meshplan")))))
}

// copiedTiles names places in Africa where the one tile is laid out again and again, as ground for a very wide map.
func copiedTiles() (names []string) {
	for lat := 11; lat <= 13; lat++ {
		for lon := 21; lon <= 23; lon++ {
			names = append(names, fmt.Sprintf("N%02dE%03d.hgt", lat, lon))
		}
	}
	return names
}

func (b *bench) makeScenes() {
	tile := filepath.Join(b.data, "terrain/srtm/N44W072.hgt")
	for _, name := range append(copiedTiles(), "N44W072.hgt") {
		check(os.Symlink(tile, filepath.Join(b.dir, name)))
		b.run("terrain add " + name)
	}
	check(os.Symlink(must(filepath.Abs("testdata")), filepath.Join(b.dir, "testdata")))
	b.hillScene("20", middle, 20, 15)
	b.hillScene("30", middle, 30, 15)
	b.hillScene("100", middle, 100, 30)
	b.hillScene("200", middle, 200, 30)
	b.hillScene("300", middle, 300, 37)
	b.hillScene("500", middle, 500, 70)
	b.hillScene("1000", middle, 1000, 78)
	b.coveredScenes(tile)
	b.track("100km.gpx", 100, 30, 10_000)
	b.track("1000km-sparse.gpx", 1000, 78, 100_000)
	b.track("1000km.gpx", 1000, 78, 1_000_000)
	b.feed("5000.json", 5000)
	b.feed("50000.json", 50_000)
	b.cityScene(100)
	b.cityScene(1000)
	for _, line := range []string{
		"new demo.meshplan --demo", "new site.meshplan", "add site.meshplan TX --lat 44.5 --lon -71.5 --height 10",
		"add site.meshplan Near --lat 44.52 --lon -71.49 --height 10", "add site.meshplan Far --lat 44.66 --lon -71.385 --height 10",
		"new flat.meshplan --region US --model classic --exponent 4.49 --reference-loss 13.15", "import flat.meshplan testdata/bench/mesh-200.csv",
		"area add site.meshplan" + square(middle, 0.135, 0.189),
		"new wide.meshplan", "add wide.meshplan TX --lat 12.5 --lon 22.5 --height 10",
		"new city.meshplan", "new 50000.meshplan", "import 50000.meshplan 50000.json",
	} {
		b.run(line)
	}
	b.parcels(10_000)
	for _, name := range []string{"100", "1000"} { // each with one more node, so weak that it hears nobody
		b.copyScene(name, name+"-apart")
		b.run("add " + name + "-apart.meshplan Apart --at 44.39,-71.37 --cable-loss 45")
	}
	b.write("tx.qth", "TX\n44.5\n71.5\n10m\n")
	b.write("tx.lrp", "15.000\n0.005\n301.000\n868.000\n5\n1\n0.50\n0.50\n")
}
