package crs

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"meshplan/model/geo"
)

// The expected coordinates are from: echo LON LAT | gdaltransform -s_srs EPSG:4326 -t_srs EPSG:CODE (GDAL 3.6).
func TestNationalGridsAgreeWithGDAL(t *testing.T) {
	for _, c := range []struct {
		name           string
		code           int
		lat, lon, x, y float64
	}{
		{"UTM 31N", 32631, 42.5, 1.5, 376749.548, 4706383.170},
		{"UTM 19S", 32719, -28.9, -71.1, 295238.978, 6801279.435},
		{"Germany", 25832, 49.9, 11.6, 686709.755, 5530753.808},
		{"Norway, far from its meridian", 25833, 70.4, 30.9, 1089328.294, 7888124.714},
		{"NAD83 UTM", 26919, 44.27, -71.3, 316436.506, 4904434.391},
		{"Florida, in feet", 2236, 27.5, -80.6, 785834.110, 1151140.189},
		{"Washington, NAD83(HARN)", 3740, 47.6, -122.3, 552620.217, 5272080.189},
		{"Great Britain", 27700, 54.5, -3.1, 328859.477, 512187.736},
		{"Ireland", 2157, 53.1, -6.4, 707148.040, 706687.767},
		{"Irish Grid", 29903, 53.1, -6.4, 307220.374, 206655.452},
		{"Sweden", 3006, 63.2, 13.1, 404429.538, 7009287.537},
		{"Finland", 3067, 61.5, 23.8, 329700.664, 6822662.626},
		{"Poland", 2180, 49.3, 19.9, 565411.970, 159556.833},
		{"Austria", 31255, 47.5, 13.4, 5078.627, 262358.297},
		{"Slovenia", 3794, 46.3, 13.9, 415260.760, 129507.382},
		{"Greece", 2100, 38.0, 23.7, 473511.081, 4205569.560},
		{"Pulkovo 1942", 28406, 59.9, 30.3, 6349036.898, 6646126.448},
		{"New Zealand", 2193, -43.5, 170.1, 1365546.061, 5179572.541},
		{"Australia", 7855, -37.5, 145.3, 349731.111, 5848301.330},
		{"Japan", 6677, 35.7, 139.7, -12065.989, -33275.346},
		{"China", 4548, 39.9, 116.4, 448688.856, 4418598.001},
		{"Israel", 2039, 31.6, 35.2, 219034.898, 611964.556},
		{"Portugal", 3763, 40.3, -7.6, 45324.436, 70281.397},
		{"Korea", 5186, 37.5, 127.1, 208842.546, 544508.821},
	} {
		system, known := Projected(c.code)
		system, shifted := system.Around(c.x, c.y)
		x, y := system.FromWGS84(geo.At(c.lat, c.lon))
		if missM := math.Hypot(x-c.x, y-c.y) * system.UnitM(); !known || !shifted || !(missM < 0.02) {
			t.Errorf("%s: %.3f m off (known %v, shifted %v)", c.name, missM, known, shifted)
		}
	}
}

func TestToWGS84UndoesFromWGS84(t *testing.T) {
	datum, _ := Geographic(WGS84)
	rapid.Check(t, func(t *rapid.T) {
		grid := geo.UTM(rapid.IntRange(1, 60).Draw(t, "zone"), rapid.Bool().Draw(t, "south"))
		p := geo.At(rapid.Float64Range(-80, 84).Draw(t, "lat"), grid.Origin.Lon()+rapid.Float64Range(-16, 16).Draw(t, "east"))
		system := datum.With(grid)
		if back := system.ToWGS84(system.FromWGS84(p)); !(geo.DistanceM(p, back) < 0.001) {
			t.Errorf("%v came back as %v", p, back)
		}
	})
}

func TestModernDatumsAreLikeWGS84(t *testing.T) {
	for name, code := range map[string]int{
		"WGS 84": 4326, "WGS 84 in 3D": 4979, "NAD83": 4269, "NAD83(CSRS)": 4617, "NAD83(2011)": 6318, "ETRS89": 4258,
		"GDA94": 4283, "GDA2020": 7844, "SIRGAS 2000": 4674, "JGD2011": 6668, "NZGD2000": 4167, "RGF93": 4171,
		"SWEREF99": 4619, "NAD83(HARN)": 4152, "GSK-2011": 7683, "CGCS2000": 4490,
	} {
		if system, _ := Geographic(code); !system.IsLikeWGS84() {
			t.Errorf("%s is not", name)
		}
	}
	for name, code := range map[string]int{"Pulkovo 1942": 4284, "GGRS87": 4121, "NAD27": 4267, "Tokyo": 4301} {
		if system, _ := Geographic(code); system.IsLikeWGS84() {
			t.Errorf("%s is, but lies tens of metres off", name)
		}
	}
}
