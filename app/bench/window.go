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

	"meshplan/app/xvfb"
	"meshplan/canvas"
)

// timeWindow plays each part in a process of its own, on a display with software OpenGL.
func (b *bench) timeWindow() {
	server := must(xvfb.Start(b.dir, image.Pt(1366, 800)))
	defer server.Stop()
	env := slices.Concat(os.Environ(), server.Env, []string{"LIBGL_ALWAYS_SOFTWARE=1"})
	fmt.Println("| In the window | Result |\n|---|---|")
	if b.only.MatchString("window launch") {
		b.timeLaunch(server, env)
	}
	for _, part := range [][2]string{
		{"raster", ""}, {"frames", "500"}, {"frames", "1000"}, {"frames", "ghosts"}, {"actions", "100"}, {"actions", "1000"}, {"soak", "demo"},
		{"city", "city"},
	} {
		if part[0] == "actions" || b.only.MatchString("window "+part[0]+" "+part[1]) { // actions are picked one by one
			play := exec.Command(must(os.Executable()), "-only", b.only.String(), "-window", part[0], filepath.Join(b.dir, part[1]+".meshplan"))
			var complaint strings.Builder
			play.Env, play.Stdout, play.Stderr = env, os.Stdout, &complaint
			if part[0] == "soak" { // which is over in the minute that Fyne would keep unused widgets
				play.Env = append(play.Env, "FYNE_CACHE=5s")
			}
			if err := play.Run(); err != nil {
				panic(fmt.Sprintf("%v: %s", err, &complaint))
			}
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
