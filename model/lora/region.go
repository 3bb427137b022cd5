package lora

import (
	"slices"

	"meshplan/model/enum"
)

// Region is a regulatory band plan (F-7).
type Region struct {
	Name           string
	StartHz, EndHz int64
	DutyPct        float64
	PowerLimitDBm  float64
}

func band(name string, startKHz, endKHz int64, dutyPct, powerLimitDBm float64) Region {
	return Region{Name: name, StartHz: startKHz * 1000, EndHz: endKHz * 1000, DutyPct: dutyPct, PowerLimitDBm: powerLimitDBm}
}

// The regions that code and tests name directly.
var (
	US    = band("US", 902_000, 928_000, 100, 30)
	EU868 = band("EU_868", 869_400, 869_650, 10, 27)
	RU    = band("RU", 868_700, 869_200, 100, 20)
)

// Regions lists every region in the firmware's order: region number n is Regions[n-1].
var Regions = []Region{
	US,
	band("EU_433", 433_000, 434_000, 10, 10),
	EU868,
	band("CN", 470_000, 510_000, 100, 19),
	band("JP", 920_500, 923_500, 100, 13),
	band("ANZ", 915_000, 928_000, 100, 30),
	band("KR", 920_000, 923_000, 100, 23),
	band("TW", 920_000, 925_000, 100, 27),
	RU,
	band("IN", 865_000, 867_000, 100, 30),
	band("NZ_865", 864_000, 868_000, 100, 36),
	band("TH", 920_000, 925_000, 10, 27),
	band("LORA_24", 2_400_000, 2_483_500, 100, 10),
	band("UA_433", 433_000, 434_700, 10, 10),
	band("UA_868", 868_000, 868_600, 1, 14),
	band("MY_433", 433_000, 435_000, 100, 20),
	band("MY_919", 919_000, 924_000, 100, 27),
	band("SG_923", 917_000, 925_000, 100, 20),
	band("PH_433", 433_000, 434_700, 100, 10),
	band("PH_868", 868_000, 869_400, 100, 14),
	band("PH_915", 915_000, 918_000, 100, 24),
	band("ANZ_433", 433_050, 434_790, 100, 14),
	band("KZ_433", 433_075, 434_775, 100, 10),
	band("KZ_863", 863_000, 868_000, 100, 30),
	band("NP_865", 865_000, 868_000, 100, 30),
	band("BR_902", 902_000, 907_500, 100, 30),
}

// ParseRegion reads EU_868, eu868 and the like.
func ParseRegion(name string) (Region, error) { return enum.Parse(name, Regions) }

func (r Region) String() string { return r.Name }

// Number is the firmware's for the region.
func (r Region) Number() int { return slices.Index(Regions, r) + 1 }

// WideBand reports whether the region uses the 2.4 GHz bandwidths.
func (r Region) WideBand() bool { return r.StartHz >= 2_400_000_000 }

// Slots is the number of frequency slots of this bandwidth in the band (F-10).
func (r Region) Slots(bandwidthKHz float64) int {
	return int((r.EndHz - r.StartHz) / int64(bandwidthKHz*1000))
}

// DipoleDBi is the gain of a half-wave dipole, which is what separates ERP from EIRP.
const DipoleDBi = 2.15

// FreeGainDBi is the antenna gain that the region's limit does not count. Europe (ETSI EN 300 220), Ukraine
// and Russia limit ERP, and the US (47 CFR 15.247) allows 6 dBi. Any other limit is taken for one of EIRP.
func (r Region) FreeGainDBi() float64 {
	switch r.Name {
	case "EU_433", "EU_868", "UA_433", "UA_868", "RU":
		return DipoleDBi
	case "US":
		return 6
	}
	return 0
}
