package link

import (
	"math"

	"meshplan/model/i18n"
)

const (
	// SolidDB is the calculated margin from which a link is solid.
	SolidDB = ModelErrorDB
	// MeasuredSolidDB is the same for a measured margin. At it nine frames in ten arrive.
	MeasuredSolidDB = 3

	// ChanceErrorDB is the standard deviation of a real margin about a calculated one. It was chosen to
	// match how often 4,087 links in Brno were ever heard.
	ChanceErrorDB = 11
	// MeasuredErrorDB is that about a measured margin. It is not fitted: it gives a grade the same odds
	// whether the margin was calculated or measured.
	MeasuredErrorDB = 1.0 * ChanceErrorDB * MeasuredSolidDB / SolidDB
)

// Grade is how far a link can be relied on. Whatever names or colours a link asks here.
type Grade uint8

// The grades, from worst to best.
const (
	Incompatible Grade = iota // the radios are tuned differently
	Unlikely                  // a margin below zero
	Unknown                   // not measured, and the ground is missing or too coarse
	Marginal                  // from zero up to solid
	Solid
)

func (g Grade) String() string {
	return [...]string{"incompatible", "unlikely", "unknown", "marginal", "solid"}[g]
}

// Label is the grade for people.
func (g Grade) Label() i18n.Msg {
	return [...]i18n.Msg{
		i18n.Msg("Incompatible"), i18n.Msg("Unlikely"), i18n.Msg("Unknown"), i18n.Msg("Marginal"), i18n.Msg("Solid"),
	}[g]
}

// GradeOf grades a margin that was calculated over known ground.
func GradeOf(marginDB float64) Grade { return Signal{MarginDB: marginDB, Hears: true}.Grade() }

// Grade grades one direction.
func (s Signal) Grade() Grade {
	switch {
	case !s.Hears:
		return Incompatible
	case s.Guessed:
		return Unknown
	case s.solidity() >= 1:
		return Solid
	case s.MarginDB >= 0:
		return Marginal
	}
	return Unlikely
}

// solidity is the margin as a share of a solid one, which puts measured and calculated margins on one scale.
func (s Signal) solidity() float64 {
	if s.Pinned {
		return s.MarginDB / MeasuredSolidDB
	}
	return s.MarginDB / SolidDB
}

// Weaker is the direction that is less likely to work: the one with the smaller margin, unless only one
// of them was measured.
func (p *Pair) Weaker() Signal {
	if p.Reverse.solidity() < p.Forward.solidity() {
		return p.Reverse
	}
	return p.Forward
}

// Grade is that of the weaker direction. Measuring one direction does not make the other known.
func (p *Pair) Grade() Grade { return min(p.Forward.Grade(), p.Reverse.Grade()) }

// ChanceOf is the chance that a link with this calculated margin works at all, given the model's error.
func ChanceOf(marginDB float64) float64 { return normal(marginDB / ChanceErrorDB) }

// Chance is the chance that this direction works at all. If its grade is Unknown, that holds only for the
// ground that was assumed.
func (s Signal) Chance() float64 {
	switch {
	case !s.Hears:
		return 0
	case s.Pinned:
		return normal(s.MarginDB / MeasuredErrorDB)
	}
	return ChanceOf(s.MarginDB)
}

// Chance is the chance that the link works both ways. The two directions share one path, and so one
// error, which makes it the weaker one's.
func (p *Pair) Chance() float64 { return p.Weaker().Chance() }

// normal is the standard normal distribution function.
func normal(z float64) float64 { return math.Erfc(-z/math.Sqrt2) / 2 }

// Usable is Signal(from, to).Usable(), without the cost of the rest.
func (t *Table) Usable(from, to int) bool {
	leastDB, _ := t.leastDB(pairIndex(from, to))
	if !t.pinned[from] && !t.means.reaches(from, to, leastDB-roundingDB) {
		return false
	}
	sender := t.Sites[from].Tuning
	snrDB, exact := t.MostSNRDB(from, to)
	if !exact && snrDB >= sender.SNRFloorDB() {
		snrDB = t.SNRDB(from, to)
	}
	return snrDB >= sender.SNRFloorDB() && t.Sites[to].Tuning.Hears(sender)
}
