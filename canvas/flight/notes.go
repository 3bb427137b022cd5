package flight

import (
	"meshplan/canvas/draw"
	"meshplan/model/i18n"
	"meshplan/model/mesh"
	"meshplan/model/sim"
)

// note is a word or two over the sender, which stays until the next.
type note struct {
	at   mesh.Time
	text func() string // in the language of the moment
	mood mood
}

var noteOffset = draw.Point{Y: -28}

type mood uint8

const (
	doubtful mood = iota
	good
	bad
)

// senderNotes lists what the sender knows, as it learns it.
func senderNotes(r *sim.Result) (notes []note) {
	view, retries := &r.Sender, 0
	for i := range r.Events {
		e := &r.Events[i]
		own := r.IsMessage(&e.Packet)
		switch {
		case e.Node != r.Source:
		case e.Kind == mesh.Answered && view.Answer.Set && e.At == view.Answer.Value:
			return append(notes, answerNote(r))
		case own && e.Kind == mesh.Retried:
			retries++
			retry := retries
			notes = append(notes, note{e.At, func() string { return i18n.T("retry %d", retry) }, doubtful})
		case own && e.Kind == mesh.ImplicitAck:
			notes = append(notes, note{e.At, i18n.Msg("implicit ACK").String, doubtful})
		case own && e.Kind == mesh.GaveUp:
			notes = append(notes, note{e.At, i18n.Msg("gave up").String, bad})
		case own && e.Kind == mesh.Refused:
			notes = append(notes, note{e.At, i18n.Msg("not sent").String, bad})
		}
	}
	return notes
}

func answerNote(r *sim.Result) note {
	switch at := r.Sender.Answer.Value; {
	case r.Sender.Failure.Set:
		return note{at, func() string { return "NAK" }, bad}
	case r.Request.Traceroute:
		return note{at, i18n.Msg("reply received").String, good}
	default:
		return note{at, i18n.Msg("ACK received").String, good}
	}
}
