package format

import (
	"cmp"
	"time"

	"github.com/paulmach/orb"
	"github.com/tidwall/gjson"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/lora"
)

// EtoHost is the Format of the Saint Petersburg feed.
const EtoHost = "EtoHost"

var errNoNumber = i18n.Errorf("no node number")

// readFeed reads a list of nodes that a server or a radio wrote. The feeds differ in little
// but the names of their fields, so one reader takes them all, and others like them.
func readFeed(root, list gjson.Result, top map[string]gjson.Result) (*Batch, error) {
	f := feed{Batch: &Batch{}, listener: nodeID(top["myNodeNum"]), asOf: moment(top["generated_at"])}
	f.read(list)
	switch {
	case len(f.Records)+len(f.Measurements)+f.foreign > 0:
	case top["edges"].Exists():
		return nil, i18n.Errorf("it lists links without their SNR; import the list of nodes instead")
	case len(f.Skipped) == 0 && (list.IsArray() || list.IsObject() && len(members(list)) == 0):
		return nil, ErrEmptyList
	default:
		return nil, errNoList
	}
	f.Format = feedName(f.first, top)
	if f.Format == EtoHost {
		f.Region = model.Some(lora.RU)
	}
	f.noteUnusedFields()
	f.Paging = pagingOf(root, f.listed)
	if root.IsArray() && (f.Format == PotatoMesh || f.first.Get("neighbor_id").Exists()) {
		f.Paging = potatoPaging(f.listed, f.oldest)
	}
	return f.Batch, nil
}

// feedName recognises a feed by a field that only it has.
func feedName(first gjson.Result, top map[string]gjson.Result) string {
	has := func(path string) bool { return first.Get(path).Exists() }
	switch {
	case first.IsArray():
		return "OneMesh"
	case top["myNodeNum"].Exists():
		return i18n.T("Android node database")
	case has("neighbor_id"):
		return i18n.T("Neighbour reports")
	case has("last_long"):
		return "meshview"
	case has("last_lon") || top["generated_at"].Exists():
		return EtoHost
	case has("node_id_hex") || has("hardware_model"):
		return "meshtastic-map"
	case has("seenBy"):
		return "meshmap.net"
	case has("last_heard"):
		return PotatoMesh
	case has("last_packet_time") || has("packet_count_24h"):
		return Malla
	}
	return i18n.T("Node list (JSON)")
}

// feed is a list of nodes being read.
type feed struct {
	*Batch
	listener model.NodeID // the radio whose database this is
	asOf     time.Time
	first    gjson.Result
	regions  map[string]int

	listed, foreign int // entries, and those of other protocols
	oldest          time.Time
}

func (f *feed) read(list gjson.Result) {
	f.regions = map[string]int{}
	for key, entry := range list.ForEach {
		n := feedNode{fields: &f.fields}
		if entry.IsArray() {
			n.readOneMeshRow(entry)
		} else if n.readObject(entry); list.IsObject() && entry.IsObject() {
			n.id = cmp.Or(n.id, nodeID(key))
		}
		if !f.first.Exists() && n.id != 0 {
			// Entries are much alike, so the first tells how many to make room for.
			f.first, f.Records = entry, make([]Record, 0, min(len(list.Raw)/len(entry.Raw), model.MaxNodes))
		}
		f.take(&n)
		if f.overflow != nil {
			return
		}
	}
	for name, count := range f.regions {
		if region, err := lora.ParseRegion(regionName(name)); err == nil && 2*count > len(f.Records) {
			f.Region = model.Some(region)
		}
	}
}

func (f *feed) take(n *feedNode) {
	f.listed++
	if at := n.activity.LastHeard; !at.IsZero() && (f.oldest.IsZero() || at.Before(f.oldest)) {
		f.oldest = at
	}
	if why := n.activity.foreign(); why != nil {
		f.foreign++
		f.skip(cmp.Or(n.longName, n.id.String()), why)
		return
	}
	if n.id == 0 {
		f.skip(n.longName, errNoNumber)
		return
	}
	if n.neighbour.Exists() {
		if from := nodeID(n.neighbour); from != 0 && n.snrDB.Set {
			f.measure(direct(from, n.id, n.snrDB.Value, moment(n.heard)))
		}
		return
	}
	f.add(n.record(f.asOf))
	f.regions[n.region]++
	// The SNR on a node's record is of its last hop, which is the node's own only if it is the only one.
	if f.listener != 0 && n.snrDB.Set && n.hopsAway == model.Some(0.0) && !n.viaMQTT && !isSilence(n.snrDB, n.rssiDBm) {
		reception := direct(n.id, f.listener, n.snrDB.Value, moment(n.heard))
		reception.RSSIDBm = rssi(n.rssiDBm.Value)
		f.measure(reception)
	}
	for key, report := range n.neighbours.ForEach {
		from, snrDB := nodeID(report.Get("node_id")), number(report.Get("snr"))
		if n.neighbours.IsObject() { // meshmap.net, which leaves out an SNR of zero
			from, snrDB.Set = nodeID(key), snrDB.Set || !report.Get("snr").Exists()
		}
		if from != 0 && snrDB.Set {
			f.measure(direct(from, n.id, snrDB.Value, cmp.Or(moment(report.Get("updated")), moment(n.neighboursAt))))
		}
	}
}

func direct(from, to model.NodeID, snrDB float64, at time.Time) model.Measurement {
	return model.Measurement{From: from, To: to, SNRDB: snrDB, HopsAway: model.Some(0), Time: at}
}

// rssi is absent for the zero that stands for unknown, and for what no radio can receive.
func rssi(dBm float64) model.Opt[float64] {
	if dBm >= 0 || dBm < -200 {
		return model.Opt[float64]{}
	}
	return model.Some(dBm)
}

// readSpoofZones reads EtoHost's boxes, in which a position is taken to be spoofed.
func readSpoofZones(zones gjson.Result) *Batch {
	const maxZones = 1000
	b := &Batch{Format: i18n.T("GPS spoofing zones")}
	for _, zone := range zones.ForEach {
		edge := func(key string) float64 { return number(zone.Get(key)).Value }
		b.SpoofZones = append(b.SpoofZones, orb.Bound{
			Min: geo.At(edge("lat_min"), edge("lon_min")), Max: geo.At(edge("lat_max"), edge("lon_max")),
		})
		if len(b.SpoofZones) > maxZones {
			b.overflow = i18n.Errorf("it has more entries than the limit of %d", maxZones)
			break
		}
	}
	return b
}
