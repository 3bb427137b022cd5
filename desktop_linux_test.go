package main

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"
)

// TestMain lets the test binary stand in for the program, and so for its renderer too.
func TestMain(m *testing.M) {
	if os.Getenv("MESHPLAN_TEST_AS_PROGRAM") != "" {
		main()
	}
	m.Run()
}

// desktop is an X server of the test's own, with the real program on it.
type desktop struct {
	t       *testing.T
	dir     string
	env     []string
	program *exec.Cmd
	window  string
}

func newDesktop(t *testing.T) *desktop {
	for _, tool := range []string{"Xvfb", "xdotool"} {
		if _, err := exec.LookPath(tool); err != nil {
			map[bool]func(...any){true: t.Fatal, false: t.Skip}[os.Getenv("CI") != ""](err)
		}
	}
	d := &desktop{t: t, dir: t.TempDir()}
	server := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24", "-nolisten", "tcp", "-fbdir", d.dir)
	out, err := server.StdoutPipe()
	d.check(err)
	d.check(server.Start())
	t.Cleanup(func() { _ = server.Process.Signal(os.Interrupt); _ = server.Wait() })
	number, err := bufio.NewReader(out).ReadString('\n')
	d.check(err)
	d.env = append(os.Environ(), "DISPLAY=:"+strings.TrimSpace(number), "WAYLAND_DISPLAY=", "XDG_RUNTIME_DIR="+d.dir, "FYNE_SCALE=1",
		"MESHPLAN_DATA="+filepath.Join(d.dir, "data"), "MESHPLAN_LANG=en", "MESHPLAN_TEST_AS_PROGRAM=1")
	return d
}

func (d *desktop) check(err error) {
	d.t.Helper()
	if err != nil {
		d.t.Fatal(err)
	}
}

func (d *desktop) command(name string, args ...string) *exec.Cmd {
	command := exec.CommandContext(d.t.Context(), name, args...)
	command.Env = d.env
	return command
}

func (d *desktop) xdotool(args ...string) string {
	out, _ := d.command("xdotool", args...).Output() // what follows checks the effect
	return strings.TrimSpace(string(out))
}

// await fails the test unless something comes to hold. The limit is only there to end a hang.
func (d *desktop) await(what string, holds func() bool) {
	d.t.Helper()
	for deadline := time.Now().Add(90 * time.Second); !holds(); time.Sleep(100 * time.Millisecond) {
		if time.Now().After(deadline) {
			d.t.Fatalf("gave up waiting until %s; the title is %q", what, d.title())
		}
	}
}

func (d *desktop) start(args ...string) {
	program := d.command(os.Args[0], args...)
	d.check(program.Start())
	d.t.Cleanup(func() { _ = program.Wait() }) // its context has ended by then
	d.program = program
	d.await("the window opens", func() bool {
		d.window = d.xdotool("search", "--onlyvisible", "--name", "– Meshplan")
		return d.window != ""
	})
	d.xdotool("windowmove", d.window, "0", "0", "windowfocus", d.window)
}

func (d *desktop) title() string { return d.xdotool("getwindowname", d.window) }

func (d *desktop) click(at image.Point) {
	d.xdotool("mousemove", strconv.Itoa(at.X), strconv.Itoa(at.Y), "sleep", "0.3", "click", "1")
}

// find returns the pixels of a colour inside a box, from the server's frame buffer, which is an XWD file.
func (d *desktop) find(want color.NRGBA, box image.Rectangle) (found []image.Point) {
	dump, err := os.ReadFile(filepath.Join(d.dir, "Xvfb_screen0"))
	d.check(err)
	field := func(index int) int { return int(binary.BigEndian.Uint32(dump[4*index:])) }
	const headerSize, bytesPerLine, colourCount, colourBytes = 0, 12, 19, 12
	pixels := dump[field(headerSize)+colourBytes*field(colourCount):]
	near := func(a, b uint8) bool { return max(a, b)-min(a, b) < 24 }
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			if bgr := pixels[y*field(bytesPerLine)+4*x:]; near(bgr[2], want.R) && near(bgr[1], want.G) && near(bgr[0], want.B) {
				found = append(found, image.Pt(x, y))
			}
		}
	}
	return found
}

// renderer returns the process number of the program's renderer, or 0.
func (d *desktop) renderer() int {
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", d.program.Process.Pid))
	for _, list := range lists {
		children, _ := os.ReadFile(list) // a thread may have ended
		for child := range strings.FieldsSeq(string(children)) {
			if line, _ := os.ReadFile("/proc/" + child + "/cmdline"); strings.Contains(string(line), "--map-renderer") {
				pid, _ := strconv.Atoi(child)
				return pid
			}
		}
	}
	return 0
}
