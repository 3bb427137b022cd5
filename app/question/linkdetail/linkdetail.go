// Package linkdetail asks about one link: its chief figures, its budget in both directions, and its profile.
// In the window, the link's card shows these tables.
package linkdetail

import (
	"context"
	"slices"

	"github.com/paulmach/orb"

	"meshplan/app/answer"
	"meshplan/app/linkwords"
	"meshplan/app/question"
	"meshplan/app/question/linklist"
	"meshplan/canvas/profile"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/link"
)

type asking struct {
	a, b    *model.Node
	explain bool
}

// New returns the question with its defaults.
func New() question.Question { return &asking{} }

func (*asking) About() question.About {
	return question.About{
		Name: "link", Topic: question.Links, Plots: true, Quick: true,
		Title:   i18n.T("Link"),
		Short:   i18n.T("Show one link: its budget in both directions, and its profile"),
		Example: "meshplan link hills.meshplan Marina \"East ridge\" --explain --plot profile.png",
	}
}

func (q *asking) Inputs() []question.Input {
	return []question.Input{
		{Key: "A", Label: "A", Argument: true, Value: question.Bind(&q.a, model.PlacedNode)},
		{Key: "B", Label: "B", Argument: true, Value: question.Bind(&q.b, model.PlacedNode)},
		{
			Key: "explain", Only: answer.InShell,
			Help:  i18n.T("show the formula and the basis of every figure"),
			Value: question.Bind(&q.explain, model.Switch),
		},
	}
}

func (q *asking) Run(_ context.Context, w *question.World) (question.Describe, error) {
	d, err := link.Examine(w.Scene, w.Ground, q.a, q.b)
	return func() *answer.Answer { return Describe(d, q.explain) }, err
}

// Describe words a link and, if it is to explain, gives the formula of every figure.
func Describe(d *link.Detail, explain bool) *answer.Answer {
	budget := linkwords.Budget(d)
	course := i18n.T("%s to %s: %s, bearing %.0f° (back %.0f°), %s MHz", d.A.Node.Label(), d.B.Node.Label(),
		i18n.Distance(d.DistanceM), d.BearingDeg, d.BackBearingDeg, i18n.Number(d.A.Tuning.FrequencyMHz, 3))
	a := &answer.Answer{
		Summary:  []string{course, linkwords.Summary(&d.Pair), linkwords.Sight(d)},
		Warnings: linkwords.Warnings(d),
		Sections: []answer.Section{
			{Table: ChiefFigures(d), Only: answer.InWindow}, {Table: Table(d, budget)},
			linklist.Calculated(linkwords.Resolution(&d.Link)),
		},
		Explain: func(int) answer.Evidence {
			return answer.Evidence{
				Pictures: []answer.Picture{{Name: i18n.T("Profile"), Picture: profile.Plot{Link: d, Titled: true}}},
				Extent:   []orb.Point{d.A.At, d.B.At},
			}
		},
		JSON: func(answer.Outcome) any { return list(d, budget) },
	}
	if !explain {
		return a
	}
	for _, line := range slices.Concat(budget, linkwords.Geometry(d)) {
		heading := line.Label + " (" + line.Basis.Label().String() + ")"
		a.Sections = append(a.Sections, answer.Section{Heading: heading, Notes: Formulas(d, line)})
	}
	return a
}

func columns(d *link.Detail) []answer.Column {
	a, b := d.A.Node.Label(), d.B.Node.Label()
	return []answer.Column{{}, {Title: a + " → " + b}, {Title: b + " → " + a}}
}

// ChiefFigures is what people ask of a link first, in both directions.
func ChiefFigures(d *link.Detail) answer.Table {
	t := answer.Table{Columns: columns(d)}
	add := func(label string, cell func(link.Signal) answer.Cell) {
		t.Add(answer.Words(label), cell(d.Forward), cell(d.Reverse))
	}
	add(i18n.T("Chance"), linklist.Odds)
	add("RSSI", func(s link.Signal) answer.Cell {
		return answer.Figure(s.RSSIDBm, i18n.T("%.1f dBm", link.Tenths(s.RSSIDBm)))
	})
	add("SNR", func(s link.Signal) answer.Cell {
		return answer.Figure(s.SNRDB, i18n.T("%.1f dB", link.Tenths(s.SNRDB)))
	})
	add(i18n.T("Margin"), linklist.Margin)
	return t
}

// Table has a row for each line of a budget.
func Table(d *link.Detail, lines []linkwords.Line) answer.Table {
	t := answer.Table{Columns: columns(d)}
	for _, line := range lines {
		label, tone := line.Label, answer.Neutral
		if line.Rank == linkwords.Part || line.Rank == linkwords.Aside {
			label, tone = "  "+label, answer.Faint
		}
		t.Add(answer.Words(label).In(tone),
			answer.Figure(line.Forward.Value, line.Forward.Text).In(tone),
			answer.Figure(line.Reverse.Value, line.Reverse.Text).In(tone))
	}
	return t
}

// Formulas shows how a line's figure comes about: once, or for each direction if they differ.
func Formulas(d *link.Detail, line linkwords.Line) []answer.Note {
	note := func(direction string, f linkwords.Figure) answer.Note {
		return answer.Note{Title: direction + ": " + f.Text, Text: f.Formula}
	}
	if line.Forward == line.Reverse {
		return []answer.Note{note(i18n.T("Both ways"), line.Forward)}
	}
	ways := columns(d)
	return []answer.Note{note(ways[1].Title, line.Forward), note(ways[2].Title, line.Reverse)}
}
