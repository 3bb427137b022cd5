package check

import (
	"slices"

	"meshplan/app/answer"
	"meshplan/app/question"
	"meshplan/app/question/simulated"
	"meshplan/model"
	"meshplan/model/area"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/plan/diagnose"
	"meshplan/model/plan/whatif"
	"meshplan/model/sim/study"
)

// finding is a finding in words, with the buttons that act on it besides its fix.
type finding struct {
	*diagnose.Finding
	report *diagnose.Report

	title    string
	evidence []string
	advice   string // may be empty
	actions  []answer.Action
}

var wordings = map[diagnose.Kind]func(*finding){
	diagnose.NoMesh:        (*finding).noMesh,
	diagnose.Island:        (*finding).island,
	diagnose.SinglePoint:   (*finding).singlePoint,
	diagnose.NeededRelay:   (*finding).neededRelay,
	diagnose.NeedlessRelay: (*finding).needlessRelay,
	diagnose.NoGoSite:      (*finding).noGoSite,
	diagnose.Guessed:       (*finding).guessed,
	diagnose.OneWay:        (*finding).oneWay,
	diagnose.BeyondLimit:   (*finding).beyondLimit,
	diagnose.LimitTooHigh:  (*finding).limitTooHigh,
	diagnose.HarmfulRouter: (*finding).harmfulRouter,
	diagnose.SharedByte:    (*finding).sharedByte,
	diagnose.DutyCycle:     (*finding).dutyCycle,
	diagnose.BusyChannel:   (*finding).busyChannel,
	diagnose.OverPower:     (*finding).overPower,

	diagnose.UnknownGround:  (*finding).unknownGround,
	diagnose.RegionMismatch: (*finding).regionMismatch,
	diagnose.OutOfBand:      (*finding).outOfBand,
	diagnose.LapsedPin:      (*finding).lapsedPin,
}

func word(r *diagnose.Report, found *diagnose.Finding) finding {
	f := finding{Finding: found, report: r}
	wordings[f.Kind](&f)
	return f
}

// lines is all that is said under the title.
func (f finding) lines() []string {
	lines := slices.Concat(f.evidence, []string{f.advice, f.fixText()})
	return slices.DeleteFunc(lines, func(line string) bool { return line == "" })
}

func (f finding) fixText() string {
	fix := f.Fix
	if fix == nil {
		return ""
	}
	instruction := i18n.T("Fix: %s.", simulated.Instruction(fix.Variant)) + " "
	switch cutOff := fix.With(whatif.CutOff); {
	case fix.Confirmed():
		gain := i18n.T("Delivery changes by %s points.", simulated.Points(simulated.Gain(fix.Fresh)))
		return instruction + gain + " " + simulated.DescribeRough(fix.Rough)
	case len(cutOff) > 0:
		return instruction + i18n.T("Delivery changes by %s points, and these nodes are cut off: %s.", simulated.Points(fix.Gain), answer.Names(cutOff))
	case whatif.Judge(fix.Gain) == whatif.WithinNoise:
		return instruction + i18n.T("Delivery shows no clear change.")
	default:
		return instruction + i18n.T("Delivery changes by %s points.", simulated.Points(fix.Gain))
	}
}

// examples describes the first few of some items, and counts the rest.
func examples[T any](items []T, describe func(T) string) []string {
	lines := answer.Each(items[:min(len(items), answer.MostNamed)], describe)
	if rest := len(items) - len(lines); rest > 0 {
		lines = append(lines, i18n.T("More like these: %d.", rest))
	}
	return lines
}

func (f *finding) links() *link.Table { return f.report.Graph.Table }

func (f *finding) place(n *model.Node) int {
	place, _ := f.links().Index(n.ID)
	return place
}

// show writes a figure of a node, with its interval.
func (f *finding) show(n *model.Node, figure study.NodeFigure) string {
	return simulated.NodeCell(figure, f.report.Lab.Baseline.NodeReport(n).Estimates[figure]).Text
}

func (f *finding) singlePoint() {
	f.actions = []answer.Action{selecting(f.Nodes...)}
	if f.Lesser != nil {
		f.title = i18n.T("More single points of failure, with fewer nodes behind them: %d", len(f.Lesser))
		f.evidence = examples(f.Lesser, func(point *diagnose.Finding) string {
			return i18n.T("Without %s the mesh loses: %s.", point.Nodes[0].Label(), answer.Names(point.Affected))
		})
		return
	}
	f.title = i18n.T("Single point of failure: %s", f.Nodes[0].Label())
	f.evidence = []string{i18n.T("If it fails, the mesh loses %s: %s.", i18n.Nodes(len(f.Affected)), answer.Names(f.Affected))}
	f.advice = i18n.T("Give them a second path, and make sure of this node's power supply.")
	f.actions = append(f.actions, about(i18n.T("Will it last the winter?"), "winter", f.Nodes[0]))
	if f.Gap.A != nil {
		f.actions = slices.Insert(f.actions, 0, between(i18n.T("Find a relay for a second path"), "relay", f.Gap.A.Node, f.Gap.B.Node))
	}
}

func (f *finding) oneWay() {
	f.title = i18n.T("Links that work one way only: %d", len(f.Pairs))
	f.advice = i18n.T("Replies and acknowledgements cannot come back over them. Give both ends the same transmit power, or look for radio noise at the end that does not hear.")
	f.evidence = examples(f.Pairs, func(ends [2]*model.Node) string {
		p := f.links().Pair(f.place(ends[0]), f.place(ends[1]))
		return i18n.T("From %s to %s the margin is %s dB, and back %s dB.", ends[0].Label(), ends[1].Label(),
			i18n.Number(p.Forward.MarginDB, 1), i18n.Number(p.Reverse.MarginDB, 1))
	})
	worst := f.Pairs[0]
	f.actions = []answer.Action{raiseMast(worst[0], worst[1]), selecting(worst[:]...)}
}

func (f *finding) sharedByte() {
	f.title = i18n.T("Pairs of neighbours whose numbers end in the same byte: %d", len(f.Pairs))
	f.advice = i18n.T("A direct message names its next hop by that byte alone, so both nodes pass it on where one would do. Swap one of the radios, or make it a CLIENT_MUTE.")
	f.evidence = examples(f.Pairs, func(p [2]*model.Node) string {
		return i18n.T("%s (%s) and %s (%s).", p[0].Label(), p[0].ID.String(), p[1].Label(), p[1].ID.String())
	})
	f.actions = []answer.Action{selecting(f.Pairs[0][:]...)}
}

func (f *finding) beyondLimit() {
	if len(f.Shortfalls) == 0 { // the shortest chains fit, but floods take longer ones
		f.cured(i18n.T("Broadcasts run out of hops"), "")
		return
	}
	pairs, nodes := 0, len(f.links().Sites)
	for _, s := range f.Shortfalls {
		pairs += s.Beyond
	}
	f.title = i18n.T("The hop limit is too low for %d of the %d pairs of sender and receiver", pairs, nodes*(nodes-1))
	f.evidence = examples(f.Shortfalls, func(s diagnose.Shortfall) string {
		return i18n.T("Messages from %s miss %s with its limit of %d. To reach %s, it needs %d.",
			s.From.Label(), i18n.Nodes(s.Beyond), s.Limit, s.Farthest.Label(), s.Needed)
	})
	if f.Fix == nil {
		f.advice = i18n.T("A higher limit did not clearly help in the simulation, or would crowd the channel. Put up a relay that shortens the way, or make routers each other's favourites, which saves hops.")
		f.actions = []answer.Action{tuneIt(), findRelay(f.Pairs[0][0], f.Pairs[0][1])}
	}
}

func tryPresets() answer.Action {
	return answer.Action{Label: i18n.T("Try other presets"), Ask: "sweep", With: question.Values{"SETTING": {"preset"}, "preset": nil}}
}

func (f *finding) dutyCycle() {
	f.title = i18n.T("The region's limit of %s airtime is reached: %s", i18n.Percent(f.links().Scene.Region.DutyPct/100), answer.Names(f.Nodes))
	f.advice = i18n.T("Use a faster preset, send positions and telemetry less often, or take the router role off these nodes.")
	f.evidence = examples(f.Nodes, func(n *model.Node) string {
		airtime := f.show(n, study.NodeAirtime)
		if n.OverrideDutyCycle {
			return i18n.T("%s is on air %s of the time, and is set to ignore the limit.", n.Label(), airtime)
		}
		return i18n.T("%s is on air %s of the time. Packets dropped in a run: %s.", n.Label(), airtime, f.show(n, study.NodeDrops))
	})
	f.actions = []answer.Action{tryPresets(), selecting(f.Nodes...)}
}

func (f *finding) busyChannel() {
	f.title = i18n.T("The channel is crowded: %s", answer.Names(f.Nodes))
	f.advice = i18n.T("Once the channel is in use %s of the time, nodes hold back their positions and telemetry. Try a faster preset.", i18n.Percent(whatif.BusyShare))
	f.evidence = examples(f.Nodes, func(n *model.Node) string {
		return i18n.T("At %s the channel is in use %s of the time.", n.Label(), f.show(n, study.NodeUtilisation))
	})
	f.actions = []answer.Action{tuneIt(), tryPresets()}
}

func (f *finding) overPower() {
	scene := f.links().Scene
	f.title = i18n.T("Power with antenna gain is over the region's %s dBm: %s", i18n.Number(scene.Region.PowerLimitDBm, 0), answer.Names(f.Nodes))
	f.advice = i18n.T("The firmware does not count the antenna. Check your local rules: some limit ERP, which is 2.15 dB less, and some allow for a certain gain.")
	if freeDBi := scene.Region.FreeGainDBi(); freeDBi > 0 {
		f.advice = i18n.T("The firmware does not count the antenna. The rules of %v allow for a gain of %s dBi, which has been taken off.",
			scene.Region, i18n.Number(freeDBi, 2))
	}
	f.evidence = examples(f.Nodes, func(n *model.Node) string {
		st := scene.Resolve(n)
		return i18n.T("%s: %s dBm + %s dBi − %s dB of cable is %s dB too much.", n.Label(), i18n.Number(st.TxPowerDBm, 1),
			i18n.Number(st.Beam.PeakDBi, 1), i18n.Number(n.CableLossDB, 1), i18n.Number(diagnose.ExcessDB(scene, &st), 1))
	})
	f.actions = []answer.Action{selecting(f.Nodes...)}
}

func (f *finding) noGoSite() {
	f.title = i18n.T("In a no-go area: %s", answer.Names(f.Nodes))
	f.evidence = []string{i18n.T("No node may stand in %s.", area.Label(f.links().Scene, f.Area))}
	f.advice = i18n.T("Move each to the best spot that is allowed, or redraw the area.")
	f.actions = []answer.Action{about(i18n.T("Find an allowed spot"), "spot", f.Nodes[0]), selecting(f.Nodes...)}
}

func (f *finding) guessed() {
	f.title = i18n.T("Faults that may be due only to guessed data: %d", len(f.Lesser))
	f.evidence = examples(f.Lesser, func(doubt *diagnose.Finding) string {
		if doubt.Kind != diagnose.SinglePoint {
			return i18n.T("May be cut off: %s.", answer.Names(doubt.Nodes))
		}
		return i18n.T("May be a single point of failure: %s.", answer.Names(doubt.Nodes))
	})
	f.advice = i18n.T("Each would go away if a guessed height or preset, or a rough position, turned out better than assumed. Enter the real ones, and check again.")
	f.actions = []answer.Action{selecting(f.Nodes...)}
}
