package cli

import (
	"cmp"
	"net/url"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"meshplan/app/answer"
	"meshplan/app/workspace"
	"meshplan/model"
	"meshplan/model/i18n"
)

// preference is one of the preferences that make sense outside the window, as text.
type preference struct {
	key     string
	choices []string // for completion; nil for free text
	get     func(*workspace.Preferences) string
	set     func(p *workspace.Preferences, text string) error
}

// followSystem is the word for a preference that is left to the operating system.
const followSystem = "system"

var preferenceTable = []preference{
	{"language", []string{followSystem, "en", "ru"}, func(p *workspace.Preferences) string { return cmp.Or(string(p.Language), followSystem) },
		func(p *workspace.Preferences, text string) error {
			choice, err := parseChoice(text, followSystem, string(i18n.English), string(i18n.Russian))
			p.Language = i18n.Language(strings.TrimPrefix(choice, followSystem))
			return err
		}},
	{"units", []string{"metric", "imperial"}, func(p *workspace.Preferences) string {
		if p.Imperial {
			return "imperial"
		}
		return "metric"
	}, func(p *workspace.Preferences, text string) (err error) {
		p.Imperial, err = parseImperial(text)
		return err
	}},
	{"theme", []string{"light", "dark"}, func(p *workspace.Preferences) string { return string(cmp.Or(p.Theme, workspace.LightTheme)) },
		func(p *workspace.Preferences, text string) error {
			choice, err := parseChoice(text, string(workspace.LightTheme), string(workspace.DarkTheme))
			p.Theme = workspace.Theme(choice)
			return err
		}},
	{"online", []string{"true", "false"}, func(p *workspace.Preferences) string { return strconv.FormatBool(p.Online) },
		func(p *workspace.Preferences, text string) (err error) {
			p.Online, err = model.ParseSwitch(text)
			return err
		}},
	addressPreference("terrain_url", func(p *workspace.Preferences) *string { return &p.TerrainURL }),
	addressPreference("map_url", func(p *workspace.Preferences) *string { return &p.MapURL }),
	addressPreference("cover_url", func(p *workspace.Preferences) *string { return &p.CoverURL }),
	addressPreference("basemap_url", func(p *workspace.Preferences) *string { return &p.BasemapURL }),
	addressPreference("etohost_url", func(p *workspace.Preferences) *string { return &p.EtoHostURL }),
}

func addressPreference(key string, at func(*workspace.Preferences) *string) preference {
	placeholders := strings.NewReplacer("{", "", "}", "")
	return preference{key: key, choices: nil, get: func(p *workspace.Preferences) string { return *at(p) }, set: func(p *workspace.Preferences, text string) error {
		address, err := url.Parse(placeholders.Replace(text))
		if text != "" && (err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https") {
			return i18n.Errorf("an address begins with https:// or http://")
		}
		*at(p) = text
		return nil
	}}
}

func preferenceKeys() (keys []string) {
	for _, p := range preferenceTable {
		keys = append(keys, p.key)
	}
	return keys
}

func completePreference(_ *cobra.Command, args []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
	if len(args) == 0 {
		return preferenceKeys(), cobra.ShellCompDirectiveNoFileComp
	}
	for _, p := range preferenceTable {
		if len(args) == 1 && p.key == args[0] {
			return p.choices, cobra.ShellCompDirectiveNoFileComp
		}
	}
	return nil, cobra.ShellCompDirectiveNoFileComp
}

func newPreferencesCommand(s *session) *cobra.Command {
	return &cobra.Command{
		Use:   "preferences [KEY] [VALUE]",
		Short: i18n.T("Show or change your preferences"),
		Long:  i18n.T("The window and the command line share them. An empty address returns to the built-in one."),
		Example: "meshplan preferences\n" +
			"meshplan preferences language ru\n" +
			"meshplan preferences units imperial",
		ValidArgsFunction: completePreference,
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return s.printPreferences(preferenceTable, []string{"data_folder", s.workspace.Dir})
			}
			for _, p := range preferenceTable {
				if p.key == strings.ReplaceAll(args[0], "-", "_") {
					return s.setPreference(p, args[1:])
				}
			}
			return usageError{i18n.Errorf("%q is not one of %s", args[0], strings.Join(preferenceKeys(), ", "))}
		},
	}
}

// setPreference saves a value, if one is given, and prints the preference.
func (s *session) setPreference(p preference, values []string) (err error) {
	for _, text := range values {
		if err := p.set(new(workspace.Preferences), text); err != nil {
			return i18n.Errorf("%v: %v", p.key, err)
		}
		s.preferences, err = s.workspace.UpdatePreferences(func(saved *workspace.Preferences) {
			_ = p.set(saved, text) // it was tried above
		})
		if err != nil {
			return err
		}
	}
	return s.printPreferences([]preference{p})
}

func (s *session) printPreferences(shown []preference, extra ...[]string) error {
	var rows [][]string
	for _, p := range shown {
		rows = append(rows, []string{p.key, p.get(&s.preferences)})
	}
	rows = append(rows, extra...)
	var table answer.Table
	values := map[string]string{}
	for _, row := range rows {
		values[row[0]] = row[1]
		table.AddWords(row...)
	}
	return s.result(values, func() { s.printTable(table) })
}
