package cli

import (
	"context"
	"errors"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"meshplan/app/answer"
	"meshplan/model"
)

// addTestCommand adds a command for the length of one test.
func addTestCommand(t *testing.T, run func(*session) error) {
	before := groups
	t.Cleanup(func() { groups = before })
	trial := func(s *session) *cobra.Command {
		return &cobra.Command{Use: "trial", RunE: func(*cobra.Command, []string) error { return run(s) }}
	}
	groups = append(slices.Clone(groups), group{title: "Trials", makers: []maker{trial}})
}

func TestOnlyASceneOpensTheWindow(t *testing.T) {
	sh := newShell(t)
	path := sh.save(model.NewScene())
	sh.fails("window: \n")
	sh.fails("window: "+path, path)
	sh.fails(`there is no command "node"; did you mean nodes`, "node", path)
	sh.fails(`there is no command "frobnicate"`, "frobnicate", "--at", "1,2")
	sh.fails("the command comes first", path, "nodes")
	sh.fails("no such file", sh.path("absent.meshplan"))
}

func TestMisuseGetsOneLineInEitherLanguage(t *testing.T) {
	sh := newShell(t)
	for line, causes := range map[string][2]string{
		"nodes":                    {"SCENE is missing", "не хватает SCENE"},
		"nodes a b":                {"too many arguments", "слишком много аргументов"},
		"nodes a --colour=red":     {"there is no flag --colour (", "флага --colour нет"},
		"nodes a -x":               {"there is no flag -x", "флага -x нет"},
		"nodes a ---x":             {"a flag is written", "флаг пишется"},
		"nodes a --json=maybe":     {"neither true nor false", "maybe"},
		"nodes a --seed -1":        {"--seed: -1 is outside", "--seed: -1 "},
		"nodes a --units furlongs": {"metric, imperial", "metric, imperial"},
		"new a --region":           {"--region needs a value", "нужно значение"},
		"help frobnicate":          {"there is no command", "команды"},
	} {
		for i, language := range []string{"en", "ru"} {
			if got := sh.fails(causes[i], append([]string{"--lang", language}, strings.Fields(line)...)...); got.status != exitUsage || got.stdout != "" {
				t.Errorf("%s: status %d, output %q", line, got.status, got.stdout)
			}
		}
	}
}

func TestEveryCommandHasHelpInBothLanguages(t *testing.T) {
	sh := newShell(t)
	englishWords := regexp.MustCompile(`(?i)\b(usage|the|default \S+\)|help for)(\s|:|$)`)
	var visit func(cmd *cobra.Command)
	visit = func(cmd *cobra.Command) {
		args := strings.Fields(cmd.CommandPath() + " --help")[1:]
		if english := sh.ok(args...).stdout; !strings.Contains(english, "Usage:\n  "+useLine(cmd)) || cmd.Short == "" {
			t.Errorf("%s:\n%s", cmd.CommandPath(), english)
		}
		if russian := sh.ok(append(args, "--lang=ru")...).stdout; englishWords.MatchString(russian) || strings.Contains(russian, "%!") {
			t.Errorf("%s:\n%s", cmd.CommandPath(), russian)
		}
		for _, child := range cmd.Commands() {
			visit(child)
		}
	}
	visit(newRoot(&session{}))
}

func TestPreferencesLastAndFlagsOverrideThem(t *testing.T) {
	sh := newShell(t)
	t.Setenv("MESHPLAN_LANG", "")
	path := sh.save(model.NewScene())
	sh.ok("add", path, "Mast", "--at", "1,2", "--height", "30.48")
	sh.ok("preferences", "language", "ru")
	sh.ok("preferences", "units", "imperial")
	sh.fails("https://", "preferences", "terrain-url", "tiles")
	sh.fails(": light, dark", "preferences", "theme", "pink")
	for flags, want := range map[string]string{
		"": "100\u00a0фут", "--lang en": "100\u00a0ft", "--units metric": "30,5\u00a0м", "--json": `"height_m":30.48`,
	} {
		if got := sh.ok(append([]string{"nodes", path}, strings.Fields(flags)...)...).stdout; !strings.Contains(got, want) {
			t.Errorf("%q: no %q in %s", flags, want, got)
		}
	}
}

func TestTheSeedFlagIsNotSaved(t *testing.T) {
	sh := newShell(t)
	path := sh.save(model.NewScene())
	var seed uint64
	addTestCommand(t, func(s *session) error {
		scene, err := s.load(path)
		seed = scene.Seed
		return err
	})
	sh.ok("trial", "--seed", "0")
	sh.ok("add", path, "A", "--seed", "7")
	if saved := sh.open(path).Seed; seed != 0 || saved != 1 {
		t.Errorf("ran with seed %d, and saved %d", seed, saved)
	}
}

func TestAPanicIsOneLine(t *testing.T) {
	sh := newShell(t)
	addTestCommand(t, func(*session) error { panic("two\nlines") })
	sh.fails("internal error: two; lines", "trial")
}

func TestACancelledEditChangesNothing(t *testing.T) {
	sh := newShell(t)
	path := sh.save(model.NewScene())
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if status := Run(ctx, []string{"add", path}, io.Discard, io.Discard, nil); status != exitInterrupted || len(sh.open(path).Nodes) > 0 {
		t.Errorf("status %d", status)
	}
}

type brokenWriter struct{}

func (brokenWriter) Write([]byte) (int, error) { return 0, errors.New("no space") }

func TestLostOutputFailsTheCommand(t *testing.T) {
	sh := newShell(t)
	for _, flag := range []string{"--json=true", "--json=false"} {
		if status := Run(t.Context(), []string{"nodes", sh.save(model.NewScene()), flag}, brokenWriter{}, io.Discard, nil); status != exitFailed {
			t.Errorf("%s: status %d", flag, status)
		}
	}
}

func TestColumnsLineUpInAnyScript(t *testing.T) {
	table := answer.Titled("Name", "Margin", "Note")
	table.Add(answer.Words("Ёжик 🦔"), answer.Figure(-7.5, "-7.5 dB"), answer.Words("a"))
	table.Add(answer.Words("東京"), answer.Figure(12, "12 dB"), answer.Words("7"))
	table.Add(answer.Words("e\u0301"), answer.NoFigure("—"), answer.Cell{})
	got := alignTable(table)
	want := []string{
		"Name      Margin  Note",
		"Ёжик 🦔  -7.5 dB  a",
		"東京       12 dB  7",
		"e\u0301              —",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
}

func TestDurationsAsPeopleTypeThem(t *testing.T) {
	for text, wantS := range map[string]float64{
		"90s": 90, "1h30m": 5400, "1,5H": 5400, "7d": 604_800, "1d12h": 129_600, "10 min": 600, "2 ч": 7200, "250ms": 0.25,
		"": 0, "60": 0, "0s": 0, "-1h": 0, "-1d48h": 0, "1e9d": 0, "soon": 0,
	} {
		if got, err := model.ParseDuration(text); got.Seconds() != wantS || (err != nil) != (wantS == 0) {
			t.Errorf("%q: %v (%v), want %v s", text, got, err, wantS)
		}
	}
}

func TestAThousandIsNotTakenForOne(t *testing.T) {
	sh := newShell(t)
	path := sh.save(model.NewScene())
	sh.fails("could be thousands", "add", path, "--height", "1,000ft")
	sh.fails("could be thousands", "capacity", "--radius", "6,000")
	sh.ok("add", path, "--height", "1,5")
	if sh.open(path).Nodes[0].HeightM != 1.5 {
		t.Error("a decimal comma was not read")
	}
}

func TestCompletionKnowsFlagsValuesAndNodes(t *testing.T) {
	sh := newShell(t)
	path := sh.save(model.NewScene())
	sh.ok("add", path, "Tower")
	for want, args := range map[string][]string{
		"duplicate\t": {"du"}, "meshplan\n": {"nodes", ""}, "Tower\n": {"set", path, ""},
		"--reference-loss\t": {"new", "--ref"}, "ROUTER_LATE\n": {"set", path, "--role", ""},
		"heltec-v3\n": {"add", path, "--device", ""}, "Tower\n:": {"capacity", path, "--follow", ""},
		"dark\n": {"preferences", "theme", ""}, "download\n": {"help", "terrain", ""},
	} {
		if got := sh.ok(append([]string{cobra.ShellCompRequestCmd}, args...)...).stdout; !strings.Contains(got, want) {
			t.Errorf("%q: no %q in %q", args, want, got)
		}
	}
	for _, name := range []string{"bash", "zsh", "fish", "powershell"} {
		if script := sh.ok("completion", name).stdout; !strings.Contains(script, cobra.ShellCompRequestCmd) {
			t.Errorf("the %s script does not ask the program", name)
		}
	}
}

func TestTheVersionComesFromTheManifest(t *testing.T) {
	sh := newShell(t)
	Manifest = "[Details]\nVersion = '3.2.1'"
	defer func() { Manifest = "" }()
	if got := sh.ok("--version").stdout; !strings.HasPrefix(got, "meshplan 3.2.1 (") {
		t.Error(got)
	}
	var got map[string]string
	sh.json(&got, "--version")
	if _, hasCommit := got["commit"]; !hasCommit || got["version"] != "3.2.1" || got["platform"] == "" {
		t.Error(got)
	}
}

func TestReadingLeavesTheDataFolderAlone(t *testing.T) {
	sh := newShell(t)
	sh.ok("nodes", sh.save(model.NewScene()))
	if entries, _ := os.ReadDir(os.Getenv("MESHPLAN_DATA")); len(entries) > 0 {
		t.Error(entries)
	}
}
