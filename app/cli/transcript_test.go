package cli

// Transcripts hold what the commands print. Each testdata/NAME.txtar is a testscript of commands, and
// NAME.out beside it is the record of their output, warnings and exit statuses. testdata/help has a
// record of each command's --help. To write the records afresh, and then read them as a diff:
//
//	go test ./app/cli -run Transcripts -update
//
// A script starts in an empty folder, with the demo as hills.meshplan and a data folder of its own. It has:
//
//	[!] meshplan ARG...  runs a command and records it; with ! the command must fail
//	given ARG...         runs a command that only prepares for the next, and records nothing
//	show FILE            records the first lines of a text file
//	$REPO                the root of the repository, for sample files
//	$DATA                the data folder
//	$FEEDS               the address of a loopback server of testdata/samples

import (
	"errors"
	"flag"
	"fmt"
	"math"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/paulmach/orb"
	"github.com/rogpeppe/go-internal/diff"
	"github.com/rogpeppe/go-internal/testscript"
	"github.com/spf13/cobra"

	"meshplan/storage/tiles/tiletest"
)

var update = flag.Bool("update", false, "write the transcripts in testdata afresh")

const shownLines = 6

func TestTranscripts(t *testing.T) {
	scripts, err := filepath.Glob("testdata/*.txtar")
	if err != nil || len(scripts) == 0 {
		t.Fatalf("no scripts: %v", err)
	}
	for _, script := range scripts {
		name := strings.TrimSuffix(script, ".txtar")
		t.Run(filepath.Base(name), func(t *testing.T) {
			record := absolute(t, name+".out")
			compareRecord(t, record, runScript(t, absolute(t, script)))
		})
	}
	t.Run("help", func(t *testing.T) { recordHelp(newShell(t), newRoot(&session{})) })
}

func recordHelp(sh *shell, cmd *cobra.Command) {
	words := strings.Fields(cmd.CommandPath())
	record := filepath.Join("testdata", "help", strings.Join(words, "-")+".out")
	compareRecord(sh.t, record, sh.ok(append(words[1:], "--help")...).stdout)
	for _, child := range cmd.Commands() {
		recordHelp(sh, child)
	}
}

func compareRecord(t *testing.T, path, got string) {
	t.Helper()
	if *update {
		if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
		return
	}
	want, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		t.Fatal(err)
	}
	if string(want) != got {
		t.Errorf("if this change is meant, run go test ./app/cli -run Transcripts -update\n%s",
			diff.Diff(path, want, "printed now", []byte(got)))
	}
}

func absolute(t *testing.T, path string) string {
	t.Helper()
	path, err := filepath.Abs(path)
	if err != nil {
		t.Fatal(err)
	}
	return path
}

// recorder runs the commands of one script, and keeps what they print.
type recorder struct {
	sh    *shell
	text  strings.Builder
	names *strings.Replacer // puts names in place of the paths and addresses that differ from run to run
}

func runScript(t *testing.T, script string) string {
	r := &recorder{sh: newShell(t)}
	repo := absolute(t, "../..")
	feeds := httptest.NewServer(http.FileServer(http.Dir(filepath.Join(repo, "testdata", "samples"))))
	t.Cleanup(feeds.Close)
	tiles := tiletest.ServeGround(t, func(p orb.Point) float64 { return 300 + 100*math.Cos(p.Lon()*400) })
	t.Setenv("MESHPLAN_TERRAIN_URL", tiles.Address)
	t.Setenv("MESHPLAN_BASEMAP_URL", tiles.Address)
	fileHost := serveMapAndCover(t)
	tileHost, _, _ := strings.Cut(strings.TrimPrefix(tiles.Address, "http://"), "/")

	testscript.RunT(serial{t}, testscript.Params{
		Files: []string{script},
		Setup: func(env *testscript.Env) error {
			env.Setenv("REPO", repo)
			env.Setenv("DATA", os.Getenv("MESHPLAN_DATA"))
			env.Setenv("FEEDS", feeds.URL)
			r.names = strings.NewReplacer(env.WorkDir, "$WORK", os.Getenv("MESHPLAN_DATA"), "$DATA", repo, "$REPO",
				feeds.URL, "$FEEDS", feeds.Listener.Addr().String(), "$FEED_HOST", tileHost, "$TILE_HOST", fileHost, "$FILE_HOST")
			t.Chdir(env.WorkDir)
			r.sh.ok("new", "hills.meshplan", "--demo")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"meshplan": r.meshplan,
			"given":    func(_ *testscript.TestScript, _ bool, args []string) { r.sh.ok(args...) },
			"show":     r.show,
		},
	})
	return strings.TrimSuffix(r.names.Replace(r.text.String()), "\n")
}

func (r *recorder) meshplan(ts *testscript.TestScript, mustFail bool, args []string) {
	got := r.sh.run(args...)
	if failed := got.status != 0; failed != mustFail {
		ts.Fatalf("exit status %d\n%s", got.status, got.stderr)
	}
	fmt.Fprintln(&r.text, "$ meshplan", commandLine(args))
	for line := range strings.Lines(got.stdout) {
		r.text.WriteString(readableJSON(line))
	}
	for line := range strings.Lines(got.stderr) {
		r.text.WriteString("[stderr] " + line)
	}
	if got.status != 0 {
		fmt.Fprintf(&r.text, "[exit status %d]\n", got.status)
	}
	r.text.WriteString("\n")
}

func (r *recorder) show(ts *testscript.TestScript, _ bool, args []string) {
	if len(args) != 1 {
		ts.Fatalf("usage: show FILE")
	}
	text := strings.ReplaceAll(ts.ReadFile(args[0]), "\r\n", "\n")
	lines := strings.Split(strings.TrimSuffix(text, "\n"), "\n")
	fmt.Fprintf(&r.text, "$ head -%d %s\n", shownLines, args[0])
	fmt.Fprintf(&r.text, "%s\n\n", strings.Join(lines[:min(len(lines), shownLines)], "\n"))
}

// commandLine writes arguments as they would be typed.
func commandLine(args []string) string {
	typed := make([]string, len(args))
	for i, arg := range args {
		typed[i] = arg
		if arg == "" || strings.Contains(arg, " ") {
			typed[i] = "'" + arg + "'"
		}
	}
	return strings.Join(typed, " ")
}

// serial runs a script in the test that asked for it. The language, the environment and the working
// folder belong to the whole process, so scripts cannot run side by side as testscript would have them.
type serial struct{ *testing.T }

func (serial) Parallel()                              {}
func (serial) Verbose() bool                          { return testing.Verbose() }
func (s serial) Run(_ string, run func(testscript.T)) { run(s) }
