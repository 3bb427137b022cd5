package compare

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"meshplan/app/answer"
	"meshplan/app/question/simulated"
	"meshplan/model"
	"meshplan/model/area"
	"meshplan/model/i18n"
	"meshplan/model/plan/whatif"
)

// aspect is one way in which two versions are compared: a row in the window, and some sentences in the shell.
type aspect struct {
	name          string
	before, after answer.Cell
	evidence      answer.Evidence
	weight        float64 // how much it changed, as a share, for those that may lead the answer
}

func (v *versions) describe(c simulated.Comparison) *answer.Answer {
	a := c.Answer(c.DescribeDelivery(c.Variants[0]))
	delivery := a.Evidence(1)
	aspects := slices.Concat([]aspect{deliveryAspect(c, delivery)}, v.coverageAspects(),
		answer.Each(v.routes, walked.aspect), []aspect{v.weakAspect(), v.workAspect()})
	lead := slices.MaxFunc(aspects, func(x, y aspect) int { return cmp.Compare(x.weight, y.weight) })
	a.Summary, a.InFull = []string{lead.evidence.Lines[0]}, []string{lead.evidence.Lines[0]}
	a.Sections = []answer.Section{{Table: a.Rows, Only: answer.InShell}, {Table: v.workTable(), Only: answer.InShell}, answer.Calculated()}
	a.Rows = answer.Table{Name: i18n.T("Two versions"), Only: answer.InWindow, Columns: []answer.Column{
		{}, {Title: i18n.T("Before"), Help: c.Label(c.Baseline)}, {Title: i18n.T("Afterwards"), Help: c.Label(c.Variants[0])},
	}}
	for i := range aspects {
		e := &aspects[i].evidence
		e.Pictures = delivery.Pictures
		e.Lines = slices.DeleteFunc(slices.Clone(e.Lines), func(line string) bool { return line == a.Summary[0] })
		a.InFull = append(a.InFull, e.Lines...)
		e.Actions = []answer.Action{{Label: i18n.T("Pin this version as the baseline"), Pin: true, Quiet: true}}
		a.Rows.Add(answer.Words(aspects[i].name), aspects[i].before, aspects[i].after)
	}
	a.InFull = append(a.InFull, a.Assumptions...)
	if cutOff := c.Variants[0].With(whatif.CutOff); len(cutOff) > 0 { // whichever row is chosen
		a.Summary = append(a.Summary, i18n.T("Cut off: %s.", answer.Names(cutOff)))
		aspects[0].evidence.Lines = slices.DeleteFunc(aspects[0].evidence.Lines, func(line string) bool { return line == a.Summary[1] })
	}
	a.Chosen = 0
	if f := v.footprint; f != nil && f.Km2[whatif.OnlyBefore]+f.Km2[whatif.OnlyAfter] > 0 {
		a.Chosen = 1 // the map of the difference
	}
	a.Explain = func(row int) answer.Evidence { return aspects[row].evidence }
	a.JSON = func(outcome answer.Outcome) any { return v.list(c.List(outcome)) }
	return a
}

// trend colours the later of two figures, of which more is better.
func trend(after answer.Cell, rise float64) answer.Cell {
	switch {
	case rise > 0:
		return after.In(answer.Good)
	case rise < 0:
		return after.In(answer.Bad)
	}
	return after
}

func deliveryAspect(c simulated.Comparison, e answer.Evidence) aspect {
	o := c.Variants[0]
	mean := func(o *whatif.Outcome) answer.Cell {
		return answer.Figure(o.Mean(c.Delivery), simulated.Mean(o, c.Delivery))
	}
	e.Lines = c.Describe(o)
	a := aspect{name: i18n.T("Delivery"), before: mean(c.Baseline), after: mean(o), evidence: e, weight: whatif.LeastGain}
	if whatif.Judge(o.Gain) != whatif.WithinNoise {
		a.after, a.weight = trend(a.after, o.Gain.Value.Mean), math.Abs(o.Gain.Value.Mean)
	}
	return a
}

func (v *versions) coverageAspects() []aspect {
	f := v.footprint
	if f == nil {
		none := answer.NoFigure("–")
		lines := []string{i18n.T("Handheld coverage cannot be compared without connected nodes, and terrain under them.")}
		return []aspect{{name: i18n.T("Handheld coverage"), before: none, after: none, evidence: answer.Evidence{Lines: lines}}}
	}
	km2 := func(value float64) answer.Cell { return answer.Figure(value, simulated.Km2(value)) }
	whole := aspect{
		name: i18n.T("Handheld coverage"), before: km2(f.BeforeKm2()), after: trend(km2(f.AfterKm2()), f.AfterKm2()-f.BeforeKm2()),
		evidence: answer.Evidence{
			Lines:   []string{simulated.HandheldChange(f.BeforeKm2(), f.AfterKm2())},
			Overlay: v.footprintOverlay(), Extent: model.Positions(slices.Concat(v.links[0].Scene.Active(), v.links[1].Scene.Active())),
		},
		weight: math.Abs(f.AfterKm2()-f.BeforeKm2()) / max(f.BeforeKm2(), f.AfterKm2(), 1),
	}
	if won, lost := f.Km2[whatif.OnlyAfter], f.Km2[whatif.OnlyBefore]; won > 0 && lost > 0 {
		whole.evidence.Lines = append(whole.evidence.Lines, i18n.T("It gains %s, and loses %s.", simulated.Km2(won), simulated.Km2(lost)))
	}
	aspects, scene := []aspect{whole}, v.links[1].Scene
	for _, s := range f.Areas {
		name, before, after := area.Label(scene, s.Index), i18n.WholePercent(s.Before), i18n.WholePercent(s.After)
		aspects = append(aspects, aspect{
			name: name, before: answer.Figure(s.Before, before), after: trend(answer.Figure(s.After, after), s.After-s.Before),
			evidence: answer.Evidence{
				Lines:   []string{i18n.T("%s: handheld coverage is %s, against %s before.", name, after, before)},
				Overlay: whole.evidence.Overlay, Extent: scene.Areas[s.Index].Outline,
			},
			weight: math.Abs(s.After - s.Before),
		})
	}
	return aspects
}

func count(n int) answer.Cell { return answer.Figure(float64(n), strconv.Itoa(n)) }

// weakIn returns the single points of failure of a version that the other has too, or else does not.
func (v *versions) weakIn(version int, shared bool) (nodes []*model.Node) {
	for _, p := range v.weak[version] {
		if shared == slices.ContainsFunc(v.weak[1-version], func(other whatif.WeakPoint) bool { return other.Node.ID == p.Node.ID }) {
			nodes = append(nodes, p.Node)
		}
	}
	return nodes
}

func (v *versions) weakAspect() aspect {
	before, after := len(v.weak[0]), len(v.weak[1])
	cured, caused, kept := v.weakIn(0, false), v.weakIn(1, false), v.weakIn(1, true)
	lines := []string{i18n.T("Single points of failure: %d, against %d before.", after, before)}
	if len(cured) > 0 {
		lines = append(lines, i18n.T("The mesh no longer depends on: %s.", answer.Names(cured)))
	}
	if len(caused) > 0 {
		lines = append(lines, i18n.T("New ones: %s.", answer.Names(caused)))
	}
	name := i18n.T("Single points of failure")
	m := simulated.NewMarking(name)
	m.Paint(caused, simulated.Worst, i18n.T("only after"))
	m.Paint(kept, simulated.Bad, i18n.T("before and after"))
	m.Paint(cured, simulated.Best, i18n.T("only before"))
	e := answer.Evidence{Lines: lines, Overlay: m.Overlay, Extent: model.Positions(slices.Concat(cured, caused, kept))}
	return aspect{name: name, before: count(before), after: trend(count(after), float64(before-after)), evidence: e}
}

// invitation is what the window shows while there is only one version.
func invitation(pinned bool) *answer.Answer {
	a := &answer.Answer{
		Summary: []string{i18n.T("This version is the baseline now. Edit the scene, and then compare.")},
		JSON:    func(outcome answer.Outcome) any { return outcome },
	}
	if !pinned {
		a.Summary[0] = i18n.T("Pin this version and then edit the scene, or choose a file to compare with.")
		a.Explain = func(int) answer.Evidence {
			return answer.Evidence{Actions: []answer.Action{{Label: i18n.T("Pin this version as the baseline"), Pin: true}}}
		}
	}
	return a
}
