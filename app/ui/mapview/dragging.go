package mapview

// Dragging reports whether the pointer holds the map or something on it.
func (w *Widget) Dragging() bool { return w.drag != nil }
