package canvas

import (
	"slices"

	"meshplan/canvas/draw"
	"meshplan/canvas/ground"
	"meshplan/model/i18n"
	"meshplan/model/lora"
)

// classLegend explains the colours of the nodes or, where they have none, their shapes.
func classLegend(still *Still, chosen *classes) []Legend {
	// A layer with a story of its own needs the room for its own legend.
	if len(still.NodeColours) > 0 || chosen == nil && (still.Dim || len(still.Under) > 0) {
		return nil
	}
	var legends []Legend
	if chosen != nil {
		legends = append(legends, Legend{Title: still.Colouring.Label().String(), Entries: classEntries(still, chosen, true)})
	}
	if still.Colouring != ByRole {
		legends = append(legends, Legend{Entries: classEntries(still, roleClasses(), false)})
	}
	return legends
}

// classEntries has an entry for each class that occurs. Without colour, only nodes that are on count.
func classEntries(still *Still, c *classes, coloured bool) (entries []LegendEntry) {
	roles := map[int]lora.Role{}
	for _, n := range still.Scene.Nodes {
		if n.Active() || coloured && n.Position.Set && !still.Hide.Ghosts {
			roles[c.of(n)] = n.Role
		}
	}
	for class, label := range c.labels {
		role, occurs := roles[class]
		if !occurs {
			continue
		}
		if coloured && still.Colouring != ByRole {
			role = lora.Client
		}
		symbol := still.Theme.NodeSymbol(role, true, 1)
		if coloured {
			symbol.Fill = c.colour(class, still.Theme)
		}
		entries = append(entries, LegendEntry{Label: label, Symbol: symbol})
	}
	return entries
}

// markLegend explains whatever else is drawn at or around the nodes near the view.
func (l *layout) markLegend(still *Still, camera Camera) []Legend {
	t, hide := still.Theme, still.Hide
	var mine, ghosts, shared, lobes, boxes, origins, doubts bool
	for _, m := range l.markers {
		first := m.nodes[0]
		mine, ghosts, shared = mine || first.Mine, ghosts || !first.Enabled, shared || len(m.counted) > 0
		boxes = boxes || l.boxed(first) && boxShows(first, camera.projection(), camera.Scale)
		doubts = doubts || first.Doubtful()
		lobes = lobes || slices.ContainsFunc(m.nodes, hasLobe)
		origins = origins || slices.ContainsFunc(m.nodes, moved)
	}
	var entries []LegendEntry
	add := func(drawn bool, e LegendEntry) {
		if drawn {
			entries = append(entries, e)
		}
	}
	add(mine, LegendEntry{Label: i18n.T("My node"), Symbol: t.mineSymbol(0.6)})
	if !still.Dim {
		doubt := draw.Symbol{RadiusPx: 6, RimPx: 1.4, Rim: t.Warning}
		add(shared, LegendEntry{Label: i18n.T("Several nodes"), Symbol: t.NodeSymbol(lora.Client, true, 1.3), Badge: "3"})
		add(ghosts, LegendEntry{Label: i18n.T("Switched off"), Symbol: t.NodeSymbol(lora.Client, false, 1.2)})
		add(doubts, LegendEntry{Label: i18n.T("Position in doubt"), Symbol: doubt})
	}
	add(lobes && !hide.Lobes, LegendEntry{Label: i18n.T("Lobe"), Colour: draw.Fade(t.Accent, 0.35)})
	add(boxes && !hide.Boxes, LegendEntry{Label: i18n.T("Somewhere in this box"), Stroke: t.boxStroke(1)})
	add(origins && !hide.Origins, LegendEntry{Label: i18n.T("Moved from here"), Symbol: t.originSymbol(1.2)})
	return []Legend{{Entries: entries}}
}

// reliefLegend explains the shading and the contours of the tiles in view.
func reliefLegend(m *ground.Map, tiles []*paintedTile) []Legend {
	var entries []LegendEntry
	if slices.ContainsFunc(tiles, func(t *paintedTile) bool { return t.Shaded }) {
		entries = append(entries, LegendEntry{Label: i18n.T("Relief"), Colour: m.ShadeColour()})
	}
	if slices.ContainsFunc(tiles, func(t *paintedTile) bool { return t.ContoursM > 0 }) {
		entries = append(entries, LegendEntry{Label: i18n.T("Contours"), Stroke: draw.Stroke{Colour: m.ContourColour(), Width: 1}})
	}
	return []Legend{{Entries: entries}}
}
