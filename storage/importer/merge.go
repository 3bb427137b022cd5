// Package importer brings nodes, measurements, areas and settings into a scene. Load reads a source
// into a batch, and Merge works out what batches do to a scene, as a preview that holds the new scene.
package importer

import (
	"context"
	"slices"

	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/storage/importer/format"
)

// Options are the user's choices for one import.
type Options struct {
	Enable      bool                 // switch on every node that the sources name
	Active      bool                 // or only those heard in their last day; see model.Scene.Woken
	Within      model.Opt[orb.Bound] // leave out nodes elsewhere, and unplaced ones
	Origin      model.Opt[orb.Point] // of a plan drawn on a flat plane
	Purpose     model.AreaPurpose    // of polygons that state none
	AdoptRegion bool                 // give the scene the sources' region
	// Waypoints says whether the points beside a route become nodes. Unset, they do unless the file is a trail.
	Waypoints model.Opt[bool]
	// Bind, unless it is nil, says whether a radio is the planned node that it seems to be.
	Bind func(model.Twin) bool

	// Where settings that belong to no node go. With neither, a configuration that names its owner
	// becomes a node, and a channel link goes to the scene.
	ToNodes []model.NodeID
	ToScene bool
}

// TakesPoints reports whether a batch's points become nodes.
func (o Options) TakesPoints(b *format.Batch) bool {
	return !b.HasWaypoints() || o.Waypoints.Or(!b.IsTrail())
}

// merger is one import in progress.
type merger struct {
	Options
	Preview
	original *model.Scene
	values   *valueChecker
	zones    []orb.Bound
	named    map[string][]model.NodeID // the nodes of each source, by its name without the extension
}

// Merge works out what the batches, in order, do to a scene. The scene itself never changes, so a
// failed import leaves nothing behind.
func Merge(ctx context.Context, scene *model.Scene, batches []*format.Batch, options Options) (*Preview, error) {
	m := &merger{
		Options: options, Preview: Preview{Scene: scene}, original: scene,
		values: newValueChecker(scene), zones: spoofZones(batches), named: map[string][]model.NodeID{},
	}
	if err := checkUseful(batches); err != nil {
		return nil, err
	}
	// Nodes come first, whatever the order of the files, since everything else refers to them.
	m.fillOpenRegion(batches)
	batches = m.shareTunings(batches)
	for _, step := range []func(context.Context, *format.Batch) error{m.mergeNodes, m.restorePins, m.applySetups, m.mergeEvidence} {
		for _, b := range batches {
			if err := step(ctx, b); err != nil {
				return nil, i18n.Errorf("%s: %v", b.Name, err)
			}
		}
	}
	for _, b := range batches {
		m.compareRegion(b)
		m.note(b.Notes...)
		if shortfall := b.Paging.Shortfall(); shortfall != "" {
			m.note(shortfall)
		}
		if b.Useless != nil && !gives(b) {
			m.note(i18n.T("%s was left out: %v", b.Name, b.Useless) + ".")
		}
	}
	if err := m.bindTwins(); err != nil {
		return nil, err
	}
	m.tally(i18n.Msg("Waypoints of a route that were not made into nodes: %d."), m.WaypointsLeft)
	m.wake()
	m.Scene = m.Scene.Settled(m.original)
	m.note(m.values.notes...)
	m.refreshEntries()
	m.SceneChanges = SceneChanges(m.original, m.Scene)
	m.advise()
	return &m.Preview, nil
}

func gives(b *format.Batch) bool {
	return len(b.Records)+len(b.Measurements)+len(b.Areas)+len(b.Setups) > 0
}

func checkUseful(batches []*format.Batch) error {
	if slices.ContainsFunc(batches, gives) {
		return nil
	}
	if i := slices.IndexFunc(batches, func(b *format.Batch) bool { return b.Useless != nil }); i >= 0 {
		return i18n.Errorf("%s: %v", batches[i].Name, batches[i].Useless)
	}
	if i := slices.IndexFunc(batches, func(b *format.Batch) bool { return len(b.SpoofZones) > 0 }); i >= 0 {
		return i18n.Errorf("%s lists GPS spoofing zones, not nodes; import it together with a list of nodes", batches[i].Name)
	}
	return i18n.Errorf("there is nothing to import")
}

func (m *merger) note(sentences ...string) {
	for _, s := range sentences {
		if !slices.Contains(m.Notes, s) {
			m.Notes = append(m.Notes, s)
		}
	}
}
