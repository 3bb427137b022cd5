package tdma

import (
	"strings"

	"meshplan/app/answer"
	"meshplan/app/question"
	"meshplan/model"
	"meshplan/model/capacity"
	"meshplan/model/i18n"
	"meshplan/model/lora"
)

func slider(low, high, step float64) question.Slider {
	return question.Slider{Min: low, Max: high, Step: step}
}

// onDisc marks an input that a scene has no use for, since it has its own members and links.
func onDisc(v question.Values) bool { return v.Get("coordinator") == "" }

// grouped puts inputs under a heading, and gives the command's help their units.
func grouped(title string, inputs []question.Input) []question.Input {
	for i := range inputs {
		in := &inputs[i]
		in.Group, in.Help = title, strings.TrimSuffix(in.Help, ".")
		if in.Unit != "" {
			in.Word = in.Unit
		}
	}
	return inputs
}

// members is the codec of their number, which says why there cannot be none.
func members() model.Codec[int] {
	codec := model.Integer(1, 1_000_000)
	parse := codec.Parse
	codec.Parse = func(scene *model.Scene, text string) (int, error) {
		if text == "0" {
			return 0, i18n.Errorf("the cell is empty: the coordinator needs at least one member")
		}
		return parse(scene, text)
	}
	return codec
}

func (q *asking) cellInputs() []question.Input {
	return grouped(i18n.T("Cell"), []question.Input{{
		Key: "members", Label: i18n.T("Members"), Slider: slider(1, 200, 1), Relevant: onDisc,
		Help:  i18n.T("How many members are scattered over the disc."),
		Value: question.Bind(&q.in.Members, members()),
	}, {
		Key: "radius", Label: i18n.T("Cell radius"), Slider: slider(500, 20_000, 100), Relevant: onDisc,
		Help:  i18n.T("The radius of the disc around the coordinator."),
		Value: question.Bind(&q.in.RadiusM, model.Length(1, 1e6)),
	}, {
		Key: "margin", Label: i18n.T("Required margin"), Unit: i18n.T("dB"), Slider: slider(0, 20, 0.5),
		Help:  i18n.T("How far above the floor of an SF a member must be to use it."),
		Value: question.Bind(&q.in.MarginDB, model.Number(0, 60)),
	}, {
		Key: "static-sf", Label: i18n.T("SF of the static rule"), Slider: slider(capacity.FastestSF, capacity.SlowestSF, 1),
		Help:  i18n.T("The spreading factor that the static rule gives to everyone."),
		Value: question.Bind(&q.in.StaticSF, model.Integer(capacity.FastestSF, capacity.SlowestSF)),
	}, {
		Key: "wide", Label: i18n.T("Also choose double bandwidth"),
		Help:  i18n.T("Twice the bandwidth doubles the rate and costs 3 dB. Every rule but the static one may choose it."),
		Value: question.Bind(&q.in.WideToo, model.Switch),
	}})
}

func (q *asking) churnInputs() []question.Input {
	return grouped(i18n.T("Churn"), []question.Input{{
		Key: "churn", Label: i18n.T("Fading and movement"),
		Help:  i18n.T("Let signals fade and members move, and count the changes of SF."),
		Value: question.Bind(&q.in.Churn, model.Switch),
	}, {
		Key: "hysteresis", Label: i18n.T("Hysteresis"), Unit: i18n.T("dB"), Slider: slider(0, 10, 0.5),
		Help:  i18n.T("The extra margin that speeding up needs. Slowing down is immediate."),
		Value: question.Bind(&q.in.HysteresisDB, model.Number(0, 60)),
	}, {
		Key: "fading", Label: i18n.T("Fading, σ"), Unit: i18n.T("dB"), Slider: slider(0, 12, 0.5),
		Help:  i18n.T("The standard deviation of log-normal fading."),
		Value: question.Bind(&q.in.FadingDB, model.Number(0, 40)),
	}, {
		Key: "correlation", Label: i18n.T("Fading memory"), Unit: i18n.T("ticks"), Slider: slider(0, 100, 1),
		Help:  i18n.T("The time over which the correlation of fading falls to 1/e. With 0, every tick fades afresh."),
		Value: question.Bind(&q.in.CorrelationTicks, model.Number(0, 1e6)),
	}, {
		Key: "step", Label: i18n.T("Step per tick, σ"), Slider: slider(0, 500, 10), Empty: i18n.T("As usual"),
		Help:  i18n.T("How far a member's distance wanders in a tick. Unless this is set, it is 150 m on the disc, and the nodes of a scene stand still."),
		Value: question.Bind(&q.stepM, model.OrEmpty(model.Length(0, 1e5))),
	}, {
		Key: "nearest", Label: i18n.T("Closest approach"), Slider: slider(10, 500, 10),
		Help:  i18n.T("No member wanders closer than this to the coordinator."),
		Value: question.Bind(&q.in.NearestM, model.Length(1, 1e5)),
	}, {
		Key: "ticks", Label: i18n.T("Ticks"), Slider: slider(50, 2000, 50),
		Help:  i18n.T("The length of a run under churn."),
		Value: question.Bind(&q.in.Ticks, model.Integer(2, 1_000_000)),
	}})
}

func (q *asking) overheadInputs() []question.Input {
	return grouped(i18n.T("Overhead"), []question.Input{{
		Key: "overhead", Label: i18n.T("Charge for overhead"),
		Help:  i18n.T("Count the beacon, guard times and slot packing, to find the net gain of per-link."),
		Value: question.Bind(&q.in.Overhead, model.Switch),
	}, {
		Key: "beacon-bytes", Label: i18n.T("Beacon header"), Unit: i18n.T("bytes"), Slider: slider(0, 64, 1),
		Help:  i18n.T("The fixed part of each beacon frame."),
		Value: question.Bind(&q.in.BeaconBytes, model.Integer(0, 128)),
	}, {
		Key: "grant-bytes", Label: i18n.T("Grant"), Unit: i18n.T("bytes"), Slider: slider(0, 8, 1),
		Help:  i18n.T("What the beacon spends on each slot, under every rule."),
		Value: question.Bind(&q.in.GrantBytes, model.Integer(0, 32)),
	}, {
		Key: "sf-bytes", Label: i18n.T("SF in a grant"), Unit: i18n.T("bytes"), Slider: slider(0, 8, 1),
		Help:  i18n.T("What per-link adds to each grant, to name its SF."),
		Value: question.Bind(&q.in.SFBytes, model.Integer(0, 32)),
	}, {
		Key: "guard", Label: i18n.T("Guard time"), Unit: i18n.T("ms"), Slider: slider(0, 200, 5),
		Help:  i18n.T("The silence after each slot and beacon frame."),
		Value: question.Bind(&q.in.GuardMS, model.Number(0, 1e4)),
	}, {
		Key: "slot-grid", Label: i18n.T("Slot grid"), Unit: i18n.T("ms"), Slider: slider(0, 2000, 10),
		Help:  i18n.T("The unequal slots of per-link are rounded up to a multiple of this. With 0 they pack perfectly."),
		Value: question.Bind(&q.in.SlotGridMS, model.Number(0, 1e5)),
	}})
}

func (q *asking) frameInputs() []question.Input {
	return grouped(i18n.T("Frame"), []question.Input{{
		Key: "frame-bytes", Label: i18n.T("Frame size"), Unit: i18n.T("bytes"), Slider: slider(1, lora.MaxFrameBytes, 1),
		Help:  i18n.T("The size of the packet that each slot carries."),
		Value: question.Bind(&q.in.FrameBytes, model.Integer(1, lora.MaxFrameBytes)),
	}, {
		Key: "bandwidth", Label: i18n.T("Bandwidth"), Unit: i18n.T("kHz"), Slider: slider(62.5, 500, 62.5),
		Help:  i18n.T("The noise grows with the bandwidth."),
		Value: question.Bind(&q.in.BandwidthKHz, model.Number(7.8, 500)),
	}, {
		Key: "coding-rate", Label: i18n.T("Coding rate, 4/n"), Slider: slider(5, 8, 1),
		Help:  i18n.T("From 5 for 4/5 to 8 for 4/8."),
		Value: question.Bind(&q.in.CR, model.Integer(5, 8)),
	}, {
		Key: "preamble", Label: i18n.T("Preamble"), Unit: i18n.T("symbols"), Slider: slider(6, 32, 1),
		Help:  i18n.T("The length of the preamble of each frame."),
		Value: question.Bind(&q.in.PreambleSymbols, model.Integer(6, 65535)),
	}, {
		Key: "low-data-rate", Label: i18n.T("Low data rate from"), Unit: i18n.T("ms"), Slider: slider(0, 64, 1),
		Help:  i18n.T("The symbol length from which low data rate optimisation is on."),
		Value: question.Bind(&q.in.LowDataRateMS, model.Number(0, 1000)),
	}, {
		Key: "implicit-header", Label: i18n.T("Implicit header"),
		Help:  i18n.T("Leave the LoRa header out of each frame."),
		Value: question.Bind(&q.in.ImplicitHeader, model.Switch),
	}, {
		Key: "no-crc", Label: i18n.T("No CRC"),
		Help:  i18n.T("Leave the checksum out of each frame."),
		Value: question.Bind(&q.in.NoCRC, model.Switch),
	}})
}

func (q *asking) linkInputs() []question.Input {
	return grouped(i18n.T("Link budget"), []question.Input{{
		Key: "tx-power", Label: i18n.T("Transmit power"), Unit: i18n.T("dBm"), Slider: slider(0, 30, 1), Relevant: onDisc,
		Help:  i18n.T("The power of every member, with antenna gains."),
		Value: question.Bind(&q.in.TxPowerDBm, model.Number(-30, 60)),
	}, {
		Key: "reference-loss", Label: i18n.T("Loss at 1 m"), Unit: i18n.T("dB"), Slider: slider(20, 60, 0.5), Relevant: onDisc,
		Help:  i18n.T("The path loss over the first metre."),
		Value: question.Bind(&q.in.ReferenceLossDB, model.Number(0, 150)),
	}, {
		Key: "exponent", Label: i18n.T("Loss exponent"), Slider: slider(2, 4, 0.05),
		Help:  i18n.T("How fast loss grows with distance: 2 in free space. In a scene it applies only to wandering."),
		Value: question.Bind(&q.in.Exponent, model.Number(1, 8)),
	}, {
		Key: "noise", Label: i18n.T("Noise in 125 kHz"), Unit: i18n.T("dBm"), Slider: slider(-125, -90, 1), Relevant: onDisc,
		Help:  i18n.T("The noise at every receiver."),
		Value: question.Bind(&q.in.NoiseDBm, model.Number(-150, -30)),
	}, {
		Key: "floor", Label: i18n.T("Floor at SF7"), Unit: i18n.T("dB"), Slider: slider(-12, 0, 0.5),
		Help:  i18n.T("The lowest SNR at which SF7 demodulates."),
		Value: question.Bind(&q.in.FloorDB, model.Number(-30, 30)),
	}, {
		Key: "floor-step", Label: i18n.T("Floor step"), Unit: i18n.T("dB"), Slider: slider(1, 4, 0.1),
		Help:  i18n.T("How much lower the floor is at each further SF."),
		Value: question.Bind(&q.in.FloorStepDB, model.Number(0.1, 10)),
	}})
}

func (q *asking) samplingInputs() []question.Input {
	return grouped(i18n.T("Sampling"), []question.Input{{
		Key: "draws", Label: i18n.T("Geometries"), Slider: slider(8, 8000, 8), Relevant: onDisc,
		Help:  i18n.T("How many random cells are averaged."),
		Value: question.Bind(&q.in.Draws, model.Integer(1, 10_000_000)),
	}, {
		Key: "runs", Label: i18n.T("Runs under churn"), Slider: slider(2, 200, 1),
		Help:  i18n.T("How many runs are averaged under churn, each with its own geometry and fading."),
		Value: question.Bind(&q.in.Runs, model.Integer(1, 10_000_000)),
	}, {
		Key: "seed", Label: i18n.T("Random seed"), Empty: i18n.T("As usual"), Only: answer.InWindow, // the shell has --seed
		Help:  i18n.T("The same seed gives the same result."),
		Value: question.Bind(&q.seed, model.OrEmpty(model.Integer[uint64](0, 1<<53))),
	}})
}
