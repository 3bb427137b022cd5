package inspector

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/app/workspace"
	"meshplan/model"
	"meshplan/model/i18n"
)

// showDevices lists the catalogue, and lets the user add devices of their own.
func showDevices(s *shell.Shell) {
	figure := func(title string, get func(model.Device) model.Opt[float64]) kit.TableColumn[model.Device] {
		return kit.TableColumn[model.Device]{Title: title, Width: 84, Right: true, Text: func(d model.Device) string {
			if value := get(d); value.Set {
				return i18n.Number(value.Value, 2)
			}
			return "?"
		}}
	}
	table := kit.NewTable(
		kit.TableColumn[model.Device]{Title: i18n.T("Device"), Text: model.Device.Label},
		kit.TableColumn[model.Device]{Title: i18n.T("Radio chip"), Width: 70, Text: func(d model.Device) string { return d.Chip }},
		figure(i18n.T("Power, dBm"), func(d model.Device) model.Opt[float64] { return d.MaxTxPowerDBm }),
		figure(i18n.T("Antenna, dBi"), func(d model.Device) model.Opt[float64] { return d.GainDBi }),
		figure(i18n.T("Listening, mA"), func(d model.Device) model.Opt[float64] { return d.Power.ListenMA }),
		figure(i18n.T("Sending, mA"), func(d model.Device) model.Opt[float64] { return d.Power.SendMA }),
		figure(i18n.T("Battery, mAh"), func(d model.Device) model.Opt[float64] { return d.Power.BatteryMAh }),
		figure(i18n.T("Panel, W"), func(d model.Device) model.Opt[float64] { return d.Power.PanelW }))

	var chosen model.Device
	var dialog *kit.Dialog
	var reload func()
	edit := kit.NewButton(i18n.T("Edit…"), nil, "", func() { editDevice(s, chosen, reload) })
	remove := kit.NewButton(i18n.T("Delete"), nil, "", func() {
		if s.Edit(i18n.T("Delete a device"), func(scene *model.Scene) (*model.Scene, error) { return scene.RemoveDevice(chosen.ID) }) {
			s.UpdatePreferences(func(p *workspace.Preferences) { p.ForgetDevice(chosen.ID) })
			reload()
		}
	})
	table.OnSelected = func(d model.Device) {
		chosen = d
		kit.EnableIf(edit, slices.Contains(s.Scene().Devices, d))
		kit.EnableIf(remove, slices.Contains(s.Scene().Devices, d))
	}
	reload = func() {
		table.SetRows(slices.Concat(s.Scene().Devices, model.Catalogue()))
		table.OnSelected(model.Device{})
	}
	reload()
	note := kit.NewNote(i18n.T("A question mark is a figure that nobody has published. Your own devices are saved in the scene and offered in new ones."), kit.Muted)
	dialog = kit.ShowDialog(s.Window, i18n.T("Devices"), fyne.NewSize(900, 580), container.NewBorder(nil, note, nil, nil, table),
		kit.NewButton(i18n.T("Add your own…"), theme.ContentAddIcon(), "", func() { editDevice(s, model.Device{}, reload) }),
		edit, remove, kit.MainButton(i18n.T("Close"), nil, func() { dialog.Close() }))
}

func editDevice(s *shell.Shell, device model.Device, saved func()) {
	var dialog *kit.Dialog
	problem := kit.NewNote("", theme.ColorNameError)
	f := &form[model.Device]{shell: s, apply: func(_ []*model.Device, setting *model.Setting[model.Device], text string) error {
		return setting.Set(s.Scene(), &device, text)
	}}
	f.build("device", model.DeviceSettings[:2], 2).show(s.Scene(), true, []*model.Device{&device})
	dialog = kit.ShowDialog(s.Window, i18n.T("Your own device"), fyne.NewSize(440, 420), kit.Column(f.content, problem),
		kit.NewButton(i18n.T("Cancel"), nil, "", func() { dialog.Close() }),
		kit.MainButton(i18n.T("Save"), nil, func() {
			if !kit.CommitAll(f.content) {
				return
			}
			next, err := s.Scene().PutDevice(device)
			if err == nil && device.ID == "" && len(next.Devices) == len(s.Scene().Devices) {
				err = i18n.Errorf("you already have a device called %s", device.Name)
			}
			if err != nil {
				problem.SetText(kit.Problem(err))
				return
			}
			s.Doc.Edit(i18n.T("Your own device"), next)
			s.UpdatePreferences(func(p *workspace.Preferences) { p.KeepDevice(next.Devices[len(next.Devices)-1]) })
			dialog.Close()
			saved()
		}))
}
