package cli

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"meshplan/app/answer"
	"meshplan/app/workspace"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/storage/scenefile"
)

func newDevicesCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "devices [SCENE]",
		Short: i18n.T("List the devices, or add your own"),
		Long:  i18n.T("Lists the catalogue and your own devices: those of the scene, or else those that new scenes start with. A ? marks an unknown figure."),
		RunE: func(_ *cobra.Command, args []string) (err error) {
			scene := s.preferences.WithDevices(model.NewScene())
			if len(args) > 0 {
				if scene, err = s.load(args[0]); err != nil {
					return err
				}
			}
			return s.printDevices(scene.AllDevices())
		},
	}
	cmd.AddCommand(newAddDeviceCommand(s), newRemoveDeviceCommand(s))
	return cmd
}

func newAddDeviceCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "add [SCENE] NAME",
		Short:   i18n.T("Add or change a device of your own"),
		Long:    i18n.T("The device goes into the scene, or with no scene is kept for every new one. Figures that you leave out stay unknown."),
		Example: `meshplan devices add town.meshplan "Roof board" --max-tx-power 30 --gain 5.8 --listen-ma 12`,
	}
	flags := newSettingFlags(cmd)
	addSettingFlags(flags, model.DeviceSettings, i18n.Msg("Device settings (%s)"))
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		name := args[len(args)-1]
		if filepath.Ext(name) == scenefile.Extension {
			return usageError{i18n.Errorf("%s is missing: %s", "NAME", useLine(cmd))}
		}
		scene, err := s.editDevices(args[:len(args)-1], func(scene *model.Scene) (*model.Scene, error) {
			device, err := scene.FindDevice(name)
			if err != nil { // a new one
				flags.values["name"] = cmp.Or(flags.values["name"], name)
			}
			if err := applySettings(flags, model.DeviceSettings, func(setting *model.Setting[model.Device], text string) error {
				return setting.Set(scene, &device, text)
			}); err != nil {
				return nil, err
			}
			return scene.PutDevice(device)
		})
		if err != nil {
			return err
		}
		return s.printDevices(scene.Devices)
	}
	return cmd
}

func newRemoveDeviceCommand(s *session) *cobra.Command {
	return &cobra.Command{
		Use:   "remove [SCENE] NAME",
		Short: i18n.T("Remove a device of your own"),
		RunE: func(_ *cobra.Command, args []string) error {
			var removed model.Device
			_, err := s.editDevices(args[:len(args)-1], func(scene *model.Scene) (_ *model.Scene, err error) {
				if removed, err = scene.FindDevice(args[len(args)-1]); err != nil {
					return nil, err
				}
				return scene.RemoveDevice(removed.ID)
			})
			if err != nil {
				return err
			}
			return s.result(map[string]string{"removed": removed.ID}, func() { s.print(i18n.T("Removed the device %s.", removed.Label())) })
		},
	}
}

// editDevices changes the devices of the scene file, if one is named, or else those kept for new scenes.
func (s *session) editDevices(paths []string, change func(*model.Scene) (*model.Scene, error)) (edited *model.Scene, err error) {
	if len(paths) > 0 {
		return s.edit(paths[0], change)
	}
	_, saveErr := s.workspace.UpdatePreferences(func(p *workspace.Preferences) {
		edited, err = change(p.WithDevices(model.NewScene()))
		if err == nil {
			p.Devices = edited.Devices
		}
	})
	return edited, cmp.Or(err, saveErr)
}

func (s *session) printDevices(devices []model.Device) error {
	columns := slices.DeleteFunc(model.DeviceSettings.All(), func(setting *model.Setting[model.Device]) bool {
		return slices.Contains([]string{"id", "name", "hardware", "hardware_number"}, setting.Key)
	})
	header := []string{i18n.T("Identifier"), i18n.T("Name")}
	for _, setting := range columns {
		header = append(header, setting.Label.String())
	}
	values, table := make([]settingValues, len(devices)), answer.Titled(header...)
	for i, d := range devices {
		values[i] = valuesInEffect(nil, model.DeviceSettings, &d)
		row := []answer.Cell{answer.Words(d.ID), answer.Words(d.Label())}
		for _, setting := range columns {
			row = append(row, deviceCell(setting, setting.Get(&d)))
		}
		table.Add(row...)
	}
	return s.result(map[string][]settingValues{"devices": values}, func() { s.printTable(table) })
}

func deviceCell(setting *model.Setting[model.Device], text string) answer.Cell {
	number, err := model.ParseNumber(text)
	switch {
	case text == "":
		return answer.NoFigure("?")
	case setting.Kind == model.NumberKind && err == nil:
		return answer.Figure(number, readableValue(setting, text))
	}
	return answer.Words(readableValue(setting, text))
}
