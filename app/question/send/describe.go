package send

import (
	"cmp"
	"slices"

	"meshplan/app/answer"
	"meshplan/app/messagewords"
	"meshplan/app/question/route"
	"meshplan/canvas/flight"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/sim"
)

// mostReasons is how many missed nodes the side panel tells of. The drawer has them all.
const mostReasons = 3

// Describe tells of one message for the side panel: the way of a direct one, or a broadcast's nodes counted by their fate.
func Describe(result *sim.Result) *answer.Answer {
	r := messagewords.Of(result)
	a := &answer.Answer{
		Summary:  append(r.Account(), r.TracerouteLines()...),
		Warnings: append(r.Warnings(), messagewords.TerrainWarnings(r.Network.Table)...),
		Assumptions: []string{
			i18n.T("This is one try on a quiet channel, over calculated links. The next may go another way."),
			messagewords.Allows(r.HopLimit()),
		},
	}
	if r.Destination == nil {
		countByCause(r, a)
	} else {
		followWay(r, a)
	}
	return a
}

func followWay(r messagewords.Message, a *answer.Answer) {
	way := r.Way()
	t := answer.Table{Name: i18n.T("Hops"), Columns: titled(i18n.T("Hop"), i18n.T("Link"), i18n.T("After"))}
	nodes := []*model.Node{r.Network.Node(r.Source), r.Destination}
	add := func(from, to *model.Node, outcome answer.Cell) {
		hop := float64(len(t.Rows) + 1)
		t.Add(answer.Figure(hop, i18n.Number(hop, 0)), answer.Words(from.Label()+" → "+to.Label()).In(outcome.Tone), outcome)
		t.Nodes = append(t.Nodes, to.ID)
		nodes = append(nodes, to)
	}
	for _, leg := range way.Legs {
		end := r.Frame(leg.Frame).End
		add(leg.From, leg.To, answer.Figure(end.Seconds(), messagewords.Seconds(end)))
	}
	e := answer.Evidence{Actions: []answer.Action{OddsOf(r.Request), route.Between(r.Request)}}
	if len(r.Missed) > 0 {
		add(way.Broken[0], way.Broken[1], answer.NoFigure(i18n.T("lost")).In(answer.Bad))
		a.Summary[0] = i18n.T("The message did not arrive.") + " " + r.Why(r.Missed[0]) // the page's title names both ends
		if off := cmp.Or(r.Missed[0].Off.Relay, r.Destination); !off.Enabled {
			e.Actions = slices.Insert(e.Actions, 0, switchOn(off))
		}
	}
	e.Extent = model.Positions(nodes)
	a.Rows, a.Chosen = t, len(t.Rows)-1
	a.Explain = func(int) answer.Evidence { return e }
}

func switchOn(n *model.Node) answer.Action {
	return answer.Action{Label: i18n.T("Switch on %s", n.Label()), Change: func(scene *model.Scene) (*model.Scene, error) {
		return scene.Update([]model.NodeID{n.ID}, func(n *model.Node) { n.Enabled = true }), nil
	}}
}

// byCause groups the misses, the commonest cause first.
func byCause(missed []sim.Miss) (groups [][]sim.Miss) {
	for _, miss := range missed {
		i := slices.IndexFunc(groups, func(group []sim.Miss) bool { return group[0].Cause == miss.Cause })
		if i < 0 {
			i, groups = len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], miss)
	}
	slices.SortStableFunc(groups, func(a, b []sim.Miss) int { return len(b) - len(a) })
	return groups
}

// countByCause gives a row to all the missed nodes, and then one to each cause, which opens out into its nodes.
func countByCause(r messagewords.Message, a *answer.Answer) {
	groups := slices.Insert(byCause(r.Missed), 0, r.Missed)
	if len(r.Missed) > 0 {
		a.Rows = answer.Table{Columns: titled(i18n.T("Why nodes were missed"), i18n.T("Nodes"))}
		for i, group := range groups {
			label, count := group[0].Cause.Label().String(), float64(len(group))
			if i == 0 {
				label = i18n.T("All causes")
			}
			a.Rows.Add(answer.Words(label), answer.Figure(count, i18n.Number(count, 0)))
		}
	}
	a.Explain = func(row int) answer.Evidence {
		group := groups[row]
		e := answer.Evidence{Lines: reasons(r, group), Tables: []answer.Table{missedTable(r, group), reachedTable(r)}}
		e.Tables = slices.DeleteFunc(e.Tables, func(t answer.Table) bool { return len(t.Rows) == 0 })
		if row > 0 {
			missed := answer.Each(group, func(m sim.Miss) *model.Node { return m.Node })
			e.Extent = model.Positions(missed)
			e.Overlay = flight.Singled(missed, i18n.T("The chosen cause"))
		}
		return e
	}
}

func reasons(r messagewords.Message, missed []sim.Miss) (lines []string) {
	for _, miss := range missed[:min(len(missed), mostReasons)] {
		lines = append(lines, "• "+miss.Node.Label()+". "+r.Why(miss))
	}
	if rest := len(missed) - len(lines); rest > 0 {
		lines = append(lines, i18n.T("The others (%d) are listed under the map.", rest))
	}
	return lines
}

func titled(titles ...string) []answer.Column {
	return answer.Each(titles, func(title string) answer.Column { return answer.Column{Title: title} })
}

func reachedTable(r messagewords.Message) answer.Table {
	t := answer.Table{
		Name:    i18n.T("Reached"),
		Columns: titled(i18n.T("Reached"), i18n.T("Hops"), i18n.T("After"), i18n.T("Heard from"), i18n.T("Calculated SNR, dB")),
	}
	for _, a := range r.Reached {
		t.Add(
			answer.Words(a.Node.Label()), answer.Figure(float64(a.Hops), i18n.Number(float64(a.Hops), 0)),
			answer.Figure(a.At.Seconds(), messagewords.Seconds(a.At)), answer.Words(a.Via.Label()),
			answer.Figure(a.SNRDB, i18n.Number(a.SNRDB, 2)),
		)
		t.Nodes = append(t.Nodes, a.Node.ID)
	}
	return t
}

func missedTable(r messagewords.Message, missed []sim.Miss) answer.Table {
	t := answer.Table{Name: i18n.T("Missed"), Columns: titled(i18n.T("Missed"), i18n.T("Why?"))}
	for _, miss := range missed {
		t.Add(answer.Words(miss.Node.Label()), answer.Words(r.Why(miss)))
		t.Nodes = append(t.Nodes, miss.Node.ID)
	}
	return t
}
