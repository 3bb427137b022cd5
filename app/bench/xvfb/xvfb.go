//go:build linux

// Package xvfb runs an X server with no screen, for the tests and benchmarks that use the real window.
package xvfb

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
)

// Server is a running Xvfb.
type Server struct {
	// Env puts a program on this display, at one pixel to the unit.
	Env []string

	dir     string
	process *exec.Cmd
}

// Start runs a server that keeps its frame buffer in a folder. Any flags go to Xvfb.
func Start(dir string, size image.Point, flags ...string) (*Server, error) {
	screen := fmt.Sprintf("%dx%dx24", size.X, size.Y)
	process := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", screen, "-nolisten", "tcp", "-noreset", "-fbdir", dir)
	process.Args = append(process.Args, flags...)
	out, err := process.StdoutPipe()
	if err = errors.Join(err, process.Start()); err != nil {
		return nil, err
	}
	number, err := bufio.NewReader(out).ReadString('\n')
	env := []string{"DISPLAY=:" + strings.TrimSpace(number), "WAYLAND_DISPLAY=", "XDG_RUNTIME_DIR=" + dir, "FYNE_SCALE=1"}
	return &Server{env, dir, process}, err
}

// Stop ends the server.
func (s *Server) Stop() {
	_ = s.process.Process.Signal(os.Interrupt) // it may have ended already
	_ = s.process.Wait()
}

// Find returns the pixels inside a box that have about this colour.
func (s *Server) Find(want color.NRGBA, box image.Rectangle) (found []image.Point, err error) {
	dump, err := os.ReadFile(filepath.Join(s.dir, "Xvfb_screen0"))
	if err != nil {
		return nil, err
	}
	// The buffer is an XWD file: a header of 32-bit fields, a colour map, then the rows.
	const headerSize, bytesPerLine, colourCount, colourBytes = 0, 12, 19, 12
	field := func(index int) int { return int(binary.BigEndian.Uint32(dump[4*index:])) }
	pixels, stride := dump[field(headerSize)+colourBytes*field(colourCount):], field(bytesPerLine)
	near := func(a, b uint8) bool { return max(a, b)-min(a, b) < 24 }
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			if bgr := pixels[y*stride+4*x:]; near(bgr[2], want.R) && near(bgr[1], want.G) && near(bgr[0], want.B) {
				found = append(found, image.Pt(x, y))
			}
		}
	}
	return found, nil
}

// Renderer returns the process number of a running program's map renderer, or 0.
func Renderer(program *os.Process) int {
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", program.Pid))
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
