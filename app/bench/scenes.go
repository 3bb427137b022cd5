//go:build linux

package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
)

// middle is the latitude and longitude of the middle of the terrain tile.
var middle = [2]float64{44.5, -71.5}

// firstID is the number of the node n0.
const firstID = 0x10000000

// scatter returns seeded positions in a square about the middle.
func scatter(count int, sideKm float64) (positions [][2]float64) {
	random := rand.New(rand.NewPCG(uint64(count), 7))
	for range count {
		positions = append(positions, [2]float64{middle[0] + (random.Float64()-0.5)*sideKm/111.2, middle[1] + (random.Float64()-0.5)*sideKm/79.3})
	}
	return positions
}

func (b *bench) write(name, text string) {
	check(os.WriteFile(filepath.Join(b.dir, name), []byte(text), 0o600))
}

// hillScene makes NAME.meshplan, with nodes n0, n1, … on real terrain.
func (b *bench) hillScene(name string, count int, sideKm float64) {
	var csv strings.Builder
	csv.WriteString("id,name,lat,lon,height_m,role,device,battery_mah\n")
	for i, at := range scatter(count, sideKm) {
		role := "CLIENT"
		if i%25 == 24 {
			role = "ROUTER"
		}
		fmt.Fprintf(&csv, "!%08x,n%d,%.6f,%.6f,%d,%s,sensecap-p1,13400\n", firstID+i, i, at[0], at[1], 2+i%9, role)
	}
	b.write(name+".csv", csv.String())
	b.run("new " + name + ".meshplan --region US")
	b.run("import " + name + ".meshplan " + name + ".csv")
	b.run("area add " + name + ".meshplan --at 44.455,-71.563 --at 44.545,-71.563 --at 44.545,-71.437 --at 44.455,-71.437")
	b.rangeTest(name, scatter(count, sideKm)[0], 10*count)
}

// rangeTest adds to a scene the log of a walk around its first node, in the Android app's form.
func (b *bench) rangeTest(name string, from [2]float64, lines int) {
	var log strings.Builder
	log.WriteString("date,time,from,sender name,sender lat,sender long,rx lat,rx long,rx elevation,rx snr,distance(m),hop limit,hop start,payload\n")
	for i, at := range scatter(lines, 10) {
		fmt.Fprintf(&log, "2026-09-21,%02d:%02d:%02d,%d,n0,%.6f,%.6f,%.6f,%.6f,0,%d,0,3,3,seq %d\n",
			i/3600, i/60%60, i%60, firstID, from[0], from[1], from[0]+at[0]-middle[0], from[1]+at[1]-middle[1], i%25-17, i)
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
		fmt.Fprintf(&gpx, "<trkpt lat=\"%.7f\" lon=\"%.7f\"/>\n", middle[0]+sin*out*sideKm/2/111.2, middle[1]+cos*out*sideKm/2/79.3)
	}
	b.write(name, gpx.String()+"</trkseg></trk></gpx>\n")
}

// feed writes a node feed in meshview's form.
func (b *bench) feed(name string, count int) {
	records := make([]string, count)
	for i, at := range scatter(count, 400) {
		records[i] = fmt.Sprintf(`{"id":"!%08x","node_id":%d,"long_name":"Node %d","short_name":"%04x","hw_model":"HELTEC_V3",`+
			`"role":"CLIENT","last_lat":%.0f,"last_long":%.0f,"channel":"LongFast","firmware":"2.7.26","last_seen_us":1790000000000000}`,
			i+1000, i+1000, i, i%65536, at[0]*1e7, at[1]*1e7)
	}
	b.write(name, `{"nodes":[`+strings.Join(records, ",")+"]}")
}

// parcels copies the scene of one site, and strews it with no-go areas that take up about a tenth of the ground.
func (b *bench) parcels(count int) {
	const radiusDeg, corners = 0.001, 8
	features := make([]string, count)
	for i, at := range scatter(count, 55) {
		ring := make([]string, corners+1)
		for k := range ring {
			sin, cos := math.Sincos(2 * math.Pi * float64(k%corners) / corners)
			ring[k] = fmt.Sprintf("[%.6f,%.6f]", at[1]+1.4*radiusDeg*sin, at[0]+radiusDeg*cos)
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
	b.hillScene("20", 20, 15)
	b.hillScene("30", 30, 15)
	b.hillScene("100", 100, 30)
	b.hillScene("200", 200, 30)
	b.hillScene("300", 300, 37)
	b.hillScene("500", 500, 70)
	b.hillScene("1000", 1000, 78)
	b.coveredScenes(tile)
	b.track("100km.gpx", 100, 30, 10_000)
	b.track("1000km-sparse.gpx", 1000, 78, 100_000)
	b.track("1000km.gpx", 1000, 78, 1_000_000)
	b.feed("5000.json", 5000)
	b.feed("50000.json", 50_000)
	for _, line := range []string{
		"new demo.meshplan --demo", "new site.meshplan", "add site.meshplan TX --lat 44.5 --lon -71.5 --height 10",
		"add site.meshplan Near --lat 44.52 --lon -71.49 --height 10", "add site.meshplan Far --lat 44.66 --lon -71.385 --height 10",
		"new flat.meshplan --region US --model classic --exponent 4.49 --reference-loss 13.15", "import flat.meshplan testdata/bench/mesh-200.csv",
		"area add site.meshplan --at 44.365,-71.689 --at 44.635,-71.689 --at 44.635,-71.311 --at 44.365,-71.311",
		"new wide.meshplan", "add wide.meshplan TX --lat 12.5 --lon 22.5 --height 10",
		"new city.meshplan", "new ghosts.meshplan", "import ghosts.meshplan 50000.json",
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
