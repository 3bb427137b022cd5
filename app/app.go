// Package app chooses what this process is: a command, the window, or the window's map renderer.
package app

import (
	"context"
	"errors"
	"fmt"
	"os"

	"fyne.io/fyne/v2"
	fyneapp "fyne.io/fyne/v2/app"

	"meshplan/app/cli"
	"meshplan/app/ui"
	"meshplan/app/workspace"
	"meshplan/model/work"
)

// Main runs the program and returns its exit status.
func Main() int {
	if serve := rendererMode(); serve != nil {
		if err := serve(os.Stdin, os.Stdout); err != nil {
			fmt.Fprintln(os.Stderr, err)
			return 1
		}
		return 0
	}
	return cli.Run(context.Background(), os.Args[1:], os.Stdout, os.Stderr, openWindow)
}

func openWindow(path string) error {
	screenPx, err := checkDisplay()
	if err != nil {
		return err
	}
	ws, err := workspace.Open()
	if err != nil {
		return err
	}

	release, _ := cli.Version()
	fyneapp.SetMetadata(fyne.AppMetadata{
		ID: "org.meshplan.Meshplan", Name: "Meshplan", Version: release, Migrations: map[string]bool{"fyneDo": true},
	})
	err = work.Guard(func() error { return ui.Run(fyneapp.New(), ws, StartRenderer, screenPx, path) })
	if fault, crashed := errors.AsType[*work.PanicError](err); crashed {
		_, _ = os.Stderr.Write(fault.Stack) // for the bug report
	}
	return err
}
