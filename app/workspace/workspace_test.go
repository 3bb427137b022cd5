package workspace

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"meshplan/model"
	"meshplan/model/i18n"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func update(t *testing.T, w *Workspace, change func(*Preferences)) {
	t.Helper()
	if _, err := w.UpdatePreferences(change); err != nil {
		t.Error(err)
	}
}

func TestTheFolderFollowsTheEnvironment(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the default differs by system")
	}
	t.Setenv("HOME", "/home/user")
	for _, c := range [][3]string{{"", "", "/home/user/.local/share/meshplan"}, {"", "/xdg", "/xdg/meshplan"}, {"/stick", "/xdg", "/stick"}} {
		t.Setenv("MESHPLAN_DATA", c[0])
		t.Setenv("XDG_DATA_HOME", c[1])
		if w, err := Open(); err != nil || w.Dir != c[2] {
			t.Errorf("got %v (%v), want %s", w, err, c[2])
		}
	}
}

func TestCopiesKeepEachOthersChanges(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "Мои данные ?#")
	var copies sync.WaitGroup
	for i := range 8 {
		copies.Go(func() {
			update(t, &Workspace{Dir: dir}, func(p *Preferences) { p.SetPanel(fmt.Sprint(i), Panel{Size: 0.25}) })
		})
	}
	copies.Wait()
	if p, err := (&Workspace{Dir: dir}).Preferences(); err != nil || len(p.Panels) != 8 {
		t.Errorf("%v (%v)", p.Panels, err)
	}
}

func TestANewerVersionsPreferencesStay(t *testing.T) {
	w := &Workspace{Dir: t.TempDir()}
	must(t, os.WriteFile(w.preferencesPath(), []byte(`{"imperial": true, "from_the_future": 42}`), 0o600))
	update(t, w, func(p *Preferences) { p.Imperial = !p.Imperial })
	if text, _ := os.ReadFile(w.preferencesPath()); !strings.Contains(string(text), `"from_the_future": 42`) ||
		!strings.Contains(string(text), `"imperial": false`) {
		t.Errorf("%s", text)
	}
}

func TestDamagedPreferencesAreReportedAndSetAside(t *testing.T) {
	w := &Workspace{Dir: t.TempDir()}
	const damaged = `{"imperial": true, "devices": [{"gain_dbi": "lots"}]}`
	must(t, os.WriteFile(w.preferencesPath(), []byte(damaged), 0o600))
	if p, err := w.Preferences(); err == nil || p.Imperial {
		t.Errorf("got %+v (%v), want the defaults and an error", p, err)
	}
	update(t, w, func(p *Preferences) { p.Theme = DarkTheme })
	kept, _ := os.ReadFile(w.preferencesPath() + ".damaged")
	if p, err := w.Preferences(); err != nil || p.Theme != DarkTheme || string(kept) != damaged {
		t.Errorf("got %+v (%v), and %q aside", p, err, kept)
	}
}

func TestRecentFilesAreFewAndListedOnce(t *testing.T) {
	var p Preferences
	dir := t.TempDir()
	for _, name := range strings.Fields("a b c d e f g h i j k l d") {
		p.AddRecent(filepath.Join(dir, name))
	}
	var names []string
	for _, path := range p.Recent {
		names = append(names, filepath.Base(path))
	}
	if want := strings.Fields("d l k j i h g f e c"); !slices.Equal(names, want) || p.LastFolder != dir {
		t.Errorf("got %v in %s, want %v", names, p.LastFolder, want)
	}
}

func TestOwnDevicesReachNewScenesWithUnknownsUnknown(t *testing.T) {
	w := &Workspace{Dir: t.TempDir()}
	roof := model.Device{ID: "roof", Name: "Крыша", GainDBi: model.Some(0.0)}
	update(t, w, func(p *Preferences) {
		p.KeepDevice(model.Device{ID: "roof", Name: "Earlier"})
		p.KeepDevice(roof)
	})
	p, err := w.Preferences()
	must(t, err)
	if got := p.WithDevices(model.NewScene()).Devices; !slices.Equal(got, []model.Device{roof}) {
		t.Errorf("%+v", got)
	}
}

func TestTheLanguageIsTheEnvironmentsThenThePreferenceThenTheSystems(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only here is the system's language in the environment")
	}
	t.Setenv("LANGUAGE", "")
	for _, c := range [][4]string{
		{"en", "ru", "ru_RU.UTF-8", "en"}, {"", "en", "ru_RU.UTF-8", "en"}, {"", "", "ru_RU.UTF-8", "ru"}, {"", "", "C", "en"}, {"", "", "de_DE", "en"},
	} {
		t.Setenv("MESHPLAN_LANG", c[0])
		t.Setenv("LC_ALL", c[2])
		if got := (Preferences{Language: i18n.Language(c[1])}).EffectiveLanguage(); string(got) != c[3] {
			t.Errorf("%q: got %s", c, got)
		}
	}
}
