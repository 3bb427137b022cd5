package tdma

import (
	"meshplan/model/capacity"
	"meshplan/model/i18n"
)

// verdict says which rule suits the cell and why, what flips do to that, and what the published study advises.
func verdict(s *capacity.Study) []string {
	r := &s.Result
	if !r.Reached() {
		slowest := s.Ladder[len(s.Ladder)-1]
		return []string{i18n.T("No rule suits this cell, because no member is reachable: even %v needs an SNR of %s dB.",
			slowest, i18n.Number(slowest.NeedDB, 1))}
	}
	return []string{
		advice(s), flips(r),
		i18n.T("The published study advises per-cell first, because it hardly flips, and then per-link with a hysteresis of 2.5 to 3 dB."),
	}
}

func advice(s *capacity.Study) string {
	r := &s.Result
	best := r.Best()
	pps, reach := rate(r.Rules[best].PPS.Mean), reachText(r, best)
	switch {
	case best == capacity.Static:
		return i18n.T("Static SF%d suits this cell: it reaches %s, as many as any rule, and adapting would add less than 5 %% to its %s packets a second.",
			s.Cell.StaticSF, reach, pps)
	case best == capacity.PerCell && r.Gain.Mean > capacity.WorthwhileGain:
		return i18n.T("Per-cell suits this cell: one SF reaches %s at %s packets a second, and what per-link adds is not worth its flips.",
			reach, pps)
	case best == capacity.PerCell:
		return i18n.T("Per-cell suits this cell: one SF reaches %s at %s packets a second, and an SF for each link would add less than 5\u00a0%%.",
			reach, pps)
	case r.Gain.Low <= 1:
		return i18n.T("Per-link may suit this cell, but the draws are too few to tell: it carries %s times what per-cell does.", r.Gain.Format(2))
	}
	return i18n.T("Per-link suits this cell: it reaches %s at %s packets a second, %s times what per-cell carries, %s.",
		reach, pps, i18n.Number(r.Gain.Mean, 2), againstFixed(r))
}

// againstFixed sets per-link beside the best that one SF can do.
func againstFixed(r *capacity.Result) string {
	if r.Rules[capacity.Oracle].PPS.Mean > r.Rules[capacity.PerLink].PPS.Mean {
		return i18n.T("and the fixed SF that carries more reaches only %s", reachText(r, capacity.Oracle))
	}
	return i18n.T("and no fixed SF carries more")
}

func flips(r *capacity.Result) string {
	if !r.Churn {
		return i18n.T("Steady signals never flip. To weigh flips too, add fading and movement.")
	}
	pct := func(rule capacity.Rule) string { return i18n.Number(100*r.Rules[rule].Flips.Mean, 1) }
	return i18n.T("Under per-link a member changes SF in %s\u00a0%% of ticks, and per-cell does in %s\u00a0%%. If every flip lost its packets, per-link would carry %s times what per-cell does.",
		pct(capacity.PerLink), pct(capacity.PerCell), i18n.Number(r.SteadyGain(), 2))
}

func reachText(r *capacity.Result, rule capacity.Rule) string {
	return i18n.T("%s of %d members", i18n.Number(r.Rules[rule].Reach.Mean, 1), r.Members)
}

// rate formats packets a second to about three figures.
func rate(pps float64) string {
	if pps < 1 {
		return i18n.Number(pps, 3)
	}
	return i18n.Number(pps, 2)
}

// findings is what else there is to say about the cell, a sentence or two at a time.
func findings(s *capacity.Study) (found []string) {
	r, onScene := &s.Result, s.Cell.Coordinator != nil
	if onScene && s.Cell.Walks() {
		found = append(found, i18n.T("%s walks the track.", s.Cell.Nodes[s.Cell.Followed].Node.Label()))
	}
	switch beyond := i18n.Number(float64(r.Members)-r.Joined, 1); {
	case !r.Reached() || beyond == "0":
	case onScene:
		found = append(found, i18n.T("Nodes that no SF reaches: %s. No rule keeps a slot for them.", beyond))
	default:
		found = append(found, i18n.T("Members that no SF reaches: %s. Their wasted slots count in the table, but not in the gain of per-link.", beyond))
	}
	switch {
	case s.Holdback != nil && r.Churn:
		found = append(found, holdback(s.Holdback)+" "+i18n.T("These figures are without fading and movement."))
	case s.Holdback != nil:
		found = append(found, holdback(s.Holdback))
	case onScene && r.Reached():
		found = append(found, i18n.T("No member holds the cell back: no two reachable members need different SFs."))
	}
	if s.Cell.Overhead && r.Reached() {
		found = append(found, i18n.T("After overhead per-link carries %s times what per-cell does; before it, %s.", r.Gain.Format(2), r.GrossGain.Format(2)))
	}
	return found
}

// holdback names the member and says what the cell would gain without it.
func holdback(h *capacity.Holdback) string {
	name, snr := h.Member.Node.Label(), i18n.Number(h.Member.SNRDB, 1)
	if h.Peers == 0 {
		return i18n.T("%s holds the cell back: at an SNR of %s dB it alone needs %v. Without it, per-cell would go from %s to %s packets a second, and per-link from %s to %s.",
			name, snr, h.Mode, rate(h.With.PerCell), rate(h.Without.PerCell), rate(h.With.PerLink), rate(h.Without.PerLink))
	}
	return i18n.T("%s holds the cell back: at an SNR of %s dB it is the weakest of %d members that need %v. Without it, per-link would go from %s to %s packets a second. Per-cell changes SF only without them all, and would go from %s to %s.",
		name, snr, h.Peers+1, h.Mode, rate(h.With.PerLink), rate(h.Without.PerLink), rate(h.With.PerCell), rate(h.WithoutPeers.PerCell))
}
