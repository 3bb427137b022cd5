package diagnose

import (
	"slices"

	"meshplan/model"
	"meshplan/model/country"
	"meshplan/model/link"
)

// The kinds of finding about what all the others rest on.
const (
	UnknownGround  Kind = "unknown_ground"
	RegionMismatch Kind = "region_mismatch"
	OutOfBand      Kind = "out_of_band"
	LapsedPin      Kind = "lapsed_pin"
)

// basisWeight ranks a doubt about the whole check-up above any share of the mesh.
const basisWeight = 2

// checkBasis looks for what would make the rest of the check-up wrong.
func (c *checkup) checkBasis() {
	c.findUnknownGround()
	c.findRegionMismatch()
	c.findOutOfBand()
	c.findLapsedPins()
}

func (c *checkup) nodesWhere(holds func(place int, site *link.Site) bool) (nodes []*model.Node) {
	for place, site := range c.Sites {
		if holds(place, site) {
			nodes = append(nodes, site.Node)
		}
	}
	return nodes
}

// findUnknownGround names the ends of links that may work and cross unknown ground, and the nodes that
// seem to have no link but stand on it.
func (c *checkup) findUnknownGround() {
	table := c.Table
	if table.Terrain() == link.Complete {
		return
	}
	guessed := map[*link.Site]bool{}
	mayWork := func(s link.Signal) bool { return s.Guessed && s.MarginDB >= -link.ModelErrorDB }
	for pair := range table.Pairs(-link.ModelErrorDB) {
		if mayWork(pair.Forward) || mayWork(pair.Reverse) {
			guessed[pair.A], guessed[pair.B] = true, true
		}
		if len(guessed) == len(c.Sites) {
			break
		}
	}
	nodes := c.nodesWhere(func(place int, site *link.Site) bool {
		return guessed[site] || site.CheckGround() != nil && len(c.Listeners(place))+len(c.Senders(place)) == 0
	})
	if len(nodes) > 0 {
		c.add(&Finding{Kind: UnknownGround, Nodes: nodes, weight: basisWeight})
	}
}

// findRegionMismatch goes by most of the nodes, since a few imported positions are often false.
func (c *checkup) findRegionMismatch() {
	region := c.Table.Scene.Region
	nodes := c.nodesWhere(func(_ int, site *link.Site) bool { return country.Foreign(region, site.At) })
	if 2*len(nodes) > len(c.Sites) {
		c.add(&Finding{Kind: RegionMismatch, Nodes: nodes, weight: basisWeight})
	}
}

// findOutOfBand leaves licensed operators alone, who have bands of their own.
func (c *checkup) findOutOfBand() {
	scene := c.Table.Scene
	nodes := c.nodesWhere(func(_ int, site *link.Site) bool { return !site.Node.Licensed && !scene.InBand(site.Tuning) })
	if len(nodes) > 0 {
		c.add(&Finding{Kind: OutOfBand, Nodes: nodes, weight: basisWeight})
	}
}

func (c *checkup) findLapsedPins() {
	var pairs [][2]*model.Node
	for _, pin := range LapsedPins(c.Table.Scene) {
		pairs = append(pairs, [2]*model.Node{pin.Sender, pin.Receiver})
	}
	if len(pairs) > 0 {
		c.add(&Finding{Kind: LapsedPin, Severity: Note, Pairs: pairs, weight: bothered * c.share(len(pairs))})
	}
}

// LapsedPins lists the pins between active nodes that no longer hold.
func LapsedPins(scene *model.Scene) []model.PinState {
	return slices.DeleteFunc(scene.PinStates(), func(pin model.PinState) bool {
		return pin.Lapse == model.PinHolds || !pin.Sender.Active() || !pin.Receiver.Active()
	})
}
