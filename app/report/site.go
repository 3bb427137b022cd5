package report

import (
	"slices"
	"strconv"
	"strings"

	"meshplan/app/linkwords"
	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/storage/paper"
)

const (
	mostNeighbours = 60 // two pages' worth
	mostFavourites = 8

	siteMapWidth       = 104 // mm; the compass rose has the rest
	backPicturesHeight = 68
)

// siteSheet has two sides: the front to find the site and set it up, and the back to aim and test it.
func (w *writer) siteSheet(sheet int) {
	index := w.sheets[sheet]
	site, pairs := w.table.Sites[index], w.neighboursOf(index)
	w.NewPage()
	front := w.Page()
	if sheet == 0 {
		w.list(i18n.T("Site sheets"))
	}
	w.Bookmark(site.Node.Label(), 1)
	kind := strings.ToUpper(i18n.T("Site %s", number(index)))
	w.heading(kind, site.Node.Label())
	w.findingTheSpot(sheet, site)
	w.Beside(paper.Width/2-paper.Gutter/2, func() {
		w.Section(i18n.T("Site"))
		w.Facts(append(w.recordFacts(site.Node), siteFacts(site)...))
	}, func() {
		w.Section(i18n.T("Device settings"))
		w.Facts(deviceFacts(site))
	})
	w.channelCode(site)
	if site.Node.Notes != "" {
		w.Section(label("notes"))
		w.Paragraph(paper.Body, site.Node.Notes)
	}
	if w.Page() == front { // long notes may have begun the back already
		w.NewPage()
		w.heading(kind, site.Node.Label())
	}
	w.Need(backPicturesHeight)
	w.Beside(siteMapWidth, func() { w.Figure(w.siteMaps[sheet]) }, func() { w.rose(site, drawable(pairs)) })
	w.neighbourTable(index, pairs)
	w.ruledLines()
}

// facts collects lines about a node, and marks those that an import guessed.
type facts struct {
	site  *link.Site
	lines [][2]string
}

func (f *facts) add(key, text string) {
	if f.site.Node.IsAssumed(key) {
		text = i18n.T("%s (assumed)", text)
	}
	f.lines = append(f.lines, [2]string{label(key), text})
}

// addSetting adds a setting as it applies.
func (f *facts) addSetting(key string) {
	f.add(key, settingFact(f.site.Scene(), model.NodeSettings.Find(key), f.site.Node)[1])
}

func siteFacts(site *link.Site) [][2]string {
	f, n := facts{site: site}, site.Node
	position := geo.Format(site.At) + "\n" + sexagesimal(site)
	if n.Doubtful() {
		position += "\n" + i18n.T("uncertain position")
	} else if site.Uncertain() {
		position += "\n" + i18n.T("only to within %s", i18n.Distance(n.UncertaintyM()))
	}
	f.add("position", position)
	f.lines = append(f.lines, [2]string{i18n.T("Elevation"), groundHeight(site)})
	f.add("height_m", i18n.T("%s above the ground", i18n.Height(n.HeightM)))
	if n.OnFloor().Set {
		f.addSetting("floor")
	}
	f.addSetting("antenna")
	f.addSetting("gain_dbi")
	if site.Beam.Directional() {
		f.add("azimuth_deg", i18n.T("%s from true north", azimuth(site.Beam.AzimuthDeg)))
	}
	f.addSetting("cable_loss_db")
	f.add("placement", n.Placement.Label().String()+", "+decibels(site.PlacementLossDB))
	if n.FacingDeg.Set {
		f.add("facing_deg", i18n.T("%s from true north", azimuth(n.FacingDeg.Value)))
		f.addSetting("building_loss_db")
	}
	f.add("surroundings", linkwords.Surroundings(site))
	if site.Power.BatteryMAh.Value > 0 {
		f.addSetting("battery_mah")
	}
	if site.Power.PanelW.Value > 0 {
		f.addSetting("panel_w")
	}
	return f.lines
}

func deviceFacts(site *link.Site) [][2]string {
	f, n, scene := facts{site: site}, site.Node, site.Scene()
	f.addSetting("device")
	f.add("short_name", n.Short())
	f.addSetting("id")
	f.addSetting("role")
	f.lines = append(f.lines, settingFact(scene, model.SceneSettings.Find("region"), scene))
	f.add("preset", modem(site.Tuning, "\n"))
	f.add("frequency_mhz", frequency(site.Tuning))
	f.lines = append(f.lines, powerToType(site))
	f.add("hop_limit", strconv.Itoa(site.HopLimit))
	f.add("rebroadcast_mode", site.Rebroadcast.String())
	f.add("channels", channels(site.Channels))
	if len(n.Favourites) > 0 {
		f.add("favourites", favourites(scene, n.Favourites))
	}
	for _, key := range []string{"nodeinfo_interval_s", "position_interval_s", "telemetry_interval_s", "override_duty_cycle", "licensed"} {
		if s := model.NodeSettings.Find(key); s.Get(n) != s.Get(new(model.Node)) {
			f.addSetting(key)
		}
	}
	return f.lines
}

func favourites(scene *model.Scene, ids []model.NodeID) string {
	var names []string
	for _, id := range ids[:min(len(ids), mostFavourites)] {
		name := id.String()
		if n := scene.Node(id); n != nil {
			name = n.Label()
		}
		names = append(names, name)
	}
	if len(ids) > len(names) {
		names = append(names, "…")
	}
	return strings.Join(names, ", ")
}

func (w *writer) neighbourTable(index int, pairs []link.Pair) {
	if w.neighbours[index] > 0 {
		w.Section(i18n.T("Neighbours"))
	} else if w.Section(i18n.T("No usable link")); len(pairs) > 0 {
		w.Paragraph(paper.Body, i18n.T("These nodes come closest."))
	}
	var tracer link.Tracer
	var rows []paper.Row
	for _, pair := range pairs[:min(len(pairs), mostNeighbours)] {
		l := tracer.Link(pair.A, pair.B)
		row := paper.Plain(number(w.index(l.B)), l.B.Node.Label(), azimuth(geo.BearingDeg(l.A.At, l.B.At)), i18n.Distance(l.DistanceM),
			decibels(l.Forward.MarginDB), decibels(l.Reverse.MarginDB), decibels(min(l.Reverse.SNRDB, w.table.Scene.SNRCapDB)))
		row[2].Bold = true
		rows = append(rows, append(slices.Insert(row, 2, verdictCell(&l)), paper.Cell{}))
	}
	if len(rows) == 0 {
		return
	}
	right := func(title string, share float64) paper.Column {
		return paper.Column{Title: title, Share: share, Align: paper.Right}
	}
	w.Table([]paper.Column{
		right("#", 10), {Title: i18n.T("Node"), Share: 34}, {Title: i18n.T("Chance that it works"), Share: 39},
		right(i18n.T("True azimuth"), 17), right(i18n.T("Distance"), 19),
		right(i18n.T("Margin there"), 16), right(i18n.T("Margin back"), 16), right(i18n.T("Expected SNR here"), 18),
		right(i18n.T("Your reading"), 16),
	}, rows)
	w.noteRest(len(rows), len(pairs))
	w.Paragraph(paper.Small, i18n.T("Azimuths are from true north: with a compass, allow for the magnetic declination. The last column is for your own readings."))
}

// ruledLines gives what is left of the page to the reader's pencil.
func (w *writer) ruledLines() {
	const spacing, least = 8, 32
	if w.Room() < least {
		return
	}
	for w.Section(i18n.T("On site")); w.Room() >= spacing; {
		w.Y += spacing
		w.Line(w.Left, w.Y, w.Left+w.Wide, w.Y, 0.15, paper.Rule)
	}
}
