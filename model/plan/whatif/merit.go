package whatif

import (
	"meshplan/model"
	"meshplan/model/sim/study"
	"meshplan/model/stats"
)

// Advice weighs several things, so each is given a price in delivery. The sum is a change's merit, as a
// share from 0 to 1 like delivery itself. The prices are our judgement, and docs/advice.md states them.

const (
	// LeastGain is the smallest merit that is worth reconfiguring a mesh for.
	LeastGain = 0.005
	// mostLoss is how much delivery may be given up for a freer channel. More is a trade for the user to judge.
	mostLoss = 0.01
	// leastCrowding is the smallest rise in utilisation that counts against a channel that is busy already.
	leastCrowding = 0.005
	// doublingPrice is what twice the handheld coverage is worth, and what half of it costs.
	doublingPrice = 0.03
	// leavingPrice is for moving to another preset, where visitors and newcomers on the old one are not heard.
	leavingPrice = 0.03
	// neighboursPrice is what it would cost to lose contact with known neighbours, if they were the whole mesh.
	neighboursPrice = 0.25
)

// loadCost is the price of the headroom that a utilisation takes. A further point costs nothing on an
// empty channel, and rises evenly to a point of delivery at BusyShare.
func loadCost(utilisation float64) float64 {
	if utilisation > BusyShare {
		return utilisation - BusyShare/2
	}
	return utilisation * utilisation / (2 * BusyShare)
}

// Edge is how one version of a mesh stands against another, run for run.
type Edge struct {
	Runs     int
	From     float64 // the other version's mean delivery
	Delivery stats.Estimate
	Load     stats.Estimate // of the utilisation at the busiest node
	Merit    stats.Estimate
	peak     float64 // that utilisation afterwards
}

// Crowds reports whether the change takes the busiest node past BusyShare, or further past it.
func (e Edge) Crowds() bool { return e.peak >= BusyShare && e.Load.Mean > leastCrowding }

// Harmless reports whether the change leaves room on the channel, and gives up hardly any delivery.
func (e Edge) Harmless() bool { return !e.Crowds() && e.Delivery.Mean >= -mostLoss }

// Wins reports whether the change is harmless, and its merit beyond the noise and at least so much.
func (e Edge) Wins(least float64) bool {
	return e.Runs >= MinRuns && e.Harmless() && e.Merit.Low > 0 && e.Merit.Mean >= least
}

// sample is what an Edge needs of one run.
type sample struct {
	delivery model.Opt[float64]
	peak     float64
	ownReach []model.Opt[float64] // by node; nil unless the lab judges sender by sender
}

func (l *Lab) samples(r *study.Report) []sample {
	samples := make([]sample, len(r.Runs))
	for i, run := range r.Runs {
		samples[i] = sample{delivery: run[l.Delivery], peak: run[study.PeakUtilisation].Value}
		if r.OwnReach != nil {
			samples[i].ownReach = r.OwnReach[i]
		}
	}
	return samples
}

// gainOver is the rise in delivery. Sender by sender, it does not depend on who broadcasts how often.
func (s sample) gainOver(before sample) (gain float64, known bool) {
	if s.ownReach == nil || len(s.ownReach) != len(before.ownReach) {
		return s.delivery.Value - before.delivery.Value, s.delivery.Set && before.delivery.Set
	}
	senders := 0
	for place, reach := range s.ownReach {
		if was := before.ownReach[place]; reach.Set && was.Set {
			gain += reach.Value - was.Value
			senders++
		}
	}
	return gain / float64(max(senders, 1)), senders > 0
}

// gainsOver returns samples whose delivery is their rise over a baseline's.
func gainsOver(baseline, samples []sample) []sample {
	gains := make([]sample, len(baseline))
	for i, before := range baseline {
		gain, known := samples[i].gainOver(before)
		gains[i] = sample{delivery: model.Opt[float64]{Value: gain, Set: known}, peak: samples[i].peak}
	}
	return gains
}

// edgeOf compares the runs that both versions have had. The bonus is the merit of what no run shows.
func edgeOf(before, after []sample, bonus float64) Edge {
	var from, delivery, load, merit, peak stats.Sample
	for i := range min(len(before), len(after)) {
		gain, known := after[i].gainOver(before[i])
		if !known {
			continue
		}
		from.Add(before[i].delivery.Value)
		delivery.Add(gain)
		load.Add(after[i].peak - before[i].peak)
		merit.Add(gain - loadCost(after[i].peak) + loadCost(before[i].peak) + bonus)
		peak.Add(after[i].peak)
	}
	return Edge{
		Runs: merit.Count(), Delivery: delivery.Estimate(), Load: load.Estimate(), Merit: merit.Estimate(),
		From: from.Estimate().Mean, peak: peak.Estimate().Mean,
	}
}

// RoomFor is about how many nodes like today's the channel has room for, if its use grows with their number.
// It is absent where the background load alone fills it, or the mesh sends nothing.
func (o *Outcome) RoomFor() model.Opt[float64] {
	background := o.Links().Scene.BackgroundLoadPct / 100
	own := o.Mean(study.PeakUtilisation) - background
	if own <= 0 || background >= BusyShare {
		return model.Opt[float64]{}
	}
	return model.Some(float64(o.Size()) * (BusyShare - background) / own)
}
