package calibrate

import (
	"math"
	"strings"

	"meshplan/model"
	"meshplan/model/i18n"
)

// Signed writes a level with its sign, to a tenth of a dB.
func Signed(levelDB float64) string {
	switch levelDB = math.Round(10*levelDB) / 10; {
	case levelDB > 0:
		return "+" + i18n.T("%.1f dB", levelDB)
	case levelDB < 0:
		return i18n.T("%.1f dB", levelDB)
	}
	return i18n.T("%.1f dB", 0.0)
}

// Bounded writes the point's measured signal or its error, marked if that is only a lower bound.
func (p *Point) Bounded(levelDB float64) string {
	if p.Reading == AtLeast {
		return "> " + Signed(levelDB)
	}
	return Signed(levelDB)
}

// Headline gives the bias and the RMSE, or says why there are none.
func (c *Comparison) Headline() string {
	switch {
	case c.Accuracy.Set:
		return i18n.T("Bias %s, RMSE %.1f dB", Signed(c.Accuracy.Value.BiasDB), c.Accuracy.Value.RMSEDB)
	case c.Places > 0:
		return i18n.T("Every reading is at the SNR ceiling")
	}
	return i18n.T("No reception can be counted")
}

// Summary says how much the headline rests on, and what its sign means.
func (c *Comparison) Summary() string {
	text := i18n.T("Receptions counted: %d of %d. Separate places or links: %d.", c.Receptions[Counted], len(c.Scene.Measured), c.Places)
	switch biasDB := c.Accuracy.Value.BiasDB; {
	case biasDB <= -1:
		return i18n.T("Real signals were weaker than predicted.") + " " + text
	case biasDB >= 1:
		return i18n.T("Real signals were stronger than predicted.") + " " + text
	}
	return text
}

// Terms explains the words of the headline and the calibrations, if they have figures.
func (c *Comparison) Terms() (lines []string) {
	if c.Accuracy.Set {
		lines = append(lines, i18n.T("Bias is the mean of measured minus predicted. RMSE is the typical size of that difference: its root mean square."))
	}
	if c.calibrations[Offset].HeldOut.Set {
		lines = append(lines, i18n.T("Held-out places take no part in a fit, so they show how it would do somewhere new."))
	}
	return lines
}

// Omissions says how many receptions were left out for each reason, and what to do about it.
func (c *Comparison) Omissions() (lines []string) {
	for _, status := range LeftOut {
		if count := c.Receptions[status]; count > 0 {
			lines = append(lines, i18n.T("%s: %d. %s", status.Label().String(), count, statuses[status].why.String()))
		}
	}
	return lines
}

// Assumptions lists what the comparison takes on trust, and what it cannot see.
func (c *Comparison) Assumptions() (lines []string) {
	if c.HasLog {
		lines = append(lines, c.receiverText())
	}
	if len(c.Options.Vouched) > 0 {
		lines = append(lines, i18n.T("Taken as direct on your word: %s.", strings.Join(c.Options.Vouched, ", ")))
	}
	if c.Options.Flat {
		lines = append(lines, i18n.T("Where terrain is missing, the ground is taken as flat."))
	}
	if c.Places > 0 {
		lines = append(lines, c.caveats()...)
	}
	return lines
}

func (c *Comparison) receiverText() string {
	r := c.Options.Receiver
	if n := c.Scene.Node(r.Node); n != nil {
		return i18n.T("A log does not name its receiver. It is taken to be %s, with that node's height, antenna and placement.", n.Label())
	}
	return i18n.T("A log does not name its receiver. It is taken to be a generic device at a height of %s (%s).",
		i18n.Height(r.HeightM), strings.ToLower(r.Placement.Label().String()))
}

// faintDB is the margin under which fading loses enough frames to flatter those that are left.
const faintDB = 5

func (c *Comparison) caveats() (lines []string) {
	var readings [AtLeast + 1]int
	var faint int
	guessed := map[*model.Node]bool{}
	for i := range c.Points {
		p := &c.Points[i]
		if p.Status != Counted {
			continue
		}
		if readings[p.Reading]++; p.marginDB < faintDB {
			faint++
		}
		for _, n := range []*model.Node{p.From, p.To} {
			if n.IsAssumed("height_m") {
				guessed[n] = true
			}
		}
	}
	say := func(count int, text string) {
		if count > 0 {
			lines = append(lines, text)
		}
	}
	say(len(guessed), i18n.T("Nodes whose antenna height is a guess: %d. Set it before calibrating, or its error passes to every link.", len(guessed)))
	say(readings[ByRSSI], i18n.T("SNR levels off from %s. Points read from their RSSI instead: %d.", Signed(c.CeilingDB()), readings[ByRSSI]))
	say(readings[AtLeast], i18n.T("SNR levels off from %s. Points taken only as a lower bound: %d.", Signed(c.CeilingDB()), readings[AtLeast]))
	lines = append(lines, i18n.T("Only frames that arrived are in a log, so weak paths look better than they are."))
	say(faint, i18n.T("Points within %d dB of the limit of reception, where this matters most: %d.", faintDB, faint))
	return lines
}

// PinSummary says what pinning did.
func PinSummary(scene *model.Scene, pins []model.Pin) string {
	active := map[model.NodeID]bool{}
	for _, n := range scene.Active() {
		active[n.ID] = true
	}
	text := i18n.T("Directions pinned to their measured SNR: %d.", len(pins))
	for _, pin := range pins {
		if !active[pin.From] || !active[pin.To] {
			return text + " " + i18n.T("A pin takes effect once both its nodes are placed and switched on.")
		}
	}
	return text
}
