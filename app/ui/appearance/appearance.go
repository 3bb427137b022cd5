// Package appearance is the View menu and the buttons on the map: layers, zoom, panels, language, theme and units.
package appearance

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/app/workspace"
	"meshplan/model/i18n"
)

// Install adds the feature to a window.
func Install(s *shell.Shell) {
	installLayers(s)
	installZoom(s)
	for _, panel := range []struct {
		label string
		key   fyne.KeyName
		dock  *shell.Dock
	}{
		{i18n.T("List of nodes"), fyne.KeyF2, s.Left}, {i18n.T("Side panel"), fyne.KeyF3, s.Side.Dock}, {i18n.T("Bottom panel"), fyne.KeyF4, s.Drawer.Dock},
	} {
		s.Add(shell.ViewMenu, shell.Command{
			Group: 2, Label: panel.label, Key: shell.Plain(panel.key),
			Checked: func() bool { return !panel.dock.Hidden() }, Do: func() { panel.dock.SetHidden(!panel.dock.Hidden()) },
		})
	}
	s.Add(shell.ViewMenu,
		shell.Command{Group: 3, Label: i18n.T("Back in the side panel"), Key: shell.Ctrl(fyne.KeyPageUp), Do: s.Side.Back},
		shell.Command{Group: 3, Label: i18n.T("Next tab at the bottom"), Key: shell.Ctrl(fyne.KeyPageDown), Do: s.Drawer.Next})
	installPreferences(s)
}

func installZoom(s *shell.Shell) {
	for _, c := range []struct {
		icon fyne.Resource
		shell.Command
	}{
		{theme.ContentAddIcon(), shell.Command{Label: i18n.T("Zoom in"), Key: shell.Ctrl(fyne.KeyEqual), Do: func() { s.Map.ZoomBy(1) }}},
		{theme.ContentRemoveIcon(), shell.Command{Label: i18n.T("Zoom out"), Key: shell.Ctrl(fyne.KeyMinus), Do: func() { s.Map.ZoomBy(-1) }}},
		{theme.ViewFullScreenIcon(), shell.Command{Label: i18n.T("Fit the scene"), Key: shell.Ctrl(fyne.Key0), Do: s.Map.FitScene}},
	} {
		s.Map.Controls.Add(kit.NewButton("", c.icon, c.Label, c.Do))
		s.Add(shell.ViewMenu, c.Command)
	}
}

func installPreferences(s *shell.Shell) {
	option := func(label string, chosen bool, choose func(*workspace.Preferences)) shell.Command {
		return shell.Command{Label: label, Checked: func() bool { return chosen }, Do: func() {
			s.UpdatePreferences(choose)
			s.Rebuild()
		}}
	}
	language := func(l i18n.Language) shell.Command {
		return option(l.Name(), i18n.Current() == l, func(p *workspace.Preferences) { p.Language = l; i18n.SetLanguage(l) })
	}
	look := func(label string, t workspace.Theme) shell.Command {
		return option(label, kit.Dark() == (t == workspace.DarkTheme), func(p *workspace.Preferences) { p.Theme = t })
	}
	units := func(label string, imperial bool) shell.Command {
		return option(label, i18n.Imperial() == imperial, func(p *workspace.Preferences) { p.Imperial = imperial; i18n.SetImperial(imperial) })
	}
	submenu := func(label string, items ...shell.Command) shell.Command {
		return shell.Command{Group: 9, Label: label, Items: func() []shell.Command { return items }}
	}
	s.Add(shell.ViewMenu,
		submenu("Language / Язык", language(i18n.English), language(i18n.Russian)),
		submenu(i18n.T("Theme"), look(i18n.T("Light"), workspace.LightTheme), look(i18n.T("Dark"), workspace.DarkTheme)),
		submenu(i18n.T("Units"), units(i18n.T("Metres and kilometres"), false), units(i18n.T("Feet and miles"), true)))
}
