package safefile

// OnStep lets a test act as each step of a write ends.
func OnStep(act func(step string)) { reached = act }
