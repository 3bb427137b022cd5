package check

import (
	"slices"
	"strings"

	"meshplan/app/answer"
	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/plan/diagnose"
)

func (f *finding) noMesh() {
	f.title = i18n.T("There is no mesh yet: no two nodes are connected")
	links := examples(f.Pairs, func(ends [2]*model.Node) string { return describeGap(f.report.Link(ends)) })
	f.evidence = slices.Concat([]string{i18n.T("These links would join them, the most promising first.")}, links)
	f.bridge()
	if tooWeak(f.Gap) {
		f.actions = []answer.Action{findRelay(f.Gap.A.Node, f.Gap.B.Node), raiseMast(f.Gap.A.Node, f.Gap.B.Node)}
	}
}

func (f *finding) island() {
	if f.Lesser != nil {
		f.title = i18n.T("More groups of nodes that are cut off: %d", len(f.Lesser))
		f.evidence = []string{i18n.T("They hold %s: %s.", i18n.Nodes(len(f.Nodes)), answer.Names(f.Nodes))}
		f.actions = []answer.Action{selecting(f.Nodes...)}
		return
	}
	stranded, across := f.Gap.A.Node, f.Gap.B.Node
	if !f.Gap.Forward.Hears && !f.ViaIsland {
		f.mistuned()
		return
	}
	f.title = i18n.T("Cut off from the main mesh: %s", answer.Names(f.Nodes))
	f.evidence = []string{i18n.T("The most promising link is %s", describeGap(f.Gap))}
	if f.ViaIsland {
		f.evidence = append(f.evidence, i18n.T("%s is not in the main mesh either, but the best way there leads through it.", across.Label()))
	}
	f.bridge()
	if tooWeak(f.Gap) {
		f.actions = []answer.Action{about(i18n.T("Find ways to connect it"), "connect", stranded), findRelay(stranded, across)}
	}
}

// mistuned is an island that no antenna would join to the mesh.
func (f *finding) mistuned() {
	f.title = i18n.T("On other radio settings than the main mesh: %s", answer.Names(f.Nodes))
	f.evidence = []string{link.Mismatch(&f.Gap.A.Station, &f.Gap.B.Station).Error()}
	f.advice = i18n.T("Set the main mesh's preset and frequency slot there, and check again.")
	f.actions = []answer.Action{selecting(f.Nodes...)}
}

// tooWeak is false for ends that are tuned differently, since their margin changes once they are tuned alike.
func tooWeak(gap link.Pair) bool { return gap.Forward.Hears && gap.Weaker().MarginDB < 0 }

// describeGap says how long a link is, and how far it is from working.
func describeGap(gap link.Pair) string {
	a, b := gap.A.Node.Label(), gap.B.Node.Label()
	distance, marginDB := i18n.Distance(geo.DistanceM(gap.A.At, gap.B.At)), gap.Weaker().MarginDB
	switch {
	case !gap.Forward.Hears:
		return i18n.T("%s – %s: %s long, between different radio settings.", a, b, distance)
	case diagnose.Overlap(gap):
		return i18n.T("%s – %s: they are near each other, but their positions are too rough to judge the link.", a, b)
	case marginDB < 0:
		return i18n.T("%s – %s: %s long, and %s dB too weak to work both ways.", a, b, distance, i18n.Number(max(-marginDB, 0.1), 1))
	}
	return i18n.T("%s – %s: %s long, and strong enough, with %s dB to spare.", a, b, distance, i18n.Number(marginDB, 1))
}

// bridge says what it would take for the finding's gap to join its two sides.
func (f *finding) bridge() {
	gap := f.Gap
	var steps []string
	if gap.Weaker().Usable() {
		steps = append(steps, i18n.T("That link works, but one of its ends does not pass messages on. Look at their roles and rebroadcast modes."))
	}
	if !gap.Forward.Hears {
		f.evidence = append(f.evidence, link.Mismatch(&gap.A.Station, &gap.B.Station).Error())
		steps = append(steps, i18n.T("Give both sides the same preset and frequency slot."))
	}
	if tooWeak(gap) {
		steps = append(steps, i18n.T("Raise or move an antenna, or put up a relay between %s and %s.", gap.A.Node.Label(), gap.B.Node.Label()))
	}
	f.advice, f.actions = strings.Join(steps, " "), []answer.Action{selecting(gap.A.Node, gap.B.Node)}
}
