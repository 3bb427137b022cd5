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

// sunPath is the sun's way across the sky on one day. Angles are in radians.
type sunPath struct {
	sinLat, cosLat, sinDeclination, cosDeclination float64
	sunset                                         float64 // the hour angle
	aboveWM2                                       float64 // the sunlight above the atmosphere
}

// newSunPath takes day 1 for 1 January.
func newSunPath(latDeg float64, day int) (p sunPath) {
	season, lat := 2*math.Pi*float64(day)/daysInYear, latDeg*math.Pi/180
	p.aboveWM2 = solarConstantWM2 * (1 + 0.033*math.Cos(season))                // equation 23
	declination := 0.409 * math.Sin(season-1.39)                                // equation 24
	p.sunset = math.Acos(min(max(-math.Tan(lat)*math.Tan(declination), -1), 1)) // equation 25, with polar day and night
	p.sinLat, p.cosLat = math.Sincos(lat)
	p.sinDeclination, p.cosDeclination = math.Sincos(declination)
	return p
}

// at is the direction of the sun at an hour angle after noon, as a unit vector.
func (p sunPath) at(hourAngle float64) (east, north, up float64) {
	sin, cos := math.Sincos(hourAngle)
	return -p.cosDeclination * sin, p.cosLat*p.sinDeclination - p.sinLat*p.cosDeclination*cos, p.sinLat*p.sinDeclination + p.cosLat*p.cosDeclination*cos
}

// SunTrack is the azimuth and the elevation of the sun, in degrees, from its rising to its setting on a
// day of the year. It is empty in the polar night.
func SunTrack(latDeg float64, day int) (track [][2]float64) {
	p := newSunPath(latDeg, day)
	for step := -sunSteps; step <= sunSteps && p.sunset > 0; step++ {
		east, north, up := p.at(0.999 * p.sunset * float64(step) / sunSteps)
		track = append(track, [2]float64{math.Mod(math.Atan2(east, north)*180/math.Pi+360, 360), math.Asin(min(up, 1)) * 180 / math.Pi})
	}
	return track
}

// ShortestDay is the day of the year of the winter solstice.
func ShortestDay(latDeg float64) int {
	if latDeg < 0 {
		return 172
	}
	return 355
}

// panel is a solar panel at its site, tilted towards the equator.
type panel struct {
	latDeg    float64
	north, up float64 // the direction in which it looks
	horizon   *Horizon
	skyView   float64
}

func newPanel(latDeg, tiltDeg float64, horizon *Horizon) panel {
	tilt, facing := tiltDeg*math.Pi/180, math.Pi
	if latDeg < 0 {
		facing = 0
	}
	return panel{
		latDeg: latDeg, north: math.Sin(tilt) * math.Cos(facing), up: math.Cos(tilt), horizon: horizon,
		skyView: horizon.skyView(tilt, facing),
	}
}

// sunlight is the energy that falls on the panel in one day, and the hours for which the sun stands
// above the land. Sunshine is the share of the daylight with no cloud before the sun.
func (p panel) sunlight(day int, sunshine float64) (whM2, sunHours float64) {
	path := newSunPath(p.latDeg, day)
	stepHours := path.sunset / sunSteps * 12 / math.Pi
	for step := range sunSteps {
		east, north, up := path.at(path.sunset * (float64(step) + 0.5) / sunSteps)
		if up <= 0 {
			continue
		}
		beam := path.aboveWM2 * sunshine * beamShare(up)
		diffuse := path.aboveWM2*up*(overcastShare+sunshineShare*sunshine) - beam*up
		azimuth, elevation := math.Atan2(east, north), math.Asin(min(up, 1))
		for _, azimuth := range [2]float64{azimuth, -azimuth} { // the morning mirrors the afternoon
			wM2 := diffuse * (p.skyView + groundAlbedo*(1-p.skyView))
			if !p.horizon.hides(azimuth, elevation) {
				wM2 += beam * (max(north*p.north+up*p.up, 0) + up*groundAlbedo*(1-p.skyView))
				sunHours += stepHours
			}
			whM2 += wM2 * stepHours
		}
	}
	return whM2, sunHours
}

// beamShare is the part of the sunlight that comes straight through a clear sky, given the sine of the sun's
// height. Meinel's curve of air mass keeps a steep panel from gaining too much from a low winter sun.
func beamShare(height float64) float64 {
	const highSun = 0.38 // from here up the curve is over sunshineShare
	if height > highSun {
		return sunshineShare
	}
	return min(math.Pow(0.7, math.Pow(1/height, 0.678)), sunshineShare)
}
