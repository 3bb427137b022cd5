package report

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"meshplan/app/answer"
	"meshplan/canvas/chart"
	"meshplan/canvas/ground"
	"meshplan/model"
	"meshplan/model/demo"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/lora"
	"meshplan/model/terrain"
)

func demoTable(t *testing.T, scene *model.Scene) *link.Table {
	t.Helper()
	table, err := link.Build(t.Context(), scene, terrain.New(terrain.Demo()), nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	return table
}

func TestASheetTakesOnePageAndAProfileHalfOfOne(t *testing.T) {
	defer i18n.SetLanguage(i18n.Current())
	scene := demo.Scene()
	for _, n := range scene.Nodes {
		n.Assumed, n.Notes = []string{"height_m", "gain_dbi", "placement", "tx_power_dbm"}, "The key is at the town hall."
	}
	table := demoTable(t, scene)
	for _, code := range []string{"en", "ru"} {
		language, _ := i18n.ParseLanguage(code)
		i18n.SetLanguage(language)
		_, bare := pagesOf(t, table, Options{})
		_, full := pagesOf(t, table, Options{Sheets: 15, Profiles: 12})
		if more := full.Pages - bare.Pages; more > 15+6 || full.Sheets != 15 || full.Profiles != 12 {
			t.Errorf("%s: %+v, of which %d pages are sheets and profiles", code, full, more)
		}
	}
}

func TestASheetListsTheNeighboursThatFitAndCountsTheRest(t *testing.T) {
	var northKm []float64
	for i := range 41 {
		northKm = append(northKm, 0.01*float64(i))
	}
	pages, _ := pagesOf(t, tableOf(t, chain(northKm...)), Options{Sheets: 1, Sites: []model.NodeID{100}})
	sheet := pages[len(pages)-1]
	listed := len(regexp.MustCompile(`\d+ N\d+ Unknown`).FindAllString(sheet, -1))
	if !strings.Contains(sheet, "SITE 1") || listed < 10 || !strings.Contains(sheet, fmt.Sprintf("the first %d of 40.", listed)) {
		t.Errorf("the last page lists %d neighbours: %s", listed, sheet)
	}
}

func TestLongNotesAreNeverCut(t *testing.T) {
	scene := chain(0, 0.5)
	scene.Nodes[0].Notes = strings.Repeat("a line\n", 80) + "the gate's code"
	text, _ := textOf(t, scene, Options{Sheets: 1})
	if strings.Count(text, "a line") != 80 || !strings.Contains(text, "the gate's code Neighbours") {
		t.Error(text)
	}
}

func TestNothingIsSaidTwiceAndNoPageIsEmpty(t *testing.T) {
	scene := demo.Scene()
	scene.Nodes[0].Assumed = []string{"height_m"}
	pages, _ := pagesOf(t, demoTable(t, scene), Options{Ask: []string{"check", "winter"}, Simulate: true})
	text := strings.Join(pages, " ")
	if count := strings.Count(text, "rests on guesses"); count != 1 || !strings.Contains(pages[0], "rests on guesses") {
		t.Errorf("the guesses are told %d times", count)
	}
	if count := strings.Count(text, "Single point of failure: Water tower"); count != 1 {
		t.Errorf("a finding is given %d times", count)
	}
	onCover := regexp.MustCompile(`(\d+ %) Delivery of texts`).FindStringSubmatch(pages[0])
	if onCover == nil || !strings.Contains(pages[1], "reaches "+onCover[1]) {
		t.Errorf("the cover says %q, and the check-up: %.200s", onCover, pages[1])
	}
	for i, page := range pages {
		if len(strings.Fields(page)) < 60 || strings.Contains(page, "Contents") != (i == 0) {
			t.Errorf("page %d holds: %s", i+1, page)
		}
	}
}

func TestTheWinterIsAboutNodesWithASupply(t *testing.T) {
	scene := chain(0, 0.3, 0.6)
	options := Options{Ask: []string{"winter"}}
	if text, _ := textOf(t, scene, options); !strings.Contains(text, "There is no chapter “Winter”: no node has a solar panel") {
		t.Errorf("with no supply: %s", text)
	}
	for _, n := range scene.Nodes[:2] {
		n.Device, n.Power.BatteryMAh = "sensecap-p1", model.Some(13400.0)
	}
	text, _ := textOf(t, scene, options)
	if strings.Contains(text, "no chapter") || !strings.Contains(text, "Lowest charge") || strings.Contains(text, "figures missing") {
		t.Errorf("with two solar nodes of three: %s", text)
	}
}

func TestRoutesWithChaptersAreNotMappedAgain(t *testing.T) {
	scene := demo.Scene()
	scene.Areas = []model.Area{{Name: "Trail", Purpose: model.Route, Outline: model.Positions(scene.Nodes[:2])}}
	for _, ask := range [][]string{nil, {"along"}} {
		text, _ := textOfTable(t, demoTable(t, scene), Options{Ask: ask})
		if strings.Contains(text, "Areas and routes") == slices.Contains(ask, "along") {
			t.Errorf("asking %v: %s", ask, text)
		}
	}
}

func TestNoAzimuthIsGivenBetweenNodesAtOnePlace(t *testing.T) {
	pages, _ := pagesOf(t, tableOf(t, chain(0, 0, 0.5)), Options{Sheets: 1, Sites: []model.NodeID{100}})
	sheet := pages[len(pages)-1]
	if !strings.Contains(sheet, "? 0 m") || !strings.Contains(sheet, "0.0° 500 m") || !strings.Contains(sheet, "too rough") {
		t.Error(sheet)
	}
}

func TestARoughlyPlacedNodeHasASheetOnlyIfItIsARouterOrNamed(t *testing.T) {
	scene := chain(0, 0.2, 0.4, 0.6)
	for _, n := range scene.Nodes[1:] {
		n.Source = &model.Source{Position: n.Position, UncertaintyM: 3000}
	}
	scene.Nodes[3].Role = lora.Router
	table := tableOf(t, scene)
	usual, err := newSurvey(t.Context(), table, DefaultOptions())
	if err != nil || !slices.Equal(usual.sheets, []int{0, 3}) || len(usual.profiles) != 2 {
		t.Fatalf("%+v, %v", usual, err)
	}
	named, err := newSurvey(t.Context(), table, Options{Sheets: 1, Sites: []model.NodeID{101}})
	if err != nil || !slices.Equal(named.sheets, []int{1}) {
		t.Errorf("%+v, %v", named, err)
	}
}

func TestAFewLastLinesOfAnAnswerTakeNoPageOfTheirOwn(t *testing.T) {
	// The heading, the headline and three plots take 217 mm of 263. Twelve lines more are 52 mm.
	a := &answer.Answer{
		Summary: []string{"Headline"},
		Explain: func(int) answer.Evidence {
			return answer.Evidence{Pictures: slices.Repeat([]answer.Picture{{Picture: chart.Chart{}}}, 3)}
		},
		Sections: []answer.Section{{Heading: "Only buttons", Actions: make([]answer.Action, 1)}, {Lines: []string{strings.Repeat("line\n", 12)}}},
	}
	path := filepath.Join(t.TempDir(), "answer.pdf")
	if err := WriteAnswer(t.Context(), path, tableOf(t, chain(0)), ground.Sources{}, answer.Chapter{Title: "Title", Answer: a}); err != nil {
		t.Fatal(err)
	}
	if pages := readPages(t, path); len(pages) != 1 || strings.Contains(pages[0], "Only buttons") {
		t.Errorf("%q", pages)
	}
}
