package capacity

import (
	"cmp"
	"math"
	"math/rand/v2"

	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/link"
)

// Cell is a coordinator's members, with the inputs to study them under.
type Cell struct {
	Inputs

	// Coordinator and Nodes are set for a cell of a scene. Without them, each draw scatters
	// Inputs.Members over a disc.
	Coordinator *model.Node
	Nodes       []Member
	scene       *model.Scene
	hub         *link.Site

	// sample, unless it is zero, has each draw take only so many of the Nodes, at random.
	sample int

	// Followed is the index of the member whose history is kept. In a scene it is also the one that walks.
	Followed int
	// Path is the place on a track at each tick, and walkDB the SNR there. Both are nil without a track.
	Path   []orb.Point
	walkDB []float64
	// walkGaps reports that terrain is missing somewhere between the track and the coordinator.
	walkGaps bool
}

// Member is a node of a scene, as its coordinator sees it.
type Member struct {
	Node           *model.Node
	DistanceM      float64
	SNRDB          float64 // of the weaker direction, in the study's bandwidth
	TerrainMissing bool    // on some of the path
}

// Size is the number of members.
func (c *Cell) Size() int {
	if c.Coordinator != nil {
		return cmp.Or(c.sample, len(c.Nodes))
	}
	return c.Members
}

// Walks reports whether anyone follows a track.
func (c *Cell) Walks() bool { return c.walkDB != nil }

// MaxSteps is the most members × ticks × draws that one calculation may ask for.
const MaxSteps = 1e10

func (c *Cell) check(draws, ticks int) error {
	if steps := float64(c.Size()) * float64(ticks) * float64(draws); steps > MaxSteps {
		return i18n.Errorf("members × ticks × draws comes to %.0f, and the limit is %.0f", steps, float64(MaxSteps))
	}
	return nil
}

// crowd is the members during one draw. A worker reuses it from draw to draw.
type crowd struct {
	source rand.PCG
	random *rand.Rand
	people []person
	snrDB  []float64
	rungs  []uint8 // the fastest that each reaches
}

// person is a member's state under churn.
type person struct {
	distanceM float64
	meanDB    float64 // the SNR without fading
	offsetDB  float64 // what a scene's link has over the study's at the same distance
	fade      float64 // in standard deviations
	followed  bool
	start     int // the tick of the track that it sets out from; -1 if it does not walk
}

// scatter starts a draw. Each has a random stream of its own, so that results do not depend on the
// number of cores, and changing one input changes nothing else.
func (c *Cell) scatter(cr *crowd, draw int) {
	if cr.random == nil {
		cr.random = rand.New(&cr.source)
		cr.people, cr.snrDB, cr.rungs = make([]person, c.Size()), make([]float64, c.Size()), make([]uint8, c.Size())
	}
	const spread = 0x9E3779B97F4A7C15 // 2⁶⁴/φ, which keeps the streams of neighbouring draws apart
	cr.source.Seed(c.Seed*spread, uint64(draw+1)*spread)
	b := c.budget()
	var drawn []int
	if c.sample > 0 {
		drawn = cr.random.Perm(len(c.Nodes))
	}
	for i := range cr.people {
		member := i
		if drawn != nil {
			member = drawn[i]
		}
		p := person{start: -1, followed: member == c.Followed}
		if c.Coordinator == nil {
			p.distanceM = c.RadiusM * math.Sqrt(cr.random.Float64())
			p.meanDB = b.snrDB(p.distanceM)
		} else {
			p.distanceM, p.meanDB = c.Nodes[member].DistanceM, c.Nodes[member].SNRDB
			p.offsetDB = p.meanDB - b.snrDB(p.distanceM)
		}
		cr.people[i], cr.snrDB[i] = p, p.meanDB
	}
}

// setOut readies a scattered crowd for churn.
func (c *Cell) setOut(cr *crowd) {
	for i := range cr.people {
		p := &cr.people[i]
		p.fade = cr.random.NormFloat64()
		switch {
		case !c.Walks():
		case p.followed:
			p.start = 0
		case c.Coordinator == nil:
			p.start = cr.random.IntN(2 * len(c.walkDB))
		}
	}
}

// advance moves the members and fades their signals, for this tick.
func (c *Cell) advance(cr *crowd, tick int) {
	// A first-order Gauss–Markov process keeps its deviation whatever its memory.
	memory := 0.0
	if c.CorrelationTicks > 0 {
		memory = math.Exp(-1 / c.CorrelationTicks)
	}
	b, fresh := c.budget(), math.Sqrt(1-memory*memory)
	for i := range cr.people {
		p := &cr.people[i]
		switch {
		case p.start >= 0:
			p.meanDB = c.walkDB[thereAndBack(p.start+tick, len(c.walkDB))]
		case c.StepM > 0:
			p.distanceM = max(p.distanceM+c.StepM*cr.random.NormFloat64(), c.NearestM)
			p.meanDB = b.snrDB(p.distanceM) + p.offsetDB
		}
		p.fade = memory*p.fade + fresh*cr.random.NormFloat64()
		cr.snrDB[i] = p.meanDB + c.FadingDB*p.fade
	}
}

// thereAndBack returns the place after some steps along a track that is walked to and fro.
func thereAndBack(steps, length int) int {
	steps %= 2 * length
	return min(steps, 2*length-1-steps)
}
