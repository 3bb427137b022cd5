package siting

import (
	"math"
	"slices"

	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/plan"
)

func decibels(valueDB float64) string { return i18n.T("%.1f dB", link.Tenths(valueDB)) }

func signedDecibels(valueDB float64) string { return i18n.T("%+.1f dB", link.Tenths(valueDB)) }

func groundText(s *link.Site) string { return i18n.Height(math.Round(GroundM(s))) }

// Names lists the first few of some sites.
func Names(sites []*link.Site) string {
	nodes := make([]*model.Node, len(sites))
	for i, s := range sites {
		nodes[i] = s.Node
	}
	return plan.Names(nodes)
}

// sentences collects what applies.
type sentences []string

func (s *sentences) sayIf(applies bool, text string) {
	if applies {
		*s = append(*s, text)
	}
}

func (s *sentences) sayIfMarginal(marginDB float64) {
	s.sayIf(marginDB >= -link.ModelErrorDB && marginDB < link.SolidDB,
		i18n.T("A margin under %d dB is within the model's error: test the link before you build.", link.ModelErrorDB))
}

// sayEquipment states what the figures of new sites rest on.
func (s *sentences) sayEquipment(site *link.Site, placed []*link.Site) {
	*s = append(*s, i18n.T("Equipment: %s, %s dBm, with an antenna of %s dBi at %s.",
		site.Device.Label(), i18n.Number(site.TxPowerDBm, 1), i18n.Number(site.Beam.PeakDBi, 1), i18n.Height(site.HeightM)))
	scene := site.Scene()
	s.sayIf(!site.Tuning.Hears(scene.Tuning()), i18n.T("It is tuned to %s on %s MHz, unlike the scene.", site.Tuning.Name(), i18n.Number(site.Tuning.FrequencyMHz, 4)))
	opened := func(site *link.Site) bool { return site.Surroundings != scene.Environment }
	s.sayIf(scene.Model != model.ClassicModel && slices.ContainsFunc(placed, opened), i18n.T("A site on a summit is taken to be clear of trees and buildings."))
}

// sayDoubts warns of what is wrong with the nodes that a question is about.
func (s *sentences) sayDoubts(sites ...*link.Site) {
	var off, uncertain []*link.Site
	for _, site := range sites {
		if !site.Node.Enabled {
			off = append(off, site)
		}
		if site.Uncertain() {
			uncertain = append(uncertain, site)
		}
	}
	s.sayIf(len(off) > 0, i18n.T("Switched off: %s.", Names(off)))
	s.sayIf(len(uncertain) > 0, i18n.T("The answer is uncertain, because these positions are coarse or in doubt: %s.", Names(uncertain)))
}

// sayPins warns that a change to a node will make the pins of its links lapse.
func (s *sentences) sayPins(site *link.Site, peers ...*link.Site) {
	var pinned []*link.Site
	for _, peer := range peers {
		scene, a, b := site.Scene(), site.Node.ID, peer.Node.ID
		if scene.PinnedSNR(a, b).Set || scene.PinnedSNR(b, a).Set {
			pinned = append(pinned, peer)
		}
	}
	s.sayIf(len(pinned) > 0, i18n.T("These margins are calculated. The change would make the pinned measurements with %s lapse.", Names(pinned)))
}

// sayUnknown warns of ground that a search had to leave out.
func (s *sentences) sayUnknown(share float64) {
	s.sayIf(share >= 0.005, i18n.T("Terrain is missing for %.0f %% of the ground searched, so a better site may lie there.", 100*share))
}
