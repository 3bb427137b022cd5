package calibrate

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"meshplan/model"
	"meshplan/model/link"
	"meshplan/model/stats"
)

// Accuracy is how far measured signals lie from predicted ones.
type Accuracy struct {
	BiasDB float64 // the mean of measured minus predicted
	RMSEDB float64
}

// errorFunc gives a sample's measured signal less what some calibration predicts for it.
type errorFunc func(sample) float64

func (s sample) errorDB() float64 { return s.ErrorDB() }

func observe(samples []sample, errorDB errorFunc) []stats.Observation {
	observations := make([]stats.Observation, len(samples))
	for i, s := range samples {
		observations[i] = stats.Observation{
			Value: errorDB(s), Weight: s.weight, AtLeast: s.Reading == AtLeast, AtMost: s.Reading == Missed,
		}
	}
	return observations
}

func accuracyOf(errors []stats.Observation) model.Opt[Accuracy] {
	fit, ok := stats.FitCensored(errors)
	return model.Opt[Accuracy]{Value: Accuracy{BiasDB: fit.Mean, RMSEDB: fit.RMS()}, Set: ok}
}

// heldOut is the accuracy of a method on samples that its fit has not seen, one fold at a time.
// It is absent if some fold holds every exact reading.
func heldOut(m Method, samples []sample) model.Opt[Accuracy] {
	// A sender's offset serves only that sender, so each is tried in new directions of its own.
	groups := [][]sample{samples}
	if m == Senders {
		groups = bySender(samples)
	}
	foldOf := foldsOf(groups...)
	var unseen []stats.Observation
	for fold := range folds {
		var training, held []sample
		for _, s := range samples {
			if foldOf[s.place] == fold {
				held = append(held, s)
			} else {
				training = append(training, s)
			}
		}
		if exactPlaces(training) == 0 {
			return model.Opt[Accuracy]{}
		}
		unseen = append(unseen, observe(held, m.fit(training).errorDB)...)
	}
	return accuracyOf(unseen)
}

// fitted is what a method has found. Its surpluses are by how much the signals were stronger than predicted.
type fitted struct {
	surplus float64        // in dB, or in units of the exponent
	senders []SenderOffset // beside the surplus of all
	errorDB errorFunc
}

// fit needs a sample that is more than a bound.
func (m Method) fit(samples []sample) fitted {
	switch m {
	case Exponent:
		return fitExponent(samples)
	case Senders:
		return fitSenders(samples)
	}
	all, _ := stats.FitCensored(observe(samples, sample.errorDB))
	return fitted{surplus: all.Mean, errorDB: func(s sample) float64 { return s.ErrorDB() - all.Mean }}
}

func fitExponent(samples []sample) fitted {
	classicErrorDB := func(s sample) float64 { return s.MeasuredDB - s.classicDB }
	perUnitDB := func(s sample) float64 { return 10 * math.Log10(s.DistanceM) }
	observations := observe(samples, classicErrorDB)
	for i, s := range samples {
		observations[i].Per = perUnitDB(s)
	}
	slope, _ := stats.FitCensored(observations)
	return fitted{surplus: slope.Mean, errorDB: func(s sample) float64 { return classicErrorDB(s) - slope.Mean*perUnitDB(s) }}
}

const (
	// MinSenderPlaces is the fewest places where a sender must be heard to have an offset of its own.
	MinSenderPlaces = 3
	// halfTrustPlaces is the number of places at which a sender gets half of its own difference from the rest.
	halfTrustPlaces = 5
)

// bareErrorDB is the error as it would be if the sender had no offset.
func (s sample) bareErrorDB() float64 { return s.ErrorDB() - s.From.SenderOffsetDB.Value }

// fitSenders finds one offset for all, and draws each sender's own towards it: all + (own − all)·n/(n + 5),
// for a sender that was heard at n places.
func fitSenders(samples []sample) fitted {
	all, _ := stats.FitCensored(observe(samples, sample.bareErrorDB))
	f, offsetsDB := fitted{surplus: all.Mean}, map[*model.Node]float64{}
	for _, own := range bySender(samples) {
		places := countPlaces(own, func(r Reading) bool { return r != Missed })
		fit, ok := stats.FitCensored(observe(own, sample.bareErrorDB))
		if !ok || places < MinSenderPlaces {
			continue
		}
		surplusDB := (fit.Mean - all.Mean) * float64(places) / float64(places+halfTrustPlaces)
		if surplusDB > 0 && flatters(own, sample.bareErrorDB, surplusDB) {
			surplusDB = 0
		}
		offset := SenderOffset{Node: own[0].From, OffsetDB: link.Tenths(-surplusDB), Places: places}
		f.senders, offsetsDB[offset.Node] = append(f.senders, offset), offset.OffsetDB
	}
	f.errorDB = func(s sample) float64 { return s.bareErrorDB() - all.Mean + offsetsDB[s.From] }
	return f
}

func bySender(samples []sample) (groups [][]sample) {
	index := map[*model.Node]int{}
	for _, s := range samples {
		i, known := index[s.From]
		if !known {
			i = len(groups)
			index[s.From], groups = i, append(groups, nil)
		}
		groups[i] = append(groups[i], s)
	}
	return groups
}

func exactPlaces(samples []sample) int { return countPlaces(samples, Reading.Exact) }

func countPlaces(samples []sample, counts func(Reading) bool) int {
	places := map[int]bool{}
	for _, s := range samples {
		if counts(s.Reading) {
			places[s.place] = true
		}
	}
	return len(places)
}

// flatters reports whether much of a surplus goes away once the frames that were too weak to arrive are
// allowed for, in the logs that do not tell of them. Each reception stands for as many lost frames as the
// fit so far expects, and the fit is repeated until it settles (truncated regression). That rests on the
// tail of a normal curve, so it may veto a calibration but never sets one.
func flatters(samples []sample, errorDB errorFunc, surplusDB float64) bool {
	const (
		enough          = 1000 // this fit settles slowly, and needs no precision
		rounds, settled = 100, 0.005
		rarest          = 0.02 // keeps one freak reception from standing for thousands
		leastFlatteryDB = 2    // which is too small to stand in a calibration's way
	)
	if !slices.ContainsFunc(samples, func(s sample) bool { return !s.watched }) {
		return false
	}
	var few []sample
	for i := 0; i < len(samples); i += 1 + len(samples)/enough {
		few = append(few, samples[i])
	}
	seen := observe(few, errorDB)
	first, ok := stats.FitCensored(seen)
	fit := first
	for round := 0; ok && fit.Sigma > 0 && round < rounds; round++ {
		all := slices.Clone(seen)
		for _, s := range few {
			limitDB := errorDB(s) - max(s.marginDB, 0)
			arrives := max(distuv.UnitNormal.Survival((limitDB-fit.Mean)/fit.Sigma), rarest)
			if !s.watched && arrives < 1 {
				all = append(all, stats.Observation{Value: limitDB, AtMost: true, Weight: s.weight * (1 - arrives) / arrives})
			}
		}
		last := fit
		fit, ok = stats.FitCensored(all)
		if math.Abs(fit.Mean-last.Mean) < settled {
			break
		}
	}
	return first.Mean-fit.Mean > max(leastFlatteryDB, surplusDB/2)
}
