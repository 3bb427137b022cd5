package radio

import (
	"math"
	"slices"

	"meshplan/model/link"
	"meshplan/model/lora"
	"meshplan/model/mesh"
)

const (
	// lockSymbols is how much clean preamble a receiver needs.
	lockSymbols = 5
	// typicalFrameBytes is the size of a burst of background load: a position, or a short text.
	typicalFrameBytes = 50
)

// rejectionDB is the lowest ratio of signal to interference at which a frame (row) survives one of
// another spreading factor (column), for SF7 to SF12. It is the stricter of the published matrices,
// usually credited to Croce et al. (2018).
var rejectionDB = [6][6]float64{
	{0, -8, -9, -9, -9, -9},
	{-11, 0, -11, -12, -13, -13},
	{-15, -13, 0, -13, -14, -15},
	{-19, -18, -17, 0, -17, -18},
	{-22, -22, -21, -20, 0, -20},
	{-25, -25, -25, -24, -23, 0},
}

// signal is what the medium needs to know of one tuning.
type signal struct {
	sense    mesh.Time // until carrier sense notices a frame (F-33)
	lock     mesh.Time // of clean preamble, to lock on
	spare    mesh.Time // the part of the preamble that may be lost
	burst    mesh.Time // of background load
	faintest float32   // the lowest level that is drawn for
	// harm says, for each kind of interferer, how many times its level the wanted frame must have.
	harm []float32
}

// signals sorts the nodes by tuning, of which a scene has few.
type signals struct {
	kindOf []int // by node
	kinds  []signal
}

func newSignals(table *link.Table) *signals {
	s := &signals{}
	var tunings []lora.Tuning
	for _, site := range table.Sites {
		kind := slices.IndexFunc(tunings, site.Tuning.Hears)
		if kind < 0 {
			kind, tunings = len(tunings), append(tunings, site.Tuning)
		}
		s.kindOf = append(s.kindOf, kind)
	}
	for _, wanted := range tunings {
		kind := newSignal(wanted)
		for _, other := range tunings {
			kind.harm = append(kind.harm, float32(other.Overlap(wanted)*ratio(protectionDB(wanted, other, table.Scene.CaptureDB))))
		}
		s.kinds = append(s.kinds, kind)
	}
	return s
}

func (s *signals) of(node int) *signal { return &s.kinds[s.kindOf[node]] }

func newSignal(t lora.Tuning) signal {
	symbols := func(count int) mesh.Time { return mesh.Time(math.Ceil(float64(count) * t.SymbolMS())) }
	senseSymbols := 2
	if t.WideBand {
		senseSymbols = 4
	}
	return signal{
		sense: symbols(senseSymbols), lock: symbols(lockSymbols), spare: symbols(t.PreambleSymbols() - lockSymbols),
		burst:    mesh.Time(max(t.AirtimeMS(typicalFrameBytes), 1)),
		faintest: float32(ratio(t.SNRFloorDB() + faintestMarginDB)),
	}
}

// protectionDB is how far a frame must stand above an interferer. Chirps of one slope look alike to
// a receiver, whatever their spreading factors, so they are held to the capture threshold. No table
// covers unequal bandwidths: there the matrix is read at the same difference in slope.
func protectionDB(wanted, other lora.Tuning, captureDB float64) float64 {
	steps := int(math.Round(math.Log2(slope(wanted) / slope(other))))
	if steps == 0 {
		return captureDB
	}
	last := len(rejectionDB) - 1
	row := min(max(wanted.SF-7, 0), last)
	column := min(max(row+steps, 0), last)
	if column == row { // off the edge of the table, so take the neighbour on the other side
		column = max(row-1, 1)
	}
	return rejectionDB[row][column]
}

// slope is how fast a chirp sweeps, in kHz per ms.
func slope(t lora.Tuning) float64 { return t.BandwidthKHz / t.SymbolMS() }
