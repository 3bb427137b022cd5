package report

import (
	"strconv"

	"meshplan/app/linkwords"
	"meshplan/app/question/configure"
	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/link"
)

const mostFavourites = 8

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
	// A planned node's number is made up, and so is a short name that follows from it. The radio will have its own.
	if n.Real() || n.ShortName != "" {
		f.add("short_name", n.Short())
	}
	if n.Real() {
		f.addSetting("id")
	}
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
	if len(ids) > mostFavourites {
		return i18n.T("%s and %d more", configure.NodeNames(scene, ids[:mostFavourites]), len(ids)-mostFavourites)
	}
	return configure.NodeNames(scene, ids)
}

// recordFacts is what the user has noted of a site.
func (w *writer) recordFacts(n *model.Node) (lines [][2]string) {
	if n.Status.Set {
		lines = append(lines, [2]string{label("site_status"), n.Status.Value.Label().String()})
	}
	if w.options.Contacts && n.Contact != "" {
		lines = append(lines, [2]string{label("contact"), n.Contact})
	}
	return lines
}
