package measured

import (
	"slices"
	"strings"

	"meshplan/model"
	"meshplan/model/calibrate"
	"meshplan/model/i18n"
)

func howToMeasure() string {
	return i18n.T("Import a range-test log, or a feed or a radio with neighbour SNR; make a survey; or type a reading on a link.")
}

// headline gives the bias and the RMSE, or says why there are none.
func (r result) headline() string {
	switch {
	case r.Accuracy.Set:
		return i18n.T("Bias %s, RMSE %.1f dB", i18n.SignedDB(r.Accuracy.Value.BiasDB), r.Accuracy.Value.RMSEDB)
	case r.Receptions[calibrate.Counted] > 0:
		return i18n.T("Every reading is at the SNR ceiling")
	}
	return i18n.T("No reception can be counted")
}

// summary says how much the headline rests on, and what its sign means.
func (r result) summary() string {
	text := i18n.T("Receptions counted: %d of %d. Separate places or links: %d.", r.Receptions[calibrate.Counted], r.Total(), r.Places)
	if r.Misses.Counted > 0 {
		text += " " + i18n.T("Frames missed: %d.", r.Misses.Counted)
	}
	switch biasDB := r.Accuracy.Value.BiasDB; {
	case biasDB <= -1:
		return i18n.T("Real signals were weaker than predicted.") + " " + text
	case biasDB >= 1:
		return i18n.T("Real signals were stronger than predicted.") + " " + text
	}
	return text
}

// bounded writes a point's measured signal or its error, marked if that is only a bound.
func bounded(p *calibrate.Point, levelDB float64) string {
	return [...]string{calibrate.AtLeast: "> ", calibrate.Missed: "< "}[p.Reading] + i18n.SignedDB(levelDB)
}

func pointText(p *calibrate.Point) string {
	distance, predicted := i18n.Distance(p.DistanceM), i18n.SignedDB(p.PredictedDB)
	text := i18n.T("At %s the SNR was %s, and %s is predicted.", distance, bounded(p, p.MeasuredDB), predicted)
	if p.Reading == calibrate.Missed {
		text = i18n.T("At %s nothing was heard, and an SNR of %s is predicted.", distance, predicted)
	}
	if p.Status != calibrate.Counted {
		text += " " + p.Status.Label().String() + "."
	}
	return text
}

// verdict says whether a calibration should be used, and why.
func (r result) verdict(k calibrate.Calibration) string {
	change := [...]string{
		calibrate.Offset:   i18n.T("An offset of %s", i18n.SignedDB(k.Value)),
		calibrate.Senders:  i18n.T("An offset of %s, with one more for each sender,", i18n.SignedDB(k.Value)),
		calibrate.Exponent: i18n.T("The classic model with an exponent of %.2f", k.Value),
	}[k.Method]
	nowDB, thenDB := r.Accuracy.Value.RMSEDB, k.HeldOut.Value.RMSEDB
	return [...]string{
		calibrate.TooThin: i18n.T("The data is too thin for a calibration. Separate places or links with exact readings: %d of the %d needed.",
			k.ExactPlaces, calibrate.MinPlaces),
		calibrate.Lopsided: i18n.T("The data is too thin: every reading under the SNR ceiling is in one part of the area."),
		calibrate.OneSender: i18n.T("An offset for each sender needs two senders or more, each heard at %d separate places or more.",
			calibrate.MinSenderPlaces),
		calibrate.TooCoarse: i18n.T("The positions are too coarse for a calibration. Places or links with exact positions and readings: %d of the %d needed.",
			k.ExactPlaces, calibrate.MinPlaces),
		calibrate.Implausible: i18n.T("%s is not plausible. Check positions, heights and antennas.", change),
		calibrate.InUse:       i18n.T("%s is already in use. Its RMSE on held-out places is %.1f dB.", change, thenDB),
		calibrate.NoBetter:    i18n.T("%s does not help: the RMSE on held-out places is %.1f dB, against %.1f dB now.", change, thenDB, nowDB),
		calibrate.Flattering:  i18n.T("%s would be too hopeful: the signals look strong largely because weaker frames never reached the log.", change),
		calibrate.Helps:       i18n.T("%s cuts the RMSE from %.1f dB to %.1f dB on held-out places.", change, nowDB, thenDB),
	}[k.Verdict]
}

// offsetsText is empty for a scene without offsets.
func (r result) offsetsText() string {
	text := i18n.T("The scene's offset is now %s.", i18n.SignedDB(r.Scene.LossOffsetDB))
	switch senders := len(calibrate.WithOffsets(r.Scene)); {
	case senders > 0:
		return text + " " + i18n.T("Senders with one of their own: %d.", senders)
	case r.Scene.LossOffsetDB != 0:
		return text
	}
	return ""
}

// terms explains the words of the headline and the calibrations, if they have figures.
func (r result) terms() (lines []string) {
	if r.Accuracy.Set {
		lines = append(lines, i18n.T("Bias is the mean of measured minus predicted. RMSE is the typical size of that difference: its root mean square."))
	}
	if r.Calibration(calibrate.Offset).HeldOut.Set {
		lines = append(lines, i18n.T("Held-out places take no part in a fit, so they show how it would do somewhere new."))
	}
	return lines
}

// tally is sentences about counts, without those about none.
type tally []string

func (t *tally) add(count int, text string) {
	if count > 0 {
		*t = append(*t, text)
	}
}

// omissions says how many frames were left out for each reason, and what to do about it.
func (r result) omissions() []string {
	why := [...]string{
		calibrate.Relayed:   i18n.T("The SNR is that of the last hop only."),
		calibrate.Unproven:  i18n.T("The log has no hop counts. Vouch for it if nothing could have relayed."),
		calibrate.Unplaced:  i18n.T("Import or place the node."),
		calibrate.TooClose:  i18n.T("The error of a GPS fix would decide the result."),
		calibrate.Coarse:    i18n.T("Move the node to where it really stands."),
		calibrate.NoTerrain: i18n.T("Add terrain for the path, or take the ground as flat."),
	}
	var lines tally
	for _, status := range calibrate.LeftOut {
		lines.add(r.Receptions[status], i18n.T("%s: %d. %s", status.Label().String(), r.Receptions[status], why[status]))
	}
	lines.add(r.Misses.Collided, i18n.T("Missed alone between strong receptions: %d. That is a collision, not the path.", r.Misses.Collided))
	lines.add(r.Misses.Unplaced, i18n.T("Missed at an unknown place: %d. A GPX track of the walk would tell where.", r.Misses.Unplaced))
	return lines
}

// assumptions lists what the comparison takes on trust, and what it cannot see.
func (r result) assumptions() (lines []string) {
	if r.HasLog {
		lines = append(lines, r.receiverText())
	}
	if len(r.Options.Vouched) > 0 {
		lines = append(lines, i18n.T("Taken as direct on your word: %s.", strings.Join(r.Options.Vouched, ", ")))
	}
	if walk := r.Options.Walk; len(walk.Track) > 0 {
		lines = append(lines, i18n.T("%s is taken to have sent every %s s all along the track.",
			r.Scene.Node(walk.Sender).Label(), i18n.Number(walk.Interval.Seconds(), 0)))
	}
	if r.Options.Flat {
		lines = append(lines, i18n.T("Where terrain is missing, the ground is taken as flat."))
	}
	return append(lines, r.caveats()...)
}

func (r result) receiverText() string {
	receiver := r.Options.Receiver
	if n := r.Scene.Node(receiver.Node); n != nil {
		return i18n.T("A log does not name its receiver. It is taken to be %s, with that node's height, antenna and placement.", n.Label())
	}
	return i18n.T("A log does not name its receiver. It is taken to be a generic device at a height of %s (%s).",
		i18n.Height(receiver.HeightM), strings.ToLower(receiver.Placement.Label().String()))
}

func (r result) caveats() []string {
	var readings [calibrate.Missed + 1]int
	var lucky int
	guessed := map[*model.Node]bool{}
	for i := range r.Points {
		p := &r.Points[i]
		if p.Status != calibrate.Counted {
			continue
		}
		readings[p.Reading]++
		if p.Lucky() {
			lucky++
		}
		for _, n := range []*model.Node{p.From, p.To} {
			if n.IsAssumed("height_m") {
				guessed[n] = true
			}
		}
	}
	var lines tally
	ceiling := i18n.SignedDB(r.CeilingDB())
	byRSSI, atLeast, missed := readings[calibrate.ByRSSI], readings[calibrate.AtLeast], readings[calibrate.Missed]
	lines.add(len(guessed), i18n.T("Nodes whose antenna height is a guess: %d. Set it before calibrating, or its error passes to every link.", len(guessed)))
	lines.add(byRSSI, i18n.T("SNR levels off from %s. Points read from their RSSI instead: %d.", ceiling, byRSSI))
	lines.add(atLeast, i18n.T("SNR levels off from %s. Points taken only as a lower bound: %d.", ceiling, atLeast))
	lines.add(missed, i18n.T("Points where nothing was heard, taken as below the limit of reception: %d.", missed))
	if r.Blind {
		lines = append(lines, i18n.T("Without sequence numbers or a track, only the frames that arrived are known, so weak paths look better than they are."))
	}
	lines.add(lucky, i18n.T("Points within %d dB of the limit of reception, where this matters most: %d.", calibrate.FaintDB, lucky))
	return lines
}

// pinSummary says what pinning did.
func pinSummary(scene *model.Scene, pins []model.Pin) string {
	active := map[model.NodeID]bool{}
	for _, n := range scene.Active() {
		active[n.ID] = true
	}
	text := i18n.T("Directions pinned to their measured SNR: %d.", len(pins))
	if slices.ContainsFunc(pins, func(pin model.Pin) bool { return !active[pin.From] || !active[pin.To] }) {
		return text + " " + i18n.T("A pin takes effect once both its nodes are placed and switched on.")
	}
	return text
}
