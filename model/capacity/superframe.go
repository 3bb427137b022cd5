package capacity

// SlotUse is what a slot is spent on.
type SlotUse uint8

// The uses of a slot.
const (
	Packet SlotUse = iota
	Wasted         // its member is not reached
	Beacon
)

// Slots is a run of equal slots.
type Slots struct {
	Use      SlotUse
	Mode     Mode
	Count    int
	AirMS    float64 // the part of each slot that is on the air
	LengthMS float64 // of each slot, with its guard time and packing
}

// Superframe is one round in which every member has its turn. It is empty if the rule has no SF.
type Superframe []Slots

// LengthMS is the length of the round.
func (f Superframe) LengthMS() (lengthMS float64) {
	for _, slots := range f {
		lengthMS += float64(slots.Count) * slots.LengthMS
	}
	return lengthMS
}

// Packets is the number of packets that the round delivers.
func (f Superframe) Packets() (packets int) {
	for _, slots := range f {
		if slots.Use == Packet {
			packets += slots.Count
		}
	}
	return packets
}

// Superframes returns each rule's round for the first geometry, without fading or movement.
func (s *Study) Superframes() [ruleCount]Superframe {
	var cr crowd
	s.Cell.scatter(&cr, 0)
	everyone := s.Cell.schedule()
	shot := everyone.look(cr.snrDB, cr.rungs)
	plan := everyone.enrol(&shot.fastest)
	frames := [ruleCount]Superframe{Static: plan.uniformFrame(plan.static, shot.static)}
	slowest, best := shot.fastest.slowest(s.Ladder), plan.oracle(&shot.fastest)
	if !s.Ladder.Reaches(slowest) {
		return frames
	}
	reached := shot.fastest.upTo(slowest)
	frames[PerCell] = plan.uniformFrame(s.Ladder[slowest], reached)
	frames[Oracle] = plan.uniformFrame(s.Ladder[best], shot.fastest.upTo(best))
	frames[PerLink] = plan.beacon(s.Ladder[slowest], reached, true)
	for rung, m := range s.Ladder {
		frames[PerLink] = frames[PerLink].with(Slots{
			Use: Packet, Mode: m, Count: shot.fastest[rung], AirMS: m.AirtimeMS, LengthMS: plan.slotMS(m, true),
		})
	}
	return frames
}

func (s *schedule) uniformFrame(m Mode, reached int) Superframe {
	return s.beacon(m, s.members, false).
		with(Slots{Use: Packet, Mode: m, Count: reached, AirMS: m.AirtimeMS, LengthMS: s.slotMS(m, false)}).
		with(Slots{Use: Wasted, Mode: m, Count: s.members - reached, AirMS: m.AirtimeMS, LengthMS: s.slotMS(m, false)})
}

func (s *schedule) beacon(m Mode, grants int, perLink bool) Superframe {
	lengthMS := s.beaconMS(m, grants, perLink)
	return Superframe{}.with(Slots{Use: Beacon, Mode: m, Count: 1, AirMS: lengthMS - s.in.GuardMS, LengthMS: lengthMS})
}

func (f Superframe) with(slots Slots) Superframe {
	if slots.Count == 0 || slots.LengthMS == 0 {
		return f
	}
	return append(f, slots)
}
