package shell

// UpdateMenus asks every command again whether it is enabled. Events and commands do that by
// themselves; call it when a button or finished work has changed an answer.
func (s *Shell) UpdateMenus() { s.commands.update() }
