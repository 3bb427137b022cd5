package places

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/vectormap"
)

// Query is a search by name.
type Query struct {
	// Text is a name or the start of any of its words, perhaps with a region or a country: "Paris, Texas".
	Text string
	// Focus is where the user is working. Places near it come first among equals, and maps are read around it.
	Focus model.Opt[orb.Point]
	Most  int
}

// Match is a place that was found.
type Match struct {
	Place
	fit   fit
	score float64
}

// Exact reports whether the whole name was typed.
func (m Match) Exact() bool { return m.fit == wholeName }

// maxText is the bytes of a query that are read. No name is longer.
const maxText = 300

// Search returns the places that answer a query, the best first. The first search in an area reads its tiles.
func (f *Finder) Search(ctx context.Context, q Query) ([]Match, error) {
	name, within, _ := strings.Cut(q.Text[:min(len(q.Text), maxText)], ",")
	found, err := f.search(ctx, q, Fold(name), Fold(within))
	// Without the comma, the last words may still be a region.
	words := strings.Fields(Fold(name))
	for last := len(words) - 1; last >= max(1, len(words)-3) && len(found) == 0 && err == nil; last-- {
		found, err = f.search(ctx, q, strings.Join(words[:last], " "), strings.Join(words[last:], " ")+" "+Fold(within))
	}
	return found, err
}

func (f *Finder) search(ctx context.Context, q Query, name, within string) ([]Match, error) {
	if name == "" || q.Most < 1 {
		return nil, nil
	}
	g, needle, regionWords := world(), " "+name, strings.Fields(within)
	best, long := shortlist{most: q.Most}, utf8.RuneCountInString(name) >= telltaleLetters
	joined := strings.ReplaceAll(name, " ", "")
	for row := range g.keys.holding(needle) {
		fit := fitOf(g.keys.at(row), needle)
		m := Match{fit: fit, score: q.score(fit, g.position(row), max(g.population(row), usualPeople[vectormap.Village]))}
		if !best.wants(m) || !holdsAll(g.regionKeys(row), regionWords) {
			continue
		}
		// A city also has foreign names, which are not shown. A few letters of those would only puzzle.
		m.Place = g.place(row)
		if long || m.Exact() || strings.Contains(Keys(m.Names.Local, m.Names.English, m.Names.Russian), needle) {
			best.add(m)
		}
	}
	var mapped []Match
	err := f.eachMapped(ctx, q.Focus, func(p *Place) {
		fit := fitOf(p.keys, needle)
		if fit == noFit && long && strings.Contains(p.keys, joined) { // Coma Pedrosa is also written Comapedrosa
			fit = wordStart
		}
		if fit != noFit {
			mapped = append(mapped, Match{Place: *p, fit: fit, score: q.score(fit, p.At, usualPeople[p.Class])})
		}
	})
	// Finding a region costs a scan of the gazetteer, so the best go first, and only so many.
	const mostPlaced = 60
	slices.SortStableFunc(mapped, compareMatches)
	for _, m := range mapped[:min(len(mapped), q.Most+mostPlaced)] {
		if twin := best.twinOf(m.Place); twin != nil {
			twin.takeFromMap(m.Place)
		} else if best.wants(m) && holdsAll(m.placeInRegion(), regionWords) {
			best.add(m)
		}
	}
	return best.matches, err
}

// fitScores let Orleans beat New Orleans, and Санкт-Петербург beat Петербург in Virginia.
var fitScores = [...]float64{nameStart: 1, wholeWord: 1, wholeName: 3}

// score grows by one for ten times the people, and by up to four for lying near the focus.
func (q Query) score(fit fit, at orb.Point, people int) float64 {
	const nearM, unrelatedM = 10_000, 1_000_000
	score := math.Log10(float64(people)) + fitScores[fit]
	if q.Focus.Set {
		score += 2 * math.Log10(unrelatedM/min(geo.DistanceM(q.Focus.Value, at)+nearM, unrelatedM))
	}
	return score
}

func holdsAll(keys string, words []string) bool {
	return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(keys, " "+word) })
}

// compareMatches puts whole names and words first, then goes by score.
func compareMatches(a, b Match) int {
	if (a.fit >= wholeWord) != (b.fit >= wholeWord) {
		return cmp.Compare(b.fit, a.fit)
	}
	return cmp.Compare(b.score, a.score)
}

// shortlist is the best matches so far, in order.
type shortlist struct {
	most    int
	matches []Match
}

func (s *shortlist) wants(m Match) bool {
	return len(s.matches) < s.most || compareMatches(m, s.matches[s.most-1]) < 0
}

func (s *shortlist) add(m Match) {
	index := len(s.matches)
	for index > 0 && compareMatches(m, s.matches[index-1]) < 0 {
		index--
	}
	s.matches = slices.Insert(s.matches, index, m)
	s.matches = s.matches[:min(len(s.matches), s.most)]
}

func (s *shortlist) twinOf(p Place) *Match {
	for i := range s.matches {
		if s.matches[i].sameAs(p) {
			return &s.matches[i]
		}
	}
	return nil
}

// sameAs reports whether a map's place is this one again. Sources disagree on where the middle of a town is.
func (p *Place) sameAs(mapped Place) bool {
	const mapsAgreeM, gazetteerAgreesM = 500, 2500
	slackM := gazetteerAgreesM + radiusM(p.Population)
	if p.mapped && p.Population == 0 {
		slackM = mapsAgreeM
	}
	bothOrNeitherPeaks := (p.Class == vectormap.Peak) == (mapped.Class == vectormap.Peak)
	return bothOrNeitherPeaks && geo.DistanceM(p.At, mapped.At) <= slackM && shareName(p.keys, mapped.keys)
}

// takeFromMap gives a place what a map knows better. Only a settlement of a map moves a town.
func (p *Place) takeFromMap(mapped Place) {
	if !p.mapped && mapped.Class >= vectormap.Village {
		p.At, p.Class, p.mapped = mapped.At, mapped.Class, true
		p.Names = vectormap.Names{
			Local:   cmp.Or(mapped.Names.Local, p.Names.Local),
			English: cmp.Or(mapped.Names.English, p.Names.English),
			Russian: cmp.Or(mapped.Names.Russian, p.Names.Russian),
		}
	}
	p.Names.Russian = cmp.Or(p.Names.Russian, mapped.Names.Russian)
	p.HeightM = cmp.Or(p.HeightM, mapped.HeightM)
}

// placeInRegion gives a map's place the region of the nearest town, and returns the keys of both.
func (p *Place) placeInRegion() (keys string) {
	row, found := world().nearest(p.At)
	if !found {
		return ""
	}
	town := world().place(row)
	if town.sameAs(*p) {
		town.takeFromMap(*p)
		*p = town
	} else {
		p.Region, p.Country, p.CountryCode, p.Near = town.Region, town.Country, town.CountryCode, town.Names
	}
	return world().regionKeys(row) + town.keys
}

// Meant picks the one place that a name stands for, from what Search found. If that is in doubt it returns
// several, and if no whole name or word was typed, none.
func Meant(found []Match) (rivals []Place) {
	const clearLead = 1 // ten times the people, or a third of the distance
	needed := wholeWord
	if len(found) > 0 && found[0].Exact() {
		needed = wholeName
	}
	var leader float64
	for _, m := range found {
		if m.fit < needed {
			continue
		}
		if len(rivals) == 0 {
			leader = m.score
		}
		if leader-m.score < clearLead {
			rivals = append(rivals, m.Place)
		}
	}
	return rivals
}

// Focus is the middle of a scene's nodes, or else where it was started.
func Focus(scene *model.Scene) model.Opt[orb.Point] {
	positions := model.Positions(scene.Nodes)
	if len(positions) == 0 {
		return scene.Centre
	}
	// The median, since a feed may have a few nodes on other continents.
	var middle orb.Point
	for axis := range middle {
		slices.SortFunc(positions, func(a, b orb.Point) int { return cmp.Compare(a[axis], b[axis]) })
		middle[axis] = positions[len(positions)/2][axis]
	}
	return model.Some(middle)
}
