package format

import (
	"cmp"
	"math"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"meshplan/model"
	"meshplan/model/lora"
)

// feedNode is one entry of a feed, whatever its fields are called there.
type feedNode struct {
	id                                                  model.NodeID
	longName, shortName, role, hardware, preset, region string
	lat, lon, goodLat, goodLon, precisionBits           model.Opt[float64]
	snrDB, rssiDBm, hopsAway                            model.Opt[float64]
	viaMQTT, estimated, licensed, etoHost               bool
	heard, goodAt, neighbour, neighbours, neighboursAt  gjson.Result
}

func (n *feedNode) readObject(object gjson.Result) {
	if !object.IsObject() {
		return
	}
	for key, value := range object.ForEach {
		if value.Type != gjson.Null && !n.readIdentity(key.Str, value) && !n.readPosition(key.Str, value) {
			n.readReception(key.Str, value)
		}
	}
}

func (n *feedNode) readIdentity(key string, value gjson.Result) bool {
	switch key {
	case "node_id", "num", "nodeId":
		n.id = cmp.Or(nodeID(value), n.id)
	case "id": // without the ! it is a database row
		if n.id == 0 && strings.HasPrefix(value.Str, "!") {
			n.id = nodeID(value)
		}
	case "user":
		n.role = cmp.Or(n.role, lora.Client.String()) // protobuf leaves the default out
		n.readObject(value)
	case "long_name", "longName":
		n.longName = value.String()
	case "short_name", "shortName":
		n.shortName = value.String()
	case "role":
		n.role = value.String()
	case "hw_model", "hwModel", "hardware_model":
		n.hardware = value.String()
	case "modem_preset", "modemPreset":
		n.preset = value.String()
	case "region":
		n.region = value.String()
	case "is_licensed", "isLicensed":
		n.licensed = value.Bool()
	default:
		return false
	}
	return true
}

// readPosition takes no altitude, which is above sea level, often absurd, and never the mast's height.
func (n *feedNode) readPosition(key string, value gjson.Result) bool {
	switch key {
	case "position":
		n.readObject(value)
	case "latitude", "latitudeI", "last_lat", "lat":
		n.lat = number(value)
	case "longitude", "longitudeI", "last_long", "last_lon", "lon":
		n.lon, n.etoHost = number(value), key == "last_lon"
	case "precision", "precision_bits", "precisionBits", "position_precision":
		n.precisionBits = number(value)
	case "position_corrected":
		n.estimated = value.Bool()
	case "last_good_lat":
		n.goodLat = number(value)
	case "last_good_lon":
		n.goodLon = number(value)
	case "last_good_at":
		n.goodAt = value
	default:
		return false
	}
	return true
}

func (n *feedNode) readReception(key string, value gjson.Result) {
	switch key {
	case "snr":
		n.snrDB = number(value)
	case "rssi":
		n.rssiDBm = number(value)
	case "hopsAway":
		n.hopsAway = number(value)
	case "viaMqtt":
		n.viaMQTT = value.Bool()
	case "lastHeard", "rx_time", "last_seen_at":
		n.heard = value
	case "neighbor_id":
		n.neighbour = value
	case "neighbors", "neighbours":
		n.neighbours = value
	case "neighbours_updated_at":
		n.neighboursAt = value
	}
}

// readOneMeshRow reads a row whose layout two clients disagree on. The second is tried where the
// first gives no position. There the first has a voltage, which is too small to be a latitude.
func (n *feedNode) readOneMeshRow(row gjson.Result) {
	var cells [21]gjson.Result
	copy(cells[:], row.Array())
	n.id, n.longName, n.shortName = nodeID(cells[1]), cells[2].Str, cells[3].Str
	n.hardware, n.role = cells[4].String(), cells[5].String()
	for _, i := range []int{12, 19} {
		lat, lon := number(cells[i]), number(cells[i+1])
		voltage := i == 19 && math.Abs(lat.Value) < 1000
		if lat.Set && lon.Set && !voltage && wireFix(lat.Value, lon.Value).At.Set {
			n.lat, n.lon = lat, lon
			return
		}
	}
}

// EtoHost's clients trust a last good fix for five days, and take anything this near 0, 0 as false.
const (
	lastGoodLifetime = 5 * 24 * time.Hour
	nullIslandDeg    = 20
)

func (n *feedNode) record(asOf time.Time) Record {
	r := Record{ID: n.id, Hardware: n.hardware, Fix: feedFix(n.lat, n.lon), Values: make([]Value, 0, 4)}
	r.set("name", n.longName)
	r.set("short_name", n.shortName)
	// PotatoMesh makes up such a record for a node that it has only heard of.
	r.Hearsay = n.role == lora.ClientHidden.String() && n.hardware == "" && strings.HasPrefix(n.longName, "Meshtastic ")
	if !r.Hearsay {
		r.set("role", roleName(n.role))
	}
	r.set("preset", presetName(n.preset))
	if n.licensed {
		r.set("licensed", "true")
	}
	r.Fix.coarsen(int(n.precisionBits.Value))
	r.Fix.Doubtful = n.estimated && r.Fix.At.Set
	r.Elsewhere = n.etoHost && math.Abs(n.lat.Value) < nullIslandDeg && math.Abs(n.lon.Value) < nullIslandDeg
	if r.LastGood = feedFix(n.goodLat, n.goodLon); r.LastGood.At.Set {
		r.LastGood.Doubtful = cmp.Or(asOf, moment(n.heard)).Sub(moment(n.goodAt)) > lastGoodLifetime
	}
	return r
}

// feedFix goes by size, since the names of the fields do not tell degrees from units of 1e-7. Read
// in those units, a pair that could be degrees would lie within two metres of 0, 0.
func feedFix(lat, lon model.Opt[float64]) Fix {
	switch {
	case !lat.Set || !lon.Set:
		return Fix{}
	case math.Abs(lat.Value) > 180 || math.Abs(lon.Value) > 180:
		return wireFix(lat.Value, lon.Value)
	}
	return newFix(lat.Value, lon.Value)
}
