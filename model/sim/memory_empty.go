package sim

// Empty reports whether no node holds a route.
func (m Memory) Empty() bool { return len(m.nextHops) == 0 }
