package i18n

// Fixed writes a number with exactly these decimals, for a column or a running clock.
func Fixed(value float64, decimals int) string {
	return printers[Current()]().Sprintf("%.*f", decimals, value)
}
