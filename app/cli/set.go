package cli

import (
	"github.com/spf13/cobra"

	"meshplan/app/linkwords"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/lora"
)

// setCommand changes or shows the settings of a scene or of its nodes.
type setCommand struct {
	*session
	flags         *nodeFlags
	all, original bool
}

func newSetCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "set SCENE [NODE...]",
		Short: i18n.T("Change or show the settings of a scene or its nodes"),
		Long: i18n.T("Changes the nodes that you name, or else the scene, from which nodes inherit the radio settings and the noise floor. " +
			"An empty value, as in --preset \"\", inherits again. With no flags, shows the settings in effect."),
		Example: "meshplan set town.meshplan --environment urban --hop-limit 5\n" +
			"meshplan set town.meshplan Tower --role ROUTER --height 30 --antenna yagi --azimuth 120\n" +
			"meshplan set town.meshplan --all --enabled false\n" +
			"meshplan set town.meshplan Tower",
	}
	c := &setCommand{session: s}
	cmd.Flags().BoolVar(&c.all, "all", false, i18n.T("every node of the scene"))
	cmd.Flags().BoolVar(&c.original, "original-position", false, i18n.T("return imported nodes to where their source put them"))
	c.flags = newNodeFlags(s, cmd)
	addSettingFlags(c.flags.settingFlags, model.SceneSettings, i18n.Msg("Scene settings (%s)"))
	cmd.RunE = func(_ *cobra.Command, args []string) error { return c.run(args[0], args[1:]) }
	return cmd
}

func (c *setCommand) run(path string, names []string) error {
	switch {
	case c.all && len(names) > 0:
		return misuse(c.flags.cmd, i18n.Errorf("name nodes or give --all, but not both"))
	case len(c.flags.values) == 0 && !c.flags.movesNodes() && !c.original:
		return c.show(path, names)
	case c.all || len(names) > 0:
		return c.setNodes(path, names)
	}
	return c.setScene(path)
}

func (c *setCommand) setScene(path string) error {
	foreign := foreignFlag(c.flags.settingFlags, model.SceneSettings)
	for _, name := range []string{"original-position", "lon", "lat"} {
		if c.flags.given(name) {
			foreign = name
		}
	}
	if foreign != "" {
		return usageError{i18n.Errorf("--%s is a setting of nodes; name them, or give --all", foreign)}
	}
	scene, err := c.edit(path, c.flags.applyToScene)
	if err != nil {
		return err
	}
	if c.flags.given("region") {
		c.warnOfCappedPower(scene, scene.Nodes)
	}
	c.warnOfUnfitBandwidth(scene, nil)
	return c.result(sceneSettingsJSON(scene), func() { c.print(i18n.T("Changed the scene's settings.")) })
}

func (c *setCommand) setNodes(path string, names []string) error {
	if foreign := foreignFlag(c.flags.settingFlags, model.NodeSettings); foreign != "" {
		return usageError{i18n.Errorf("--%s is a setting of the whole scene; give it without naming nodes", foreign)}
	}
	var nodes []*model.Node
	scene, err := c.edit(path, func(scene *model.Scene) (edited *model.Scene, err error) {
		if nodes, err = c.pick(scene, names); err != nil {
			return nil, err
		}
		if c.original {
			if scene, err = c.returnToSource(scene, nodes); err != nil {
				return nil, err
			}
		}
		edited, nodes, err = c.flags.applyToNodes(scene, model.IDs(nodes))
		if err == nil && len(edited.Nodes) < len(scene.Nodes) { // --id named a radio that was imported
			c.warn(linkwords.Bound(nodes[0], scene.Node(nodes[0].ID)))
		}
		return edited, err
	})
	if err != nil {
		return err
	}
	c.warnOfCappedPower(scene, nodes)
	c.warnOfUnfitBandwidth(scene, nodes)
	return c.result(listNodes(scene, nodes), func() { c.print(i18n.T("Changed %d nodes.", len(nodes))) })
}

// pick returns the nodes that the command is about.
func (c *setCommand) pick(scene *model.Scene, names []string) ([]*model.Node, error) {
	if c.all {
		return scene.Nodes, nil
	}
	return c.flags.findNodes(scene, names)
}

func (c *setCommand) returnToSource(scene *model.Scene, nodes []*model.Node) (*model.Scene, error) {
	for _, n := range nodes {
		if !c.all && (n.Source == nil || !n.Source.Position.Set) {
			return nil, i18n.Errorf("the node %s was not imported with a position, so it has none to return to", n.Label())
		}
	}
	return scene.Update(model.IDs(nodes), (*model.Node).ReturnToSource), nil
}

func (c *setCommand) show(path string, names []string) error {
	scene, err := c.load(path)
	if err != nil {
		return err
	}
	if !c.all && len(names) == 0 {
		return c.result(sceneSettingsJSON(scene), func() { c.printSceneSettings(scene) })
	}
	nodes, err := c.pick(scene, names)
	if err != nil {
		return err
	}
	if c.json {
		return c.streamNodeSettings(scene, nodes)
	}
	for i, n := range nodes {
		if err := c.ctx.Err(); err != nil {
			return err
		}
		if i > 0 {
			c.print("")
		}
		c.printNodeSettings(scene, n)
	}
	return nil
}

// warnOfUnfitBandwidth reports the firmware's silent fall-back to LONG_FAST (F-5), for the first of
// these nodes that meets it, or with none for the scene.
func (s *session) warnOfUnfitBandwidth(scene *model.Scene, nodes []*model.Node) {
	if len(nodes) == 0 {
		nodes = []*model.Node{model.NewNode(0, "")}
	}
	// No bandwidth is too wide for this band, so it shows what the settings ask for.
	roomy := scene.With(func(s *model.Scene) { s.Region.EndHz += 10_000_000 })
	for _, n := range nodes {
		if askedKHz := roomy.Resolve(n).Tuning.BandwidthKHz; askedKHz != scene.Resolve(n).Tuning.BandwidthKHz {
			s.warn(i18n.T("a bandwidth of %s kHz does not fit %v, so the radio uses %v instead, as the firmware does",
				i18n.Number(askedKHz, 2), scene.Region, lora.LongFast))
			return
		}
	}
}
