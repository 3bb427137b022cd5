package link

import (
	"math"

	"meshplan/model"
)

const (
	// ModelErrorDB is about how far a calculated signal is from a measured one.
	ModelErrorDB = 10
	// FadingScaleDB is the scale of the logistic curve from margin to reception, fading included.
	FadingScaleDB = 1.4
)

// Signal is one direction of a link.
type Signal struct {
	RSSIDBm  float64
	SNRDB    float64 // not capped
	MarginDB float64 // above the floor of the sender's spreading factor
	Hears    bool    // frequency, bandwidth and spreading factor match (F-6)
	Decrypts bool    // the receiver has the sender's primary channel (F-13)
	Pinned   bool    // to a measured SNR
	Guessed  bool    // not pinned, and the ground is missing or too coarse
}

// Probability is the share of frames that are received at exactly this margin. For the odds of a link, see ChanceOf.
func Probability(marginDB float64) float64 { return 1 / (1 + math.Exp(-marginDB/FadingScaleDB)) }

// Probability is the share of frames received when nothing interferes, if the margin is exact.
func (s Signal) Probability() float64 {
	if !s.Hears {
		return 0
	}
	return Probability(s.MarginDB)
}

// Usable reports whether at least half of the frames arrive.
func (s Signal) Usable() bool { return s.Hears && s.MarginDB >= 0 }

// SensitivityDBm is the RSSI at which the site's margin is zero.
func (s *Site) SensitivityDBm() float64 { return s.NoiseFloorDBm + s.Tuning.SNRFloorDB() }

// Receive is the calculated signal from one site at another, across a path with this loss.
func Receive(from, to *Site, lossDB float64) Signal {
	return signal(from, to, rssiDBm(from, to, lossDB), model.Opt[float64]{})
}

func signal(from, to *Site, rssiDBm float64, pinnedSNR model.Opt[float64]) Signal {
	s := Signal{RSSIDBm: rssiDBm, SNRDB: rssiDBm - to.NoiseFloorDBm, Hears: to.Tuning.Hears(from.Tuning), Pinned: pinnedSNR.Set}
	if s.Pinned {
		s.RSSIDBm, s.SNRDB = to.NoiseFloorDBm+pinnedSNR.Value, pinnedSNR.Value
	}
	s.MarginDB = s.SNRDB - from.Tuning.SNRFloorDB()
	s.Decrypts = s.Hears && to.Decrypts(&from.Station)
	return s
}

// over notes whether the ground that the signal was calculated over is known.
func (s Signal) over(ground Completeness) Signal {
	s.Guessed = !s.Pinned && ground != Complete
	return s
}

// Pair is the two directions between two sites.
type Pair struct {
	A, B             *Site
	Forward, Reverse Signal // from A to B, and back
	Terrain          Completeness
}

// Usable reports whether frames get through in at least one direction.
func (p *Pair) Usable() bool { return p.Forward.Usable() || p.Reverse.Usable() }

// OneWay reports whether frames get through in exactly one direction.
func (p *Pair) OneWay() bool { return p.Forward.Usable() != p.Reverse.Usable() }

// Undecrypted reports whether a direction is heard but cannot be read.
func (p *Pair) Undecrypted() bool {
	return p.Forward.Usable() && !p.Forward.Decrypts || p.Reverse.Usable() && !p.Reverse.Decrypts
}

// Uncertain reports whether the position of either end is coarse or doubtful.
func (p *Pair) Uncertain() bool { return p.A.Uncertain() || p.B.Uncertain() }
