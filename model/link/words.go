package link

import (
	"strings"

	"meshplan/model"
	"meshplan/model/i18n"
)

// Mismatch says why a receiver cannot hear a sender (F-6), or hears but cannot read it (F-13).
// It is empty if nothing is wrong.
func Mismatch(from, to *model.Station) string {
	sender, receiver := from.Node.Label(), to.Node.Label()
	switch a, b := from.Tuning, to.Tuning; {
	case a.SF != b.SF || a.BandwidthKHz != b.BandwidthKHz:
		return i18n.T("%s uses SF%d at %s kHz and %s uses SF%d at %s kHz, so they cannot hear each other.",
			sender, a.SF, i18n.Number(a.BandwidthKHz, 2), receiver, b.SF, i18n.Number(b.BandwidthKHz, 2))
	case !b.Hears(a):
		return i18n.T("%s is on %s MHz and %s is on %s MHz, so they cannot hear each other.",
			sender, i18n.Number(a.FrequencyMHz, 4), receiver, i18n.Number(b.FrequencyMHz, 4))
	case to.Decrypts(from):
		return ""
	}
	name := from.Channels[0].Name
	for _, c := range to.Channels {
		if c.Name == name {
			return i18n.T("%s cannot read %s: their keys for the channel “%s” differ.", receiver, sender, name)
		}
	}
	return i18n.T("%s cannot read %s: it does not have the channel “%s”.", receiver, sender, name)
}

// Summary is the link in one sentence.
func (p *Pair) Summary() string {
	weaker := p.Weaker()
	marginDB := Tenths(weaker.MarginDB)
	switch {
	case !weaker.Hears:
		return Mismatch(&p.A.Station, &p.B.Station)
	case p.OneWay() && p.Forward.Usable():
		return oneWay(p.A, p.B, p.Forward, p.Reverse)
	case p.OneWay():
		return oneWay(p.B, p.A, p.Reverse, p.Forward)
	case weaker.Pinned:
		return i18n.T("%s: a measured margin of %.1f dB.", weaker.Verdict().Label().String(), marginDB)
	case weaker.Verdict() == Solid:
		return i18n.T("Solid: a margin of %.1f dB, more than the model's error of about %d dB.", marginDB, ModelErrorDB)
	case weaker.Verdict() == Marginal:
		return i18n.T("Marginal: a margin of %.1f dB is within the model's error of about %d dB. Test it before you build.", marginDB, ModelErrorDB)
	}
	return i18n.T("Unlikely: %.1f dB short, more than the model's error of about %d dB.", -marginDB, ModelErrorDB)
}

func oneWay(from, to *Site, there, back Signal) string {
	return i18n.T("One way: %s hears %s with a margin of %.1f dB, but the way back is %.1f dB short.",
		to.Node.Label(), from.Node.Label(), Tenths(there.MarginDB), Tenths(-back.MarginDB))
}

// Sight says whether the ends see each other, and where the path is tightest.
func (d *Detail) Sight() string {
	worst := d.Profile.WorstPoint()
	where, name := i18n.Distance(worst.DistanceM), d.A.Node.Label()
	switch {
	case d.Terrain == Missing && d.LineOfSight:
		return i18n.T("Line of sight is unknown without terrain.")
	case d.Terrain == Missing:
		return i18n.T("Line of sight is unknown without terrain; a smooth earth would block it.")
	case !d.LineOfSight:
		return i18n.T("No line of sight: the ground stands %s above the ray, %s from %s.", i18n.Height(-worst.ClearanceM()), where, name)
	case worst.ClearanceShare() < ClearShare:
		return i18n.T("Line of sight, but the ground leaves only %.0f %% of the Fresnel zone free, %s from %s.", 100*worst.ClearanceShare(), where, name)
	}
	return i18n.T("Line of sight, with enough of the Fresnel zone clear of the ground.")
}

// Warning says what was assumed in place of missing terrain. It is empty for complete terrain.
func (t Terrain) Warning(m model.PropagationModel) string {
	switch {
	case t == Complete:
		return ""
	case t == Partial:
		return i18n.T("Some terrain is missing. The gaps are taken as even slopes, so hills there are not counted.")
	case m == model.ClassicModel:
		return i18n.T("There is no terrain here, so no diffraction is added and hills are not counted.")
	}
	return i18n.T("There is no terrain here, so a smooth earth is assumed and hills are not counted.")
}

// Warnings lists what the figures do not show, or why they may be wrong.
func (d *Detail) Warnings() []string {
	var all []string
	say := func(applies bool, text string) {
		if applies && text != "" {
			all = append(all, text)
		}
	}
	say(true, d.Terrain.Warning(d.Scene().Model))
	say(d.Scene().Model == model.ClassicModel && !d.LineOfSight && d.Terrain != Missing && d.ClassicLoss.Nu < 0,
		i18n.T("The ground blocks this path between the points that the classic model examines, so its loss is too low."))
	for _, way := range []direction{{d.A, d.B, d.Forward}, {d.B, d.A, d.Reverse}} {
		n := way.from.Node
		say(way.Hears, Mismatch(&way.from.Station, &way.to.Station))
		say(way.Pinned, i18n.T("From %s to %s the SNR is pinned to a measurement.", n.Label(), way.to.Node.Label()))
		say(!n.Enabled, i18n.T("%s is switched off.", n.Label()))
		say(way.from.Uncertain() && n.Doubtful(), i18n.T("The position of %s is in doubt, so this link is uncertain.", n.Label()))
		say(way.from.Uncertain() && !n.Doubtful(),
			i18n.T("The position of %s is known only to within %s, so this link is uncertain.", n.Label(), i18n.Distance(n.UncertaintyM())))
		say(way.Hears && strings.HasPrefix(way.from.Device.Chip, "SX127") && way.to.Device.Chip == "LR1110",
			i18n.T("Meshtastic's documentation says that an LR1110 radio, as in %s, cannot receive the SX127x in %s. The figures do not allow for that.", way.to.Node.Label(), n.Label()))
	}
	return all
}

// Remarks names, in a word or two each, what is unusual about a link.
func (l *Link) Remarks() (all []string) {
	for _, remark := range []struct {
		applies bool
		text    i18n.Msg
	}{
		{l.OneWay(), i18n.Msg("one way")},
		{l.Undecrypted(), i18n.Msg("not decrypted")},
		{!l.LineOfSight && l.Terrain != Missing, i18n.Msg("no line of sight")},
		{l.Terrain == Partial, i18n.Msg("terrain partly missing")},
		{l.Terrain == Missing, i18n.Msg("no terrain")},
		{l.Uncertain(), i18n.Msg("uncertain position")},
		{l.Forward.Pinned || l.Reverse.Pinned, i18n.Msg("pinned")},
	} {
		if remark.applies {
			all = append(all, remark.text.String())
		}
	}
	return all
}
