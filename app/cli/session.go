package cli

import (
	"context"
	"io"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"meshplan/app/linkwords"
	"meshplan/app/workspace"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/terrain"
	"meshplan/storage/scenefile"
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
	if s.workspace, err = workspace.Open(); err == nil {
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

// load reads a scene to calculate with, under --seed if that was given.
func (s *session) load(path string) (*model.Scene, error) {
	scene, _, err := s.loadStamped(path)
	return scene, err
}

func (s *session) loadStamped(path string) (*model.Scene, scenefile.Stamp, error) {
	scene, stamp, err := scenefile.Open(path)
	if err != nil {
		return nil, stamp, err
	}
	return scene.With(func(scene *model.Scene) { scene.Seed = s.seed.Or(scene.Seed) }), stamp, nil
}

// loadWithTerrain is load, with the ground that the scene stands on.
func (s *session) loadWithTerrain(path string) (*model.Scene, *terrain.Map, error) {
	scene, err := s.load(path)
	if err != nil {
		return nil, nil, err
	}
	ground, err := s.terrain(scene)
	return scene, ground, err
}

// terrain returns the ground for a scene, and warns of files that had to be left out of it.
func (s *session) terrain(scene *model.Scene) (*terrain.Map, error) {
	data, err := s.workspace.MapData()
	if err != nil {
		return nil, err
	}
	s.ground, err = data.Ground(scene.Terrain)
	for _, problem := range append(data.Problems(), err) {
		if problem != nil {
			s.warn(problem.Error())
		}
	}
	return s.ground, nil
}

// edit changes a scene file, or on an error leaves it as it was. Other copies of the program wait to
// save it meanwhile, so slow work such as a download belongs before the edit.
func (s *session) edit(path string, change func(*model.Scene) (*model.Scene, error)) (*model.Scene, error) {
	var consequences []string
	edited, err := scenefile.Edit(path, func(scene *model.Scene) (*model.Scene, error) {
		edited, err := change(scene)
		if err != nil {
			return nil, err
		}
		edited = edited.Settled(scene)
		consequences = linkwords.Consequences(scene, edited)
		return edited, s.ctx.Err()
	})
	if err != nil {
		return nil, err
	}
	for _, sentence := range consequences {
		s.warn(sentence)
	}
	return edited, nil
}

// findNodes returns the nodes with these names, in the same order.
func findNodes(scene *model.Scene, names ...string) ([]*model.Node, error) {
	nodes := make([]*model.Node, len(names))
	for i, name := range names {
		var err error
		if nodes[i], err = scene.Find(name); err != nil {
			return nil, err
		}
	}
	return nodes, nil
}

// findPlaced is findNodes for work that needs positions.
func findPlaced(scene *model.Scene, names ...string) (nodes []*model.Node, err error) {
	nodes = make([]*model.Node, len(names))
	for i, name := range names {
		if nodes[i], err = model.PlacedNode.Parse(scene, name); err != nil {
			return nil, err
		}
	}
	return nodes, nil
}
