package propagation

import "math"

// Logarithms and exponentials are most of what a cell of a coverage map costs. These are good to
// ten digits, and several times faster than the standard library's, which are good to the last bit.

const (
	tableBits    = 7
	tableSize    = 1 << tableBits
	mantissaBits = 52
	exponentBias = 1023
)

// For each slice of the octave from 1 to 2: the inverse and the logarithm of its middle, and a power of two.
var octave = func() (table [tableSize]struct{ inverse, ln, power float64 }) {
	for i := range table {
		middle := 1 + (float64(i)+0.5)/tableSize
		table[i].inverse, table[i].ln, table[i].power = 1/middle, math.Log(middle), math.Exp2(float64(i)/tableSize)
	}
	return table
}()

// ln takes a number that is not negative. For zero it gives about −709.
func ln(x float64) float64 {
	bits := math.Float64bits(x)
	slice := &octave[bits>>(mantissaBits-tableBits)%tableSize]
	r := math.Float64frombits(bits&(1<<mantissaBits-1)|exponentBias<<mantissaBits)*slice.inverse - 1
	return float64(int(bits>>mantissaBits)-exponentBias)*math.Ln2 + slice.ln + r + r*r*(r*(1.0/3)-0.5)
}

// exp saturates where the true value would overflow.
func exp(x float64) float64 {
	const limit, stepLn = 700, math.Ln2 / tableSize
	if x < -limit {
		return 0
	}
	if x > limit {
		x = limit
	}
	steps := int(x * (1 / stepLn))
	r := x - float64(steps)*stepLn
	scale := math.Float64frombits(uint64(steps>>tableBits+exponentBias) << mantissaBits)
	return scale * octave[steps&(tableSize-1)].power * (1 + r + r*r*(0.5+r*(1.0/6)))
}

func log10(x float64) float64 { return ln(x) * math.Log10E }

func exp10(x float64) float64 { return exp(x * math.Ln10) }

func power(base, exponent float64) float64 { return exp(exponent * ln(base)) }

// The arc tangents of the slopes from −1 to 1, in steps.
var arcs = func() (table [2*arcSteps + 1]float64) {
	for i := range table {
		table[i] = math.Atan(float64(i-arcSteps) / arcSteps)
	}
	return table
}()

const arcSteps = 64

// atan goes on from the nearest of the arcs by the start of its series.
func atan(x float64) float64 {
	if !(x*x < 1) {
		return math.Atan(x)
	}
	i := int(x*arcSteps + (arcSteps + 0.5))
	nearest := float64(i-arcSteps) / arcSteps
	rest := (x - nearest) / (1 + x*nearest)
	return arcs[i] + rest - rest*rest*rest*(1.0/3)
}

// trisect is sin(asin(y) / 3), which equals cos(π/3 + acos(y)/3). Written as ½ − t, it solves
// t²(6 − 4t) = 1 − |y|. The first guess is good to three digits, and each of Newton's steps doubles them.
func trisect(y float64) float64 {
	rest := atLeast(1-math.Abs(y), 1e-30)
	root := math.Sqrt(rest)
	t := root * (0.40825 + root*(0.05+root*0.04175))
	for range 2 {
		t -= (t*t*(6-4*t) - rest) / (12 * t * (1 - t))
	}
	return math.Copysign(0.5-t, y)
}

// atLeast and atMost are max and min without their care for NaN and −0, which takes several times as long.
func atLeast(x, least float64) float64 {
	if x < least {
		return least
	}
	return x
}

func atMost(x, most float64) float64 {
	if x > most {
		return most
	}
	return x
}
