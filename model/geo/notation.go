package geo

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/paulmach/orb"

	"meshplan/model/i18n"
)

// ParseLocator reads a Maidenhead locator of 4 to 10 characters, such as KO59dw. It returns the middle
// of the square, and the square's longer side.
func ParseLocator(text string) (middle orb.Point, sideM float64, ok bool) {
	text = strings.ToUpper(strings.TrimSpace(text))
	if len(text) < 4 || len(text) > 10 || len(text)%2 == 1 {
		return orb.Point{}, 0, false
	}
	// Each pair of characters divides the square of the pair before it.
	firsts, divisions := "A0A0A", [...]byte{18, 10, 24, 10, 24}
	lat, lon, sideDeg := -90.0, -180.0, 180.0
	for pair := range len(text) / 2 {
		east, north := text[2*pair]-firsts[pair], text[2*pair+1]-firsts[pair]
		if east >= divisions[pair] || north >= divisions[pair] {
			return orb.Point{}, 0, false
		}
		sideDeg /= float64(divisions[pair])
		lat += float64(north) * sideDeg
		lon += float64(east) * 2 * sideDeg
	}
	return At(lat+sideDeg/2, lon+sideDeg), sideDeg * max(1, 2*math.Cos(lat*radian)) * MetresPerDegree, true
}

var wktPattern = sync.OnceValue(func() *regexp.Regexp {
	const number = `([-+]?\d+(?:\.\d*)?(?:e[-+]?\d+)?)`
	return regexp.MustCompile(`(?i)^\s*(?:SRID=4326;\s*)?POINT\s*Z?M?\s*\(\s*` + number + `\s+` + number + `(?:\s[^,()]*)?\)\s*$`)
})

// parseWKT reads POINT (30.32 59.94), which has the longitude first.
func parseWKT(text string) (orb.Point, bool) {
	m := wktPattern().FindStringSubmatch(text)
	if m == nil {
		return orb.Point{}, false
	}
	return At(decimal(m[2]), decimal(m[1])), true
}

var utmPattern = sync.OnceValue(func() *regexp.Regexp {
	const fraction, gap = `(?:[.,]\d+)?)`, `[\s,;/]+`
	return regexp.MustCompile(`^\s*(?:UTM\s*)?(?:ZONE\s*)?(\d\d?\s*[A-Z]?)` + gap +
		`(?:E:?\s*)?(\d{6,7}` + fraction + `\s*M?\s*E?` + gap + `(?:N:?\s*)?(\d{4,8}` + fraction + `\s*M?\s*N?\s*$`)
})

// FromUTM returns the point with this easting and northing in a zone, such as 33U. The letter is the
// band of latitude, or N or S for the hemisphere. An S is the band wherever the northing lies in it.
func FromUTM(zone string, eastM, northM float64) (orb.Point, error) {
	const bands, bandDeg, slackDeg = "CDEFGHJKLMNPQRSTUVWX", 8, 0.5
	zone = strings.ToUpper(strings.TrimSpace(zone))
	letter := strings.TrimLeft(zone, "0123456789 ")
	number, err := strconv.Atoi(strings.TrimSpace(strings.TrimSuffix(zone, letter)))
	band := strings.Index(bands, letter)
	if err != nil || number < 1 || number > 60 || len(letter) != 1 || band < 0 {
		return orb.Point{}, i18n.Errorf("%q is not a UTM zone with its letter, such as 33U or 33N", zone)
	}
	if !(eastM >= 100_000 && eastM <= 900_000 && northM >= 0 && northM <= 10_000_000) {
		return orb.Point{}, i18n.Errorf("the easting or the northing is outside the UTM zone %s", zone)
	}
	invert := func(south bool) orb.Point {
		grid := NewProjection(UTM(number, south), WGS84AxisM, WGS84Flattening)
		p := Invert(grid.Project, grid.Roughly(northM), eastM, northM, 1)
		return At(math.Round(p.Lat()*1e8)/1e8, math.Round(WrapLon(p.Lon())*1e8)/1e8)
	}
	p := invert(letter < "N")
	aboveBandDeg := p.Lat() - float64(bandDeg*band-80)
	switch {
	case letter == "N", aboveBandDeg > -slackDeg && (aboveBandDeg < bandDeg+slackDeg || letter == "X"):
	case letter == "S":
		p = invert(true)
	default:
		return orb.Point{}, i18n.Errorf("the easting or the northing is outside the UTM zone %s", zone)
	}
	return p, Check(p)
}
