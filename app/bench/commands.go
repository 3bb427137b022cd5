//go:build linux

package main

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// commandCase is a command line to time. The scenes that it may change, scratch and packed, are new each time.
type commandCase struct{ name, line string }

var commandCases = []commandCase{
	{"start", "--version"},
	{"places, the first search", "places bayreuth --json"},
	{"places, one letter near 1,000 nodes", "places s 1000.meshplan --json"},
	{"simulate, the 200-node workload", "simulate flat.meshplan --traffic testdata/bench/traffic-200.csv --duration 30m --json"},
	{"simulate, the same nodes saturated", "simulate flat.meshplan --chat 7200 --duration 30m --json"},
	{"simulate, 100 nodes for a day", "simulate 100.meshplan --duration 24h --json"},
	{"simulate, 1,000 nodes for a day", "simulate 1000.meshplan --duration 24h --json"},
	{"replay, 280 meshes", "replay testdata/vectors/random-scenarios.jsonl --json"},
	{"coverage, 10 km", "coverage site.meshplan TX --radius 10km --out c.tif"},
	{"coverage, 30 km", "coverage site.meshplan TX --radius 30km --out c.tif"},
	{"coverage, 30 km with land cover", "coverage site-covered.meshplan TX --radius 30km --out c.tif"},
	{"coverage, 150 km on copies of the tile", "coverage wide.meshplan TX --radius 150km --out c.tif"},
	{"coverage, 30 km as PNG", "coverage site.meshplan TX --radius 30km --out c.png"},
	{"coverage, 30 nodes, 30 km", "coverage 30.meshplan --radius 30km --out c.tif"},
	{"coverage, 300 nodes, 30 km", "coverage 300.meshplan --radius 30km --out c.tif"},
	{"handheld, 100 nodes", "handheld 100.meshplan --at 44.5,-71.5 --json"},
	{"handheld, 1,000 nodes", "handheld 1000.meshplan --at 44.5,-71.5 --json"},
	{"link, 2 km with its plot", "link site.meshplan TX Near --plot p.png"},
	{"link, 20 km with its plot", "link site.meshplan TX Far --plot p.png"},
	{"links, 100 nodes", "links 100.meshplan --json"},
	{"links, 1,000 nodes", "links 1000.meshplan --json"},
	{"links, 1,000 nodes with land cover", "links 1000-covered.meshplan --json"},
	{"send, 100 nodes", "send 100.meshplan n0 --json"},
	{"send, 1,000 nodes", "send 1000.meshplan n0 --json"},
	{"route, 100 nodes", "route 100.meshplan n0 n1 --json"},
	{"route, 1,000 nodes", "route 1000.meshplan n0 n1 --json"},
	{"city, a feed of 100 nodes", "city city-100.meshplan --reported 10 --json"},
	{"city, a feed of 1,000 nodes", "city city-1000.meshplan --reported 10 --json"},
	{"measured, 1,000 readings", "measured 100.meshplan --json"},
	{"measured, 10,000 readings", "measured 1000.meshplan --json"},
	{"import, 5,000 nodes", "import scratch.meshplan 5000.json"},
	{"import, 50,000 nodes", "import scratch.meshplan 50000.json"},
	{"capacity, the published tables", "capacity --published --draws 8 --json"},
	{"capacity, 50 members under churn", "capacity --members 50 --churn --json"},
	{"capacity, 500 members under churn", "capacity --members 500 --churn --json"},
	{"relay, 2 km", "relay site.meshplan TX Near --json"},
	{"relay, 20 km", "relay site.meshplan TX Far --json"},
	{"relay, 20 km among 10,000 no-go parcels", "relay parcels.meshplan TX Far --json"},
	{"connect, 100 nodes", "connect 100-apart.meshplan Apart --json"},
	{"connect, 1,000 nodes", "connect 1000-apart.meshplan Apart --json"},
	{"mast, 2 km", "mast site.meshplan TX Near --json"},
	{"mast, 20 km", "mast site.meshplan TX Far --json"},
	{"spot, 100 nodes", "spot 100.meshplan n0 --json"},
	{"spot, 1,000 nodes", "spot 1000.meshplan n0 --json"},
	{"aim, 100 nodes", "aim 100.meshplan n0 --antenna yagi --json"},
	{"aim, 1,000 nodes", "aim 1000.meshplan n0 --antenna yagi --json"},
	{"configure, one of 100 nodes", "configure 100.meshplan n0 --out radio.yaml"},
	{"configure, one of 1,000 nodes", "configure 1000.meshplan n0 --out radio.yaml"},
	{"cover, 10 × 10 km", "cover 20.meshplan --max-sites 5 --share 100 --json"},
	{"cover, five sites for 30 × 30 km", "cover site.meshplan --max-sites 5 --share 100 --json"},
	{"along, 100 km against 100 nodes", "along 100.meshplan 100km.gpx --json"},
	{"along, 100 km against 1,000 nodes", "along 1000.meshplan 100km.gpx --json"},
	{"along, 1,000 km against 100 nodes", "along 100.meshplan 1000km-sparse.gpx --json"},
	{"along, 1,000 km against 1,000 nodes", "along 1000.meshplan 1000km-sparse.gpx --json"},
	{"cover, a route of 100 km", "cover site.meshplan 100km.gpx --json"},
	{"import, a track of a million points", "import scratch.meshplan 1000km.gpx"},
	{"sweep, all presets, 20 nodes", "sweep 20.meshplan preset --json"},
	{"sweep, all presets, 200 nodes", "sweep 200.meshplan preset --json"},
	{"saturate, 20 nodes", "saturate 20.meshplan --json"},
	{"saturate, 200 nodes", "saturate 200.meshplan --json"},
	{"check, 20 nodes", "check 20.meshplan --json"},
	{"check, 200 nodes", "check 200.meshplan --json"},
	{"tune, 30 nodes", "tune 30.meshplan --json"},
	{"tune, 300 nodes", "tune 300.meshplan --json"},
	{"compare, 20 nodes", "compare 20.meshplan 30.meshplan --json"},
	{"compare, 200 nodes", "compare 200.meshplan 300.meshplan --json"},
	{"winter, 20 nodes", "winter 20.meshplan --json"},
	{"winter, 200 nodes", "winter 200.meshplan --json"},
	{"export KMZ, 100 nodes", "export 100.meshplan e.kmz"},
	{"export KMZ, 1,000 nodes", "export 1000.meshplan e.kmz"},
	{"terrain add, one tile", "terrain add N44W072.hgt"},
	{"terrain add, nine tiles", "terrain add " + strings.Join(copiedTiles(), " ")},
	{"pack, 20 nodes over 15 km", "pack 20-packed.meshplan"},
	{"pack, 1,000 nodes over 78 km", "pack 1000-packed.meshplan"},
	{"report, 20 nodes", "report 20.meshplan r.pdf"},
	{"report, 200 nodes", "report 200.meshplan r.pdf"},
}

// shortCases are timed with the packages' build too, since start-up is much of their time.
var shortCases = regexp.MustCompile(`^(start|simulate, .*(workload|saturated)|coverage, 30 km)$`)

// cost is what one whole process took.
type cost struct {
	wall, cpu time.Duration
	peakMB    int
}

func (b *bench) exec(name string, args ...string) cost {
	// A child of this process would start with this one's peak of memory, hence GNU time between.
	peakFile := filepath.Join(b.dir, "peak")
	process := exec.Command("/usr/bin/time", append([]string{"-f", "%M", "-o", peakFile, name}, args...)...)
	var complaint strings.Builder
	process.Dir, process.Stderr = b.dir, &complaint
	start := time.Now()
	if err := process.Run(); err != nil {
		panic(fmt.Sprintf("%v: %v: %s", process, err, &complaint))
	}
	wall, cpu := time.Since(start), process.ProcessState.UserTime()+process.ProcessState.SystemTime()
	return cost{wall, cpu, must(strconv.Atoi(strings.TrimSpace(string(must(os.ReadFile(peakFile)))))) / 1024}
}

func (b *bench) run(line string) cost { return b.exec(b.program, strings.Fields(line)...) }

// median repeats something five times, or until ten seconds are spent, and returns the middle run.
func median(once func() cost) cost {
	var costs []cost
	for start := time.Now(); len(costs) < 5 && time.Since(start) < 10*time.Second; {
		costs = append(costs, once())
	}
	slices.SortFunc(costs, func(a, b cost) int { return cmp.Compare(a.wall, b.wall) })
	return costs[(len(costs)-1)/2]
}

func (b *bench) timeCommands() {
	cases := slices.DeleteFunc(slices.Clone(commandCases), func(c commandCase) bool { return !b.only.MatchString(c.name) })
	if len(cases) == 0 {
		return
	}
	b.exec("srtm2sdf", "N44W072.hgt")
	splat := median(func() cost {
		return b.exec("splat", strings.Fields("-t tx -L 2 -R 30 -metric -olditm -ngs -N -o itm.ppm")...)
	})
	fmt.Println("| Command | Wall, s | CPU, s | Peak, MB | Wall / SPLAT! | CPU / SPLAT! |\n|---|--:|--:|--:|--:|--:|")
	report := func(name string, c cost) {
		fmt.Printf("| %s | %.3f | %.3f | %d | %.3f | %.3f |\n",
			name, c.wall.Seconds(), c.cpu.Seconds(), c.peakMB, c.wall.Seconds()/splat.wall.Seconds(), c.cpu.Seconds()/splat.cpu.Seconds())
	}
	report("SPLAT!, 30 km coverage", splat)
	for _, c := range cases {
		report(c.name, median(func() cost {
			check(os.RemoveAll(filepath.Join(b.dir, "scratch.meshplan")))
			b.run("new scratch.meshplan")
			b.copyScene("20", "20-packed")
			b.copyScene("1000", "1000-packed")
			return b.run(c.line)
		}))
		if b.packaged != "" && shortCases.MatchString(c.name) {
			report(c.name+", with no window built in", median(func() cost { return b.exec(b.packaged, strings.Fields(c.line)...) }))
		}
	}
	fmt.Println()
}
