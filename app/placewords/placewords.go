// Package placewords puts places into words, and reads a position that may be a place's name.
package placewords

import (
	"math"
	"slices"
	"strings"

	"meshplan/model/i18n"
	"meshplan/model/places"
	"meshplan/model/vectormap"
)

// kinds gives each class its word in JSON, and on screen.
var kinds = map[vectormap.Class]i18n.Msg{
	vectormap.City: i18n.Msg("city"), vectormap.Town: i18n.Msg("town"), vectormap.Village: i18n.Msg("village"),
	vectormap.Suburb: i18n.Msg("suburb"), vectormap.Hamlet: i18n.Msg("hamlet"),
	vectormap.Locality: i18n.Msg("locality"), vectormap.Peak: i18n.Msg("peak"),
}

// Name is what the user's language calls a place.
func Name(p places.Place) string { return p.Names.In(i18n.Current()) }

// KindKey is the kind of a place for scripts, the same in every language.
func KindKey(p places.Place) string { return string(kinds[p.Class]) }

// Kind is "village", or "peak, 2,943 m".
func Kind(p places.Place) string {
	if p.HeightM > 0 {
		return kinds[p.Class].String() + ", " + i18n.Height(math.Round(p.HeightM))
	}
	return kinds[p.Class].String()
}

// Region tells a place from its namesakes: "Bavaria, Germany", or "near Ordino, Andorra". It may be empty.
func Region(p places.Place) string {
	language := i18n.Current()
	region := p.Region.In(language)
	if near := p.Near.In(language); near != "" {
		region = i18n.T("near %s", near)
	}
	if places.Fold(region) == places.Fold(Name(p)) {
		region = ""
	}
	return join(region, p.Country.In(language))
}

// Full is a place's name with its region.
func Full(p places.Place) string { return join(Name(p), Region(p)) }

// Credits names the sources of a search: the gazetteer and these maps.
func Credits(maps []vectormap.Source) string {
	credits := places.Credit
	for _, m := range maps {
		if credit := m.About().Credit; !strings.Contains(credits, credit) {
			credits += " · " + credit
		}
	}
	return credits
}

func join(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ", ")
}

// Names cannot be declined, so the Russian of these puts a common noun before the name, to take the case.
var directions = [...]i18n.Msg{
	i18n.Msg("%s north of %s"), i18n.Msg("%s north-east of %s"), i18n.Msg("%s east of %s"),
	i18n.Msg("%s south-east of %s"), i18n.Msg("%s south of %s"), i18n.Msg("%s south-west of %s"),
	i18n.Msg("%s west of %s"), i18n.Msg("%s north-west of %s"),
}

// Whereabouts is "1.2 km north of Ordino, 80 m from a track", or as much of that as is known.
func Whereabouts(w places.Whereabouts) string {
	var landmark, road, path string
	const inTownM, besideM = 150, 15
	switch place := w.Landmark.Value; {
	case !w.Landmark.Set:
	case place.Class == vectormap.Peak:
		landmark = i18n.T("on the summit of %s", Name(place))
	case w.DistanceM < inTownM:
		landmark = i18n.T("in the middle of %s", Name(place))
	default:
		landmark = directions[int(math.Round(w.BearingDeg/45))%len(directions)].Format(About(w.DistanceM), Name(place))
	}
	switch way := w.Road.Value; {
	case !w.Road.Set:
	case way.Class == vectormap.Track && way.DistanceM < besideM:
		road = i18n.T("beside a track")
	case way.Class == vectormap.Track:
		road = i18n.T("%s from a track", About(way.DistanceM))
	case way.DistanceM < besideM:
		road = i18n.T("beside a road")
	default:
		road = i18n.T("%s from a road", About(way.DistanceM))
	}
	switch way := w.Path.Value; {
	case !w.Path.Set:
	case way.DistanceM < besideM:
		path = i18n.T("beside a path")
	default:
		path = i18n.T("%s from a path", About(way.DistanceM))
	}
	return join(landmark, path, road)
}

// About is a distance as exactly as a map can tell it: 80 m, 1.2 km, 35 km.
func About(distanceM float64) string {
	unit, decimals := i18n.LongUnit(), 0
	value := distanceM / unit.SizeM
	if short := i18n.ShortUnit(); distanceM < 995*short.SizeM {
		unit, value = short, 10*math.Round(distanceM/short.SizeM/10)
	} else if value < 10 {
		decimals = 1
	}
	return i18n.Number(value, decimals) + "\u00a0" + unit.Symbol.String()
}
