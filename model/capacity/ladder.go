package capacity

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"meshplan/model/i18n"
	"meshplan/model/lora"
)

// Mode is one choice of spreading factor and bandwidth.
type Mode struct {
	SF           int
	BandwidthKHz float64
	Wide         bool    // at twice the study's bandwidth
	NeedDB       float64 // floor and margin, as an SNR in the study's bandwidth
	AirtimeMS    float64
}

// String is "SF9", or "SF9/250" for a wide mode.
func (m Mode) String() string {
	if m.Wide {
		return fmt.Sprintf("SF%d/%s", m.SF, i18n.Number(m.BandwidthKHz, 1))
	}
	return fmt.Sprintf("SF%d", m.SF)
}

func (in *Inputs) mode(sf int, wide bool) Mode {
	m := Mode{SF: sf, BandwidthKHz: in.BandwidthKHz, Wide: wide}
	m.NeedDB = in.FloorDB - in.FloorStepDB*float64(sf-FastestSF) + in.MarginDB
	if wide {
		m.BandwidthKHz *= 2
		m.NeedDB += 10 * math.Log10(2)
	}
	m.AirtimeMS = in.airtimeMS(m, in.FrameBytes)
	return m
}

func (in *Inputs) airtimeMS(m Mode, frameBytes int) float64 {
	modem := lora.Modem{SF: m.SF, CR: in.CR, BandwidthKHz: m.BandwidthKHz}
	return modem.FramedAirtimeMS(frameBytes, lora.Framing{
		PreambleSymbols: in.PreambleSymbols, ImplicitHeader: in.ImplicitHeader, NoCRC: in.NoCRC,
		LowDataRate: modem.SymbolMS() >= in.LowDataRateMS,
	})
}

// Ladder is the modes worth choosing, fastest first. Each is slower than the one before and needs
// less signal. A rung is an index into it, and the rung len(ladder) means unreachable.
type Ladder []Mode

// maxRungs is the most modes in a ladder, and one more for the unreachable.
const maxRungs = 2*(SlowestSF-FastestSF+1) + 1

// Ladder returns the modes that the rules choose from.
func (in *Inputs) Ladder() Ladder {
	var modes, ladder Ladder
	for sf := FastestSF; sf <= SlowestSF; sf++ {
		modes = append(modes, in.mode(sf, false))
		if in.WideToo {
			modes = append(modes, in.mode(sf, true))
		}
	}
	slices.SortFunc(modes, func(a, b Mode) int {
		return cmp.Or(cmp.Compare(a.AirtimeMS, b.AirtimeMS), cmp.Compare(a.NeedDB, b.NeedDB))
	})
	for _, m := range modes {
		if len(ladder) == 0 || m.NeedDB < ladder[len(ladder)-1].NeedDB {
			ladder = append(ladder, m)
		}
	}
	return ladder
}

// Rung returns the fastest rung that an SNR reaches.
func (l Ladder) Rung(snrDB float64) int {
	rung := 0
	for i := range l { // counting sign bits has no branch to mispredict, and fading makes any branch a coin toss
		rung += int(math.Float64bits(snrDB-l[i].NeedDB) >> 63)
	}
	return rung
}

// Reaches reports whether a rung is a mode.
func (l Ladder) Reaches(rung int) bool { return rung < len(l) }

// Name is what people call a rung.
func (l Ladder) Name(rung int) string {
	if !l.Reaches(rung) {
		return i18n.T("unreachable")
	}
	return l[rung].String()
}

// commit applies one-sided hysteresis. It returns the rung to hold, given the one held, the fastest
// that the SNR reaches, and the fastest that it reaches with the hysteresis to spare.
func (l Ladder) commit(held, fastest, spared int) int {
	if !l.Reaches(held) {
		spared = fastest
	}
	return max(fastest, min(held, spared))
}

// flips is 1 if moving between two rungs is a flip. Leaving and returning are not.
func (l Ladder) flips(from, to int) int {
	moved := min(max(from-to, to-from), 1)
	return min(moved, len(l)-max(from, to))
}
