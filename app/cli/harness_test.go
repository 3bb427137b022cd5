package cli

import (
	"encoding/json"
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/storage/fetch/fetchtest"
	"meshplan/storage/scenefile"
)

// shell runs commands in this process, in English, with a data folder of its own. The language and
// the environment belong to the whole process, so tests that use one cannot be parallel.
type shell struct {
	t   *testing.T
	dir string // for the test's files
}

// outcome is what a command left behind.
type outcome struct {
	status         int
	stdout, stderr string
}

func newShell(t *testing.T) *shell {
	t.Helper()
	t.Setenv("MESHPLAN_DATA", t.TempDir())
	t.Setenv("MESHPLAN_LANG", "en")
	fetchtest.StayOffline(t)
	t.Cleanup(func() {
		i18n.SetLanguage(i18n.English)
		i18n.SetImperial(false)
	})
	return &shell{t, t.TempDir()}
}

// path returns the path of a file in the test's folder.
func (sh *shell) path(name string) string { return filepath.Join(sh.dir, name) }

// save writes a scene to a new file and returns its path.
func (sh *shell) save(scene *model.Scene) string {
	sh.t.Helper()
	path := filepath.Join(sh.t.TempDir(), "test.meshplan")
	if _, err := scenefile.Create(path, scene); err != nil {
		sh.t.Fatal(err)
	}
	return path
}

// open reads a scene file.
func (sh *shell) open(path string) *model.Scene {
	sh.t.Helper()
	scene, _, err := scenefile.Open(path)
	if err != nil {
		sh.t.Fatal(err)
	}
	return scene
}

// run runs a command, whatever its outcome.
func (sh *shell) run(args ...string) outcome {
	var stdout, stderr strings.Builder
	status := Run(sh.t.Context(), args, &stdout, &stderr, func(path string) error { return errors.New("window: " + path) })
	return outcome{status, stdout.String(), stderr.String()}
}

// ok runs a command that must succeed.
func (sh *shell) ok(args ...string) outcome {
	sh.t.Helper()
	got := sh.run(args...)
	if got.status != 0 {
		sh.t.Fatalf("%q: status %d: %s", args, got.status, got.stderr)
	}
	return got
}

// json runs a command with --json and decodes what it prints.
func (sh *shell) json(into any, args ...string) {
	sh.t.Helper()
	got := sh.ok(append(args, "--json")...)
	if err := json.Unmarshal([]byte(got.stdout), into); err != nil {
		sh.t.Fatalf("%q: %v in %s", args, err, got.stdout)
	}
}

// fails runs a command that must fail, with a last line that holds the cause.
func (sh *shell) fails(cause string, args ...string) outcome {
	sh.t.Helper()
	got := sh.run(args...)
	_, line, _ := strings.Cut(got.stderr, "meshplan: ")
	if got.status == 0 || !strings.Contains(line, cause) || strings.Count(line, "\n") != 1 {
		sh.t.Errorf("%q: status %d and %q, want a failure with one line that holds %q", args, got.status, got.stderr, cause)
	}
	return got
}
