// Package export writes a scene's nodes, areas, routes and links as CSV, GeoJSON, KML, KMZ or GPX.
//
// Settings go out under the keys of model.NodeSettings and in the same form in every language, so the
// importer reads them back. A scene holds no private key, and so neither does an export.
package export

import (
	"cmp"
	"context"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"meshplan/model"
	"meshplan/model/area"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/terrain"
	"meshplan/model/work"
	"meshplan/storage/elevation"
	"meshplan/storage/safefile"
)

// Extensions lists the kinds of file, each by its usual extension.
var Extensions = []string{".csv", ".geojson", ".kml", ".kmz", ".gpx"}

// Plan is what there is to export.
type Plan struct {
	Scene  *model.Scene
	Ground *terrain.Map
	Links  *link.Table // of the scene; nil leaves the links out
	// Contacts puts in each site's contact, which is otherwise left out.
	Contacts bool
}

// Written says what a file holds.
type Written struct {
	Nodes, Links, Areas, Routes int
	LinksLeftOut                int // the weakest, past MaxMapLinks or what fits a GeoJSON file
}

// document is a plan on its way into a file.
type document struct {
	Plan
	written Written
	source  *linkSource
	pins    map[model.NodeID][]model.Pin // by sender
}

var encoders = map[string]func(*document, io.Writer) error{
	".csv": (*document).writeCSV, ".geojson": (*document).writeGeoJSON, ".json": (*document).writeGeoJSON,
	".kml": (*document).writeKML, ".kmz": (*document).writeKMZ, ".gpx": (*document).writeGPX,
}

// Extension is the end of a file's name that says what to write, in lower case.
func Extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

// Supports reports whether a file's name ends in a format of this package.
func Supports(path string) bool { return encoders[Extension(path)] != nil }

// Write saves a plan in the format that the path's extension names. A CSV is one table: the links if the
// plan has them, and else the nodes. A failed or cancelled export leaves any earlier file as it was.
func Write(ctx context.Context, path string, plan Plan, progress work.Progress) (Written, error) {
	if !Supports(path) {
		return Written{}, i18n.Errorf("%s: the name must end in one of %s", path, strings.Join(Extensions, ", "))
	}
	d := &document{Plan: plan, source: newLinkSource(ctx, plan.Links, progress), pins: map[model.NodeID][]model.Pin{}}
	for _, pin := range plan.Scene.PinStates() {
		if pin.Lapse == model.PinHolds { // an import would take a lapsed one for a fresh measurement
			d.pins[pin.From] = append(d.pins[pin.From], model.Pin{To: pin.To, SNRDB: pin.NowDB})
		}
	}
	if Extension(path) != ".csv" {
		d.written.LinksLeftOut = d.source.keepStrongest(d.mostLinks(Extension(path)))
	}
	err := safefile.Write(path, func(w io.Writer) error { return cmp.Or(encoders[Extension(path)](d, w), ctx.Err()) })
	return d.written, cmp.Or(ctx.Err(), err)
}

// countOutlines notes that the file holds the scene's areas and routes.
func (d *document) countOutlines() {
	d.written.Routes = len(area.All(d.Scene, model.Route))
	d.written.Areas = len(d.Scene.Areas) - d.written.Routes
}

func (d *document) title() string { return cmp.Or(d.Scene.Name, "Meshplan") }

// notes is what a map file says of itself.
func (d *document) notes() string {
	scene := d.Scene
	modem := scene.Tuning().Preset.String()
	if scene.Tuning().Custom {
		modem = i18n.T("Custom modem")
	}
	notes := []string{i18n.T("Planned with Meshplan for %s, %s.", scene.Region.String(), modem)}
	if d.Links == nil {
		if slices.ContainsFunc(scene.Nodes, func(n *model.Node) bool { return d.terrainUnder(n) == link.Missing.String() }) {
			notes = append(notes, i18n.T("There is no terrain under some of the nodes."))
		}
		return strings.Join(notes, " ")
	}
	notes = append(notes, i18n.T("Signal levels are calculated, not measured."))
	if ground := d.Links.Terrain(); ground != link.Complete {
		notes = append(notes, i18n.T("Hills may be missed: %s.", strings.ToLower(ground.Label().String())))
	}
	if d.written.LinksLeftOut > 0 {
		notes = append(notes, i18n.T("Strongest %d of %d links", len(d.source.marginsDB), len(d.source.marginsDB)+d.written.LinksLeftOut)+".")
	}
	if credits := elevation.Notices(d.Links.Credits()); len(credits) > 0 {
		notes = append(notes, strings.Join(credits, "; "))
	}
	return strings.Join(notes, " ")
}
