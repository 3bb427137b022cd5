package survey

import (
	"time"

	"meshplan/app/answer"
	"meshplan/model/geo"
	"meshplan/model/i18n"
)

// Unplaced says what to do without a position.
func Unplaced() string {
	return i18n.T("The radio has no GPS position, so nothing is recorded. Wait for one, or say where you are.")
}

// String is the event as a line.
func (e Event) String() string {
	switch e.Kind {
	case Connected:
		return i18n.T("Listening to the radio %s. Nothing is sent on air.", e.Sender)
	case Lost:
		return i18n.T("The radio is gone. Trying to connect again…")
	case Located:
		return i18n.T("You are at %s.", geo.Format(e.Frame.ToAt.Value))
	case Unlocated:
		return Unplaced()
	case Texted:
		return e.Text.String()
	default:
	}
	text := i18n.T("%s: SNR %s", e.Sender, i18n.SignedDB(e.Frame.SNRDB))
	if e.Kind == Missed {
		text = i18n.T("%s: missed", e.Sender)
	}
	switch {
	case e.Frame.HopsAway.Value > 0:
		return i18n.T("%s, through a relay", text)
	case !e.Frame.ToAt.Set:
		return i18n.T("%s; not recorded, since your position is not known", text)
	case !e.PredictedDB.Set:
		return i18n.T("%s; its position is not known", text)
	case e.Guessed:
		return i18n.T("%s, predicted %s at %s, without terrain", text, i18n.SignedDB(e.PredictedDB.Value), i18n.Distance(e.DistanceM))
	}
	return i18n.T("%s, predicted %s at %s", text, i18n.SignedDB(e.PredictedDB.Value), i18n.Distance(e.DistanceM))
}

// Tally says how much was heard and missed.
func (s State) Tally() string { return i18n.T("Heard: %d. Missed: %d.", s.Heard, s.Missed) }

// Table lists frames, the latest first.
func Table(frames []Event) answer.Table {
	t := answer.Titled(i18n.T("Time"), i18n.T("Sender"), "SNR", i18n.T("Predicted"), i18n.T("Distance"), "")
	for i := len(frames) - 1; i >= 0; i-- {
		e := frames[i]
		snr, remark := answer.Figure(e.Frame.SNRDB, i18n.SignedDB(e.Frame.SNRDB)), ""
		predicted, distance := answer.NoFigure("—"), answer.NoFigure("—")
		if e.PredictedDB.Set {
			predicted = answer.Figure(e.PredictedDB.Value, i18n.SignedDB(e.PredictedDB.Value))
			distance = answer.Figure(e.DistanceM, i18n.Distance(e.DistanceM))
		}
		if e.Kind == Missed {
			snr = answer.NoFigure(i18n.T("Not heard")).In(answer.Bad)
		}
		switch {
		case e.Frame.HopsAway.Value > 0:
			snr, remark = snr.In(answer.Faint), i18n.T("Came through a relay")
		case !e.PredictedDB.Set:
			remark = i18n.T("An end has no position")
		case e.Guessed:
			remark = i18n.T("No terrain")
		}
		clock := answer.Words(e.Time.Local().Format(time.TimeOnly)).SortedAs(float64(e.Time.UnixMilli()))
		t.Add(clock, answer.Words(e.Sender), snr, predicted, distance, answer.Words(remark).In(answer.Faint))
	}
	return t
}
