package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"meshplan/app/capacityio"
	"meshplan/canvas/capacityplot"
	"meshplan/model"
	"meshplan/model/capacity"
	"meshplan/model/i18n"
)

// capacityCommand is the flags of one run of capacity.
type capacityCommand struct {
	*session
	cmd                        *cobra.Command
	given                      capacity.Inputs // of which only the flags that were given count
	coordinator, follow, track string
	sweep, published           bool
	csvPath, plotPath, picture *string
}

func newCapacityCommand(s *session) *cobra.Command {
	c := &capacityCommand{session: s, given: capacity.Defaults()}
	c.cmd = &cobra.Command{
		Use:   "capacity [SCENE]",
		Short: i18n.T("Compare ways of choosing the spreading factor in a TDMA cell"),
		Long: capacity.Disclaimer.String() + " " +
			i18n.T("Without a scene the members are scattered over a disc. With one they are the other nodes, with their SNR over real terrain."),
		Example: "meshplan capacity --members 200 --churn\n" +
			"meshplan capacity --published\n" +
			"meshplan capacity hills.meshplan --coordinator \"Water tower\" --overhead --plot cell.png",
		RunE: func(_ *cobra.Command, args []string) error { return c.run(args) },
	}
	flags := c.cmd.Flags()
	flags.StringVar(&c.coordinator, "coordinator", "", i18n.T("the `NODE` that serves the others"))
	flags.StringVar(&c.follow, "follow", "", i18n.T("the `NODE` whose SNR and SF are plotted, and that walks the track"))
	flags.StringVar(&c.track, "track", "", i18n.T("move along the track in this GPX `FILE`"))
	flags.BoolVar(&c.sweep, "sweep", false, i18n.T("also try a range of hysteresis"))
	flags.BoolVar(&c.published, "published", false, i18n.T("reproduce the published tables, with our figures beside them"))
	c.csvPath = outputFlag(c.cmd, "csv", i18n.T("save the figures"), ".csv")
	c.plotPath = outputFlag(c.cmd, "plot", i18n.T("save the pictures"), ".png")
	pictures := []string{capacityplot.All.Key}
	for _, plot := range capacityplot.Plots {
		pictures = append(pictures, plot.Key)
	}
	c.picture = choiceFlag(c.cmd, "picture", pictures[0], pictures, i18n.T("what --plot shows"))
	for _, group := range capacity.Settings {
		for _, setting := range group.Settings {
			c.addFlag(setting, group.Title.String())
		}
	}
	return c.cmd
}

func (c *capacityCommand) addFlag(setting *capacity.Setting, heading string) {
	if setting.Key == "seed" { // every command has it
		return
	}
	value := &flagValue{kind: "N", text: model.FormatNumber(setting.Get(&c.given))}
	value.set = func(text string) error { return setting.SetText(&c.given, text) }
	usage := setting.Help.String()
	if setting.Unit != "" {
		usage = "(" + setting.Unit.String() + ") " + usage
	}
	flag := c.cmd.Flags().VarPF(value, setting.Key, "", strings.TrimSuffix(usage, "."))
	flag.Annotations = map[string][]string{headingAnnotation: {heading}}
	switch setting.Kind {
	case model.SwitchKind:
		value.kind, flag.NoOptDefVal = "bool", "true"
	case model.LengthKind:
		value.kind = lengthKind
	}
}

func (c *capacityCommand) gave(flag string) bool { return c.cmd.Flags().Changed(flag) }

// inputs lays the flags over the defaults. A flag that matters only under a switch turns it on,
// unless the switch itself was given.
func (c *capacityCommand) inputs(in capacity.Inputs) (capacity.Inputs, error) {
	for _, group := range capacity.Settings {
		for _, setting := range group.Settings {
			if setting.Key == "seed" || !c.gave(setting.Key) {
				continue
			}
			if setting.DiscOnly && c.coordinator != "" && setting.Key != "draws" {
				return in, misuse(c.cmd, i18n.Errorf("--%s does not apply to a scene, which has its own members and links", setting.Key))
			}
			setting.Copy(&in, &c.given)
			if master := group.Switch(); master != nil && !c.gave(master.Key) && setting.Key != "hysteresis" {
				group.TurnOn(&in)
			}
		}
	}
	if c.gave("draws") && !c.gave("runs") && (in.Churn || c.track != "" || c.published) {
		in.Runs = in.Draws
	}
	in.Seed = c.seed.Or(in.Seed)
	return in, nil
}

func (c *capacityCommand) setup(args []string) (setup capacity.Setup, err error) {
	setup.Inputs = capacity.Defaults()
	switch {
	case len(args) == 0 && c.coordinator+c.follow != "":
		return setup, misuse(c.cmd, i18n.Errorf("--coordinator and --follow name nodes, so they need a SCENE"))
	case len(args) > 0 && c.coordinator == "":
		return setup, misuse(c.cmd, i18n.Errorf("--%s is required", "coordinator"))
	case len(args) > 0:
		if err := c.useScene(&setup, args[0]); err != nil {
			return setup, err
		}
	}
	if c.track != "" {
		if setup.Track, err = capacityio.LoadTrack(c.track); err != nil {
			return setup, err
		}
	}
	setup.Inputs, err = c.inputs(setup.Inputs)
	return setup, err
}

func (c *capacityCommand) useScene(setup *capacity.Setup, path string) (err error) {
	if setup.Scene, setup.Ground, err = c.loadWithTerrain(path); err != nil {
		return err
	}
	names := []string{c.coordinator}
	if c.follow != "" {
		names = append(names, c.follow)
	}
	nodes, err := findPlaced(setup.Scene, names...)
	if err != nil {
		return err
	}
	setup.Inputs, setup.Coordinator = capacity.SceneDefaults(setup.Scene), nodes[0]
	if c.follow != "" {
		setup.Follow = nodes[1].ID
	}
	return nil
}

func (c *capacityCommand) plot() capacityplot.Plot {
	if i := slices.IndexFunc(capacityplot.Plots, func(p capacityplot.Plot) bool { return p.Key == *c.picture }); i >= 0 {
		return capacityplot.Plots[i]
	}
	return capacityplot.All
}

func (c *capacityCommand) run(args []string) error {
	if c.published {
		return c.reproduce(args)
	}
	setup, err := c.setup(args)
	if err != nil {
		return err
	}
	study, err := setup.Study(c.ctx, c.progress(i18n.T("Comparing the rules")))
	if err == nil && (c.sweep || *c.plotPath != "" && c.plot().NeedsSweep) {
		study, err = study.WithSweep(c.ctx, c.progress(i18n.T("Hysteresis under churn")))
	}
	if err == nil {
		err = c.save(study)
	}
	if err != nil {
		return err
	}
	c.warnAbout(study)
	return c.result(describeCapacity(study), func() { c.printStudy(study) })
}

func (c *capacityCommand) save(study *capacity.Study) error {
	if *c.csvPath != "" {
		if err := capacityio.SaveCSV(*c.csvPath, study); err != nil {
			return err
		}
	}
	if *c.plotPath == "" {
		return nil
	}
	return capacityio.SavePNG(*c.plotPath, c.plot(), study)
}

func (c *capacityCommand) warnAbout(study *capacity.Study) {
	if warning := study.TerrainWarning(); warning != "" {
		c.warn(warning)
	}
	if c.json && !study.Result.Reached() {
		c.warn(study.Verdict())
	}
	if c.gave("hysteresis") && !study.Result.Churn && study.Sweep == nil {
		c.warn(i18n.T("--hysteresis has no effect without --churn"))
	}
}

func (c *capacityCommand) reproduce(args []string) error {
	in, err := c.inputs(capacity.Defaults())
	own := capacity.Defaults()
	own.Draws, own.Runs, own.Seed = in.Draws, in.Runs, in.Seed
	if err != nil || in != own || len(args) > 0 || c.coordinator+c.follow+c.track+*c.plotPath != "" {
		return misuse(c.cmd, i18n.Errorf("--published uses the study's own inputs, and takes only --draws, --runs, --seed and --csv"))
	}
	r, err := capacity.Reproduce(c.ctx, in.Draws, in.Runs, in.Seed, c.progress(i18n.T("Published tables")))
	if err == nil && *c.csvPath != "" {
		err = capacityio.SavePublishedCSV(*c.csvPath, r)
	}
	if err != nil {
		return err
	}
	return c.result(r, func() { c.printTables(r.Tables()) })
}
