//go:build linux

package main

import (
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"meshplan/app/bench/xvfb"
	"meshplan/canvas"
)

// part is one of plays, over a scene. Its name is what -only picks it by.
type part struct{ name, play, scene string }

// actionsOn names a part whose actions are picked one by one, and not as a whole.
func actionsOn(scene string) part { return part{play: "actions", scene: scene} }

var reliefParts = []part{
	{name: "window raster", play: "raster"},
	{name: "window frames 500", play: "frames", scene: "500"},
	{name: "window frames 1000", play: "frames", scene: "1000"},
	{name: "window frames 50000", play: "frames", scene: "50000"},
	{name: "window coverage 100", play: "coverage", scene: "100"},
	{name: "window coverage 1000", play: "coverage", scene: "1000"},
	actionsOn("100"),
	actionsOn("1000"),
	{name: "window soak", play: "soak", scene: "demo"},
	{name: "window city", play: "city", scene: "city"},
}

// picked returns the parts that -only asks for.
func (b *bench) picked(parts []part) []part {
	return slices.DeleteFunc(slices.Clone(parts), func(p part) bool {
		if p.name != "" {
			return !b.only.MatchString(p.name)
		}
		return !slices.ContainsFunc(player{}.actions(cast{}), func(a action) bool { return a.pickedBy(b.only, p.scene) })
	})
}

// display starts an X server, and returns the environment that puts a program on it with software OpenGL.
func (b *bench) display(size image.Point) (server *xvfb.Server, env []string) {
	server = must(xvfb.Start(b.dir, size))
	return server, slices.Concat(os.Environ(), server.Env, []string{"LIBGL_ALWAYS_SOFTWARE=1"})
}

func (b *bench) timeWindow() {
	launch, parts := b.only.MatchString("window launch"), b.picked(reliefParts)
	if !launch && len(parts) == 0 {
		return
	}
	server, env := b.display(image.Pt(1366, 800))
	defer server.Stop()
	fmt.Println("| In the window | Result |\n|---|---|")
	if launch {
		b.timeLaunch(server, env)
	}
	b.play(parts, env)
}

// play plays each part in a process of its own.
func (b *bench) play(parts []part, env []string) {
	for _, p := range parts {
		scene := filepath.Join(b.dir, p.scene+".meshplan")
		process := exec.Command(must(os.Executable()), "-only", b.only.String(), "-window", p.play, scene)
		var complaint strings.Builder
		process.Env, process.Stdout, process.Stderr = env, os.Stdout, &complaint
		if p.play == "soak" { // which is over in the minute that Fyne would keep unused widgets
			process.Env = append(slices.Clip(env), "FYNE_CACHE=5s")
		}
		if err := process.Run(); err != nil {
			panic(fmt.Sprintf("%v: %s", err, &complaint))
		}
	}
}

// timeLaunch watches the real program from outside: until the demo's links show, then at rest.
func (b *bench) timeLaunch(server *xvfb.Server, env []string) {
	program, start := exec.Command(b.program), time.Now()
	program.Env = env
	check(program.Start())
	for len(must(server.Find(canvas.Light.Solid, image.Rect(300, 100, 900, 380)))) < 300 && time.Since(start) < time.Minute {
		time.Sleep(20 * time.Millisecond)
	}
	fmt.Printf("| From launch until the demo's links show | %.2f s |\n", time.Since(start).Seconds())

	const rest = 10 * time.Second
	time.Sleep(3 * time.Second)
	both := []int{program.Process.Pid, xvfb.Renderer(program.Process)}
	before := cpuOf(both)
	time.Sleep(rest)
	fmt.Printf("| At rest, both processes | %.1f %% of a core, %s |\n", 100*(cpuOf(both)-before).Seconds()/rest.Seconds(), memoryOf(both))
	check(program.Process.Signal(os.Interrupt))
	check(program.Wait())
}

func cpuOf(processes []int) (total time.Duration) {
	for _, pid := range processes {
		for _, thread := range must(filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", pid))) {
			figures, err := os.ReadFile(thread)
			if err != nil { // the thread has ended since it was listed
				continue
			}
			total += time.Duration(must(strconv.Atoi(strings.Fields(string(figures))[0])))
		}
	}
	return total
}

// memoryOf gives the proportional size, which counts shared libraries once, and the resident one, which counts them twice.
func memoryOf(processes []int) string {
	kB := map[string]int{}
	for _, pid := range processes {
		for line := range strings.Lines(string(must(os.ReadFile(fmt.Sprintf("/proc/%d/smaps_rollup", pid))))) {
			if fields := strings.Fields(line); len(fields) == 3 {
				kB[fields[0]] += must(strconv.Atoi(fields[1]))
			}
		}
	}
	return fmt.Sprintf("%d MB (%d MB resident)", kB["Pss:"]/1024, kB["Rss:"]/1024)
}
