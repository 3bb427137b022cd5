package draw

// Knows reports whether some font has a rune, which would otherwise be drawn as a box.
func (s TextStyle) Knows(r rune) bool {
	typeLock.Lock()
	defer typeLock.Unlock()
	_, found := s.ResolveFace(r).NominalGlyph(r)
	return found
}
