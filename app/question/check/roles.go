package check

import (
	"meshplan/app/answer"
	"meshplan/app/question/simulated"
	"meshplan/model/i18n"
	"meshplan/model/lora"
	"meshplan/model/plan/whatif"
	"meshplan/model/sim/study"
)

// The findings here exist only because a change was confirmed to help.

func tuneIt() answer.Action { return answer.Action{Label: i18n.T("Tune this mesh"), Ask: "tune"} }

// cured words what the trace showed, and what the fix does to the channel.
func (f *finding) cured(title, advice string) {
	f.title, f.advice, f.actions = title, advice, []answer.Action{tuneIt()}
	before := f.report.Lab.Baseline.Mean(study.PeakUtilisation)
	f.evidence = []string{
		simulated.DescribeReason(f.Reason.Value, f.Nodes),
		i18n.T("With the fix, channel use at the busiest node goes from %s to %s.",
			i18n.Percent(before), i18n.Percent(before+f.Fix.Fresh.Load.Mean)),
	}
}

func (f *finding) neededRelay() {
	f.cured(i18n.T("Some messages get no further than %s", answer.Names(f.Nodes)), "")
	if f.Fix.Key == lora.RouterLate.String() {
		f.advice = simulated.LateRouterHelp()
	}
}

func (f *finding) needlessRelay() {
	f.cured(i18n.T("Rebroadcasts that do more harm than good: %s", answer.Names(f.Nodes)), "")
}

func (f *finding) limitTooHigh() {
	f.cured(i18n.T("The hop limit is higher than is good for the mesh"), "")
}

func (f *finding) harmfulRouter() {
	title := i18n.T("A router role lowers delivery: %s", answer.Names(f.Nodes))
	if f.Fix.Fresh.Delivery.Mean < whatif.LeastGain || !f.Fix.Fresh.Delivery.Significant() {
		title = i18n.T("A router role wastes airtime: %s", answer.Names(f.Nodes))
	}
	f.cured(title, i18n.T("A router passes every message on, even one that its neighbours have already. That pays only on a site with a wide view."))
}
