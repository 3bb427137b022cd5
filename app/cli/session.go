package cli

import (
	"context"
	"io"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"meshplan/app/workspace"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/terrain"
)

// session is one run of a command: where it prints, its global flags and its data folder.
type session struct {
	ctx            context.Context // ended by Ctrl-C
	stdout, stderr io.Writer
	openWindow     func(path string) error

	workspace   *workspace.Workspace
	preferences workspace.Preferences
	json        bool
	seed        model.Opt[uint64]

	outputs map[*cobra.Command][]outputs // that commands take as arguments

	ground    *terrain.Map // the last one loaded
	bar       *progressBar
	outputErr error // the first failure to write to stdout
}

// start finds the data folder and the language. Help texts are translated as the commands are made,
// so --lang is looked for ahead of the real parse.
func (s *session) start(args []string) (err error) {
	var unreadable error
	s.workspace, err = workspace.Open()
	if err == nil {
		s.preferences, unreadable = s.workspace.Preferences()
	}
	i18n.SetLanguage(s.preferences.EffectiveLanguage())
	i18n.SetImperial(s.preferences.Imperial)

	early := pflag.NewFlagSet("", pflag.ContinueOnError)
	early.SetOutput(io.Discard)
	early.ParseErrorsAllowlist.UnknownFlags = true
	early.BoolP("help", "h", false, "")
	early.Func("lang", "", setLanguage)
	_ = early.Parse(args) // the real parse reports what is wrong

	if unreadable != nil {
		s.warn(unreadable.Error())
	}
	return err
}

func (s *session) addGlobalFlags(root *cobra.Command) {
	flags := root.PersistentFlags()
	flags.BoolVar(&s.json, "json", false, i18n.T("print JSON for scripts, always in metres"))
	flags.Var(&flagValue{kind: "N", set: s.setSeed}, "seed", i18n.T("use this random seed instead of the scene's"))
	flags.Var(&flagValue{kind: "en|ru", set: setLanguage}, "lang", i18n.T("the language of what is printed"))
	flags.Var(&flagValue{kind: "metric|imperial", set: func(text string) error {
		imperial, err := parseImperial(text)
		i18n.SetImperial(imperial)
		return err
	}}, "units", i18n.T("the units of what is printed"))
	flags.BoolP("help", "h", false, i18n.T("print this help"))
	completeFlag(root, "lang", "en", "ru")
	completeFlag(root, "units", "metric", "imperial")
}

func setLanguage(text string) error {
	language, err := parseLanguage(text)
	if err == nil {
		i18n.SetLanguage(language)
	}
	return err
}

func parseLanguage(text string) (i18n.Language, error) {
	language, known := i18n.ParseLanguage(text)
	if !known {
		return "", i18n.Errorf("%q is not one of %s", text, "en, ru")
	}
	return language, nil
}

func parseImperial(text string) (bool, error) {
	units, err := parseChoice(text, "metric", "imperial")
	return units == "imperial", err
}

func (s *session) setSeed(text string) error {
	var probe model.Scene
	if err := model.SceneSettings.Find("seed").Set(nil, &probe, text); err != nil {
		return model.WithoutKey(err)
	}
	s.seed = model.Some(probe.Seed)
	return nil
}
