package i18n

// Chance writes odds in whole per cent, and never rounds them to a certainty.
func Chance(chance float64) string {
	switch {
	case chance > 0.99:
		return "> " + Chance(0.99)
	case chance > 0 && chance < 0.01:
		return "< " + Chance(0.01)
	}
	return T("%.0f %%", 100*chance)
}
