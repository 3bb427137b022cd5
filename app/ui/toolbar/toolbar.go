// Package toolbar puts the chief questions on the toolbar, and all the others in a menu beside them.
package toolbar

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/model/i18n"
)

// Install adds the feature to a window.
func Install(s *shell.Shell) {
	add := func(label string, icon fyne.Resource, tip string, do func()) *kit.Button {
		button := kit.NewButton(label, icon, tip, do)
		button.Importance = widget.LowImportance
		s.Toolbar.Add(button)
		return button
	}
	run := func(id shell.CommandID) func() { return func() { s.Do(id) } }
	add(i18n.T("Coverage"), kit.Icon("coverage"), i18n.T("Where can the selected nodes, or the whole mesh, be heard? (Ctrl+G)"), run("coverage"))
	add(i18n.T("Relay"), kit.Icon("relay"), i18n.T("Where would a relay join two nodes?"), run("relay"))
	add(i18n.T("Check-up"), kit.Icon("check-up"), i18n.T("What is wrong with this mesh?"), run("check"))
	var ask *kit.Button
	ask = add(i18n.T("Ask"), theme.MenuDropDownIcon(), "", func() { s.ShowMenu(kit.Below(ask), questions(s)...) })
	ask.IconPlacement = widget.ButtonIconTrailingText
	s.Toolbar.Add(widget.NewSeparator())
}

// questions is the Plan menu without its submenus, which ask nothing.
func questions(s *shell.Shell) []shell.Command {
	return slices.DeleteFunc(slices.Clone(s.Commands(shell.PlanMenu)), func(c shell.Command) bool { return c.Items != nil })
}
