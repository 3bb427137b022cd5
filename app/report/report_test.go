package report

import (
	"bytes"
	"compress/zlib"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/paulmach/orb"
	"golang.org/x/text/encoding/unicode"

	"meshplan/model"
	"meshplan/model/demo"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/lora"
	"meshplan/model/terrain"
)

// chain puts nodes on a meridian, so many kilometres north of the first. Its path loss is
// 40 + 40 log(metres), which leaves a margin of 0 dB at about 866 m.
func chain(northKm ...float64) *model.Scene {
	scene := model.NewScene()
	scene.Model, scene.Exponent, scene.ReferenceLossDB = model.ClassicModel, model.Some(4.0), model.Some(40.0)
	for i, km := range northKm {
		n := model.NewNode(model.NodeID(100+i), fmt.Sprint("N", i))
		n.Position = model.Some(geo.Destination(geo.At(50, 10), 0, 1000*km))
		scene.Nodes = append(scene.Nodes, n)
	}
	return scene
}

func tableOf(tb testing.TB, scene *model.Scene) *link.Table {
	tb.Helper()
	table, err := link.Build(tb.Context(), scene, nil, nil, nil)
	if err != nil {
		tb.Fatal(err)
	}
	return table
}

// textOf writes a report and reads back the strings that its pages show.
func textOf(t *testing.T, scene *model.Scene, options Options) (string, Written) {
	t.Helper()
	return textOfTable(t, tableOf(t, scene), options)
}

func textOfTable(t *testing.T, table *link.Table, options Options) (string, Written) {
	t.Helper()
	pages, written := pagesOf(t, table, options)
	return strings.Join(pages, " "), written
}

func pagesOf(t *testing.T, table *link.Table, options Options) ([]string, Written) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "report.pdf")
	written, err := Write(t.Context(), path, table, options, nil)
	if err != nil {
		t.Fatal(err)
	}
	return readPages(t, path), written
}

func readPages(t *testing.T, path string) (pages []string) {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	shown, unescape := regexp.MustCompile(`(?s)Td \((.*?)\) Tj`), strings.NewReplacer(`\\`, `\`, `\(`, "(", `\)`, ")", `\r`, "\r")
	for stream := range bytes.SplitSeq(data, []byte("\nstream\n")) {
		unpacked, err := zlib.NewReader(bytes.NewReader(stream))
		if err != nil {
			continue // a JPEG, or the head of the file
		}
		if content, _ := io.ReadAll(unpacked); bytes.Contains(content, []byte(") Tj")) {
			var lines []string
			for _, match := range shown.FindAllSubmatch(content, -1) {
				line, _ := unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewDecoder().String(unescape.Replace(string(match[1])))
				lines = append(lines, strings.ReplaceAll(line, "\u00a0", " "))
			}
			pages = append(pages, strings.Join(lines, " "))
		}
	}
	return pages
}

func TestReportNamesWhatOnlySomeNodesHave(t *testing.T) {
	scene := chain(0, 0.5)
	scene.Nodes[0].Power.BatteryMAh, scene.Nodes[0].Power.PanelW = model.Some(6000.0), model.Some(5.5)
	scene.Nodes[0].Status = model.Some(model.Built) // and so not in the parts list
	scene.Nodes[1].Radio.Preset = model.Some(lora.MediumFast)
	text, _ := textOf(t, scene, Options{Sheets: 2})
	for _, part := range []string{"Battery", "6,000 mAh", "Solar panel", "5.5 W", "MEDIUM_FAST (1 node)"} {
		if count := strings.Count(text, part); count != 1 {
			t.Errorf("the report has %q %d times", part, count)
		}
	}
}

func TestEachSourceIsCreditedForWhatItGave(t *testing.T) {
	scene := demo.Scene()
	cover := terrain.CoverSource{
		Credit: "© Mappers", Bound: geo.Bound(model.Positions(scene.Active())),
		Reader: terrain.CoverFunc(func(orb.Point) terrain.Cover { return terrain.Trees }),
	}
	table, err := link.Build(t.Context(), scene, terrain.New(terrain.Demo()).WithCover(cover), nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	text, _ := textOfTable(t, table, Options{})
	if want := "• Terrain: USGS • Land cover: © Mappers • Maps and place names: © GeoNames"; !strings.Contains(text, want) {
		t.Errorf("the report lacks %q: %s", want, text[strings.LastIndex(text, "Credits"):])
	}
}

func TestReportInBothLanguages(t *testing.T) {
	defer i18n.SetLanguage(i18n.Current())
	scene := chain(0, 0.5, 1.2)
	scene.Nodes[0].Name, scene.Nodes[1].Name, scene.Nodes[2].Name = `=HYPERLINK("x")`, "<b>&", "Пчела 🐝"
	scene.Nodes[0].HeightM, scene.Nodes[0].Assumed = 12.5, []string{"height_m"}
	if err := model.NodeSettings.Find("channels").Set(scene, scene.Nodes[0], "Default; Family:MDEyMzQ1Njc4OWFiY2RlZg=="); err != nil {
		t.Fatal(err)
	}
	digest := scene.Nodes[0].Radio.Channels[1].Key.String()
	for code, parts := range map[string][]string{
		"en": {"12.5 m above the ground (assumed)", "180.0°", "not measured", "There is no terrain here", "Family (own key)", "Nodes reached: 2 of 2", "-148.0 dB"},
		"ru": {"12,5 м над землёй", "180,0°", "а не измерены", "Допущения и источники"},
	} {
		language, _ := i18n.ParseLanguage(code)
		i18n.SetLanguage(language)
		text, written := textOf(t, scene, DefaultOptions())
		for _, part := range append(parts, `=HYPERLINK("x")`, "<b>&", "Пчела ", "50.00000, 10.00000", "50°0′0", fmt.Sprint(written.Pages, " / ", written.Pages)) {
			if !strings.Contains(text, part) {
				t.Errorf("%s: the report lacks %q", code, part)
			}
		}
		if stray := regexp.MustCompile(`NaN|Inf\b|%!|MDEy|` + digest[len(digest)-12:]).FindString(text); stray != "" || strings.Contains(text, "[U+") {
			t.Errorf("%s: the report shows %q, or lacks a glyph", code, stray)
		}
		if written.Sheets != 3 || written.Profiles != 2 {
			t.Errorf("%s: %+v", code, written)
		}
	}
}

func TestSurveyFindsTheLinksThatMatter(t *testing.T) {
	// The gaps are 100 m, 700 m, a near miss of 1.2 km, and 20 km. Without terrain no link is solid.
	scene := chain(0, 0.1, 0.8, 2, 22)
	scene.Nodes[4].Role = lora.Router
	s, err := newSurvey(t.Context(), tableOf(t, scene), Options{Sheets: 3, Profiles: 2})
	if err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(s.backbone, [][2]int{{2, 3}, {1, 2}, {0, 1}}) || !slices.Equal(s.profiles, s.backbone[:2]) {
		t.Errorf("backbone %v, profiles %v", s.backbone, s.profiles)
	}
	if s.groups != 3 || s.links != 3 || s.solid != 0 || !slices.Equal(s.sheets, []int{1, 2, 4}) {
		t.Errorf("%+v", s)
	}
	if misses := s.neighboursOf(3); len(misses) != 3 || misses[0].B.Node.Name != "N2" {
		t.Errorf("%d nearest misses", len(misses))
	}
}

func TestOneNodeMakesAReport(t *testing.T) {
	if text, written := textOf(t, chain(0), DefaultOptions()); written.Sheets != 1 || !strings.Contains(text, "No usable link") {
		t.Errorf("%+v", written)
	}
}

func TestThePartsListCountsWhatIsStillToBuild(t *testing.T) {
	scene := chain(0, 0.1, 0.2, 0.3, 0.4)
	for _, n := range scene.Nodes {
		n.HeightM = 6
	}
	scene.Nodes[0].Status, scene.Nodes[1].Status = model.Some(model.Built), model.Some(model.Refused)
	scene.Nodes[2].Status, scene.Nodes[4].Power.PanelW = model.Some(model.Asked), model.Some(10.0)
	text, _ := textOf(t, scene, Options{})
	for _, part := range []string{
		"Sites still to build: 3 of 5.", "Generic device 3 N2, N3, N4", "6 m above the ground 3 N2, N3, N4", "Solar panel 10 W 1 N4",
		"were refused, but the figures count on them: N1.",
	} {
		if !strings.Contains(text, part) {
			t.Errorf("the report lacks %q", part)
		}
	}
}

func TestAChapterThatCannotBeWorkedOutIsAccountedFor(t *testing.T) {
	text, _ := textOf(t, chain(0, 0.5), Options{Ask: []string{"coverage"}})
	if !strings.Contains(text, "There is no chapter “Coverage”: there is no terrain") {
		t.Error(text)
	}
}

func TestRefusalsWriteNothing(t *testing.T) {
	path, scene := filepath.Join(t.TempDir(), "report.pdf"), chain(0, 0.5)
	scene.Nodes[1].Enabled = false
	if _, err := Write(t.Context(), path, tableOf(t, chain()), DefaultOptions(), nil); err == nil {
		t.Error("an empty scene has a report")
	}
	if _, err := Write(t.Context(), path, tableOf(t, scene), Options{Sites: []model.NodeID{101}}, nil); err == nil || !strings.Contains(err.Error(), "N1 is switched off") {
		t.Errorf("a node that is off: %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if _, err := Write(ctx, path, tableOf(t, scene), DefaultOptions(), func(float64) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
	if _, err := os.Stat(path); err == nil {
		t.Error("a file was written")
	}
}

func BenchmarkDemo(b *testing.B) {
	table, err := link.Build(b.Context(), demo.Scene(), terrain.New(terrain.Demo()), nil, nil)
	for err == nil && b.Loop() {
		_, err = Write(b.Context(), filepath.Join(b.TempDir(), "demo.pdf"), table, DefaultOptions(), nil)
	}
	if err != nil {
		b.Fatal(err)
	}
}

func TestANodeThatDoesNotRelayJoinsNoGroups(t *testing.T) {
	scene := chain(0, 0.667, 1.334)
	scene.Nodes[1].Role = lora.ClientMute
	s, err := newSurvey(t.Context(), tableOf(t, scene), DefaultOptions())
	if err != nil {
		t.Fatal(err)
	}
	if s.links != 2 || s.groups != 2 {
		t.Errorf("%d links make %d groups", s.links, s.groups)
	}
}
