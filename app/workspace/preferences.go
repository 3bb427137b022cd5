package workspace

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/jeandeaual/go-locale"

	"meshplan/model/i18n"
	"meshplan/storage/safefile"
)

// Preferences is what the program remembers between runs. The zero value is the default.
type Preferences struct {
	Language i18n.Language `json:"language"` // empty follows the system
	Imperial bool          `json:"imperial"`
	Theme    Theme         `json:"theme"`

	Window     WindowSize       `json:"window"`
	Panels     map[string]Panel `json:"panels"` // by the window's own names for them
	Recent     []string         `json:"recent"` // scene files, the latest first
	LastFolder string           `json:"last_folder"`

	Online     bool   `json:"online"`      // the user has agreed to downloads from the window
	TerrainURL string `json:"terrain_url"` // empty is the built-in source
	MapURL     string `json:"map_url"`     // likewise
	CoverURL   string `json:"cover_url"`   // likewise
	Basemap    string `json:"basemap"`     // empty is shaded relief alone
	BasemapURL string `json:"basemap_url"`
	EtoHostURL string `json:"etohost_url"`

	BasemapUnshaded bool `json:"basemap_unshaded"` // the relief's shadows are left off the basemap

	Devices DeviceList `json:"devices"` // the user's own, which every new scene starts with
}

// Theme is the window's colours.
type Theme string

// The themes. Until the user chooses, the window is light.
const (
	LightTheme Theme = "light"
	DarkTheme  Theme = "dark"
)

// WindowSize is in Fyne's units. Zero leaves it to the window.
type WindowSize struct {
	Width  float32 `json:"width"`
	Height float32 `json:"height"`
}

// Panel is how the user left one panel of the window.
type Panel struct {
	Size   float64 `json:"size"` // zero leaves it to the window
	Hidden bool    `json:"hidden"`
}

// SetPanel remembers how a panel was left.
func (p *Preferences) SetPanel(name string, panel Panel) {
	if p.Panels == nil {
		p.Panels = map[string]Panel{}
	}
	p.Panels[name] = panel
}

const maxRecent = 10

// AddRecent puts a scene file at the head of the recent ones, and remembers its folder.
func (p *Preferences) AddRecent(path string) {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	p.ForgetRecent(path)
	p.Recent = slices.Insert(p.Recent[:min(len(p.Recent), maxRecent-1)], 0, path)
	p.LastFolder = filepath.Dir(path)
}

// ForgetRecent takes a file off the list of recent ones.
func (p *Preferences) ForgetRecent(path string) {
	p.Recent = slices.DeleteFunc(slices.Clone(p.Recent), func(other string) bool { return other == path })
}

// EffectiveLanguage is the language to speak: MESHPLAN_LANG, else the preference, else the system's.
func (p Preferences) EffectiveLanguage() i18n.Language {
	for _, choice := range []string{os.Getenv("MESHPLAN_LANG"), string(p.Language)} {
		if language, known := i18n.ParseLanguage(choice); known {
			return language
		}
	}
	system, _ := locale.GetLanguage() // none means English
	language, _ := i18n.ParseLanguage(system)
	return language
}

func (w *Workspace) preferencesPath() string { return w.Path("preferences.json") }

// Preferences reads the saved preferences. With an error come the defaults, so the program can go on.
func (w *Workspace) Preferences() (Preferences, error) {
	p, _, err := w.readPreferences()
	return p, err
}

var errNotPreferences = i18n.Errorf("the preferences are damaged")

// readPreferences also returns the file's raw entries, some of which may be a newer version's.
func (w *Workspace) readPreferences() (Preferences, map[string]json.RawMessage, error) {
	text, err := os.ReadFile(w.preferencesPath())
	if errors.Is(err, fs.ErrNotExist) {
		return Preferences{}, nil, nil
	} else if err != nil {
		return Preferences{}, nil, safefile.ReadError(w.preferencesPath(), err)
	}
	var p Preferences
	var entries map[string]json.RawMessage
	err = json.Unmarshal(text, &p)
	if err == nil {
		err = json.Unmarshal(text, &entries)
	}
	if err != nil {
		return Preferences{}, nil, safefile.ReadError(w.preferencesPath(), i18n.Errorf("%v: %v", errNotPreferences, err))
	}
	return p, entries, nil
}

// UpdatePreferences makes a change to the preferences as they are on disk now, so that what another
// copy of the program has changed meanwhile stays, and returns the outcome. A damaged file is set
// aside as preferences.json.damaged.
func (w *Workspace) UpdatePreferences(change func(*Preferences)) (p Preferences, err error) {
	path := w.preferencesPath()
	if err := os.MkdirAll(w.Dir, 0o700); err != nil {
		return p, safefile.WriteError(path, err)
	}
	err = safefile.Locked(path, func() (err error) {
		var entries map[string]json.RawMessage
		p, entries, err = w.readPreferences()
		if errors.Is(err, errNotPreferences) {
			err = os.Rename(path, path+".damaged")
		}
		if err != nil {
			return err
		}
		change(&p)
		text, err := overlay(entries, p)
		if err != nil {
			return err
		}
		return safefile.WriteBytes(path, text)
	})
	return p, err
}

// overlay encodes the preferences on top of a file's entries, keeping those that it does not know.
func overlay(entries map[string]json.RawMessage, p Preferences) ([]byte, error) {
	known, err := json.Marshal(p)
	if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(known, &entries); err != nil {
		return nil, err
	}
	text, err := json.MarshalIndent(entries, "", "  ")
	return append(text, '\n'), err
}
