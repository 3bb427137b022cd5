package link

import (
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/propagation"
	"meshplan/model/terrain"
)

// Remark is something unusual about a link.
type Remark uint8

// The remarks, in the order that they are listed.
const (
	OneWay Remark = iota
	NotDecrypted
	Blocked
	TerrainPartial
	TerrainMissing
	TerrainCoarse
	PositionUncertain
	Pinned
)

// Label is the remark in a word or two.
func (r Remark) Label() i18n.Msg {
	return [...]i18n.Msg{
		OneWay:            i18n.Msg("one way"),
		NotDecrypted:      i18n.Msg("not decrypted"),
		Blocked:           i18n.Msg("no line of sight"),
		TerrainPartial:    i18n.Msg("terrain partly missing"),
		TerrainMissing:    i18n.Msg("no terrain"),
		TerrainCoarse:     i18n.Msg("terrain too coarse"),
		PositionUncertain: i18n.Msg("uncertain position"),
		Pinned:            i18n.Msg("pinned"),
	}[r]
}

// Remarks lists what is unusual about a link.
func (l *Link) Remarks() (remarks []Remark) {
	for remark, applies := range [...]bool{
		OneWay:            l.OneWay(),
		NotDecrypted:      l.Undecrypted(),
		Blocked:           l.Sight() == model.Some(false),
		TerrainPartial:    l.Terrain == Partial,
		TerrainMissing:    l.Terrain == Missing,
		TerrainCoarse:     l.Terrain == Coarse,
		PositionUncertain: l.Uncertain(),
		Pinned:            l.Forward.Pinned || l.Reverse.Pinned,
	} {
		if applies {
			remarks = append(remarks, Remark(remark))
		}
	}
	return remarks
}

// Mismatch says why a receiver cannot hear a sender (F-6), or hears but cannot read it (F-13).
// It is nil if nothing is wrong.
func Mismatch(from, to *model.Station) error {
	sender, receiver := from.Node.Label(), to.Node.Label()
	switch a, b := from.Tuning, to.Tuning; {
	case a.SF != b.SF || a.BandwidthKHz != b.BandwidthKHz:
		return i18n.Errorf("%s uses SF%d at %s kHz and %s uses SF%d at %s kHz, so they cannot hear each other.",
			sender, a.SF, i18n.Number(a.BandwidthKHz, 2), receiver, b.SF, i18n.Number(b.BandwidthKHz, 2))
	case !b.Hears(a):
		return i18n.Errorf("%s is on %s MHz and %s is on %s MHz, so they cannot hear each other.",
			sender, i18n.Number(a.FrequencyMHz, 4), receiver, i18n.Number(b.FrequencyMHz, 4))
	case to.Decrypts(from):
		return nil
	}
	name := from.Channels[0].Name
	for _, c := range to.Channels {
		if c.Name == name {
			return i18n.Errorf("%s cannot read %s: their keys for the channel “%s” differ.", receiver, sender, name)
		}
	}
	return i18n.Errorf("%s cannot read %s: it does not have the channel “%s”.", receiver, sender, name)
}

// Warning says what was assumed in place of missing or coarse terrain. It is empty for complete terrain.
func (t Completeness) Warning(m model.PropagationModel) string {
	switch {
	case t == Complete:
		return ""
	case t == Coarse:
		return i18n.T("Some terrain has cells over %s, which hide ridges. Add finer terrain before you rely on these figures.", i18n.Distance(terrain.CoarsestKnownM))
	case t == Partial:
		return i18n.T("Some terrain is missing. The gaps are taken as even slopes, so hills there are not counted.")
	case !propagation.TraitsOf(m).SmoothEarth:
		return i18n.T("There is no terrain here, so no diffraction is added and hills are not counted.")
	}
	return i18n.T("There is no terrain here, so a smooth earth is assumed and hills are not counted.")
}
