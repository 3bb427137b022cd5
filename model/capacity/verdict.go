package capacity

import (
	"meshplan/model/i18n"
)

// Disclaimer is shown with every result, so that nobody takes the study for a forecast of their mesh.
var Disclaimer = i18n.Msg("A design study of one TDMA cell. Meshtastic does not work this way.")

// worthwhileGain is the least gain for which an SF per link is worth its complexity.
const worthwhileGain = 1.05

// Best returns the simplest rule that leaves no reachable member out and carries nearly as much as
// any other that does so. The oracle needs hindsight, so it is never advice.
func (r *Result) Best() Rule {
	static, cell, link := r.Rules[Static], r.Rules[PerCell], r.Rules[PerLink]
	const rounding = 0.999
	switch {
	case static.Reach.Mean >= rounding*link.Reach.Mean && static.PPS.Mean*worthwhileGain >= max(link.PPS.Mean, cell.PPS.Mean):
		return Static
	case r.Gain.Mean > worthwhileGain:
		return PerLink
	}
	return PerCell
}

// Verdict says which rule suits the cell, and why.
func (s *Study) Verdict() string {
	r := &s.Result
	if !r.Reached() {
		slowest := s.Ladder[len(s.Ladder)-1]
		return i18n.T("No rule suits this cell, because no member is reachable: even %v needs an SNR of %s dB.", slowest, i18n.Number(slowest.NeedDB, 1))
	}
	best := r.Best()
	pps, reach := rate(r.Rules[best].PPS.Mean), r.reachText(best)
	switch {
	case best == Static:
		return i18n.T("Static SF%d suits this cell: it reaches %s, as many as any rule, and adapting would add less than 5 %% to its %s packets a second.",
			s.Cell.StaticSF, reach, pps)
	case best == PerCell:
		return i18n.T("Per-cell suits this cell: one SF reaches %s at %s packets a second, and an SF for each link would add less than 5\u00a0%%.",
			reach, pps)
	case r.Gain.Low <= 1:
		return i18n.T("Per-link may suit this cell, but the draws are too few to tell: it carries %s times what per-cell does.", r.Gain.Format(2))
	}
	return i18n.T("Per-link suits this cell: it reaches %s at %s packets a second, %s times what per-cell carries, %s.",
		reach, pps, i18n.Number(r.Gain.Mean, 2), r.perLinkCaveat())
}

// perLinkCaveat is the other side of the case for per-link: its flips, or what a fixed SF can do.
func (r *Result) perLinkCaveat() string {
	link, oracle := r.Rules[PerLink], r.Rules[Oracle]
	switch {
	case r.Churn:
		return i18n.T("though a member changes SF in %s\u00a0%% of ticks", i18n.Number(100*link.Flips.Mean, 0))
	case oracle.PPS.Mean > link.PPS.Mean:
		return i18n.T("and the fixed SF that carries more reaches only %s", r.reachText(Oracle))
	}
	return i18n.T("and no fixed SF carries more")
}

func (r *Result) reachText(rule Rule) string {
	return i18n.T("%s of %d members", i18n.Number(r.Rules[rule].Reach.Mean, 1), r.Members)
}

// rate formats packets a second to about three figures.
func rate(pps float64) string {
	if pps < 1 {
		return i18n.Number(pps, 3)
	}
	return i18n.Number(pps, 2)
}

// Findings is what else there is to say about the cell, a sentence or two at a time. The Verdict follows them.
func (s *Study) Findings() []string {
	var findings []string
	if c := s.Cell; c.Coordinator != nil && c.Walks() {
		findings = append(findings, i18n.T("%s walks the track.", c.Nodes[c.Followed].Node.Label()))
	}
	switch {
	case s.Holdback != nil && s.Result.Churn:
		findings = append(findings, s.Holdback.String()+" "+i18n.T("These figures are without fading and movement."))
	case s.Holdback != nil:
		findings = append(findings, s.Holdback.String())
	case s.Cell.Coordinator != nil && s.Result.Reached():
		findings = append(findings, i18n.T("No member holds the cell back: no two reachable members need different SFs."))
	}
	if r := &s.Result; s.Cell.Overhead && r.Reached() {
		findings = append(findings, i18n.T("After overhead per-link carries %s times what per-cell does; before it, %s.", r.Gain.Format(2), r.GrossGain.Format(2)))
	}
	return findings
}

// TerrainWarning says which results rest on missing terrain, or is empty.
func (s *Study) TerrainWarning() string {
	missing := 0
	for _, m := range s.Cell.Nodes {
		if m.TerrainMissing {
			missing++
		}
	}
	switch {
	case missing > 0:
		return i18n.T("Terrain is missing on the paths to %d of the members, so hills may block them.", missing)
	case s.Cell.walkGaps:
		return i18n.T("Terrain is missing between the coordinator and the track, so hills may block it.")
	}
	return ""
}

// String names the member and says what the cell would gain without it.
func (h *Holdback) String() string {
	name, snr := h.Member.Node.Label(), i18n.Number(h.Member.SNRDB, 1)
	if h.Peers == 0 {
		return i18n.T("%s holds the cell back: at an SNR of %s dB it alone needs %v. Without it, per-cell would go from %s to %s packets a second, and per-link from %s to %s.",
			name, snr, h.Mode, rate(h.With.PerCell), rate(h.Without.PerCell), rate(h.With.PerLink), rate(h.Without.PerLink))
	}
	return i18n.T("%s holds the cell back: at an SNR of %s dB it is the weakest of %d members that need %v. Without it, per-link would go from %s to %s packets a second. Per-cell changes SF only without them all, and would go from %s to %s.",
		name, snr, h.Peers+1, h.Mode, rate(h.With.PerLink), rate(h.Without.PerLink), rate(h.With.PerCell), rate(h.WithoutPeers.PerCell))
}
