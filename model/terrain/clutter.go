package terrain

import "iter"

// ClutterRule turns the shares around a place into the height of the trees and buildings there. A Map
// keeps the heights that it has worked out under the rule's address, so make each rule once.
type ClutterRule struct{ HeightM func(Shares) float64 }

type clutterBlock [nodeBlockStride * nodeBlockStride]float32

// clutterShelf returns the heights under a rule. Blocks of unknown cover all share one.
func (m *Map) clutterShelf(rule *ClutterRule) *shelf[*clutterBlock] {
	if found, ok := m.clutter.Load(rule); ok {
		return found.(*shelf[*clutterBlock])
	}
	apply := func(shares *shareBlock) *clutterBlock {
		block := new(clutterBlock)
		for i, node := range shares {
			block[i] = float32(rule.HeightM(node.unpacked()))
		}
		return block
	}
	unmapped := apply(new(shareBlock))
	read := func(key blockKey) (*clutterBlock, int) {
		shares := *m.shares.get(key)
		if shares == nil {
			return unmapped, 0
		}
		return apply(shares), 4 * len(shares)
	}
	found, _ := m.clutter.LoadOrStore(rule, &shelf[*clutterBlock]{cache: m.cache, read: read})
	return found.(*shelf[*clutterBlock])
}

// Varied reports whether land cover or the sea may give any point shares that are not all unknown.
func (p *Profile) Varied() bool { return p.ground != nil && (p.covered || p.NearSea) }

// clutterCursor remembers where a profile last found its clutter.
type clutterCursor struct {
	ground *Map
	rule   *ClutterRule
	shelf  *shelf[*clutterBlock]
	key    blockKey
	block  *clutterBlock
}

// ClutterM fills heightsM with the clutter on the points of a Varied profile, from one of them on.
// Clutter is looked up only when it is asked for, because most of a long path is too low to matter.
func (p *Profile) ClutterM(heightsM []float64, first int, rule *ClutterRule) {
	at := &p.clutter
	if at.ground != p.ground || at.rule != rule {
		*at = clutterCursor{ground: p.ground, rule: rule, shelf: p.ground.clutterShelf(rule)}
	}
	for from, c := range p.curves(first, first+len(heightsM)) {
		part := heightsM[from-first:][:c.points]
		for len(part) > 0 {
			if key := nodeKey(c.x, c.y); at.block == nil || key != at.key {
				at.key, at.block = key, *at.shelf.get(key)
			}
			done := at.block.walk(&c.curve, part)
			c.curve, part = c.after(done), part[done:]
		}
	}
	for i := 0; p.NearSea && i < len(heightsM); i++ {
		if p.Sea(first + i) {
			heightsM[i] = 0
		}
	}
}

// walk samples until the curve leaves the block, and returns the number of heights written.
func (b *clutterBlock) walk(c *curve, heightsM []float64) int {
	x, y, dx, dy := c.x&nodeBlockMask, c.y&nodeBlockMask, c.dx, c.dy
	for n := range heightsM {
		if (x|y)>>nodeBlockShift != 0 {
			return n
		}
		i := nodeIndex(x, y)
		nodes, east := (*[nodeBlockStride + 2]float32)(b[i:]), fraction(x)
		top := nodes[0] + (nodes[1]-nodes[0])*east
		bottom := nodes[nodeBlockStride] + (nodes[nodeBlockStride+1]-nodes[nodeBlockStride])*east
		heightsM[n] = float64(top + (bottom-top)*fraction(y))
		x, y, dx, dy = x+dx, y+dy, dx+c.ddx, dy+c.ddy
	}
	return len(heightsM)
}

// leg is some successive points of a profile, on the lattice of nodes.
type leg struct {
	curve
	points int
}

// curves yields the legs of the points from..to-1, each with the index of its first point.
func (p *Profile) curves(from, to int) iter.Seq2[int, leg] {
	return func(yield func(int, leg) bool) {
		start := 0
		for _, l := range p.legs {
			first, end := max(from, start), min(to, start+l.points)
			if first < end && !yield(first, leg{curve: l.after(first - start), points: end - first}) {
				return
			}
			start += l.points
		}
	}
}

// placeOnCover ties a profile that has just been traced to a map's land cover.
func (p *Profile) placeOnCover(m *Map) {
	p.ground = m
	for i := 0; m.cover != nil && !p.covered && i < len(p.stretches); i++ {
		p.covered = m.cover.reaches(p.stretches[i].bound())
	}
	if !p.Varied() {
		return
	}
	for _, s := range p.stretches {
		p.legs = append(p.legs, leg{curve: s.on(nodeLattice), points: s.steps})
	}
	p.legs[len(p.legs)-1].points++ // the path's end
	if p.covered && p.NearSea {
		p.liftMappedLand()
	}
}

// liftMappedLand takes polders and quays out of the sea, which their heights alone would put them in.
func (p *Profile) liftMappedLand() {
	cells := coverCursor{cover: p.ground.cover}
	toCell := func(fixed int64) int { return int(fixed * slicesPerNode / slicesPerCell >> fractionBits) }
	for from, l := range p.curves(0, len(p.HeightsM)) {
		c := l.curve
		for i := from; i < from+l.points; i++ {
			if IsSea(p.HeightsM[i]) && cells.at(toCell(c.x), toCell(c.y)).Land() {
				p.HeightsM[i] += dryM
			}
			c.x, c.y, c.dx, c.dy = c.x+c.dx, c.y+c.dy, c.dx+c.ddx, c.dy+c.ddy
		}
	}
}
