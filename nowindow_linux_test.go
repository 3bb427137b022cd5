package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestTheBuildWithNoWindowHandsOverToTheWholeProgram(t *testing.T) {
	dir := t.TempDir()
	program := filepath.Join(dir, "meshplan")
	if out, err := exec.Command("go", "build", "-tags", "nowindow", "-o", program, ".").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	run := func(args ...string) (printed string, status int) {
		command := exec.Command(program, args...)
		command.Env, command.Dir = programEnv(dir), dir
		out, _ := command.CombinedOutput() // the status tells
		return string(out), command.ProcessState.ExitCode()
	}

	if printed, status := run("new", "my hills.meshplan"); status != 0 {
		t.Fatalf("a command: status %d: %s", status, printed)
	}
	if printed, status := run(); status != 1 || !strings.Contains(printed, "this build has no window") {
		t.Errorf("with nothing to hand over to: status %d: %s", status, printed)
	}

	standIn := "#!/bin/sh\nprintf '[%s]' \"$@\"\nexit 7\n"
	if err := os.WriteFile(filepath.Join(dir, "meshplan-window"), []byte(standIn), 0o700); err != nil {
		t.Fatal(err)
	}
	if printed, status := run("--lang", "ru", "my hills.meshplan"); status != 7 || printed != "[--lang][ru][my hills.meshplan]" {
		t.Errorf("the window: status %d: %s", status, printed)
	}
}

func TestTheBuildWithNoWindowNeedsNoGraphicsLibraries(t *testing.T) {
	for tags, want := range map[string]bool{"": true, "nowindow": false} {
		packages, err := exec.Command("go", "list", "-tags", tags, "-deps", ".").Output()
		if err != nil {
			t.Fatal(err)
		}
		for _, library := range []string{"github.com/go-gl/", "github.com/hajimehoshi/ebiten"} {
			if strings.Contains(string(packages), library) != want {
				t.Errorf("with the tags %q, linking %s should be %v", tags, library, want)
			}
		}
	}
}
