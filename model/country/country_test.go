package country

import (
	"slices"
	"strings"
	"testing"

	"meshplan/model/geo"
	"meshplan/model/lora"
)

func TestRegionsOfKnownPlaces(t *testing.T) {
	for _, c := range []struct {
		name     string
		lat, lon float64
		region   string
	}{
		{"Mount Washington", 44.27, -71.30, "US"}, {"Honolulu", 21.31, -157.86, "US"}, {"Berlin", 52.52, 13.40, "EU_868"},
		{"Saint Petersburg", 59.94, 30.32, "RU"}, {"Kaliningrad", 54.71, 20.51, "RU"}, {"Uelen", 66.16, -169.81, "RU"},
		{"Perth", -31.95, 115.86, "ANZ"}, {"Singapore", 1.35, 103.82, "SG_923"}, {"Monaco", 43.73, 7.42, "EU_868"},
		{"Oslo", 59.91, 10.75, "EU_868"}, {"Taipei", 25.03, 121.56, "TW"},
		{"Nairobi", -1.29, 36.82, ""}, {"Réunion", -21.1, 55.5, "EU_868"}, {"the Atlantic", 30, -40, ""},
		{"the South Pole", -90, 180, ""}, {"the North Pole", 90, -180, ""},
	} {
		if region, _ := RegionAt(geo.At(c.lat, c.lon)); region.Name != c.region {
			t.Errorf("%s is in %q, want %q", c.name, region, c.region)
		}
	}
}

func TestARegionIsForeignOnlyWhereThatIsSure(t *testing.T) {
	concord, narva, nairobi := geo.At(43.21, -71.54), geo.At(59.38, 28.19), geo.At(-1.29, 36.82)
	wide, _ := lora.ParseRegion("LORA_24")
	if !Foreign(lora.EU868, concord) || !Foreign(lora.US, narva) {
		t.Error("a foreign region passes")
	}
	if Foreign(lora.EU868, narva) || Foreign(lora.RU, narva) || Foreign(lora.US, nairobi) || Foreign(wide, concord) {
		t.Error("a region is called foreign in doubt")
	}
}

func TestPlansNameRealRegionsAndCountries(t *testing.T) {
	codes, cells := grid()
	if len(cells) != columns*rows {
		t.Fatalf("%d cells", len(cells))
	}
	for _, plan := range plans {
		for code := range strings.FieldsSeq(plan.countries) {
			if !slices.Contains(codes, code) || slices.Contains(Regions(code), lora.Region{}) {
				t.Errorf("%s: %v", code, Regions(code))
			}
		}
	}
}
