package capacity

import (
	"math"

	"meshplan/model/i18n"
	"meshplan/model/lora"
)

// Rule is a way of choosing the spreading factor.
type Rule uint8

// The rules.
const (
	Static  Rule = iota // one given SF for all
	PerCell             // the fastest SF of the worst reachable member
	PerLink             // each member's own fastest SF
	Oracle              // the one fixed SF that carries most, chosen with hindsight
	ruleCount
)

// Rules lists every rule.
var Rules = [ruleCount]Rule{Static, PerCell, PerLink, Oracle}

// Key names the rule in JSON and CSV.
func (r Rule) Key() string { return [...]string{"static", "per_cell", "per_link", "oracle"}[r] }

// MarshalText writes the Key.
func (r Rule) MarshalText() ([]byte, error) { return []byte(r.Key()), nil }

// String is what people call the rule.
func (r Rule) String() string {
	return [...]i18n.Msg{i18n.Msg("Static"), i18n.Msg("Per-cell"), i18n.Msg("Per-link"), i18n.Msg("Oracle")}[r].String()
}

// census is how many members stand on each rung.
type census [maxRungs]int

// upTo is the number of members on this rung or a faster one.
func (c *census) upTo(rung int) (members int) {
	for _, count := range c[:rung+1] {
		members += count
	}
	return members
}

// slowest returns the slowest rung that anyone reaches, or the unreachable one.
func (c *census) slowest(l Ladder) int {
	for rung := len(l) - 1; rung >= 0; rung-- {
		if c[rung] > 0 {
			return rung
		}
	}
	return len(l)
}

// outcome is what a rule achieves in a superframe, or the sum or mean of that over several.
type outcome struct {
	pps      float64
	grossPPS float64 // without overhead
	reach    float64
	sf       float64 // the mean SF times served
	served   float64 // 1 if the rule had an SF at all
	flips    float64
}

func (o *outcome) add(other outcome) {
	o.pps += other.pps
	o.grossPPS += other.grossPPS
	o.reach += other.reach
	o.sf += other.sf
	o.served += other.served
	o.flips += other.flips
}

func (o outcome) over(count float64) outcome {
	return outcome{
		pps: o.pps / count, grossPPS: o.grossPPS / count, reach: o.reach / count,
		sf: o.sf / count, served: o.served / count, flips: o.flips / count,
	}
}

// schedule works out superframes for a cell of a given size.
type schedule struct {
	in      *Inputs
	ladder  Ladder
	static  Mode
	members int // who have a slot under a rule with one SF for all
	// joined is how many some SF reaches before anything fades or moves. A scene's cell has only those: its other
	// nodes never heard of it. On the disc everyone has a slot, as in the study.
	joined  int
	ofScene bool
	ticks   float64 // that a census is summed over
}

func (c *Cell) schedule() schedule {
	return schedule{
		in: &c.Inputs, ladder: c.Ladder(), static: c.mode(c.StaticSF, false),
		members: c.Size(), ofScene: c.Coordinator != nil, ticks: 1,
	}
}

// enrol returns the schedule for the members of one draw, as they stand at its start.
func (s schedule) enrol(fastest *census) *schedule {
	s.joined = fastest.upTo(len(s.ladder) - 1)
	if s.ofScene {
		s.members = s.joined
	}
	return &s
}

// amongJoined is fixed with slots only for those who have joined. Per-link never pays for the others, so
// only this can be set against it.
func (s schedule) amongJoined(rung int, fastest *census) outcome {
	s.members = s.joined
	return s.fixed(rung, fastest)
}

// uniform is the outcome of giving every member a slot in one mode. The slots of those who are
// not reached are wasted.
func (s *schedule) uniform(m Mode, reached int) outcome {
	reach := float64(reached) / s.ticks
	slots := max(float64(s.members), reach, 1) // fading may bring in one who had not joined
	lengthMS := s.beaconMS(m, int(math.Ceil(slots)), false) + slots*s.slotMS(m, false)
	return outcome{
		pps: 1000 * reach / lengthMS, grossPPS: 1000 * reach / (slots * m.AirtimeMS),
		reach: reach, sf: float64(m.SF), served: 1,
	}
}

// fixed is uniform on a rung of the ladder.
func (s *schedule) fixed(rung int, fastest *census) outcome {
	if !s.ladder.Reaches(rung) {
		return outcome{}
	}
	return s.uniform(s.ladder[rung], fastest.upTo(rung))
}

// perLink is the outcome of giving each reached member a slot in the mode that it holds.
func (s *schedule) perLink(held *census) outcome {
	reached := held.upTo(len(s.ladder) - 1)
	if reached == 0 {
		return outcome{}
	}
	lengthMS := s.beaconMS(s.ladder[held.slowest(s.ladder)], reached, true)
	var airMS, sfSum float64
	for rung, m := range s.ladder {
		count := float64(held[rung])
		lengthMS += count * s.slotMS(m, true)
		airMS += count * m.AirtimeMS
		sfSum += count * float64(m.SF)
	}
	reach := float64(reached)
	return outcome{pps: 1000 * reach / lengthMS, grossPPS: 1000 * reach / airMS, reach: reach, sf: sfSum / reach, served: 1}
}

// slotMS is the length of a slot. Equal slots pack perfectly; per-link's lie on a grid.
func (s *schedule) slotMS(m Mode, perLink bool) float64 {
	if !s.in.Overhead {
		return m.AirtimeMS
	}
	lengthMS := m.AirtimeMS + s.in.GuardMS
	if perLink && s.in.SlotGridMS > 0 {
		const slack = 1e-9 // a slot that fits the grid exactly takes no further step
		if excessMS := math.Mod(lengthMS, s.in.SlotGridMS); excessMS > slack {
			lengthMS += s.in.SlotGridMS - excessMS
		}
	}
	return lengthMS
}

// beaconMS is the time spent on granting slots, in as many frames as that takes. Every member with
// a slot must hear it, so m is the slowest mode in use.
func (s *schedule) beaconMS(m Mode, grants int, perLink bool) float64 {
	if !s.in.Overhead {
		return 0
	}
	grantBytes := s.in.GrantBytes
	if perLink {
		grantBytes += s.in.SFBytes
	}
	frameMS := func(grants int) float64 {
		if size := s.in.BeaconBytes + grants*grantBytes; size > 0 {
			return s.in.airtimeMS(m, size) + s.in.GuardMS
		}
		return 0
	}
	if grantBytes == 0 {
		return frameMS(0)
	}
	perFrame := (lora.MaxFrameBytes - s.in.BeaconBytes) / grantBytes
	full := (grants - 1) / perFrame
	return float64(full)*frameMS(perFrame) + frameMS(grants-full*perFrame)
}

// snapshot is the members' signals at one moment.
type snapshot struct {
	fastest census
	static  int     // members that the static SF reaches
	worstDB float64 // the lowest SNR among the reachable; +Inf if there is none
}

// look takes a snapshot, and writes each member's fastest rung.
func (s *schedule) look(snrDB []float64, rungs []uint8) snapshot {
	shot := snapshot{worstDB: math.Inf(1)}
	static, leastDB := Ladder{s.static}, s.ladder[len(s.ladder)-1].NeedDB
	for i, snr := range snrDB {
		rung := s.ladder.Rung(snr)
		rungs[i] = uint8(rung)
		shot.fastest[rung]++
		shot.static += 1 - static.Rung(snr)
		if snr < shot.worstDB && snr >= leastDB {
			shot.worstDB = snr
		}
	}
	return shot
}

// outcomes holds an outcome for each rule, and per-cell's among those who have joined.
type outcomes struct {
	rules      [ruleCount]outcome
	joinedCell outcome
	joined     int
}

// still is the outcome of every rule for members whose signals do not change.
func (s *schedule) still(shot *snapshot) outcomes {
	slowest := shot.fastest.slowest(s.ladder)
	rules := [ruleCount]outcome{
		Static:  s.uniform(s.static, shot.static),
		PerCell: s.fixed(slowest, &shot.fastest),
		PerLink: s.perLink(&shot.fastest),
		Oracle:  s.fixed(s.oracle(&shot.fastest), &shot.fastest),
	}
	return outcomes{rules: rules, joinedCell: s.amongJoined(slowest, &shot.fastest), joined: s.joined}
}

// oracle returns the rung that carries most as everyone's mode, or the unreachable one.
func (s *schedule) oracle(fastest *census) int {
	best, bestPPS := len(s.ladder), 0.0
	for rung := range s.ladder {
		if pps := s.fixed(rung, fastest).pps; pps > bestPPS {
			best, bestPPS = rung, pps
		}
	}
	return best
}
