package geo

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/paulmach/orb"

	"meshplan/model/i18n"
)

// Format writes a point as map services do, latitude first, to about a metre. Parse reads it back.
func Format(p orb.Point) string { return fmt.Sprintf("%.5f, %.5f", p.Lat(), p.Lon()) }

// Check refuses a point that is not on the globe.
func Check(p orb.Point) error {
	if !(math.Abs(p.Lat()) <= 90) {
		return i18n.Errorf("latitude %v is outside −90 to 90", p.Lat())
	}
	if !(math.Abs(p.Lon()) <= 180) {
		return i18n.Errorf("longitude %v is outside −180 to 180", p.Lon())
	}
	return nil
}

// tidy unifies the signs and the Russian hemisphere names that arrive in pasted text.
var tidy = strings.NewReplacer(
	"−", "-", "–", "-", "\u00a0", " ", "º", "°", "˚", "°", "''", `"`, "″", `"`, "”", `"`, "′", "'", "’", "'",
	"С. Ш.", "N", "Ю. Ш.", "S", "В. Д.", "E", "З. Д.", "W", "С.Ш.", "N", "Ю.Ш.", "S", "В.Д.", "E", "З.Д.", "W",
	"СШ", "N", "ЮШ", "S", "ВД", "E", "ЗД", "W", "NORTH", "N", "SOUTH", "S", "EAST", "E", "WEST", "W",
	"С", "N", "Ю", "S", "В", "E", "З", "W", "GEO:", "", "(", "", ")", "",
)

var anglePattern = sync.OnceValue(func() *regexp.Regexp {
	const number = `(\d+(?:[.,]\d+)?)`
	return regexp.MustCompile(`^([NSEW]?)\s*([-+]?)` + number +
		`(?:(?:\s*[°*D:]\s*|-|\s+)` + number + `(?:(?:\s*['M:]\s*|-|\s+)` + number + `\s*"?|\s*['M]?)|\s*°?)` +
		`\s*([NSEW]?)$`)
})

// runTogether matches 413036N and 08141.40W, as aviation and GPS receivers write them. Without its
// letter such a number would be no angle.
var runTogether = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:(\d\d)(\d\d)(\d\d)?([.,]\d+)?\s*([NS])|(\d{3})(\d\d)(\d\d)?([.,]\d+)?\s*([EW]))$`)
})

// letteredSeconds matches the S of 41d30m36s, which is not the south.
var letteredSeconds = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(M\s*[\d.,]+)S`) })

// unify returns the text in the spelling that parseAngle reads.
func unify(text string) string {
	text = strings.TrimSpace(tidy.Replace(strings.ToUpper(text)))
	if strings.Contains(text, "M") {
		text = letteredSeconds().ReplaceAllString(text, `$1"`)
	}
	return text
}

// angle is one coordinate and the hemisphere letter, if any, that came with it.
type angle struct {
	degrees    float64
	hemisphere string
	parts      int // 1 for degrees alone, 3 with minutes and seconds
	fractional bool
}

func (a angle) isLat() bool { return a.hemisphere == "N" || a.hemisphere == "S" }
func (a angle) isLon() bool { return a.hemisphere == "E" || a.hemisphere == "W" }

func parseAngle(text string) (angle, bool) {
	text = strings.TrimSpace(text)
	if m := runTogether().FindStringSubmatch(text); m != nil {
		text = strings.TrimSpace(m[1]+m[6]+" "+m[2]+m[7]+" "+m[3]+m[8]) + m[4] + m[9] + m[5] + m[10]
	}
	m := anglePattern().FindStringSubmatch(text)
	if m == nil {
		return angle{}, false
	}
	a := angle{hemisphere: m[1] + m[6]}
	for i, part := range m[3:6] {
		if part == "" {
			break
		}
		value := decimal(part)
		if a.fractional || i > 0 && value >= 60 {
			return angle{}, false
		}
		a.degrees += value / math.Pow(60, float64(i))
		a.parts, a.fractional = i+1, strings.ContainsAny(part, ".,")
	}
	if m[2] == "-" || a.hemisphere == "S" || a.hemisphere == "W" {
		a.degrees = -a.degrees
	}
	return a, len(a.hemisphere) == 0 || len(a.hemisphere) == 1 && m[2] != "-"
}

// decimal reads digits that a pattern has matched.
func decimal(digits string) float64 {
	value, _ := strconv.ParseFloat(strings.Replace(digits, ",", ".", 1), 64)
	return value
}

// ParseLat reads one latitude: 59.94, 59,94, 59°56′24″N, 59-56-24N or 59:56:24.
func ParseLat(text string) (float64, error) {
	a, ok := parseAngle(unify(text))
	if !ok || a.isLon() {
		return 0, i18n.Errorf("%q is not a latitude", text)
	}
	return a.degrees, Check(At(a.degrees, 0))
}

// ParseLon reads one longitude, as ParseLat does.
func ParseLon(text string) (float64, error) {
	a, ok := parseAngle(unify(text))
	if !ok || a.isLat() {
		return 0, i18n.Errorf("%q is not a longitude", text)
	}
	return a.degrees, Check(At(0, a.degrees))
}

// maxTypedBytes keeps the search for the split between two coordinates short.
const maxTypedBytes = 100

// Parse reads a position as people type or paste it: a latitude and a longitude with decimal points or
// commas, or in degrees, minutes and seconds, with signs or hemisphere letters; a WKT point; UTM; or
// a Maidenhead locator.
func Parse(text string) (orb.Point, error) {
	// A locator of four characters is too like a node's short name.
	if p, _, ok := ParseLocator(text); ok && len(strings.TrimSpace(text)) > 4 {
		return p, nil
	}
	if p, ok := parseWKT(text); ok {
		return p, Check(p)
	}
	if m := utmPattern().FindStringSubmatch(strings.ToUpper(text)); m != nil {
		return FromUTM(m[1], decimal(m[2]), decimal(m[3]))
	}
	clean := unify(text)
	for split := 1; split < len(clean) && len(clean) <= maxTypedBytes; split++ {
		if p, ok := parsePair(clean[:split], clean[split:]); ok {
			return p, Check(p)
		}
	}
	return orb.Point{}, i18n.Errorf("%q is not a position; write latitude and longitude, such as 59.94, 30.32", text)
}

// parsePair accepts one way to split the text if both halves are angles written in the same style.
func parsePair(left, right string) (orb.Point, bool) {
	afterLetter := strings.ContainsAny(left[len(left)-1:], "NSEW")
	if !afterLetter && !strings.ContainsAny(right[:1], ",;/ \tNSEW") {
		return orb.Point{}, false
	}
	lat, latOK := parseAngle(left)
	lon, lonOK := parseAngle(strings.TrimLeft(right, ",;/ \t"))
	if lat.isLon() {
		lat, lon = lon, lat
	}
	lettered := lat.isLat() && lon.isLon() || lat.hemisphere+lon.hemisphere == ""
	// In "59,94,30" a bare comma could be a separator or a decimal sign.
	unclear := right[0] == ',' && !strings.HasPrefix(right, ", ") && strings.Count(left+right, ",") == 2
	return At(lat.degrees, lon.degrees), latOK && lonOK && lettered && !unclear && lat.parts == lon.parts
}
