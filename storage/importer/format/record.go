package format

import (
	"math"

	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/geo"
)

// Value is one setting as text, under its key in model.NodeSettings or model.SceneSettings.
type Value struct {
	Key, Text string
}

// Record is what one source says about one node. Every format reads into it.
type Record struct {
	ID       model.NodeID // zero where the source gives none
	Values   []Value
	Hardware string   // the firmware's HardwareModel, by name or number
	Assumed  []string // keys of values that the source itself marks as guesses

	Region string // by name or number, where the source gives the node's own

	// OfRadio marks a radio's own settings, in which the power is the number set on it and not its output.
	OfRadio bool

	Activity model.Activity

	// What only an export says.
	OwnDevice *model.Device        // the figures of its device, where that is not in the catalogue
	MovedFrom model.Opt[orb.Point] // its original position
	Pins      []model.Pin          // of links from this node, with From left zero

	Fix       Fix
	Elsewhere bool                 // the source knows the position to be false
	LastGood  Fix                  // stands in for a false position
	OffsetM   model.Opt[orb.Point] // east and north of an origin that the user chooses

	// OnAir says that the radio whose database this is has heard the node itself, and not through MQTT.
	OnAir bool
	Flaw  error // why one of the source's values was left out

	// Hearsay fills gaps and replaces nothing: a name in an old log, or a server's placeholder.
	Hearsay bool
	// Fail, where set, makes a bad value fail the import and says where in the file it is.
	// Otherwise the value is left out and the preview says so.
	Fail func(key string, cause error) error
}

// Name is the long name, or empty.
func (r *Record) Name() string {
	for _, v := range r.Values {
		if v.Key == "name" {
			return v.Text
		}
	}
	return ""
}

// set records a value, unless the source left it empty.
func (r *Record) set(key, text string) {
	if text != "" {
		r.Values = append(r.Values, Value{key, text})
	}
}

// Fix is a position and how far it can be trusted.
type Fix struct {
	At           model.Opt[orb.Point]
	UncertaintyM float64 // side of the cell that a coarsened position stands for
	Doubtful     bool
}

// unitDeg is the unit of coordinates on air.
const unitDeg = 1e-7

// newFix returns no position for a point off the globe or at 0, 0, where radios without a fix report.
func newFix(lat, lon float64) Fix { return roundedFix(lat, lon, unitDeg) }

// roundedFix is newFix for coordinates that were printed in steps of stepDeg.
func roundedFix(lat, lon, stepDeg float64) Fix {
	p := geo.At(lat, lon)
	if geo.Check(p) != nil || geo.Unplaced(p) {
		return Fix{}
	}
	fix := Fix{At: model.Some(p)}
	// Coarsening moves a point to the middle of a cell, which gives the precision away. Cells too
	// small to tell from chance are not tried.
	for bits := 10; bits <= 19 && cellDeg(bits) > 50*stepDeg; bits++ {
		centred := func(deg float64) bool {
			middle := (math.Floor(deg/cellDeg(bits)) + 0.5) * cellDeg(bits)
			return math.Abs(deg-middle) <= 0.51*stepDeg
		}
		if centred(lat) && centred(lon) {
			fix.coarsen(bits)
		}
	}
	return fix
}

// wireFix is newFix for coordinates in units of 1e-7 degree.
func wireFix(lat, lon float64) Fix { return newFix(lat/1e7, lon/1e7) }

// coarsen notes that only the top bits of each coordinate are real. Zero means that nobody said.
func (f *Fix) coarsen(bits int) {
	if f.At.Set && bits > 0 && bits < 32 {
		f.UncertaintyM = max(f.UncertaintyM, math.Round(cellDeg(bits)*geo.MetresPerDegree))
	}
}

func cellDeg(bits int) float64 { return unitDeg * float64(int64(1)<<(32-bits)) }
