package imports

import (
	"context"
	"errors"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"github.com/paulmach/orb"

	"meshplan/app/placewords"
	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/places"
	"meshplan/storage/importer"
	"meshplan/storage/importer/format"
	"meshplan/storage/sheet"
)

// nearbyM is how far around a scene other people's nodes are likely to matter.
const nearbyM = 50_000

// area is a choice of where nodes may come from.
type area struct {
	label  string
	within model.Opt[orb.Bound]
}

// destination is where settings that belong to no node go.
type destination uint8

const (
	asTheSourceSays destination = iota
	toScene
	toSelection
)

// choices is the form beside a preview. It shows only the rows that matter to the sources at hand.
type choices struct {
	form *fyne.Container

	encoding    string
	area        area
	destination destination
	picked      importer.Options
	selection   []model.NodeID
	nodes       []*model.Node
	changed     func()
	offered     bool

	encodingRow, areaRow, originRow, purposeRow fyne.CanvasObject
	destinationRow                              *fyne.Container
	enable, active, region, waypoints           *kit.CheckBox
	twins                                       *twins
}

func newChoices(s *shell.Shell, changed func()) *choices {
	c := &choices{changed: changed, selection: model.IDs(s.Doc.Selected()), nodes: s.Scene().Nodes}
	areas := []area{{label: i18n.T("Everywhere")}, {i18n.T("What the map shows"), model.Some(s.Map.Camera().Bound())}}
	if own := model.Positions(s.Scene().Active()); len(own) > 0 {
		areas = append(areas, area{i18n.T("Within %s of my nodes", i18n.Distance(nearbyM)), model.Some(geo.Pad(geo.Bound(own), nearbyM))})
	}
	c.area = areas[0]

	c.encodingRow = kit.EncodingRow(&c.encoding, changed)
	c.areaRow = kit.Row(i18n.T("Take nodes from"), "", kit.Choice(&c.area, areas, func(a area) string { return a.label }, changed))
	c.originRow = kit.Row(i18n.T("Origin"), i18n.T("Where the plan has its x = 0, y = 0."), c.originField(s.Map.Camera().Middle()))
	c.purposeRow = kit.Row(i18n.T("Polygons are"), "",
		kit.Choice(&c.picked.Purpose, model.PolygonPurposes, func(p model.AreaPurpose) string { return p.Label().String() }, changed))
	c.destinationRow = container.NewStack()
	c.enable = kit.Check(i18n.T("Switch on all the nodes"), &c.picked.Enable, changed)
	c.active = kit.Check(i18n.T("Switch on those heard in the last day"), &c.picked.Active, changed)
	c.waypoints = kit.NewCheckBox(i18n.T("Make nodes of the waypoints"), func(on bool) {
		c.picked.Waypoints = model.Some(on)
		changed()
	})
	c.region = kit.Check("", &c.picked.AdoptRegion, changed)
	c.twins = newTwins(changed)
	c.form = container.NewVBox(
		c.twins.content, c.encodingRow, c.waypoints, c.areaRow, c.originRow, c.purposeRow, c.destinationRow,
		c.enable, c.active, c.region)
	for _, row := range c.form.Objects {
		row.Hide()
	}
	return c
}

// originField starts at the middle of the map. It counts once a source turns out to need it.
func (c *choices) originField(start orb.Point) *kit.Field {
	c.picked.Origin.Value = geo.At(start.Lat(), geo.WrapLon(start.Lon()))
	field := kit.NewField("", func(text string) error {
		// The gazetteer alone answers at once, and a town is as exact as an origin need be.
		position, err := placewords.Parse(context.Background(), places.NewFinder(), text, model.Some(start))
		if err == nil {
			c.picked.Origin = model.Some(position.At)
			c.changed()
		}
		return err
	})
	field.Reset(geo.Format(c.picked.Origin.Value))
	return field
}

func (c *choices) options() importer.Options {
	options := c.picked
	options.Active = options.Active && !options.Enable
	options.Bind = c.twins.answers()
	options.Within, options.ToScene = c.area.within, c.destination == toScene
	if c.destination == toSelection {
		options.ToNodes = c.selection
	}
	return options
}

func (c *choices) any() bool { return slices.ContainsFunc(c.form.Objects, fyne.CanvasObject.Visible) }

// offer shows the rows that an attempt calls for. It reports whether it has chosen a better default,
// so that the attempt must be made again.
func (c *choices) offer(a attempt) (again bool) {
	has := func(test func(*format.Batch) bool) bool { return slices.ContainsFunc(a.batches, test) }
	flat := has(func(b *format.Batch) bool {
		return len(b.Records) > 0 && b.Records[0].OffsetM.Set && !b.Records[0].Fix.At.Set
	})
	kit.ShowIf(c.encodingRow, c.encodingRow.Visible() || errors.Is(a.err, sheet.ErrEncoding))
	kit.ShowIf(c.waypoints, has((*format.Batch).HasWaypoints))
	kit.SetCheck(c.waypoints, a.preview != nil && a.preview.WaypointsLeft == 0, false)
	kit.ShowIf(c.areaRow, has(func(b *format.Batch) bool { return len(b.Records) > 1 && c.picked.TakesPoints(b) }) && !flat)
	kit.ShowIf(c.originRow, flat)
	kit.ShowIf(c.purposeRow, has(func(b *format.Batch) bool {
		return slices.ContainsFunc(b.Areas, func(a format.Area) bool { return !a.Purpose.Set })
	}))
	kit.ShowIf(c.enable, has(func(b *format.Batch) bool { return len(b.Records) > 0 && !b.Own }))
	kit.ShowIf(c.active, a.preview != nil && len(a.preview.Heard) > 0 && !c.picked.Enable)
	otherRegion := a.preview != nil && a.preview.OtherRegion.Set
	kit.ShowIf(c.region, otherRegion)
	if otherRegion {
		c.region.SetText(i18n.T("Change the scene's region to %v", a.preview.OtherRegion.Value))
	}
	c.twins.ask(a.preview)
	if c.offered || a.batches == nil {
		return false
	}
	c.offered, c.picked.Origin.Set = true, flat
	if otherRegion && len(c.nodes) == 0 { // which has nothing to retune
		c.picked.AdoptRegion = true
		kit.SetCheck(c.region, true, false)
	}
	if errors.Is(a.err, importer.ErrNeedsNodes) {
		c.offerNodes()
	} else if has(func(b *format.Batch) bool { return len(b.Setups) > 0 }) {
		c.offerDestinations(has(func(b *format.Batch) bool { return len(b.Records) > 0 }))
	}
	return flat || c.picked.AdoptRegion || c.destination != asTheSourceSays
}

// offerNodes is for settings that only a node can take: the selected ones, or one that the user picks.
func (c *choices) offerNodes() {
	picker := kit.NewNodePicker(func() []*model.Node { return c.nodes }, "")
	picker.OnPicked = func(n *model.Node) {
		c.selection, c.destination = []model.NodeID{n.ID}, toSelection
		c.changed()
	}
	if len(c.selection) > 0 {
		c.destination, picker.Selected = toSelection, c.selectionLabel()
	}
	c.showDestination(picker)
}

func (c *choices) selectionLabel() string {
	return i18n.T("Selected: %s", i18n.Nodes(len(c.selection)))
}

func (c *choices) showDestination(control fyne.CanvasObject) {
	kit.Swap(c.destinationRow, kit.Row(i18n.T("Give the settings to"), "", control))
	c.destinationRow.Show()
}

func (c *choices) offerDestinations(withNodes bool) {
	var destinations []destination
	if withNodes {
		destinations = append(destinations, asTheSourceSays)
	}
	if len(c.selection) > 0 {
		destinations = append(destinations, toSelection)
	}
	destinations = append(destinations, toScene)
	c.destination = destinations[0]
	labels := [...]string{
		asTheSourceSays: i18n.T("The node in the file"), toScene: i18n.T("The whole scene"), toSelection: c.selectionLabel(),
	}
	c.showDestination(kit.Choice(&c.destination, destinations, func(d destination) string { return labels[d] }, c.changed))
}
