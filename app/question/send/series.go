package send

import (
	"context"
	"slices"

	"github.com/paulmach/orb"

	"meshplan/app/answer"
	"meshplan/app/messagewords"
	"meshplan/app/question"
	"meshplan/canvas"
	"meshplan/canvas/flight"
	"meshplan/canvas/timeline"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/mesh"
	"meshplan/model/sim"
	"meshplan/model/sim/chronicle"
)

// series is the messages of one command. Each is worded as soon as it is sent, because the traces of a
// large mesh are too large to keep.
type series struct {
	sections []answer.Section
	listings []listing
}

// sendAll sends the repeats over a table, and the last message over a network that may lack some of its nodes.
func (q *asking) sendAll(ctx context.Context, table *link.Table, last *sim.Network, request sim.Request) (question.Describe, error) {
	network := last
	if q.repeat > 1 && last.Table != table {
		var err error
		if network, err = sim.NewLazyNetwork(ctx, table); err != nil {
			return nil, err
		}
	}
	var told series
	r := &sim.Result{}
	for number := 1; number <= q.repeat; number++ {
		if number == q.repeat {
			network = last
		}
		var err error
		if r, err = network.Send(ctx, request, r.Memory); err != nil {
			return nil, err
		}
		told.add(messagewords.Of(r), number, q)
		if request.Start == sim.FromChain {
			request.Start = sim.FromLearned
		}
	}
	return func() *answer.Answer { return told.describe(messagewords.Of(r)) }, nil
}

func (s *series) add(r messagewords.Message, number int, q *asking) {
	story := slices.Concat(r.Account(), []string{messagewords.Allows(r.HopLimit())}, r.TracerouteLines(), r.Warnings())
	missed := r.Missed
	if r.Destination != nil && len(missed) > 0 { // a table would only name it again
		story, missed = slices.Insert(story, 1, r.Why(missed[0])), nil
	}
	if q.repeat > 1 {
		story = slices.Insert(story, 0, i18n.T("Message %d of %d", number, q.repeat))
	}
	s.sections = append(s.sections,
		answer.Section{Lines: story}, answer.Section{Table: reachedTable(r)},
		answer.Section{Table: missedTable(r, missed)}, answer.Section{Table: routeTable(r)},
	)
	listed := list(r)
	if q.events {
		listed.Events = listEvents(r)
		s.sections = append(s.sections, answer.Section{Table: eventTable(listed.Events)}, answer.Section{Table: delayTable(r)})
	}
	s.listings = append(s.listings, listed)
}

func (s *series) describe(last messagewords.Message) *answer.Answer {
	earlier, listed := s.listings[:len(s.listings)-1], s.listings[len(s.listings)-1]
	listed.Earlier = earlier
	return &answer.Answer{
		Summary: s.sections[0].Lines, Sections: s.sections[1:], Warnings: messagewords.TerrainWarnings(last.Network.Table),
		Explain: func(int) answer.Evidence {
			plot := timeline.New(last.Result).Whole()
			plot.Title = last.Summary()
			f := flight.New(last.Result)
			overlay := f.Backdrop(nil, canvas.Light)
			overlay.Live, overlay.Legend, overlay.DimLinks = f.At(f.Length()), f.Legend(canvas.Light), true
			var extent []orb.Point
			if f.Veiled() {
				extent = model.Positions(f.Stops())
			}
			return answer.Evidence{
				Extent:   extent,
				Pictures: []answer.Picture{{Name: i18n.T("Timeline"), Picture: plot, View: plot.ExportView()}},
				Overlay:  overlay,
			}
		},
		JSON: func(answer.Outcome) any { return listed },
	}
}

func milliseconds(t mesh.Time) answer.Cell {
	return answer.Figure(float64(t), i18n.Number(float64(t), 0))
}

func eventTable(events []listedEvent) answer.Table {
	t := answer.Table{Columns: titled(i18n.T("At, ms"), i18n.T("Node"), i18n.T("Event"))}
	for _, e := range events {
		t.Add(milliseconds(e.AtMS), answer.Words(e.Name), answer.Words(e.Text))
	}
	return t
}

func delayTable(r messagewords.Message) answer.Table {
	t := answer.Table{Columns: titled(i18n.T("Queued at, ms"), i18n.T("Node"), i18n.T("Delay"))}
	for _, d := range chronicle.Delays(r.Result) {
		t.Add(milliseconds(d.Queued), answer.Words(r.Network.Node(d.Node).Label()), answer.Words(r.Sum(d)))
	}
	return t
}

func routeTable(r messagewords.Message) answer.Table {
	t := answer.Table{Columns: titled(i18n.T("Routes of"), i18n.T("Destination"), i18n.T("Next hop"))}
	for _, hop := range r.Network.NextHops(r.Memory) {
		t.Add(answer.Words(hop.Node.Label()), answer.Words(hop.Toward.Label()), answer.Words(labelOrEmpty(hop.Via)))
	}
	return t
}
