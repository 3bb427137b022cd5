package messages

import (
	"context"
	"time"

	"meshplan/app/jobs"
	"meshplan/app/question/send"
	"meshplan/app/ui/ask"
	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/sim"
	"meshplan/model/sim/study"
	"meshplan/model/work"
)

const (
	oddsSlot = "message odds"
	// oddsPause keeps the work from starting again at every step of a drag.
	oddsPause = 120 * time.Millisecond
)

// oddsButton is the figure beside Send: how often the direct message in the toolbar arrives. A click opens the whole answer.
type oddsButton struct {
	*shell.Shell
	button *kit.Button

	request sim.Request // of the figure, or of the work under way
	table   *link.Table
}

func newOddsButton(s *shell.Shell) *oddsButton {
	o := &oddsButton{Shell: s}
	tip := i18n.T("How often this message arrives, under everyday traffic and the model's error")
	o.button = kit.NewButton("", nil, tip, func() { ask.Open(s, send.Name, send.OddsOf(o.request).With) })
	o.button.Hide()
	return o
}

// update works the figure out anew if the message or the links have changed.
func (o *oddsButton) update(request sim.Request) {
	table := o.Links()
	if table != nil && table.Scene != o.Scene() {
		table = nil // the links are on their way
	}
	if request == o.request && table == o.table {
		return
	}
	o.request, o.table = request, table
	direct := request.From != 0 && request.To != model.Broadcast
	kit.ShowIf(o.button, direct)
	o.Jobs.Cancel(oddsSlot)
	o.button.SetText("…")
	if !direct || table == nil {
		return
	}
	shell.Start(o.Shell, jobs.Job[string]{
		Slot: oddsSlot, Title: i18n.T("Odds"), Done: o.button.SetText,
		Failed: func(error) { o.button.SetText("?") }, // the whole answer says why
		Work: func(ctx context.Context, progress work.Progress) (string, error) {
			return oddsText(ctx, table, request, progress)
		},
	})
}

func oddsText(ctx context.Context, table *link.Table, request sim.Request, progress work.Progress) (string, error) {
	select {
	case <-ctx.Done():
		return "", ctx.Err()
	case <-time.After(oddsPause):
	}
	network, err := sim.NewNetwork(ctx, table)
	if err != nil {
		return "", err
	}
	if network.FindRoute(network.Find(request.From), network.Find(request.To), request.HopLimit).Guessed() {
		return "?", nil
	}
	options := study.OddsOptions()
	options.Runs = study.OddsRuns(table.Scene)
	odds, err := study.FindOdds(ctx, network, request, options, progress)
	if err != nil {
		return "", err
	}
	return send.Percent(odds.Delivery), nil
}
