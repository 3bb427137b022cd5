package shell

// UpdateCommands asks the commands again whether they are enabled, for after background work.
func (s *Shell) UpdateCommands() { s.announce(FileChanged) }
