// Package feedtest invents the feed of a city, for tests and benchmarks.
package feedtest

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"time"

	"github.com/paulmach/orb"

	"meshplan/model/geo"
)

// node is an entry as the Saint Petersburg feed has it.
type node struct {
	ID        string  `json:"node_id"`
	LongName  string  `json:"long_name"`
	ShortName string  `json:"short_name"`
	Role      string  `json:"role"`
	Preset    string  `json:"modem_preset,omitempty"`
	Lat       float64 `json:"last_lat,omitempty"`
	Lon       float64 `json:"last_lon,omitempty"`
	LastSeen  string  `json:"last_seen_at"`
	UsePct    float64 `json:"channel_utilization,omitempty"`
}

// City returns a reply in the form of the Saint Petersburg feed, the same each time. Of its nodes, one in
// five has been silent for days, one in six has no position, and one in twenty is a router.
func City(centre orb.Point, count int) []byte {
	const scatterM, cellDeg = 5000, 65536e-7
	random := rand.New(rand.NewPCG(1, uint64(count)))
	now := time.Date(2026, 7, 1, 18, 0, 0, 0, time.UTC)
	coarse := func(deg float64) float64 { return (math.Floor(deg/cellDeg) + 0.5) * cellDeg }
	nodes := make([]node, count)
	for i := range nodes {
		n := node{ID: fmt.Sprintf("!%08x", 0x10000000+i*0x10101), ShortName: fmt.Sprint(i), Role: "CLIENT", LongName: fmt.Sprint("Нода ", i)}
		switch {
		case i%20 == 0:
			n.Role, n.LongName = "ROUTER", fmt.Sprint("Роутер ", i/20+1)
		case i%10 == 1:
			n.Role = "CLIENT_BASE"
		case i%7 == 2:
			n.Role = "CLIENT_MUTE"
		}
		silence := time.Duration(random.IntN(20*60)) * time.Minute
		if i%5 == 4 {
			silence += 3 * 24 * time.Hour
		}
		n.LastSeen = now.Add(-silence).Format(time.RFC3339)
		at := geo.Destination(centre, 360*random.Float64(), scatterM*math.Sqrt(2*random.ExpFloat64()))
		if i%6 != 5 {
			n.Lat, n.Lon = coarse(at.Lat()), coarse(at.Lon())
		}
		if i%3 != 1 {
			n.Preset, n.UsePct = "MediumFast", math.Round(600+1200*random.Float64())/100
		}
		nodes[i] = n
	}
	reply, _ := json.Marshal(struct { // plain fields always encode
		GeneratedAt time.Time `json:"generated_at"`
		Count       int       `json:"count"`
		Nodes       []node    `json:"nodes"`
	}{now, count, nodes})
	return reply
}
