package energy

import "math"

const (
	daysInYear = 365
	// solarConstantWM2 is 0.0820 MJ/m² a minute. Equation numbers are those of FAO Irrigation and Drainage Paper 56.
	solarConstantWM2 = 0.0820e6 / 60
	// The shares of the sunlight above the atmosphere that arrive under any sky, and on top of that in sunshine (equation 35).
	overcastShare, sunshineShare = 0.25, 0.50
	groundAlbedo                 = 0.2
	// sunSteps divides the time from noon to sunset.
	sunSteps = 24
)

// sunWhM2 is the energy that falls in one day on a panel that is tilted towards the equator. Sunshine is the
// share of the daylight with no cloud before the sun, and day 1 is 1 January.
func sunWhM2(latDeg, tiltDeg float64, day int, sunshine float64) float64 {
	season := 2 * math.Pi * float64(day) / daysInYear
	lat, tilt := latDeg*math.Pi/180, tiltDeg*math.Pi/180
	aboveWM2 := solarConstantWM2 * (1 + 0.033*math.Cos(season))                // equation 23
	declination := 0.409 * math.Sin(season-1.39)                               // equation 24
	sunset := math.Acos(min(max(-math.Tan(lat)*math.Tan(declination), -1), 1)) // equation 25, with polar day and night
	facing, skyView := lat-math.Copysign(tilt, lat), (1+math.Cos(tilt))/2      // a tilted panel lies flat at another latitude
	incidence := func(lat, hourAngle float64) float64 {
		return max(math.Sin(lat)*math.Sin(declination)+math.Cos(lat)*math.Cos(declination)*math.Cos(hourAngle), 0)
	}
	var sumWM2 float64
	for step := range sunSteps {
		hourAngle := sunset * (float64(step) + 0.5) / sunSteps
		height := incidence(lat, hourAngle)
		global := aboveWM2 * height * (overcastShare + sunshineShare*sunshine)
		beam := aboveWM2 * sunshine * beamShare(height)
		sumWM2 += beam*incidence(facing, hourAngle) + (global-beam*height)*skyView + global*groundAlbedo*(1-skyView)
	}
	return sumWM2 / sunSteps * sunset / math.Pi * 24
}

// beamShare is the part of the sunlight that comes straight through a clear sky, given the sine of the sun's
// height. Meinel's curve of air mass keeps a steep panel from gaining too much from a low winter sun.
func beamShare(height float64) float64 {
	return min(math.Pow(0.7, math.Pow(1/height, 0.678)), sunshineShare)
}
