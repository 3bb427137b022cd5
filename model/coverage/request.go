package coverage

import (
	"math"

	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/lora"
)

// Quantity is what a map shows.
type Quantity uint8

// The quantities. Where several nodes reach a cell, the best of them counts.
const (
	Signal     Quantity = iota // RSSI in dBm
	Margin                     // in dB
	BestServer                 // the node with the most margin, counted from 1; 0 for none
	NodesHeard                 // how many
	TwoWay                     // the margin of the weaker direction with a handheld, in dB
	Chance                     // that the best node is heard at all, from 0 to 1
)

// Quantities lists every quantity.
var Quantities = []Quantity{Chance, Signal, Margin, BestServer, NodesHeard, TwoWay}

func (q Quantity) String() string {
	return [...]string{"signal", "margin", "best-server", "nodes-heard", "two-way", "chance"}[q]
}

// Label is the quantity's name for people.
func (q Quantity) Label() i18n.Msg {
	return [...]i18n.Msg{
		i18n.Msg("Signal level"), i18n.Msg("Margin"), i18n.Msg("Best server"), i18n.Msg("Nodes heard"), i18n.Msg("Two-way reach"),
		i18n.Msg("Chance of being heard"),
	}[q]
}

// Limits on a map.
const (
	MaxCells        = 20_000_000 // in its rectangle
	MaxReceiverM    = 3000
	MinTxPowerDBm   = -20 // of the handheld
	MaxTxPowerDBm   = 40
	smallestCellM   = 1
	fewestPerRadius = 4 // cells
)

// Budgets for a map that must follow a drag, and for the one that replaces it.
const (
	CoarseCells = 20_000
	SharpCells  = 4_000_000
)

// UsualCells is how many cells of SRTM lie within the default radius of one node.
const UsualCells = 450_000

// Request describes a map.
type Request struct {
	Nodes    []*model.Node // switched on or not; none means all that are
	Quantity Quantity
	RadiusM  float64 // around each node
	Receiver Receiver

	// The handheld in each cell is tuned as the node that it listens to.
	Device     string // as for Handheld
	Placement  model.Placement
	TxPowerDBm model.Opt[float64] // for TwoWay; else the device's

	CellM float64 // zero gives one cell for each of the terrain's
	// Budget, unless it is zero, enlarges the cells until about this many are calculated for all nodes together.
	Budget int

	coarsening float64 // how many times larger again CalculateMesh makes the cells, if over 1
}

// DefaultRequest is the signal of the whole mesh for 30 km, at a handheld outdoors.
func DefaultRequest() Request {
	return Request{RadiusM: 30_000, Receiver: Receiver{HeightM: model.DefaultHeightM}}
}

func (r *Request) nodes(scene *model.Scene) ([]*model.Node, error) {
	nodes := r.Nodes
	if len(nodes) == 0 {
		nodes = scene.Active()
	}
	for _, n := range nodes {
		if !n.Position.Set {
			return nil, i18n.Errorf("%s has no position, so it has no coverage", n.Label())
		}
	}
	switch {
	case len(nodes) == 0:
		return nil, i18n.Errorf("no node is switched on and placed, so there is no coverage")
	case len(nodes) > link.MaxNodes:
		return nil, i18n.Errorf("a coverage map takes at most %d nodes, and this one has %d", link.MaxNodes, len(nodes))
	case !(r.Receiver.HeightM >= 0 && r.Receiver.HeightM <= MaxReceiverM):
		return nil, i18n.Errorf("the receiver's height must be from 0 to %s", i18n.Height(MaxReceiverM))
	case r.CellM != 0 && !(r.CellM >= smallestCellM && r.CellM <= r.RadiusM):
		return nil, i18n.Errorf("a cell must be at least %s wide and no wider than the radius", i18n.Distance(smallestCellM))
	}
	return nodes, nil
}

// grid chooses the cells. It reports whether MaxCells made them larger than the terrain's.
func (r *Request) grid(sites []*link.Site) (g Grid, limited bool, err error) {
	points := make([]orb.Point, len(sites))
	for i, s := range sites {
		points[i] = s.At
	}
	box := geo.Pad(geo.Bound(points), r.RadiusM)
	if r.CellM > 0 {
		g = NewGrid(box, r.CellM)
	} else {
		g = terrainGrid(sites).over(box)
	}
	cellM := math.Sqrt(g.cellM2(box.Center().Lat()))
	factor, needed := 1.0, math.Ceil(math.Sqrt(float64(g.Len())/MaxCells))
	if r.Budget > 0 {
		factor = math.Ceil(math.Sqrt(float64(len(sites))*math.Pi/float64(r.Budget)) * r.RadiusM / cellM)
		factor = max(min(factor, math.Floor(r.RadiusM/fewestPerRadius/cellM)), 1)
	}
	switch {
	case r.CellM == 0 && r.RadiusM < cellM:
		return g, false, i18n.Errorf("a radius of %s is less than one cell of the terrain, %s; for kilometres, write 10km",
			i18n.Distance(r.RadiusM), i18n.Distance(cellM))
	case needed > factor && r.CellM > 0:
		return g, false, i18n.Errorf("a coverage map has at most %d cells, and this one would have %d; choose larger cells", MaxCells, g.Len())
	case needed > factor && needed*cellM*fewestPerRadius > r.RadiusM:
		return g, false, i18n.Errorf("these nodes are too far apart for one coverage map; choose some that are near each other")
	}
	limited, factor = needed > factor && r.coarsening <= 1, max(factor, needed)*max(r.coarsening, 1)
	return Grid{StepLonDeg: g.StepLonDeg * factor, StepLatDeg: g.StepLatDeg * factor}.over(box), limited, nil
}

// TerrainGrid returns a grid over a box whose cells are the terrain's under a site, or the least whole
// multiple of them that keeps to a number of cells. Summits then lie at the centres of cells.
func TerrainGrid(site *link.Site, box orb.Bound, maxCells int) Grid {
	g := terrainGrid([]*link.Site{site}).over(box)
	factor := math.Ceil(math.Sqrt(float64(g.Len()) / float64(maxCells)))
	return Grid{StepLonDeg: g.StepLonDeg * factor, StepLatDeg: g.StepLatDeg * factor}.over(box)
}

// terrainGrid has the steps of the finest terrain that a site stands on.
func terrainGrid(sites []*link.Site) Grid {
	const srtmDeg = 3.0 / 3600
	g, found := Grid{StepLonDeg: srtmDeg, StepLatDeg: srtmDeg}, false
	for _, s := range sites {
		if lonDeg, latDeg, ok := s.Ground().CellDeg(s.At); ok && (!found || latDeg < g.StepLatDeg) {
			g, found = Grid{StepLonDeg: lonDeg, StepLatDeg: latDeg}, true
		}
	}
	return g
}

// Handheld is a radio that someone carries: the device with this ID and its stock antenna or, with no ID, a
// generic one with an antenna of 0 dBi.
func Handheld(device string, radio model.Radio) *model.Node {
	n := model.NewNode(0, "")
	n.Radio, n.Role = radio, lora.ClientMute
	if device == "" {
		n.Antenna.GainDBi = model.Some(0.0)
	} else {
		n.Device = device
	}
	return n
}

// Handheld is the station in each cell of a map, as it talks to the first site.
func (m *Map) Handheld() model.Station { return m.Request.handheld(m.Sites[0]) }

// handheld is the station in each cell, as it talks to a site.
func (r *Request) handheld(site *link.Site) model.Station {
	return site.Scene().Resolve(r.handheldNode(site))
}

// toMarginDB is what turns a site's signal grid into the margin that decides whether a cell is covered.
func (r *Request) toMarginDB(site *link.Site) float32 {
	handheld := r.handheld(site)
	if r.Quantity == TwoWay {
		return float32((&SignalGrid{Site: site}).TwoWayMarginDB(0, &handheld))
	}
	return float32(link.MarginDB(&site.Station, &handheld, link.ReceivedDBm(&handheld, handheld.Beam.PeakDBi, 0)))
}
