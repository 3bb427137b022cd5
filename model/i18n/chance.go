package i18n

import "math"

// Chance writes odds in whole per cent, and never rounds them to a certainty.
func Chance(chance float64) string {
	switch {
	case chance > 0.99:
		return "> " + Chance(0.99)
	case chance > 0 && chance < 0.01:
		return "< " + Chance(0.01)
	}
	return T("%s %%", Number(100*chance, 0))
}

// Percent writes a share from 0 to 1.
func Percent(share float64) string { return T("%s %%", Number(100*share, 1)) }

// WholePercent writes a share that is known no better than to a percent. It rounds down, so that what
// falls short of a mark never reads as reaching it.
func WholePercent(share float64) string {
	if share > 0 && share < 0.01 {
		return "< " + Percent(0.01)
	}
	return Percent(math.Floor(100*share+1e-9) / 100)
}
