package shell

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"meshplan/app/ui/kit"
	"meshplan/model/i18n"
)

// Menu is one of the menu bar's menus.
type Menu uint8

// The menus, left to right.
const (
	FileMenu Menu = iota
	EditMenu
	ViewMenu
	SceneMenu
	SimulateMenu // shows as a submenu of Plan
	PlanMenu
	HelpMenu
)

var barMenus = []Menu{FileMenu, EditMenu, ViewMenu, SceneMenu, PlanMenu, HelpMenu}

// CommandID names a command that another feature has a button for. A question's is its name.
type CommandID string

// The commands that are not questions.
const (
	AddNode        CommandID = "add node"
	Duplicate      CommandID = "duplicate"
	Delete         CommandID = "delete"
	Import         CommandID = "import"
	ImportAddress  CommandID = "import from an address"
	LoadPetersburg CommandID = "load Saint Petersburg"
	SwitchOnHeard  CommandID = "switch on the nodes heard lately"
	SendMessage    CommandID = "send the message"
)

// Command is an item of a menu.
type Command struct {
	ID    CommandID // may be empty
	Label string
	Group int    // groups are sorted, with a line between them
	Under string // the title of the submenu that it shares with others; empty for none
	Do    func()
	// Key is the shortcut, such as Ctrl(fyne.KeyS) or Plain(fyne.KeyF5).
	Key fyne.Shortcut

	// These are asked again after every event and command. Each may be nil.
	Enabled, Checked func() bool
	Title            func() string    // what the menu shows in place of Label
	Items            func() []Command // makes it a submenu
}

// Add puts commands into a menu.
func (s *Shell) Add(menu Menu, commands ...Command) {
	s.commands.menus[menu] = append(s.commands.menus[menu], commands...)
}

// Commands returns a menu's commands.
func (s *Shell) Commands(menu Menu) []Command { return s.commands.menus[menu] }

// Command returns the menu command with an ID, if a feature has added it.
func (s *Shell) Command(id CommandID) (Command, bool) {
	for _, command := range slices.Concat(s.commands.menus[:]...) {
		if command.ID == id {
			return command, true
		}
	}
	return Command{}, false
}

// Do runs a menu command, as a click on it would.
func (s *Shell) Do(id CommandID) {
	if command, found := s.Command(id); found {
		command.Key = nil // it was not typed, so no field has a claim to it
		s.run(command)
	}
}

// UpdateMenus asks every command again whether it is enabled. Events and commands do that by
// themselves; call it when a button or finished work has changed an answer.
func (s *Shell) UpdateMenus() { s.commands.update() }

// commands keeps the menu bar in step with what each command says of itself.
type commands struct {
	menus [HelpMenu + 1][]Command
	shell *Shell
	bar   *fyne.MainMenu
}

func (c *commands) build(s *Shell) *fyne.MainMenu {
	c.shell, c.bar = s, fyne.NewMainMenu()
	titles := [...]string{
		FileMenu: i18n.T("File"), EditMenu: i18n.T("Edit"), ViewMenu: i18n.T("View"),
		SceneMenu: i18n.T("Scene"), PlanMenu: i18n.T("Plan"), HelpMenu: i18n.T("Help"),
	}
	const beforeQuestions = -1
	s.Add(PlanMenu, Command{Group: beforeQuestions, Label: i18n.T("Message"), Items: func() []Command { return c.menus[SimulateMenu] }})
	for _, menu := range barMenus {
		c.bar.Items = append(c.bar.Items, fyne.NewMenu(titles[menu], c.items(menu)...))
	}
	return c.bar
}

func (c *commands) items(menu Menu) []*fyne.MenuItem {
	items := c.shell.menuItems(c.menus[menu])
	if menu == FileMenu && len(items) > 0 {
		items[len(items)-1].IsQuit = true // else Fyne adds its own, which would not offer to save
	}
	return items
}

// update redraws the menus only if one has changed, since that is slow and closes an open one.
func (c *commands) update() {
	changed := false
	for i, menu := range c.bar.Items {
		if items := c.items(barMenus[i]); !slices.EqualFunc(items, menu.Items, sameItem) {
			menu.Items, changed = items, true
		}
	}
	if changed {
		c.bar.Refresh()
	}
}

func sameItem(a, b *fyne.MenuItem) bool {
	return a.Label == b.Label && a.Disabled == b.Disabled && a.Checked == b.Checked &&
		(a.ChildMenu == nil || b.ChildMenu != nil && slices.EqualFunc(a.ChildMenu.Items, b.ChildMenu.Items, sameItem))
}

func (s *Shell) menuItems(commands []Command) (items []*fyne.MenuItem) {
	commands = fold(slices.SortedStableFunc(slices.Values(commands), func(a, b Command) int { return a.Group - b.Group }))
	for i, command := range commands {
		if i > 0 && commands[i-1].Group != command.Group {
			items = append(items, fyne.NewMenuItemSeparator())
		}
		item := &fyne.MenuItem{
			Label: command.Label, Shortcut: command.Key, Action: func() { s.run(command) },
			Disabled: command.Enabled != nil && !command.Enabled(), Checked: command.Checked != nil && command.Checked(),
		}
		if command.Title != nil {
			item.Label = command.Title()
		}
		if command.Items != nil {
			item.Action, item.ChildMenu = nil, fyne.NewMenu("", s.menuItems(command.Items())...)
			item.Disabled = item.Disabled || len(item.ChildMenu.Items) == 0
		}
		items = append(items, item)
	}
	spellKeys(items)
	return items
}

// fold gathers the commands that are under one title into a submenu, which stands where the first did.
func fold(commands []Command) (folded []Command) {
	under := map[string][]Command{}
	for _, command := range commands {
		title := command.Under
		if title == "" {
			folded = append(folded, command)
			continue
		}
		if under[title] == nil {
			folded = append(folded, Command{Label: title, Items: func() []Command { return under[title] }})
		}
		command.Under = ""
		under[title] = append(under[title], command)
	}
	return folded
}

func (s *Shell) run(command Command) {
	// A menu's shortcut fires before the focused field sees it, even under a dialog.
	if field, typing := s.Window.Canvas().Focused().(fyne.Shortcutable); typing && command.Key != nil && (editsText(command.Key) || kit.DialogOpen()) {
		field.TypedShortcut(command.Key)
		return
	}
	if kit.DialogOpen() {
		return
	}
	kit.CommitFocused(s.Window.Canvas())
	if command.Enabled == nil || command.Enabled() {
		s.guard(command.Do)
		s.announce(FileChanged) // to update the menus
	}
}

// editsText reports whether a shortcut is one that a text field has its own use for.
func editsText(key fyne.Shortcut) bool {
	switch key.(type) {
	case *fyne.ShortcutCopy, *fyne.ShortcutPaste, *fyne.ShortcutSelectAll:
		return true
	}
	return false
}

// typedKey serves the keys that no widget wanted.
func (s *Shell) typedKey(e *fyne.KeyEvent) {
	if e.Name == fyne.KeyEscape {
		s.escape()
		return
	}
	for _, menu := range s.commands.menus {
		for _, command := range menu {
			if command.Key != nil && command.Key.ShortcutName() == Plain(e.Name).ShortcutName() {
				s.run(command)
			}
		}
	}
}

// escape backs out of one thing: a dialog, a drag, a tool, a field, the selection.
func (s *Shell) escape() {
	switch focused := s.Window.Canvas().Focused(); {
	case kit.CloseTopDialog(), s.Map.CancelDrag():
	case s.Map.Tool() != s.Map.DefaultTool:
		s.Map.SetTool(nil)
	case focused != nil && focused != fyne.Focusable(s.view):
		s.Window.Canvas().Focus(s.view)
	default:
		s.Doc.Select()
	}
}

// ShowMenu opens a menu of commands at a place in the window.
func (s *Shell) ShowMenu(at fyne.Position, commands ...Command) {
	widget.ShowPopUpMenuAtPosition(fyne.NewMenu("", s.menuItems(commands)...), s.Window.Canvas(), at)
}
