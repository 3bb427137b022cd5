package calibrate

import (
	"math"

	"meshplan/model"
	"meshplan/model/i18n"
)

const (
	// MinPlaces is the fewest places with more than a lower bound that support a calibration.
	MinPlaces = 8
	// A calibration helps if it cuts the held-out RMSE by both of these.
	leastGainDB, leastGainShare = 0.5, 0.05
	// leastFlatteryDB is the effect of lost frames that is too small to stand in a calibration's way.
	leastFlatteryDB = 2
)

// Method is what a calibration changes.
type Method uint8

// An Offset is added to every path loss of the scene's model. Exponent fits the classic model's.
const (
	Offset Method = iota
	Exponent
)

// Methods lists them all.
var Methods = []Method{Offset, Exponent}

func (m Method) String() string { return [...]string{"offset", "exponent"}[m] }

// Label is the method for people.
func (m Method) Label() i18n.Msg {
	return [...]i18n.Msg{i18n.Msg("Path loss offset"), i18n.Msg("Classic model's exponent")}[m]
}

func (m Method) observe(samples []sample) []observation {
	observations := make([]observation, len(samples))
	for i, s := range samples {
		observations[i] = observation{errorDB: s.ErrorDB(), perUnitDB: 1, weight: s.weight, atLeast: s.Reading == AtLeast, fold: s.fold}
		if m == Exponent {
			observations[i].errorDB, observations[i].perUnitDB = s.MeasuredDB-s.classicDB, 10*math.Log10(s.DistanceM)
		}
	}
	return observations
}

// Verdict says whether a calibration should be used.
type Verdict uint8

// Only one that Helps can be applied.
const (
	TooThin Verdict = iota
	TooCoarse
	Implausible
	NoBetter
	Flattering
	Helps
)

func (v Verdict) String() string {
	return [...]string{"too_thin", "too_coarse", "implausible", "no_better", "flattering", "helps"}[v]
}

// Calibration is one method fitted to the measurements.
type Calibration struct {
	Method  Method
	Verdict Verdict
	Value   float64             // the scene's whole offset in dB, or its exponent, if HeldOut is set
	HeldOut model.Opt[Accuracy] // on places that the fit had not seen
	Summary string
}

// Calibration returns what a method makes of the measurements.
func (c *Comparison) Calibration(m Method) Calibration { return c.calibrations[m] }

// Apply returns the scene with the calibration, or says why the measurements do not support it.
func (k Calibration) Apply(scene *model.Scene) (*model.Scene, error) {
	switch {
	case k.Verdict != Helps:
		return nil, i18n.Errorf("the calibration was not applied. %s", k.Summary)
	case k.Method == Exponent:
		return asClassic(scene).With(func(s *model.Scene) { s.Exponent = model.Some(k.Value) }), nil
	}
	return scene.With(func(s *model.Scene) { s.LossOffsetDB = k.Value }), nil
}

func (c *Comparison) calibrate(m Method, samples []sample) Calibration {
	k, places := Calibration{Method: m}, exactPlaces(samples)
	if places >= MinPlaces {
		k.HeldOut = heldOut(m.observe(samples))
	}
	switch {
	case k.HeldOut.Set:
		c.judge(&k, samples)
	case places >= MinPlaces:
		k.Summary = i18n.T("The data is too thin: every reading under the SNR ceiling is in one part of the area.")
	case c.Receptions[Coarse] > c.Receptions[Counted]:
		k.Verdict = TooCoarse
		k.Summary = i18n.T("The positions are too coarse for a calibration. Places or links with exact positions and readings: %d of the %d needed.", places, MinPlaces)
	default:
		k.Summary = i18n.T("The data is too thin for a calibration. Separate places or links with exact readings: %d of the %d needed.", places, MinPlaces)
	}
	return k
}

func exactPlaces(samples []sample) int {
	places := map[int]bool{}
	for _, s := range samples {
		if s.Reading != AtLeast {
			places[s.place] = true
		}
	}
	return len(places)
}

// judge fits the value to all the samples, and gives the verdict.
func (c *Comparison) judge(k *Calibration, samples []sample) {
	surplus, _ := fit(k.Method.observe(samples))
	var key, change string
	var inUse bool
	if k.Method == Offset {
		k.Value = math.Round(10*(c.Scene.LossOffsetDB-surplus)) / 10
		key, change = "loss_offset_db", i18n.T("An offset of %s", Signed(k.Value))
		inUse = k.Value == c.Scene.LossOffsetDB
	} else {
		k.Value = math.Round(100*(c.Scene.Exponent.Or(c.Scene.Environment.Exponent())-surplus)) / 100
		key, change = "exponent", i18n.T("The classic model with an exponent of %.2f", k.Value)
		inUse = c.Scene.Model == model.ClassicModel && c.Scene.Exponent == model.Some(k.Value)
	}
	_, refusal := c.Scene.Set(model.SceneSettings.Find(key), model.FormatNumber(k.Value))
	nowDB, thenDB := c.Accuracy.Value.RMSEDB, k.HeldOut.Value.RMSEDB
	switch {
	case refusal != nil:
		k.Verdict, k.Summary = Implausible, i18n.T("%s is not plausible. Check positions, heights and antennas.", change)
	case inUse:
		k.Verdict, k.Summary = NoBetter, i18n.T("%s is already in use. Its RMSE on held-out places is %.1f dB.", change, thenDB)
	case nowDB-thenDB < max(leastGainDB, leastGainShare*nowDB):
		k.Verdict, k.Summary = NoBetter, i18n.T("%s does not help: the RMSE on held-out places is %.1f dB, against %.1f dB now.", change, thenDB, nowDB)
	case c.Accuracy.Value.BiasDB > 0 && flatteryDB(samples) > max(leastFlatteryDB, c.Accuracy.Value.BiasDB/2):
		k.Verdict, k.Summary = Flattering, i18n.T("%s would be too hopeful: the signals look strong largely because weaker frames never reached the log.", change)
	default:
		k.Verdict, k.Summary = Helps, i18n.T("%s cuts the RMSE from %.1f dB to %.1f dB on held-out places.", change, nowDB, thenDB)
	}
}

// flatteryDB is how much of the bias goes away once the frames that were too weak to arrive are
// allowed for. It rests on the tail of a normal curve, so it may veto a calibration but never sets one.
func flatteryDB(samples []sample) float64 {
	const enough = 1000 // this fit settles slowly, and needs no precision
	var few []sample
	for i := 0; i < len(samples); i += 1 + len(samples)/enough {
		few = append(few, samples[i])
	}
	observations := Offset.observe(few)
	seenDB, _ := fit(observations)
	for i, s := range few {
		observations[i].lostBelowDB = model.Some(s.ErrorDB() - max(s.marginDB, 0))
	}
	allDB, _ := fit(observations)
	return seenDB - allDB
}

// Offers returns these methods' calibrations. If the data supports none, one says so for all.
func (c *Comparison) Offers(methods ...Method) (offers []Calibration) {
	for _, m := range methods {
		if offers = append(offers, c.calibrations[m]); !c.calibrations[m].HeldOut.Set {
			break
		}
	}
	return offers
}
