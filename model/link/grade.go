package link

import "meshplan/model/i18n"

const (
	// SolidDB is the calculated margin from which a link is solid.
	SolidDB = ModelErrorDB
	// MeasuredSolidDB is the same for a measured margin. At it nine frames in ten arrive.
	MeasuredSolidDB = 3
)

// Grade is how far a link can be relied on. Whatever names or colours a link asks here.
type Grade uint8

// The grades, from worst to best.
const (
	Incompatible Grade = iota // the radios are tuned differently
	Unlikely                  // a margin below zero
	Marginal                  // from zero up to solid
	Solid
)

func (g Grade) String() string {
	return [...]string{"incompatible", "unlikely", "marginal", "solid"}[g]
}

// Label is the grade for people.
func (g Grade) Label() i18n.Msg {
	return [...]i18n.Msg{i18n.Msg("Incompatible"), i18n.Msg("Unlikely"), i18n.Msg("Marginal"), i18n.Msg("Solid")}[g]
}

// GradeOf grades a margin that was calculated over known ground.
func GradeOf(marginDB float64) Grade { return Signal{MarginDB: marginDB, Hears: true}.Grade() }

// Grade grades one direction.
func (s Signal) Grade() Grade {
	switch {
	case !s.Hears:
		return Incompatible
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

// Grade is that of the weaker direction.
func (p *Pair) Grade() Grade { return p.Weaker().Grade() }

// Usable is Signal(from, to).Usable(), without the cost of the rest.
func (t *Table) Usable(from, to int) bool {
	sender := t.Sites[from].Tuning
	return t.SNRDB(from, to) >= sender.SNRFloorDB() && t.Sites[to].Tuning.Hears(sender)
}
