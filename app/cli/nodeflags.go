package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"meshplan/app/placewords"
	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/places"
)

// nodeFlags is the flags that change nodes: their settings, and a latitude or longitude alone.
type nodeFlags struct {
	*settingFlags
	session  *session
	lat, lon *float64
}

func newNodeFlags(s *session, cmd *cobra.Command) *nodeFlags {
	f := &nodeFlags{
		settingFlags: newSettingFlags(cmd),
		session:      s,
		lat:          parsedFlag(cmd, "lat", "DEGREES", "", i18n.T("the latitude alone"), geo.ParseLat),
		lon:          parsedFlag(cmd, "lon", "DEGREES", "", i18n.T("the longitude alone"), geo.ParseLon),
	}
	f.names["at"] = "position"
	addSettingFlags(f.settingFlags, model.NodeSettings, i18n.Msg("Node settings (%s)"))
	return f
}

func (f *nodeFlags) given(name string) bool { return f.cmd.Flags().Changed(name) }

func (f *nodeFlags) movesNodes() bool { return f.given("lat") || f.given("lon") }

// findNodes returns the nodes with these names, once each.
func (f *nodeFlags) findNodes(scene *model.Scene, names []string) ([]*model.Node, error) {
	nodes, err := findNodes(scene, names...)
	if err != nil && f.given("channels") {
		// The name is not repeated: it may be a key that a space split from its channel.
		err = i18n.Errorf("a name fits no node, or several; if the value of --channels has spaces, put it in quotes")
	}
	return scene.Pick(model.IDs(nodes)...), err
}

// resolvePlace turns a position that was given by name into coordinates, and returns the place.
func (f *nodeFlags) resolvePlace(scene *model.Scene) (model.Opt[places.Place], error) {
	if !placewords.IsName(f.values["position"]) {
		return model.Opt[places.Place]{}, nil
	}
	position, err := f.session.locate("position", f.values["position"], scene)
	f.values["position"] = model.Position.Format(position.At)
	return position.Place, err
}

// applyToNodes returns the scene with these nodes changed, and the nodes as they now are.
func (f *nodeFlags) applyToNodes(scene *model.Scene, ids []model.NodeID) (*model.Scene, []*model.Node, error) {
	if _, err := f.resolvePlace(scene); err != nil {
		return nil, nil, err
	}
	err := applySettings(f.settingFlags, model.NodeSettings, func(setting *model.Setting[model.Node], text string) (err error) {
		scene, err = scene.SetNodes(ids, setting, text)
		if err == nil && setting.Key == "id" {
			ids = slices.Clone(ids)
			ids[0], err = model.ParseNodeID(text)
		}
		return err
	})
	if err == nil && f.movesNodes() {
		scene, err = f.move(scene, ids)
	}
	if err != nil {
		return nil, nil, err
	}
	return scene, scene.Pick(ids...), nil
}

func (f *nodeFlags) move(scene *model.Scene, ids []model.NodeID) (moved *model.Scene, err error) {
	moved = scene.Update(ids, func(n *model.Node) {
		if !n.Position.Set && (!f.given("lat") || !f.given("lon")) {
			err = i18n.Errorf("the node %s has no position yet, so give both --lat and --lon", n.Label())
		}
		lat, lon := n.Position.Value.Lat(), n.Position.Value.Lon()
		if f.given("lat") {
			lat = *f.lat
		}
		if f.given("lon") {
			lon = *f.lon
		}
		n.Position = model.Some(geo.At(lat, lon))
	})
	return moved, err
}

// warnOfCappedPower says which of these nodes send with less power than they are set to.
func (s *session) warnOfCappedPower(scene *model.Scene, nodes []*model.Node) {
	var capped []model.Station
	for _, n := range nodes {
		if n.TxPowerDBm.Set {
			if station := scene.Resolve(n); station.TxPowerDBm < n.TxPowerDBm.Value {
				capped = append(capped, station)
			}
		}
	}
	const maxNamed = 3
	for _, station := range capped[:min(len(capped), maxNamed)] {
		limiter := scene.Region.Name
		if station.Device.MaxTxPowerDBm == model.Some(station.TxPowerDBm) {
			limiter = station.Device.Label()
		}
		s.warn(i18n.T("%s will send at %s dBm, not %s: that is the limit of %s", station.Node.Label(),
			i18n.Number(station.TxPowerDBm, 1), i18n.Number(station.Node.TxPowerDBm.Value, 1), limiter))
	}
	if len(capped) > maxNamed {
		s.warn(i18n.T("other nodes whose power is limited: %d", len(capped)-maxNamed))
	}
}
