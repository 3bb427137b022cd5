// Package demo is the scene that the program opens with, on the terrain that is built in.
package demo

import (
	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/lora"
)

// site is an invented node on real ground.
type site struct {
	name     i18n.Msg
	short    string
	lat, lon float64
	heightM  float64
	role     lora.Role
	device   string
	more     func(*model.Node)
}

// The first node stands in the eastern valley, so that its broadcast must cross two ridges.
var sites = []site{
	{i18n.Msg("Town hall"), "HALL", 36.5744, -84.1340, 9, lora.Client, "heltec-v3", nil},
	{i18n.Msg("School"), "SCHL", 36.6050, -84.1236, 8, lora.ClientBase, "rak4631", nil},
	{i18n.Msg("Marina"), "MRNA", 36.5400, -84.1420, 3, lora.Client, "heltec-v3", func(n *model.Node) { n.Placement = model.AtWindow }},
	{i18n.Msg("Rescue team"), "RESC", 36.6200, -84.1848, 4, lora.Client, "t-beam", ownChannel},
	{i18n.Msg("Water tower"), "TOWR", 36.5626, -84.1692, 18, lora.Client, "rak4631", nil},
	{i18n.Msg("East ridge"), "EAST", 36.5570, -84.2416, 8, lora.Router, "sensecap-p1-pro", nil},
	{i18n.Msg("Hiker"), "HIKE", 36.5924, -84.2300, 1.5, lora.ClientMute, "t1000-e", nil},
	{i18n.Msg("Fire lookout"), "FIRE", 36.6260, -84.2724, 12, lora.RouterLate, "sensecap-p1-pro", nil},
	{i18n.Msg("Deep hollow"), "HLLW", 36.5368, -84.2700, 2, lora.Client, "heltec-v3", func(n *model.Node) { n.Placement = model.Indoors }},
	{i18n.Msg("Middle ridge"), "MIDL", 36.5800, -84.3100, 8, lora.Router, "sensecap-p1-pro", nil},
	{i18n.Msg("Sawmill"), "MILL", 36.6150, -84.3448, 6, lora.Client, "heltec-v3", nil},
	{i18n.Msg("Campsite"), "CAMP", 36.5698, -84.3560, 4, lora.Client, "t-echo", nil},
	{i18n.Msg("West knob"), "WEST", 36.5360, -84.3740, 6, lora.Router, "sensecap-p1", nil},
	{i18n.Msg("River farm"), "FARM", 36.6174, -84.3808, 7, lora.Client, "rak4631", yagi(124)},
	{i18n.Msg("Cabin"), "CABN", 36.5392, -84.3400, 3, lora.Client, "heltec-t114", nil},
}

func yagi(azimuthDeg float64) func(*model.Node) {
	return func(n *model.Node) {
		n.Antenna, n.CableLossDB = model.Antenna{Kind: model.Yagi, AzimuthDeg: azimuthDeg}, 1
	}
}

// ownChannel has a private key but no name, which keeps the node on the others' frequency under any
// preset. It relays what it cannot read.
func ownChannel(n *model.Node) {
	n.Notes = i18n.T("On a channel of its own, with a private key.")
	key, _ := lora.NewKey([]byte("not a real secret")) // short enough
	n.Radio.Channels = []lora.Channel{{Key: key}}
}

// Scene returns the demo, with names in the user's language.
func Scene() *model.Scene {
	s := model.NewScene()
	s.Name, s.Region = i18n.T("Cumberland demo"), lora.US
	numbers := model.NewNumberer(s)
	for _, site := range sites {
		n := model.NewNode(numbers.Next(site.short), site.name.String())
		n.ShortName, n.Position, n.HeightM = site.short, model.Some(geo.At(site.lat, site.lon)), site.heightM
		n.Role, n.Device = site.role, site.device
		if site.more != nil {
			site.more(n)
		}
		s.Nodes = append(s.Nodes, n)
	}
	return s
}
