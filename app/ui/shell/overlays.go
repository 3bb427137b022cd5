package shell

import (
	"maps"
	"slices"

	"github.com/paulmach/orb"

	"meshplan/canvas"
)

// placed is an overlay with the page that it illustrates. One without a page is a layer, or a tool's.
type placed struct {
	canvas.Overlay
	page *Page
}

// Set shows a layer's or a tool's overlay under a key, in place of the one before. Overlays are drawn in
// the order of their keys, and the zero Overlay takes one away.
func (m *Map) Set(key string, overlay canvas.Overlay) { m.SetFor(nil, key, overlay) }

// SetFor is Set for an overlay that shows only while a page is in front, and goes when that is closed.
func (m *Map) SetFor(page *Page, key string, overlay canvas.Overlay) {
	old := m.overlays[key]
	m.overlays[key] = placed{Overlay: overlay, page: page}
	if old.Backdrop() || overlay.Backdrop() || old.DimLinks != overlay.DimLinks || old.page != page {
		m.still = nil
	}
	m.OnLayers()
	m.Redraw()
}

func (m *Map) dropOverlays(page *Page) {
	for key, overlay := range m.overlays {
		if overlay.page == page {
			m.Set(key, canvas.Overlay{})
			delete(m.shell.switchedOff, key)
		}
	}
}

// shownOverlays lists the keys of the overlays to draw: the layers, and over them those of the pages in front.
func (m *Map) shownOverlays() []string {
	var layers, pages []string
	for _, key := range slices.Sorted(maps.Keys(m.overlays)) {
		switch m.overlays[key].page {
		case nil:
			layers = append(layers, key)
		case m.shell.Side.front, m.shell.Side.subject(), m.shell.Drawer.front:
			pages = append(pages, key)
		}
	}
	return append(layers, pages...)
}

// Layer is an overlay that the user can switch off.
type Layer struct {
	Name string
	key  string
}

// Layers lists the overlays that would be drawn and have a name: their own, or their page's.
func (m *Map) Layers() (layers []Layer) {
	for _, key := range m.shownOverlays() {
		overlay := m.overlays[key]
		name := overlay.Name
		if name == "" && overlay.page != nil {
			name = overlay.page.Title
		}
		if name != "" && (overlay.Backdrop() || overlay.Live != nil) {
			layers = append(layers, Layer{Name: name, key: key})
		}
	}
	return layers
}

// LayerShown reports whether the user has left a layer on.
func (m *Map) LayerShown(layer Layer) bool { return !m.shell.switchedOff[layer.key] }

// ShowLayer switches a layer on or off.
func (m *Map) ShowLayer(layer Layer, shown bool) {
	m.shell.switchedOff[layer.key], m.still = !shown, nil
	m.Redraw()
}

// overlaysChanged is for after another page has come to the front.
func (m *Map) overlaysChanged() {
	m.OnLayers()
	if len(m.overlays) > 0 && !slices.Equal(m.shownOverlays(), m.drawnOverlays) {
		m.still = nil
		m.Redraw()
	}
}

// View returns everything that the map shows, as a camera sees it.
func (m *Map) View(camera canvas.Camera) *canvas.View {
	v := &canvas.View{Camera: camera, Links: m.links, Selected: m.selected, Hovered: m.hovered, HoveredLink: m.hoveredLink}
	v.Still = &canvas.Still{Theme: m.Theme(), Scene: m.shell.Scene(), Links: m.stillLinks, Hide: m.Hidden(), Lifted: m.lifted}
	v.Still.Colouring = m.Colouring()
	m.drawnOverlays = m.shownOverlays()
	for _, key := range m.drawnOverlays {
		if !m.shell.switchedOff[key] {
			v.Add(m.overlays[key].Overlay)
		}
	}
	if m.still == nil {
		m.still = v.Still
	}
	v.Still = m.still // the same pointer tells the composer that the backdrop holds
	v.Ground = m.ground
	return v
}

// overlaysAt says what the overlays on show have at a place.
func (m *Map) overlaysAt(at orb.Point) (texts []string) {
	for _, key := range m.shownOverlays() {
		if says := m.overlays[key].At; says != nil && says(at) != "" {
			texts = append(texts, says(at))
		}
	}
	return texts
}
