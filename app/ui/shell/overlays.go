package shell

import (
	"image/color"
	"maps"
	"slices"

	"meshplan/canvas"
	"meshplan/model"
)

// Overlay is what one feature shows on the map. Any part may be left out.
type Overlay struct {
	// Tab is the tab that it illustrates. Of all such tabs, only the one that was last brought to the
	// front has its overlays drawn. With nil it is a layer that always shows.
	Tab *Tab

	Under canvas.Layer // on the ground, below the links
	Over  canvas.Layer // above the nodes
	// Live is drawn on top in every frame. Changing only Live and Legend is cheap enough to animate;
	// any other part redraws the whole map.
	Live        canvas.Layer
	Legend      *canvas.Legend
	NodeColours map[model.NodeID]color.NRGBA // a tab's go before a layer's
	DimLinks    bool
}

func (o Overlay) still() bool { return o.Under != nil || o.Over != nil || o.NodeColours != nil }

// Set shows a feature's overlay under a key, in place of the one before. Overlays are drawn in the
// order of their keys, and the zero Overlay takes one away.
func (m *Map) Set(key string, overlay Overlay) {
	if old := m.overlays[key]; old.still() || overlay.still() || old.DimLinks != overlay.DimLinks {
		m.still = nil
	}
	m.overlays[key] = overlay
	m.chooseOverlays()
	m.Redraw()
}

// chooseOverlays finds the tab whose overlays show.
func (m *Map) chooseOverlays() {
	var latest *Tab
	for _, key := range slices.Sorted(maps.Keys(m.overlays)) {
		if tab := m.overlays[key].Tab; tab != nil && (latest == nil || tab.raised > latest.raised) {
			latest = tab
		}
	}
	if latest != m.illustrated {
		m.illustrated, m.still = latest, nil
		m.Redraw()
	}
}

// View returns everything that the map shows, as a camera sees it.
func (m *Map) View(camera canvas.Camera) *canvas.View {
	v := &canvas.View{Camera: camera, Still: m.still, Links: m.links, Selected: m.selected, Hovered: m.hovered, HoveredLink: m.hoveredLink}
	fresh := &canvas.Still{Theme: m.Theme(), Scene: m.shell.Scene(), Links: m.stillLinks, Hide: m.Hidden(), Lifted: m.lifted}
	for _, key := range slices.Sorted(maps.Keys(m.overlays)) {
		o := m.overlays[key]
		if o.Tab != nil && o.Tab != m.illustrated {
			continue
		}
		v.Live, fresh.Under, fresh.Over = append(v.Live, o.Live), append(fresh.Under, o.Under), append(fresh.Over, o.Over)
		if o.Legend != nil {
			v.Legends = append(v.Legends, *o.Legend)
		}
		if o.NodeColours != nil && (o.Tab != nil || fresh.NodeColours == nil) {
			fresh.NodeColours = o.NodeColours
		}
		fresh.Dim = fresh.Dim || o.DimLinks
	}
	if m.still == nil {
		fresh.Under = slices.DeleteFunc(fresh.Under, func(l canvas.Layer) bool { return l == nil })
		m.still, v.Still = fresh, fresh
	}
	v.Credits = canvas.Credits(m.shell.Terrain(), camera, m.basemap.Credit)
	return v
}
