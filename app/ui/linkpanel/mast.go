package linkpanel

import (
	"math"

	"meshplan/model"
	"meshplan/model/i18n"
)

// draggedHeightM is the height of a mast whose top the pointer has pulled up by some display units, which
// on the plot's scale are some metres. Among mountains one pixel is several metres, so the mast then lags
// behind the pointer: it starts at a tenth of a metre for each unit, and gathers speed.
func draggedHeightM(fromM, upUnits, upM float64) float64 {
	const firstMPerUnit, doublingUnits = 0.1, 50
	units := math.Abs(upUnits)
	changeM := min(math.Abs(upM), firstMPerUnit*units*(1+units/doublingUnits))
	return min(roundHeightM(max(fromM+math.Copysign(changeM, upUnits), 0)), model.MaxHeightM)
}

// roundHeightM rounds to a tenth of a metre, or to half a foot.
func roundHeightM(heightM float64) float64 {
	const tenthsOfMillimetre = 1e4 // so that a number of feet is stored without a tail of digits
	stepM := 0.1
	if i18n.Imperial() {
		stepM = i18n.ShortUnit().SizeM / 2
	}
	return math.Round(math.Round(heightM/stepM)*stepM*tenthsOfMillimetre) / tenthsOfMillimetre
}
