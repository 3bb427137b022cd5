package sited

import (
	"cmp"
	"slices"

	"meshplan/app/answer"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/plan/siting"
	"meshplan/model/propagation"
)

// Decibels writes a margin or a gain.
func Decibels(valueDB float64) string { return i18n.T("%.1f dB", link.Tenths(valueDB)) }

// Chance writes the odds that all of some legs work, or a question mark if any is over unknown ground.
func Chance(legs ...siting.Leg) string {
	if slices.ContainsFunc(legs, func(leg siting.Leg) bool { return leg.Terrain != link.Complete }) {
		return "?"
	}
	return i18n.Chance(siting.Chance(legs...))
}

// ShortName cuts a name to what fits on a button.
func ShortName(name string) string {
	const longest = 16
	if letters := []rune(name); len(letters) > longest {
		return string(letters[:longest-1]) + "…"
	}
	return name
}

// Names lists the first few of some sites.
func Names(sites []*link.Site) string {
	return answer.Names(answer.Each(sites, func(s *link.Site) *model.Node { return s.Node }))
}

// Antenna names the kind and gain of a site's antenna.
func Antenna(site *link.Site) string {
	return i18n.T("%s, %s dBi", site.Node.Antenna.Kind.Label().String(), i18n.Number(site.Beam.PeakDBi, 1))
}

// Added says that new sites are in the scene.
func Added(sites []*link.Site) string { return i18n.T("Added to the scene: %s.", Names(sites)) }

// Changed says that something in the scene was changed.
func Changed(what string) string { return i18n.T("Changed in the scene: %s.", what) }

// Sentences collects what applies.
type Sentences []string

// Say adds a sentence.
func (s *Sentences) Say(text string) { *s = append(*s, text) }

// SayIf adds a sentence if it applies.
func (s *Sentences) SayIf(applies bool, text string) {
	if applies {
		s.Say(text)
	}
}

// SayIfMarginal warns of a margin that the model cannot promise.
func (s *Sentences) SayIfMarginal(marginDB float64) {
	s.SayIf(marginDB >= -link.ModelErrorDB && link.Tenths(marginDB) < link.SolidDB,
		i18n.T("A margin under %d dB is within the model's error: test the link before you build.", link.ModelErrorDB))
}

// SayEquipment states what the figures of new sites rest on.
func (s *Sentences) SayEquipment(site *link.Site, placed []*link.Site) {
	scene := site.Scene()
	s.Say(i18n.T("Equipment: %s, %s dBm, with an antenna of %s dBi at %s.",
		site.Device.Label(), i18n.Number(site.TxPowerDBm, 1), i18n.Number(site.Beam.PeakDBi, 1), i18n.Height(site.HeightM)))
	s.SayIf(!site.Tuning.Hears(scene.Tuning()),
		i18n.T("It is tuned to %s on %s MHz, unlike the scene.", site.Tuning.Name(), i18n.Number(site.Tuning.FrequencyMHz, 4)))
	opened := func(site *link.Site) bool { return site.Assumed() == link.OnSummit && scene.Environment != model.Open }
	s.SayIf(propagation.TraitsOf(scene.Model).Surroundings && slices.ContainsFunc(placed, opened),
		i18n.T("A site on a summit is taken to be clear of trees and buildings."))
}

// SayLimit says which areas bound a search, if any did.
func (s *Sentences) SayLimit(limit siting.Limit) {
	s.SayIf(limit == siting.PermittedOnly, i18n.T("Only the scene's permitted sites were searched."))
	s.SayIf(limit == siting.NoGoLeftOut, i18n.T("The scene's no-go areas were left out."))
}

// SayDoubts warns of what is wrong with the nodes that a question is about.
func (s *Sentences) SayDoubts(sites ...*link.Site) {
	var off, uncertain []*link.Site
	for _, site := range sites {
		if !site.Node.Enabled {
			off = append(off, site)
		}
		if site.Uncertain() {
			uncertain = append(uncertain, site)
		}
	}
	s.SayIf(len(off) > 0, i18n.T("Switched off: %s.", Names(off)))
	s.SayIf(len(uncertain) > 0,
		i18n.T("The answer is uncertain, because these positions are coarse or in doubt: %s.", Names(uncertain)))
}

// SayUncounted warns of the relaying nodes that cannot be counted on to serve a handheld.
func (s *Sentences) SayUncounted(groundless []*link.Site, otherTuning []*model.Node) {
	s.SayIf(len(groundless) > 0,
		i18n.T("There is no terrain under these nodes, so the plan does not count on them: %s.", Names(groundless)))
	s.SayIf(len(otherTuning) > 0,
		i18n.T("These nodes are on another preset or frequency, so the plan does not count on them: %s.", answer.Names(otherTuning)))
}

// SayPins warns that a change to a node will make the pins of its links lapse.
func (s *Sentences) SayPins(site *link.Site, peers ...*link.Site) {
	var pinned []*link.Site
	for _, peer := range peers {
		scene, a, b := site.Scene(), site.Node.ID, peer.Node.ID
		if scene.PinnedSNR(a, b).Set || scene.PinnedSNR(b, a).Set {
			pinned = append(pinned, peer)
		}
	}
	s.SayIf(len(pinned) > 0,
		i18n.T("These margins are calculated. The change would make the pinned measurements with %s lapse.", Names(pinned)))
}

// SayUnknown warns of the share of the ground that a search had to leave out.
func (s *Sentences) SayUnknown(share float64) {
	s.SayIf(share >= 0.005, i18n.T("Terrain is missing for %.0f %% of the ground searched, so a better site may lie there.", 100*share))
}

// SayLosses warns of the links that a proposal breaks and, of peers that the user named, those that stay too weak.
func (s *Sentences) SayLosses(all []siting.Change, named bool) {
	var lost, short []*link.Site
	for _, c := range all {
		if c.Breaks() {
			lost = append(lost, c.B)
		} else if c.MarginDB < 0 && named {
			short = append(short, c.B)
		}
	}
	s.SayIf(len(lost) > 0, i18n.T("This loses the link with %s.", Names(lost)))
	s.SayIf(len(short) > 0, i18n.T("Still out of reach: %s.", Names(short)))
}

// SayOutcome sums up what a proposal does to links: for named peers the weakest, else all of them.
func (s *Sentences) SayOutcome(all []siting.Change, named bool, gainDB float64) {
	byMargin := func(a, b siting.Change) int { return cmp.Compare(a.MarginDB, b.MarginDB) }
	if len(all) == 1 || named {
		c := slices.MinFunc(all, byMargin)
		s.Say(i18n.T("The link with %s then works with a chance of %s, against %s now: its margin goes from %s to %s.",
			c.B.Node.Label(), Chance(c.Leg), Chance(before(c)), Decibels(c.BeforeDB), Decibels(c.MarginDB)))
		s.SayIf(len(all) > 1, i18n.T("That is the weakest of the links that you named."))
		s.SayIfMarginal(c.MarginDB)
		return
	}
	workNow, work := siting.Having(all, 0)
	solidNow, solid := siting.Having(all, link.SolidDB)
	s.Say(i18n.T("Links that work both ways: %d, against %d now. Solid ones: %d, against %d.", work, workNow, solid, solidNow))
	if gainDB >= 0 {
		s.Say(i18n.T("That is as good as %s more on every link.", Decibels(gainDB)))
	} else {
		s.Say(i18n.T("That costs as much as %s less on every link.", Decibels(-gainDB)))
	}
	s.SayIfMarginal(slices.MaxFunc(all, byMargin).MarginDB)
}
