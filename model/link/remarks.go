package link

import (
	"meshplan/model"
	"meshplan/model/i18n"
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

// CheckGround says why the ground under the site is not good enough for an answer that depends on it.
func (s *Site) CheckGround() error {
	switch ground, known := s.ground.Elevation(s.At); {
	case !known:
		return i18n.Errorf("there is no terrain under %s, and the answer depends on it; download or add terrain first", s.Node.Label())
	case ground.ResolutionM > terrain.CoarsestKnownM:
		return i18n.Errorf("the terrain under %s has cells of %s, and the answer needs %s or finer; download or add finer terrain first",
			s.Node.Label(), i18n.Distance(ground.ResolutionM), i18n.Distance(terrain.CoarsestKnownM))
	}
	return nil
}
