// Package cli is the command line. It parses flags and prints; the work is done by the packages that
// the window calls too.
//
// A command lives in a file of its own, and is listed in groups (root.go). Its Use line, such as
// "link SCENE A B", also sets how many arguments it takes and how they are completed. nodes.go is a
// short example.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/work"
	"meshplan/storage/cause"
)

// Exit statuses.
const (
	exitFailed      = 1
	exitUsage       = 2
	exitInterrupted = 130 // as a shell reports SIGINT
)

// Run carries out a command line, given without the program's name, and returns the exit status.
// With no command it calls openWindow with the scene's path, or "" for none; the language and units
// are set by then.
func Run(ctx context.Context, args []string, stdout, stderr io.Writer, openWindow func(path string) error) int {
	ctx, stopCatching := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stopCatching()
	context.AfterFunc(ctx, stopCatching) // a second Ctrl-C ends the program at once

	s := &session{ctx: ctx, stdout: stdout, stderr: stderr}
	s.openWindow = func(path string) error {
		stopCatching()
		s.ctx = context.WithoutCancel(ctx)
		return openWindow(path)
	}
	err := work.Guard(func() error { return s.execute(args) })
	s.endProgress()
	if err == nil {
		return 0
	}
	status := exitFailed
	if _, misuse := errors.AsType[usageError](err); misuse {
		status = exitUsage
	} else if s.ctx.Err() != nil {
		status, err = exitInterrupted, i18n.Errorf("cancelled")
	}
	fmt.Fprintln(stderr, "meshplan:", model.OneLine(strings.ReplaceAll(cause.Text(err), "\n", "; ")))
	return status
}

func (s *session) execute(args []string) error {
	if err := s.start(args); err != nil {
		return err
	}
	root := rootFor(s, args)
	root.SetArgs(joinSwitchValues(root, args))
	if err := root.ExecuteContext(s.ctx); err != nil {
		return err
	}
	if err := s.ground.Err(); err != nil {
		s.warn(i18n.T("some terrain could not be read, and counts as missing: %v", cause.Text(err)))
	}
	return s.outputErr
}

// usageError is a command line that could not be understood.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }
