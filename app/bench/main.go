//go:build linux

// Command bench times every feature, through the command line and through the window, at a usual
// size and at ten times that, with SPLAT! beside them. docs/benchmarks.md has its method and figures.
//
//	go run ./app/bench [-only REGEXP] [-data FOLDER] [-program FILE]
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"

	"meshplan/app"
	"meshplan/storage/fetch/fetchtest"
)

// bench is one run: a scratch folder, the program built into it, and the reference data.
type bench struct {
	dir, program, data string
	packaged           string // the build with only the commands, if there is one
	only               *regexp.Regexp
}

func main() {
	if len(os.Args) == 2 && os.Args[1] == "--map-renderer" {
		os.Exit(app.Main())
	}
	log.SetFlags(0)
	only := flag.String("only", "", "run the cases whose names match")
	data := flag.String("data", os.Getenv("MESHPLAN_REFERENCE_DATA"), "the folder that holds terrain/srtm/N44W072.hgt")
	program := flag.String("program", "", "a built meshplan to run the commands with; unless given, one is built")
	part := flag.String("window", "", "the part to play in a window of this process; used by the benchmark itself")
	flag.Parse()
	if *part != "" {
		playWindow(*part, flag.Arg(0), regexp.MustCompile(*only))
		return
	}
	if *data == "" {
		log.Fatal("name the folder of reference data with -data or MESHPLAN_REFERENCE_DATA")
	}
	b := &bench{dir: must(os.MkdirTemp("", "meshplan-bench")), data: must(filepath.Abs(*data)), only: regexp.MustCompile(*only)}
	defer os.RemoveAll(b.dir)
	b.program = must(filepath.Abs(*program))
	if *program == "" {
		b.program, b.packaged = b.build("meshplan", ""), b.build("meshplan-packaged", "nowindow")
	}
	check(os.Setenv("MESHPLAN_DATA", filepath.Join(b.dir, "data")))
	check(os.Setenv("MESHPLAN_LANG", "en"))
	for name, address := range fetchtest.Offline() {
		check(os.Setenv(name, address))
	}
	b.makeScenes()
	b.timeCommands()
	b.timeWindow()
	b.timeMaps()
}

func (b *bench) build(name, tags string) (path string) {
	path = filepath.Join(b.dir, name)
	if out, err := exec.Command("go", "build", "-tags", tags, "-o", path, "meshplan").CombinedOutput(); err != nil {
		panic(fmt.Sprintf("%v: %s", err, out))
	}
	return path
}

// check ends a run that has gone wrong: no figure after that would be worth having.
func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
