//go:build nowindow

// The nowindow tag leaves out Fyne and Ebiten, whose preparations would be most of a short command's time.
// This build needs no graphics libraries. Asked for the window, it hands over to the whole program beside it.

package main

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"

	"meshplan/app/cli"
	"meshplan/model/i18n"
)

func run() int {
	return cli.Run(context.Background(), os.Args[1:], os.Stdout, os.Stderr, handOver)
}

// handOver passes on the whole command line, which holds the language as well as the scene.
func handOver(string) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	whole := filepath.Join(filepath.Dir(self), "meshplan-window")
	if runtime.GOOS == "windows" {
		whole = filepath.Join(filepath.Dir(self), "meshplan.exe")
	}
	if _, err := os.Stat(whole); err != nil || strings.EqualFold(whole, self) {
		return i18n.Errorf("this build has no window; the commands in meshplan --help need none")
	}
	if runtime.GOOS == "windows" { // where a process cannot become another
		window := exec.Command(whole, os.Args[1:]...)
		window.Stdout, window.Stderr = os.Stdout, os.Stderr
		return window.Run()
	}
	return syscall.Exec(whole, os.Args, os.Environ())
}
