package format

import (
	"cmp"
	"math"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/lora"
	"meshplan/storage/sheet"
)

// feedNode is one entry of a feed, whatever its fields are called there.
type feedNode struct {
	fields                                              *fields
	id                                                  model.NodeID
	longName, shortName, role, hardware, preset, region string
	lat, lon, goodLat, goodLon, precisionBits           model.Opt[float64]
	snrDB, rssiDBm, hopsAway                            model.Opt[float64]
	viaMQTT, estimated, licensed, etoHost               bool
	heard, goodAt, neighbour, neighbours, neighboursAt  gjson.Result
	activity                                            feedActivity
}

func (n *feedNode) readObject(object gjson.Result) {
	if !object.IsObject() {
		return
	}
	for key, value := range object.ForEach {
		if value.Type == gjson.Null {
			continue
		}
		f := n.fields.of(key.Str)
		if n.activity.read(f.folded, value) {
			continue
		}
		if !n.readOwn(f.folded, value) && !n.readIdentity(f, value) && !n.readPosition(f, value) && !n.readReception(f, value) {
			n.fields.passOver(key.Str)
		}
	}
}

// readOwn reads the fields that only feeds have, by their names without case and punctuation.
func (n *feedNode) readOwn(folded string, value gjson.Result) bool {
	switch folded {
	case "user":
		n.role = cmp.Or(n.role, lora.Client.String()) // protobuf leaves the default out
		n.readObject(value)
	case "region":
		n.region = value.String()
	case "islicensed":
		n.licensed = value.Bool()
	case "positioncorrected":
		n.estimated = value.Bool()
	case "lastgoodlat":
		n.goodLat = number(value)
	case "lastgoodlon":
		n.goodLon = number(value)
	case "lastgoodat":
		n.goodAt = value
	case "neighborid":
		n.neighbour = value
	case "neighbors", "neighbours":
		n.neighbours = value
	case "neighboursupdatedat":
		n.neighboursAt = value
	default:
		return false
	}
	return true
}

func (n *feedNode) readIdentity(f namedField, value gjson.Result) bool {
	switch f.Key {
	case "id":
		if isMarkedHex(value.Str) && n.id == 0 || !isRowID(f.folded) && f.Fit > sheet.Loose && !strings.Contains(f.folded, "hex") {
			n.id = cmp.Or(nodeID(value), n.id)
		}
	case "name":
		if n.longName != "" && f.folded != "longname" && f.Fit != sheet.Exact || value.IsObject() {
			return false
		}
		n.longName = value.String()
	case "short_name":
		n.shortName = value.String()
	case "role":
		if f.Fit == sheet.Loose {
			return false
		}
		n.role = value.String()
	case "device":
		if n.hardware != "" && f.Fit == sheet.Loose || value.IsObject() {
			return false
		}
		n.hardware = value.String()
	case "preset":
		n.preset = value.String()
	default:
		return false
	}
	return true
}

// readPosition takes no altitude, which is above sea level, often absurd, and never the mast's height.
func (n *feedNode) readPosition(f namedField, value gjson.Result) bool {
	switch {
	case f.Key == positionKey && value.IsObject():
		n.readObject(value)
	case f.Key == positionKey && !n.lat.Set:
		at, err := geo.Parse(value.Str)
		if err != nil {
			return false
		}
		n.lat, n.lon = model.Some(at.Lat()), model.Some(at.Lon())
	case f.Key == LatKey && f.Fit > sheet.Loose:
		n.lat = number(value)
	case f.Key == LonKey && f.Fit > sheet.Loose:
		n.lon, n.etoHost = number(value), f.Heading == "last_lon"
	case f.Key == precisionKey:
		n.precisionBits = number(value)
	default:
		return false
	}
	return true
}

func (n *feedNode) readReception(f namedField, value gjson.Result) bool {
	switch f.Key {
	case snrKey:
		n.snrDB = number(value)
	case rssiKey:
		n.rssiDBm = number(value)
	case hopsAwayKey:
		n.hopsAway = number(value)
	case viaMQTTKey:
		n.viaMQTT = value.Bool()
	case lastHeardKey:
		n.heard = value
		n.activity.heardAt(moment(value))
	default:
		return false
	}
	return true
}

// readOneMeshRow reads a row whose layout two clients disagree on. The second is tried where the
// first gives no position. There the first has a voltage, which is too small to be a latitude.
func (n *feedNode) readOneMeshRow(row gjson.Result) {
	var cells [21]gjson.Result
	copy(cells[:], row.Array())
	n.id, n.longName, n.shortName = nodeID(cells[1]), cells[2].Str, cells[3].Str
	n.hardware, n.role = cells[4].String(), cells[5].String()
	n.activity.heardAt(moment(cells[17]))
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
	r := Record{ID: n.id, Hardware: n.hardware, Region: n.region, Fix: feedFix(n.lat, n.lon), Values: make([]Value, 0, 4)}
	r.set("name", n.longName)
	r.set("short_name", n.shortName)
	// PotatoMesh makes up such a record for a node that it has only heard of.
	r.Hearsay = n.role == lora.ClientHidden.String() && n.hardware == "" && strings.HasPrefix(n.longName, "Meshtastic ")
	if !r.Hearsay {
		r.set("role", roleName(n.role))
	}
	r.setModem(n.preset)
	r.Activity = n.activity.known()
	if n.licensed {
		r.set("licensed", "true")
	}
	r.Fix.coarsen(int(n.precisionBits.Value))
	r.Fix.Doubtful = n.estimated && r.Fix.At.Set
	r.Elsewhere = n.etoHost && math.Abs(n.lat.Value) < nullIslandDeg && math.Abs(n.lon.Value) < nullIslandDeg
	r.LastGood = feedFix(n.goodLat, n.goodLon)
	if r.LastGood.At.Set {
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
