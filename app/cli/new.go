package cli

import (
	"github.com/spf13/cobra"

	"meshplan/model"
	"meshplan/model/demo"
	"meshplan/model/i18n"
	"meshplan/model/places"
	"meshplan/storage/scenefile"
)

func newNewCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "new SCENE",
		Short: i18n.T("Create a scene file"),
		Long:  i18n.T("Never overwrites a file. Unless you say otherwise, the environment is suburban, and the region is EU_868 until the first nodes give it that of their country."),
		Example: "meshplan new valley.meshplan --near Ordino\n" +
			"meshplan new town.meshplan --region US --environment urban\n" +
			"meshplan new hills.meshplan --demo",
	}
	fromDemo := cmd.Flags().Bool("demo", false, i18n.T("start from the built-in demo"))
	near := positionFlag(cmd, "near", i18n.T("centre the scene there, and take its name, region and environment from the place"))
	settings := newSettingFlags(cmd)
	addSettingFlags(settings, model.SceneSettings, i18n.Msg("Scene settings (%s)"))
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		scene := model.NewScene()
		switch {
		case *fromDemo && *near != "":
			return misuse(cmd, i18n.Errorf("the demo has a place of its own, so give either --demo or --near"))
		case *fromDemo:
			scene = demo.Scene()
		case *near != "":
			position, err := s.locate("near", *near, scene)
			if err != nil {
				return err
			}
			scene = places.Start(scene, position.At, position.Place)
		}
		scene, err := settings.applyToScene(s.preferences.WithDevices(scene))
		if err != nil {
			return err
		}
		if _, err := scenefile.Create(args[0], scene); err != nil {
			return err
		}
		if scene.Centre.Set && !scene.RegionChosen {
			s.warn(i18n.T("the LoRa region of this place is not known; check it, and change it with set --region"))
		}
		s.warnOfCappedPower(scene, scene.Nodes)
		s.warnOfUnfitBandwidth(scene, nil)
		created := struct {
			Path  string `json:"path"`
			Nodes int    `json:"nodes"`
		}{args[0], len(scene.Nodes)}
		return s.result(created, func() {
			s.print(i18n.T("Created %s: %v, %v, %v, %s.",
				args[0], scene.Region, scene.Radio.Preset.Value, scene.Environment.Label(), i18n.Nodes(len(scene.Nodes))))
		})
	}
	return cmd
}
