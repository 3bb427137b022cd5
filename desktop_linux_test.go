package main

import (
	"image"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"meshplan/app/bench/xvfb"
	"meshplan/storage/fetch/fetchtest"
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
	server  *xvfb.Server
	env     []string
	program *exec.Cmd
	window  string
}

func newDesktop(t *testing.T, serverFlags ...string) *desktop {
	for _, tool := range []string{"Xvfb", "xdotool"} {
		if _, err := exec.LookPath(tool); err != nil && os.Getenv("CI") != "" {
			t.Fatal(err)
		} else if err != nil {
			t.Skip(err)
		}
	}
	d := &desktop{t: t, dir: t.TempDir()}
	server, err := xvfb.Start(d.dir, image.Pt(1366, 768), serverFlags...)
	d.check(err)
	t.Cleanup(server.Stop)
	d.server, d.env = server, slices.Concat(programEnv(d.dir), server.Env)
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

func (d *desktop) launch(args ...string) {
	program := d.command(os.Args[0], args...)
	d.check(program.Start())
	d.t.Cleanup(func() { _ = program.Wait() }) // its context has ended by then
	d.program = program
}

func (d *desktop) start(args ...string) {
	d.launch(args...)
	d.await("the window opens", func() bool {
		d.window = d.xdotool("search", "--onlyvisible", "--name", "Meshplan")
		return d.window != ""
	})
	d.xdotool("windowmove", d.window, "0", "0", "windowfocus", d.window)
}

func (d *desktop) title() string { return d.xdotool("getwindowname", d.window) }

func (d *desktop) click(at image.Point) {
	d.xdotool("mousemove", strconv.Itoa(at.X), strconv.Itoa(at.Y), "sleep", "0.3", "click", "1")
}

func (d *desktop) find(want color.NRGBA, box image.Rectangle) []image.Point {
	found, err := d.server.Find(want, box)
	d.check(err)
	return found
}

func (d *desktop) renderer() int { return xvfb.Renderer(d.program.Process) }

func programEnv(dir string) []string {
	env := os.Environ()
	for name, address := range fetchtest.Offline() {
		env = append(env, name+"="+address)
	}
	return append(env, "MESHPLAN_TEST_AS_PROGRAM=1", "MESHPLAN_LANG=en", "MESHPLAN_DATA="+filepath.Join(dir, "data"))
}
