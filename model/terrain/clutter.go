package terrain

import "slices"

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
			if i > 0 && node == shares[i-1] {
				block[i] = block[i-1]
			} else {
				block[i] = float32(rule.HeightM(node.unpacked()))
			}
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

// recentClutter keeps the blocks that a profile has lately used, which is quicker than asking the shelf.
type recentClutter struct {
	ground *Map
	rule   *ClutterRule
	shelf  *shelf[*clutterBlock]
	slots  [16][16]struct {
		key   blockKey
		block *clutterBlock
	}
}

func (r *recentClutter) block(key blockKey) *clutterBlock {
	slot := &r.slots[key.y&15][key.x&15]
	if slot.block == nil || slot.key != key {
		slot.key, slot.block = key, *r.shelf.get(key)
	}
	return slot.block
}

// ClutterM returns the clutter on some successive points of a Varied profile. It lasts until the next call.
// Clutter is looked up only when it is asked for, because most of a long path is too low to matter.
func (p *Profile) ClutterM(first, count int, rule *ClutterRule) []float64 {
	p.clutterM = slices.Grow(p.clutterM[:0], count)
	heightsM := p.clutterM[:count]
	if p.recent == nil || p.recent.ground != p.ground || p.recent.rule != rule {
		p.recent = &recentClutter{ground: p.ground, rule: rule, shelf: p.ground.clutterShelf(rule)}
	}
	for done := 0; done < len(heightsM); {
		l := p.legAt(first + done)
		c, count := l.after(first+done-l.first), min(len(heightsM)-done, l.end-first-done)
		done += p.recent.block(nodeKey(c.x, c.y)).walk(&c, heightsM[done:done+count])
	}
	for i := 0; p.NearSea && i < len(heightsM); i++ {
		if p.Sea(first + i) {
			heightsM[i] = 0
		}
	}
	return heightsM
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

// leg is the points first..end-1 of a profile, on the lattice of nodes.
type leg struct {
	curve
	first, end int
}

// legAt returns the leg that holds a point.
func (p *Profile) legAt(point int) *leg {
	i := 0
	for point >= p.legs[i].end {
		i++
	}
	return &p.legs[i]
}

// placeOnCover ties a profile that has just been traced to a map's land cover.
func (p *Profile) placeOnCover(m *Map) {
	p.ground = m
	p.covered = m.cover.reaches(p.box)
	if !p.Varied() {
		return
	}
	first := 0
	for _, s := range p.stretches {
		p.legs = append(p.legs, leg{curve: s.on(nodeLattice), first: first, end: first + s.steps})
		first += s.steps
	}
	p.legs[len(p.legs)-1].end++ // the path's last point
	if p.covered && p.NearSea {
		p.liftMappedLand()
	}
}

// liftMappedLand takes polders and quays out of the sea, which their heights alone would put them in.
func (p *Profile) liftMappedLand() {
	cells := coverCursor{cover: p.ground.cover}
	toCell := func(fixed int64) int { return int(fixed * slicesPerNode / slicesPerCell >> fractionBits) }
	for _, l := range p.legs {
		c := l.curve
		for i := l.first; i < l.end; i++ {
			if IsSea(p.HeightsM[i]) && cells.at(toCell(c.x), toCell(c.y)).Land() {
				p.HeightsM[i] += dryM
			}
			c.x, c.y, c.dx, c.dy = c.x+c.dx, c.y+c.dy, c.dx+c.ddx, c.dy+c.ddy
		}
	}
}
