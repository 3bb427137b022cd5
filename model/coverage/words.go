package coverage

import (
	"math"
	"slices"
	"strings"

	"meshplan/model/i18n"
	"meshplan/model/link"
)

// Title names the quantity and the nodes.
func (m *Map) Title() string {
	whose := i18n.Nodes(len(m.Sites))
	if len(m.Sites) == 1 {
		whose = m.Sites[0].Node.Label()
	}
	return m.Request.Quantity.Label().String() + ": " + whose
}

// CellM is the side of a square with the area of a cell in the middle of the map.
func (m *Map) CellM() float64 { return math.Sqrt(m.cellM2(m.Bound().Center().Lat())) }

// Summary gives the area covered, and for whom.
func (m *Map) Summary() string {
	r := m.Request
	return i18n.T("%s covered within %s, for a 0 dBi antenna at %s (%s). Calculated in cells of %s, with an error of about %d dB.",
		i18n.Area(m.CoveredKm2), i18n.Distance(r.RadiusM), i18n.Height(r.Receiver.HeightM), strings.ToLower(r.Placement.Label().String()),
		i18n.Distance(m.CellM()), link.ModelErrorDB)
}

// Warnings lists what the map leaves out, or why it may mislead.
func (m *Map) Warnings() []string {
	var all []string
	if m.UnknownKm2 > 0 {
		all = append(all, i18n.T("Coverage of %s is unknown, because terrain is missing there or on the way there.", i18n.Area(m.UnknownKm2)))
	}
	if m.limited {
		all = append(all, i18n.T("The cells are larger than the terrain's, to keep within %d cells.", MaxCells))
	}
	first := m.Sites[0]
	if i := slices.IndexFunc(m.Sites, func(s *link.Site) bool { return !s.Tuning.Hears(first.Tuning) }); i >= 0 {
		all = append(all, i18n.T("%s and %s have different radio settings, so one handheld cannot use both.", first.Node.Label(), m.Sites[i].Node.Label()))
	}
	if slices.ContainsFunc(m.Sites, (*link.Site).Uncertain) {
		all = append(all, i18n.T("Some positions are coarse or in doubt, so their coverage is uncertain."))
	}
	return all
}

// Credits lists whom to name for the terrain under the map.
func (m *Map) Credits() []string { return m.Sites[0].Ground().Credits(m.Bound()) }
