package i18n

import (
	"math"
	"strings"
	"sync/atomic"
)

// Lengths of the imperial units, in metres.
const (
	FootM = 0.3048
	MileM = 1609.344
)

var imperial atomic.Bool

// SetImperial switches what people read to feet and miles. Files, flags and JSON stay metric.
func SetImperial(on bool) { imperial.Store(on) }

// Imperial reports whether lengths are shown in feet and miles.
func Imperial() bool { return imperial.Load() }

// Unit is a unit of length as people read it.
type Unit struct {
	Symbol Msg
	SizeM  float64
}

// ShortUnit is the unit of heights and short distances: metres or feet.
func ShortUnit() Unit {
	if Imperial() {
		return Unit{Msg("ft"), FootM}
	}
	return Unit{Msg("m"), 1}
}

// LongUnit is the unit of long distances: kilometres or miles.
func LongUnit() Unit {
	if Imperial() {
		return Unit{Msg("mi"), MileM}
	}
	return Unit{Msg("km"), 1000}
}

func (u Unit) format(lengthM float64, decimals int) string {
	return Number(lengthM/u.SizeM, decimals) + "\u00a0" + u.Symbol.String()
}

// Number formats a number with at most the given decimals, in the language's own style.
func Number(value float64, decimals int) string {
	scale := math.Pow10(decimals)
	digits := math.Round(value*scale) + 0 // adding zero turns -0 into 0
	for decimals > 0 && math.Mod(digits, 10) == 0 {
		digits, scale, decimals = digits/10, scale/10, decimals-1
	}
	return printers[Current()]().Sprintf("%.*f", decimals, digits/scale)
}

// Decimal gives numbers that are written for a program the language's decimal sign.
func Decimal(numbers string) string {
	return strings.ReplaceAll(numbers, ".", strings.Trim(Fixed(0, 1), "0"))
}

// Height formats a height: "2.5 m", "1,076 m", "8.2 ft".
func Height(heightM float64) string {
	unit := ShortUnit()
	if math.Abs(heightM) < 100*unit.SizeM {
		return unit.format(heightM, 1)
	}
	return unit.format(heightM, 0)
}

// Distance formats a distance to about three figures: "740 m", "1.39 km", "21.3 km".
func Distance(distanceM float64) string {
	short, long := ShortUnit(), LongUnit()
	switch {
	case distanceM < 999.5*short.SizeM:
		return short.format(distanceM, 0)
	case distanceM < 10*long.SizeM:
		return long.format(distanceM, 2)
	default:
		return long.format(distanceM, 1)
	}
}

// Area formats an area in square kilometres or square miles.
func Area(areaKm2 float64) string {
	unit := LongUnit()
	return unit.format(areaKm2*1e6/unit.SizeM, 1) + "²"
}

// Nodes formats a number of nodes: "1 node", "15 nodes".
func Nodes(count int) string { return T("%d nodes", count) }

// Fixed writes a number with exactly these decimals, for a column or a running clock.
func Fixed(value float64, decimals int) string {
	return printers[Current()]().Sprintf("%.*f", decimals, value)
}

// SignedDB writes a level with its sign, to a tenth of a dB.
func SignedDB(levelDB float64) string {
	levelDB = math.Round(10*levelDB)/10 + 0 // adding zero turns −0 into 0
	if levelDB > 0 {
		return "+" + T("%.1f dB", levelDB)
	}
	return T("%.1f dB", levelDB)
}
