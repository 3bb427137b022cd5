package report

import (
	"cmp"
	"image/color"
	"math"
	"strconv"
	"strings"

	"meshplan/app/linkwords"
	"meshplan/canvas"
	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/lora"
	"meshplan/storage/paper"
)

// A site's number is its place in the table of nodes, and the same on every page.
func number(site int) string { return strconv.Itoa(site + 1) }

func decibels(valueDB float64) string { return i18n.T("%.1f dB", link.Tenths(valueDB)) }

func azimuth(deg float64) string { return i18n.Fixed(geo.Compass(link.Tenths(deg)), 1) + "°" }

var whyNoAzimuth = i18n.Msg("A question mark: the positions are too rough to give a direction.")

// aimable reports whether the direction of a link is known. Ends that are nearer than their positions are exact
// could lie any way from each other.
func aimable(pair *link.Pair) bool {
	return geo.DistanceM(pair.A.At, pair.B.At) > pair.A.Node.UncertaintyM()+pair.B.Node.UncertaintyM()
}

// azimuthOf is the direction from A to B.
func azimuthOf(pair *link.Pair) string {
	if !aimable(pair) {
		return "?"
	}
	return azimuth(geo.BearingDeg(pair.A.At, pair.B.At))
}

// sexagesimal writes a position as an older receiver or a paper map wants it.
func sexagesimal(site *link.Site) string {
	angle := func(deg float64, positive, negative string) string {
		tenths := int(math.Round(math.Abs(deg) * 36000))
		if deg < 0 {
			positive = negative
		}
		return strconv.Itoa(tenths/36000) + "°" + strconv.Itoa(tenths/600%60) + "′" + i18n.Fixed(float64(tenths%600)/10, 1) + "″" + positive
	}
	return angle(site.At.Lat(), "N", "S") + " " + angle(site.At.Lon(), "E", "W")
}

func groundHeight(site *link.Site) string {
	if heightM, known := site.Ground().HeightM(site.At); known {
		return i18n.Height(heightM)
	}
	return i18n.T("no terrain")
}

func modem(t lora.Tuning, separator string) string {
	figures := i18n.T("SF%d, %s kHz, CR 4/%d", t.SF, i18n.Number(t.BandwidthKHz, 2), t.CR)
	if t.Custom {
		return figures
	}
	return t.Preset.String() + separator + figures
}

func frequency(t lora.Tuning) string {
	if t.Slot == 0 {
		return i18n.T("%s MHz", i18n.Number(t.FrequencyMHz, 4))
	}
	return i18n.T("%s MHz, slot %d", i18n.Number(t.FrequencyMHz, 4), t.Slot)
}

// channels names channels and the kind of key that each has. Not even a digest goes on paper.
func channels(list []lora.Channel) string {
	names := make([]string, len(list))
	for i, c := range list {
		names[i] = cmp.Or(c.Name, "Default")
		switch c.Key {
		case lora.DefaultKey:
		case lora.Key{}:
			names[i] = i18n.T("%s (not encrypted)", names[i])
		default:
			names[i] = i18n.T("%s (own key)", names[i])
		}
	}
	return strings.Join(names, ", ")
}

// settingFact is a setting's label, and the value that applies with its unit.
func settingFact[T any](scene *model.Scene, s *model.Setting[T], target *T) [2]string {
	text := s.InEffect(scene, target)
	switch value, err := model.ParseNumber(text); {
	case s.Kind == model.NumberKind && err == nil:
		text = i18n.Number(value, 2)
	case s.Kind == model.SwitchKind && text == "true":
		text = i18n.T("yes")
	case s.Kind == model.SwitchKind:
		text = i18n.T("no")
	}
	text = s.Display(scene, text)
	if s.Unit != "" {
		text += " " + s.Unit.String()
	}
	return [2]string{s.Label.String(), text}
}

// verdictColour is the colour of a link on the map.
func verdictColour(pair *link.Pair) color.NRGBA {
	switch {
	case pair.Undecrypted():
		return canvas.Light.Undecrypted
	case pair.Grade() == link.Marginal:
		return canvas.Light.Warning // the map's orange is too pale for type
	}
	return canvas.Light.GradeColour(pair.Grade())
}

func verdictCell(l *link.Link) paper.Cell {
	grade := l.Grade().Label().String()
	if l.Grade() != link.Unknown {
		grade += " " + linkwords.PairChance(&l.Pair)
	}
	text := strings.Join(append([]string{grade}, linkwords.Remarks(l)...), ", ")
	return paper.Cell{Text: text, Colour: verdictColour(&l.Pair)}
}
