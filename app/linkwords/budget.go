package linkwords

import (
	"math"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/link"
)

// Meaning says how far a figure with a basis can be trusted.
func Meaning(b link.Basis) i18n.Msg {
	return [...]i18n.Msg{
		i18n.Msg("It is what the Meshtastic firmware does."),
		i18n.Msg("It follows a published method, or plain geometry."),
		i18n.Msg("It rests on assumptions, and a real link will differ."),
		i18n.Msg("It is as good as what you, the catalogue or the terrain supplied."),
	}[b]
}

// Rank is a line's part in the budget.
type Rank uint8

// The terms add up to the total that follows them. Parts break down the term before them, and an
// aside is only for comparison.
const (
	Term Rank = iota
	Part
	Aside
	Total
)

// Figure is one number of a budget.
type Figure struct {
	Value   float64 // with the sign that it enters the sum with
	Text    string  // the value and its unit
	Formula string  // how it came about, with this link's numbers
}

// Line is one row of a link's budget, in the user's language.
type Line struct {
	Key              string // stable, for programs
	Label            string
	Rank             Rank
	Basis            link.Basis
	Forward, Reverse Figure
}

// direction is a link as one end sends.
type direction struct {
	from, to *link.Site
	link.Signal
}

// budget collects lines.
type budget struct {
	*link.Detail
	lines []Line
}

// add appends a line whose figure may differ between the directions.
func (b *budget) add(key, label string, rank Rank, basis link.Basis, figure func(direction) Figure) {
	forward, reverse := direction{b.A, b.B, b.Forward}, direction{b.B, b.A, b.Reverse}
	b.lines = append(b.lines, Line{Key: key, Label: label, Rank: rank, Basis: basis, Forward: figure(forward), Reverse: figure(reverse)})
}

// addLoss appends a loss that is the same both ways.
func (b *budget) addLoss(key, label string, rank Rank, basis link.Basis, lossDB float64, formula string) {
	b.add(key, label, rank, basis, func(direction) Figure { return decibels(-lossDB, formula) })
}

// Budget follows the signal from the transmitter to the chance that the link works, in both directions.
func Budget(d *link.Detail) []Line {
	b := budget{Detail: d}
	b.add("tx_power", i18n.T("Transmit power"), Term, link.Firmware, b.power)
	b.add("tx_cable", i18n.T("Sender's cable"), Term, link.SourceData, func(d direction) Figure { return cable(d.from) })
	b.add("tx_gain", i18n.T("Sender's antenna"), Term, link.Model, func(d direction) Figure { return gain(d.from, d.to) })
	b.add("tx_placement", i18n.T("Sender's placement"), Term, link.Model, func(d direction) Figure { return placement(d.from) })
	faced := d.A.Node.FacingDeg.Set || d.B.Node.FacingDeg.Set
	if faced {
		b.add("tx_building", i18n.T("Sender's building"), Term, link.Model, func(d direction) Figure { return building(d.from, d.to) })
	}
	if d.A.Node.SenderOffsetDB.Set || d.B.Node.SenderOffsetDB.Set {
		b.add("sender_offset", i18n.T("Sender's offset"), Term, link.SourceData, senderOffset)
	}
	b.addPathLoss()
	if faced {
		b.add("rx_building", i18n.T("Receiver's building"), Term, link.Model, func(d direction) Figure { return building(d.to, d.from) })
	}
	b.add("rx_placement", i18n.T("Receiver's placement"), Term, link.Model, func(d direction) Figure { return placement(d.to) })
	b.add("rx_gain", i18n.T("Receiver's antenna"), Term, link.Model, func(d direction) Figure { return gain(d.to, d.from) })
	b.add("rx_cable", i18n.T("Receiver's cable"), Term, link.SourceData, func(d direction) Figure { return cable(d.to) })
	if d.Forward.Pinned || d.Reverse.Pinned {
		b.add("pin", i18n.T("Correction to the measurement"), Term, link.SourceData, b.pin)
	}
	b.add("rssi", i18n.T("Received signal (RSSI)"), Total, link.Model, b.rssi)
	b.add("noise_floor", i18n.T("Noise floor"), Aside, link.Model, b.noiseFloor)
	b.add("snr", i18n.T("Signal to noise (SNR)"), Total, link.Model, b.snr)
	b.add("snr_floor", i18n.T("Lowest SNR that decodes"), Aside, link.SourceData, snrFloor)
	b.add("margin", i18n.T("Margin"), Total, link.Model, margin)
	b.add("chance", i18n.T("Chance that it works"), Total, link.Model, chance)
	b.add("probability", i18n.T("Frames received, if the margin is exact"), Aside, link.Model, probability)
	return b.lines
}

func decibels(valueDB float64, formula string) Figure {
	return Figure{valueDB + 0, i18n.T("%.1f dB", link.Tenths(valueDB)), formula}
}

func level(valueDBm float64, formula string) Figure {
	return Figure{valueDBm, i18n.T("%.1f dBm", link.Tenths(valueDBm)), formula}
}

func (b *budget) power(d direction) Figure {
	n, device, region := d.from.Node, d.from.Device, b.Scene().Region
	var why string
	switch asked := n.TxPowerDBm; {
	case asked.Value != 0:
		why = i18n.T("%s is set to %s dBm.", n.Label(), i18n.Number(asked.Value, 1))
	case asked.Set || device.MaxTxPowerDBm.Set:
		why = i18n.T("%s sends the most that it may.", n.Label())
	default:
		why = i18n.T("%s has no power set, so the %d dBm of most boards is assumed.", n.Label(), model.GenericTxPowerDBm)
	}
	if most := device.MaxTxPowerDBm; most.Set {
		why += " " + i18n.T("The limit of %s is %s dBm.", device.Label(), i18n.Number(most.Value, 1))
	}
	why += " " + i18n.T("The limit of %v is %s dBm, unless a licensed operator sets more.", region, i18n.Number(region.PowerLimitDBm, 1))
	return level(d.from.TxPowerDBm, why)
}

func cable(s *link.Site) Figure {
	return decibels(-s.Node.CableLossDB, i18n.T("The cable loss set for %s.", s.Node.Label()))
}

func senderOffset(d direction) Figure {
	n := d.from.Node
	if !n.SenderOffsetDB.Set {
		return decibels(0, i18n.T("%s has no offset of its own.", n.Label()))
	}
	return decibels(-n.SenderOffsetDB.Value, i18n.T("The calibration of %s as a sender. It is among the node's settings.", n.Label()))
}

func placement(s *link.Site) Figure {
	if s.Node.PlacementLossDB.Set {
		return decibels(-s.PlacementLossDB, i18n.T("The placement loss set for %s.", s.Node.Label()))
	}
	return decibels(-s.PlacementLossDB, i18n.T("%s: %s. This is a planning default, not a measurement.", s.Node.Label(), s.Node.Placement.Label().String()))
}

func building(s, other *link.Site) Figure {
	b := s.Beam.Building
	if !b.FacingDeg.Set {
		return decibels(0, i18n.T("%s has no facing, so no building stands behind it.", s.Node.Label()))
	}
	formula := i18n.T("%s faces %.0f°, and the path leaves %.0f° from that. The building takes nothing up to %d°, and %s dB from %d° on.",
		s.Node.Label(), b.FacingDeg.Value, b.OffDeg(geo.BearingDeg(s.At, other.At)), model.OpenDeg, i18n.Number(b.BehindDB, 1), model.ShutDeg)
	if !s.Node.BuildingLossDB.Set {
		formula += " " + i18n.T("This is a planning default, not a measurement.")
	}
	return decibels(-s.BuildingLossDB(other.At), formula)
}

// gain is the antenna's own. The building has a line to itself.
func gain(s, other *link.Site) Figure {
	buildingDB := s.BuildingLossDB(other.At)
	gainDBi, beam := s.GainDBi(other.At)+buildingDB, s.Beam
	offDeg := math.Abs(geo.WrapLon(geo.BearingDeg(s.At, other.At) - beam.AzimuthDeg))
	f := Figure{Value: s.GainToDBi(other) + buildingDB}
	f.Text = i18n.T("%.1f dBi", link.Tenths(f.Value))
	switch {
	case !beam.Directional() || s.At == other.At:
		f.Formula = peakGain(s)
	case beam.Pattern != nil:
		f.Formula = i18n.T("peak − pattern(Δ) = %.1f − %.1f, at Δ = %.0f° from its azimuth of %.0f°.", beam.PeakDBi, beam.PeakDBi-gainDBi, offDeg, beam.AzimuthDeg)
	default:
		f.Formula = i18n.T("peak − min(12·(Δ / beamwidth)², front-to-back) = %.1f − min(12·(%.1f° / %.0f°)², %.1f), with Δ taken from its azimuth of %.0f°.",
			beam.PeakDBi, offDeg, beam.BeamwidthDeg, beam.FrontToBackDB, beam.AzimuthDeg)
	}
	if tiltDB := link.Tenths(gainDBi - f.Value); tiltDB > 0 {
		f.Formula += " " + i18n.T("Less %.1f dB in the vertical plane: min(12·(elevation / vertical beamwidth)², %d) = min(12·(%.1f° / %.1f°)², %d). That beamwidth is estimated from the gain.",
			tiltDB, model.MostTiltLossDB, s.ElevationDeg(other), beam.VerticalDeg, model.MostTiltLossDB)
	}
	return f
}

// peakGain says where an antenna's peak gain comes from.
func peakGain(s *link.Site) string {
	switch antenna := s.Node.Antenna; {
	case antenna.GainDBi.Set:
		return i18n.T("The gain set for %s.", s.Node.Label())
	case antenna.Kind == model.Omni && s.Device.GainDBi.Set && s.Device.ID != model.GenericDevice:
		return i18n.T("%s has the stock antenna of its %s.", s.Node.Label(), s.Device.Label())
	}
	return i18n.T("%s has no gain set, so that of a typical antenna of its kind is assumed.", s.Node.Label())
}

func (b *budget) pin(d direction) Figure {
	if !d.Pinned {
		return decibels(0, i18n.T("This direction is not pinned."))
	}
	calculatedDB := link.Receive(d.from, d.to, b.LossDB).SNRDB
	return decibels(d.SNRDB-calculatedDB, i18n.T("measured SNR − calculated SNR = %.1f − (%.1f)", d.SNRDB, calculatedDB))
}

func (b *budget) rssi(d direction) Figure {
	if d.Pinned {
		return level(d.RSSIDBm, i18n.T("noise floor + measured SNR = %.1f + (%.1f)", d.to.NoiseFloorDBm, d.SNRDB))
	}
	buildingsDB := d.from.BuildingLossDB(d.to.At) + d.to.BuildingLossDB(d.from.At) // which count as placements
	return level(d.RSSIDBm, i18n.T("power + gains − path loss − cables − placements = %.1f + (%.1f) − %.1f − %.1f − %.1f. It is calculated, not measured.",
		d.from.TxPowerDBm, d.from.GainToDBi(d.to)+d.to.GainToDBi(d.from)+buildingsDB, b.LossDB+d.from.Node.SenderOffsetDB.Value,
		d.from.Node.CableLossDB+d.to.Node.CableLossDB, d.from.PlacementLossDB+d.to.PlacementLossDB+buildingsDB))
}

func (b *budget) noiseFloor(d direction) Figure {
	return level(d.to.NoiseFloorDBm, i18n.T("floor in %d kHz + 10·log(bandwidth / %d kHz) = %.1f + 10·log(%s / %d)",
		model.NoiseBandwidthKHz, model.NoiseBandwidthKHz, d.to.Node.NoiseFloorDBm.Or(b.Scene().NoiseFloorDBm),
		i18n.Number(d.to.Tuning.BandwidthKHz, 2), model.NoiseBandwidthKHz))
}

func (b *budget) snr(d direction) Figure {
	return decibels(d.SNRDB, i18n.T("RSSI − noise floor = %.1f − (%.1f). A radio reports at most about %.0f dB.",
		d.RSSIDBm, d.to.NoiseFloorDBm, b.Scene().SNRCapDB))
}

func snrFloor(d direction) Figure {
	return decibels(d.from.Tuning.SNRFloorDB(), i18n.T("10 − 2.5·SF = 10 − 2.5·%d, from the SX1261/2 datasheet.", d.from.Tuning.SF))
}

func margin(d direction) Figure {
	return decibels(d.MarginDB, i18n.T("SNR − lowest SNR = %.1f − (%.1f)", d.SNRDB, d.from.Tuning.SNRFloorDB()))
}

func chance(d direction) Figure {
	f := Figure{Value: d.Chance(), Text: Chance(d.Signal)}
	switch marginDB := link.Tenths(d.MarginDB); {
	case !d.Hears:
		f.Formula = Mismatch(d.from, d.to)
	case d.Guessed:
		f.Formula = i18n.T("The ground is not known, so neither is the chance. Over the ground that is assumed it would be %s.", i18n.Chance(d.Chance()))
	case d.Pinned:
		f.Formula = i18n.T("Φ(margin / error of a measurement) = Φ(%.1f / %.1f), where Φ is the normal distribution.", marginDB, link.MeasuredErrorDB)
	default:
		f.Formula = i18n.T("Φ(margin / error of the model) = Φ(%.1f / %d), where Φ is the normal distribution. So many of such links are ever heard in the field.",
			marginDB, link.ChanceErrorDB)
	}
	return f
}

func probability(d direction) Figure {
	f := Figure{d.Probability(), i18n.T("%.0f %%", 100*d.Probability()), Mismatch(d.from, d.to)}
	if d.Hears {
		f.Formula = i18n.T("1 / (1 + exp(−margin / %.1f)) = 1 / (1 + exp(%.1f / %.1f)), with no other frame on the air. A real margin is seldom exactly the calculated one.",
			link.FadingScaleDB, link.Tenths(-d.MarginDB), link.FadingScaleDB)
	}
	return f
}
