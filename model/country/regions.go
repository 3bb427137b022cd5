package country

import (
	"slices"
	"strings"

	"github.com/paulmach/orb"

	"meshplan/model/lora"
)

// plans gives the regions of some countries, the usual one first. It follows "LoRa Region by Country" in
// Meshtastic's documentation and the firmware's own national regions, and adds the smaller CEPT members,
// Mexico and the territories of the USA. Of any other country nothing is claimed.
var plans = []struct{ regions, countries string }{
	{"EU_868 EU_433", "AD AL AT AX BA BE BG CH CY CZ DE DK EE ES FI FO FR GB GG GR HR HU IE IM IS IT JE LI LT LU LV " +
		"MC MD ME MK MT NL NO PL PT RO RS SE SI SK SM TR VA"},
	{"US", "US CA MX PR VI GU"},
	{"ANZ ANZ_433", "AU"},
	{"ANZ NZ_865 ANZ_433", "NZ"},
	{"ANZ", "AR CL"},
	{"ANZ BR_902", "BR"},
	{"CN", "CN"},
	{"IN", "IN"},
	{"JP", "JP"},
	{"KR", "KR"},
	{"KZ_863 KZ_433", "KZ"},
	{"MY_919 MY_433", "MY"},
	{"NP_865", "NP"},
	{"PH_915 PH_868 PH_433", "PH"},
	// Meshes in Russia and Ukraine also use the European settings at 433 MHz.
	{"RU EU_433", "RU"},
	{"UA_868 UA_433 EU_433", "UA"},
	{"SG_923", "SG"},
	{"TH", "TH"},
	{"TW", "TW"},
}

// Regions lists the regions that are used in a country, the usual one first. It is empty if they are not known.
func Regions(code string) (regions []lora.Region) {
	for _, plan := range plans {
		if !slices.Contains(strings.Fields(plan.countries), code) {
			continue
		}
		for name := range strings.FieldsSeq(plan.regions) {
			region, _ := lora.ParseRegion(name) // a test checks the names
			regions = append(regions, region)
		}
	}
	return regions
}

// RegionAt is the usual region at a point, if that is known.
func RegionAt(p orb.Point) (region lora.Region, known bool) {
	near := Near(p)
	if len(near) == 0 {
		return region, false
	}
	regions := Regions(near[0])
	if len(regions) == 0 {
		return region, false
	}
	return regions[0], true
}

// Foreign reports whether a region is surely not one of those that are used at a point. Near a border
// either side's will do, and 2.4 GHz is at home everywhere.
func Foreign(region lora.Region, p orb.Point) bool {
	near := Near(p)
	for _, code := range near {
		regions := Regions(code)
		if len(regions) == 0 || slices.Contains(regions, region) {
			return false
		}
	}
	return len(near) > 0 && !region.WideBand()
}
