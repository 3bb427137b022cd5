package compare

import (
	"cmp"
	"image/color"
	"slices"
	"strings"

	"meshplan/app/answer"
	"meshplan/app/question/simulated"
	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/plan/whatif"
)

// kindOf is a job's name for programs.
func kindOf(job whatif.Job) string {
	switch {
	case job.Before == nil:
		return "add"
	case job.After == nil:
		return "remove"
	case len(job.Hardware) > 0:
		return "refit"
	}
	return "configure"
}

func nodeOf(job whatif.Job) *model.Node { return cmp.Or(job.After, job.Before) }

func (v *versions) workAspect() aspect {
	byKind := map[string][]*model.Node{}
	for _, job := range v.jobs {
		byKind[kindOf(job)] = append(byKind[kindOf(job)], nodeOf(job))
	}
	m, lines := simulated.NewMarking(i18n.T("Nodes to work on")), []string{}
	if len(byKind["add"])+len(byKind["refit"]) == 0 {
		lines = append(lines, i18n.T("It needs no new hardware."))
	}
	for _, kind := range []struct {
		key, label string
		colour     color.NRGBA
	}{
		{key: "add", label: i18n.T("To put up"), colour: simulated.Best},
		{key: "refit", label: i18n.T("To move or refit"), colour: simulated.Bad},
		{key: "configure", label: i18n.T("To reconfigure"), colour: simulated.Good},
		{key: "remove", label: i18n.T("To take down"), colour: simulated.Neutral},
	} {
		if nodes := byKind[kind.key]; len(nodes) > 0 {
			lines = append(lines, kind.label+": "+answer.Names(nodes)+".")
			m.Paint(nodes, kind.colour, kind.label)
		}
	}
	e := answer.Evidence{Lines: lines, Overlay: m.Overlay, Extent: model.Positions(answer.Each(v.jobs, nodeOf))}
	if len(v.jobs) > 0 {
		e.Tables = []answer.Table{v.workTable()}
	}
	return aspect{name: i18n.T("Nodes to work on"), after: count(len(v.jobs)), evidence: e}
}

func (v *versions) workTable() answer.Table {
	t := answer.Table{Name: i18n.T("What it takes"), Columns: []answer.Column{{Title: i18n.T("Node")}, {Title: i18n.T("What it takes")}}}
	for _, job := range v.jobs {
		t.Add(answer.Words(nodeOf(job).Label()), answer.Words(v.describeJob(job)))
	}
	return t
}

func (v *versions) describeJob(job whatif.Job) string {
	before, after := v.links[0].Scene, v.links[1].Scene
	switch {
	case job.After == nil:
		return i18n.T("take it down")
	case job.Before == nil:
		st := after.Resolve(job.After)
		return i18n.T("a new %s as %s, with a %s dBi antenna %s above the ground",
			st.Device.Label(), job.After.Role.String(), i18n.Number(st.Beam.PeakDBi, 1), i18n.Height(job.After.HeightM))
	}
	changes := answer.Each(slices.Concat(job.Hardware, job.Settings), func(s *model.Setting[model.Node]) string {
		switch s.Kind {
		case model.PositionKind:
			return i18n.T("move it by %s", i18n.Distance(geo.DistanceM(job.Before.Position.Value, job.After.Position.Value)))
		case model.ChannelsKind:
			return s.Label.String()
		}
		return s.Label.String() + " " + simulated.Transition(s, after, s.InEffect(before, job.Before), s.InEffect(after, job.After))
	})
	return strings.Join(changes, "; ")
}
