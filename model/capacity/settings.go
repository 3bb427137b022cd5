package capacity

import (
	"cmp"
	"math"

	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/lora"
)

// Setting describes one of the Inputs. The command's flags and the window's sliders come from these.
type Setting struct {
	Key               string // with dashes, the flag
	Label, Unit, Help i18n.Msg
	Kind              model.Kind // a number, length, integer or switch; a switch is 0 or 1
	Min, Max          float64
	Slider            Slider
	DiscOnly          bool // a scene has its own members and links, and ignores this

	Get func(*Inputs) float64
	put func(*Inputs, float64)
}

// Slider is the part of a setting's range that is worth exploring.
type Slider struct {
	Min, Max, Step float64
}

// Group is a titled run of settings.
type Group struct {
	Title    i18n.Msg
	Settings []*Setting
}

// Switch returns the setting without which the group's others do not matter, or nil.
func (g Group) Switch() *Setting {
	if first := g.Settings[0]; first.Kind == model.SwitchKind {
		return first
	}
	return nil
}

// TurnOn turns on the group's switch, if it has one.
func (g Group) TurnOn(in *Inputs) {
	if master := g.Switch(); master != nil {
		master.SetSwitch(in, true)
	}
}

func (s *Setting) check(value float64) error {
	switch {
	case math.IsNaN(value):
		return i18n.Errorf("%q is not a number", "NaN")
	case s.Key == "members" && value == 0:
		return i18n.Errorf("the cell is empty: the coordinator needs at least one member")
	case s.Kind == model.IntegerKind && value != math.Trunc(value):
		return i18n.Errorf("%q is not a whole number", model.FormatNumber(value))
	}
	return model.CheckRange(value, s.Min, s.Max)
}

// Set checks a value and stores it.
func (s *Setting) Set(in *Inputs, value float64) error {
	if err := s.check(value); err != nil {
		return err
	}
	s.put(in, value)
	return nil
}

// SetSwitch is Set for a switch.
func (s *Setting) SetSwitch(in *Inputs, on bool) { s.put(in, switchValue(on)) }

// Copy copies the setting from one set of inputs to another.
func (s *Setting) Copy(to, from *Inputs) { s.put(to, s.Get(from)) }

// SetText is Set for a value as people write it.
func (s *Setting) SetText(in *Inputs, text string) error {
	if s.Kind == model.SwitchKind {
		on, err := model.ParseSwitch(text)
		if err == nil {
			s.SetSwitch(in, on)
		}
		return err
	}
	parse := model.ParseNumber
	if s.Kind == model.LengthKind {
		parse = model.ParseLengthM
	}
	value, err := parse(text)
	fits := func(asThousands string) bool {
		value, err := parse(asThousands)
		return err == nil && s.check(value) == nil
	}
	if err := cmp.Or(err, model.CheckThousands(text, ",", fits)); err != nil {
		return err
	}
	return s.Set(in, value)
}

func number[V int | uint64 | float64](s Setting, field func(*Inputs) *V) *Setting {
	if _, fractional := any(V(0)).(float64); !fractional {
		s.Kind = model.IntegerKind
	} else if s.Kind != model.LengthKind {
		s.Kind = model.NumberKind
	}
	s.Get = func(in *Inputs) float64 { return float64(*field(in)) }
	s.put = func(in *Inputs, value float64) { *field(in) = V(value) }
	return &s
}

func switchValue(on bool) float64 {
	if on {
		return 1
	}
	return 0
}

func onOff(s Setting, field func(*Inputs) *bool) *Setting {
	s.Kind, s.Max = model.SwitchKind, 1
	s.Get = func(in *Inputs) float64 { return switchValue(*field(in)) }
	s.put = func(in *Inputs, value float64) { *field(in) = value != 0 }
	return &s
}

// Settings lists every input, in the order that people meet them.
var Settings = []Group{
	{i18n.Msg("Cell"), cellSettings},
	{i18n.Msg("Churn"), churnSettings},
	{i18n.Msg("Overhead"), overheadSettings},
	{i18n.Msg("Frame"), frameSettings},
	{i18n.Msg("Link budget"), linkSettings},
	{i18n.Msg("Sampling"), samplingSettings},
}

var cellSettings = []*Setting{
	number(Setting{
		Key: "members", Label: i18n.Msg("Members"), Min: 1, Max: 1e6, Slider: Slider{1, 200, 1}, DiscOnly: true,
		Help: i18n.Msg("How many members are scattered over the disc."),
	}, func(in *Inputs) *int { return &in.Members }),
	number(Setting{
		Key: "radius", Label: i18n.Msg("Cell radius"), Unit: i18n.Msg("m"), Kind: model.LengthKind,
		Min: 1, Max: 1e6, Slider: Slider{500, 20_000, 100}, DiscOnly: true,
		Help: i18n.Msg("The radius of the disc around the coordinator."),
	}, func(in *Inputs) *float64 { return &in.RadiusM }),
	number(Setting{
		Key: "margin", Label: i18n.Msg("Required margin"), Unit: i18n.Msg("dB"), Max: 60, Slider: Slider{0, 20, 0.5},
		Help: i18n.Msg("How far above the floor of an SF a member must be to use it."),
	}, func(in *Inputs) *float64 { return &in.MarginDB }),
	number(Setting{
		Key: "static-sf", Label: i18n.Msg("SF of the static rule"), Min: FastestSF, Max: SlowestSF, Slider: Slider{FastestSF, SlowestSF, 1},
		Help: i18n.Msg("The spreading factor that the static rule gives to everyone."),
	}, func(in *Inputs) *int { return &in.StaticSF }),
	onOff(Setting{
		Key: "wide", Label: i18n.Msg("Also choose double bandwidth"),
		Help: i18n.Msg("Twice the bandwidth doubles the rate and costs 3 dB. Every rule but the static one may choose it."),
	}, func(in *Inputs) *bool { return &in.WideToo }),
}

var churnSettings = []*Setting{
	onOff(Setting{
		Key: "churn", Label: i18n.Msg("Fading and movement"),
		Help: i18n.Msg("Let signals fade and members move, and count the changes of SF."),
	}, func(in *Inputs) *bool { return &in.Churn }),
	number(Setting{
		Key: "hysteresis", Label: i18n.Msg("Hysteresis"), Unit: i18n.Msg("dB"), Max: 60, Slider: Slider{0, 10, 0.5},
		Help: i18n.Msg("The extra margin that speeding up needs. Slowing down is immediate."),
	}, func(in *Inputs) *float64 { return &in.HysteresisDB }),
	number(Setting{
		Key: "fading", Label: i18n.Msg("Fading, σ"), Unit: i18n.Msg("dB"), Max: 40, Slider: Slider{0, 12, 0.5},
		Help: i18n.Msg("The standard deviation of log-normal fading."),
	}, func(in *Inputs) *float64 { return &in.FadingDB }),
	number(Setting{
		Key: "correlation", Label: i18n.Msg("Fading memory"), Unit: i18n.Msg("ticks"), Max: 1e6, Slider: Slider{0, 100, 1},
		Help: i18n.Msg("The time over which the correlation of fading falls to 1/e. With 0, every tick fades afresh."),
	}, func(in *Inputs) *float64 { return &in.CorrelationTicks }),
	number(Setting{
		Key: "step", Label: i18n.Msg("Step per tick, σ"), Unit: i18n.Msg("m"), Kind: model.LengthKind, Max: 1e5, Slider: Slider{0, 500, 10},
		Help: i18n.Msg("How far a member's distance wanders in a tick. The nodes of a scene stand still unless this is set."),
	}, func(in *Inputs) *float64 { return &in.StepM }),
	number(Setting{
		Key: "nearest", Label: i18n.Msg("Closest approach"), Unit: i18n.Msg("m"), Kind: model.LengthKind, Min: 1, Max: 1e5, Slider: Slider{10, 500, 10},
		Help: i18n.Msg("No member wanders closer than this to the coordinator."),
	}, func(in *Inputs) *float64 { return &in.NearestM }),
	number(Setting{
		Key: "ticks", Label: i18n.Msg("Ticks"), Min: 2, Max: 1e6, Slider: Slider{50, 2000, 50},
		Help: i18n.Msg("The length of a run under churn."),
	}, func(in *Inputs) *int { return &in.Ticks }),
}

var overheadSettings = []*Setting{
	onOff(Setting{
		Key: "overhead", Label: i18n.Msg("Charge for overhead"),
		Help: i18n.Msg("Count the beacon, guard times and slot packing, to find the net gain of per-link."),
	}, func(in *Inputs) *bool { return &in.Overhead }),
	number(Setting{
		Key: "beacon-bytes", Label: i18n.Msg("Beacon header"), Unit: i18n.Msg("bytes"), Max: 128, Slider: Slider{0, 64, 1},
		Help: i18n.Msg("The fixed part of each beacon frame."),
	}, func(in *Inputs) *int { return &in.BeaconBytes }),
	number(Setting{
		Key: "grant-bytes", Label: i18n.Msg("Grant"), Unit: i18n.Msg("bytes"), Max: 32, Slider: Slider{0, 8, 1},
		Help: i18n.Msg("What the beacon spends on each slot, under every rule."),
	}, func(in *Inputs) *int { return &in.GrantBytes }),
	number(Setting{
		Key: "sf-bytes", Label: i18n.Msg("SF in a grant"), Unit: i18n.Msg("bytes"), Max: 32, Slider: Slider{0, 8, 1},
		Help: i18n.Msg("What per-link adds to each grant, to name its SF."),
	}, func(in *Inputs) *int { return &in.SFBytes }),
	number(Setting{
		Key: "guard", Label: i18n.Msg("Guard time"), Unit: i18n.Msg("ms"), Max: 1e4, Slider: Slider{0, 200, 5},
		Help: i18n.Msg("The silence after each slot and beacon frame."),
	}, func(in *Inputs) *float64 { return &in.GuardMS }),
	number(Setting{
		Key: "slot-grid", Label: i18n.Msg("Slot grid"), Unit: i18n.Msg("ms"), Max: 1e5, Slider: Slider{0, 2000, 10},
		Help: i18n.Msg("The unequal slots of per-link are rounded up to a multiple of this. With 0 they pack perfectly."),
	}, func(in *Inputs) *float64 { return &in.SlotGridMS }),
}

var frameSettings = []*Setting{
	number(Setting{
		Key: "frame-bytes", Label: i18n.Msg("Frame size"), Unit: i18n.Msg("bytes"), Min: 1, Max: lora.MaxFrameBytes, Slider: Slider{1, lora.MaxFrameBytes, 1},
		Help: i18n.Msg("The size of the packet that each slot carries."),
	}, func(in *Inputs) *int { return &in.FrameBytes }),
	number(Setting{
		Key: "bandwidth", Label: i18n.Msg("Bandwidth"), Unit: i18n.Msg("kHz"), Min: 7.8, Max: 500, Slider: Slider{62.5, 500, 62.5},
		Help: i18n.Msg("The noise grows with the bandwidth."),
	}, func(in *Inputs) *float64 { return &in.BandwidthKHz }),
	number(Setting{
		Key: "coding-rate", Label: i18n.Msg("Coding rate, 4/n"), Min: 5, Max: 8, Slider: Slider{5, 8, 1},
		Help: i18n.Msg("From 5 for 4/5 to 8 for 4/8."),
	}, func(in *Inputs) *int { return &in.CR }),
	number(Setting{
		Key: "preamble", Label: i18n.Msg("Preamble"), Unit: i18n.Msg("symbols"), Min: 6, Max: 65535, Slider: Slider{6, 32, 1},
		Help: i18n.Msg("The length of the preamble of each frame."),
	}, func(in *Inputs) *int { return &in.PreambleSymbols }),
	number(Setting{
		Key: "low-data-rate", Label: i18n.Msg("Low data rate from"), Unit: i18n.Msg("ms"), Max: 1000, Slider: Slider{0, 64, 1},
		Help: i18n.Msg("The symbol length from which low data rate optimisation is on."),
	}, func(in *Inputs) *float64 { return &in.LowDataRateMS }),
	onOff(Setting{
		Key: "implicit-header", Label: i18n.Msg("Implicit header"), Help: i18n.Msg("Leave the LoRa header out of each frame."),
	}, func(in *Inputs) *bool { return &in.ImplicitHeader }),
	onOff(Setting{
		Key: "no-crc", Label: i18n.Msg("No CRC"), Help: i18n.Msg("Leave the checksum out of each frame."),
	}, func(in *Inputs) *bool { return &in.NoCRC }),
}

var linkSettings = []*Setting{
	number(Setting{
		Key: "tx-power", Label: i18n.Msg("Transmit power"), Unit: i18n.Msg("dBm"), Min: -30, Max: 60, Slider: Slider{0, 30, 1}, DiscOnly: true,
		Help: i18n.Msg("The power of every member, with antenna gains."),
	}, func(in *Inputs) *float64 { return &in.TxPowerDBm }),
	number(Setting{
		Key: "reference-loss", Label: i18n.Msg("Loss at 1 m"), Unit: i18n.Msg("dB"), Max: 150, Slider: Slider{20, 60, 0.5}, DiscOnly: true,
		Help: i18n.Msg("The path loss over the first metre."),
	}, func(in *Inputs) *float64 { return &in.ReferenceLossDB }),
	number(Setting{
		Key: "exponent", Label: i18n.Msg("Loss exponent"), Min: 1, Max: 8, Slider: Slider{2, 4, 0.05},
		Help: i18n.Msg("How fast loss grows with distance: 2 in free space. In a scene it applies only to wandering."),
	}, func(in *Inputs) *float64 { return &in.Exponent }),
	number(Setting{
		Key: "noise", Label: i18n.Msg("Noise in 125 kHz"), Unit: i18n.Msg("dBm"), Min: -150, Max: -30, Slider: Slider{-125, -90, 1}, DiscOnly: true,
		Help: i18n.Msg("The noise at every receiver."),
	}, func(in *Inputs) *float64 { return &in.NoiseDBm }),
	number(Setting{
		Key: "floor", Label: i18n.Msg("Floor at SF7"), Unit: i18n.Msg("dB"), Min: -30, Max: 30, Slider: Slider{-12, 0, 0.5},
		Help: i18n.Msg("The lowest SNR at which SF7 demodulates."),
	}, func(in *Inputs) *float64 { return &in.FloorDB }),
	number(Setting{
		Key: "floor-step", Label: i18n.Msg("Floor step"), Unit: i18n.Msg("dB"), Min: 0.1, Max: 10, Slider: Slider{1, 4, 0.1},
		Help: i18n.Msg("How much lower the floor is at each further SF."),
	}, func(in *Inputs) *float64 { return &in.FloorStepDB }),
}

var samplingSettings = []*Setting{
	number(Setting{
		Key: "draws", Label: i18n.Msg("Geometries"), Min: 1, Max: 1e7, Slider: Slider{8, 8000, 8}, DiscOnly: true,
		Help: i18n.Msg("How many random cells are averaged."),
	}, func(in *Inputs) *int { return &in.Draws }),
	number(Setting{
		Key: "runs", Label: i18n.Msg("Runs under churn"), Min: 1, Max: 1e7, Slider: Slider{2, 200, 1},
		Help: i18n.Msg("How many runs are averaged under churn, each with its own geometry and fading."),
	}, func(in *Inputs) *int { return &in.Runs }),
	number(Setting{
		Key: "seed", Label: i18n.Msg("Random seed"), Max: 1 << 53, Slider: Slider{0, 100, 1},
		Help: i18n.Msg("The same seed gives the same result."),
	}, func(in *Inputs) *uint64 { return &in.Seed }),
}
