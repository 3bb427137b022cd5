package tune

import (
	"fmt"
	"slices"
	"strconv"

	"meshplan/model"
	"meshplan/model/lora"
	"meshplan/model/mesh"
	"meshplan/model/mesh/firmware"
	"meshplan/model/plan/whatif"
	"meshplan/model/sim/study"
)

// Kind is a sort of move.
type Kind uint8

// The kinds.
const (
	Promote    Kind = iota // a node that gives way to others becomes a router
	Demote                 // a router gives way to others, or relays later
	Mute                   // a client stops relaying
	Unmute                 // a muted client relays
	RaiseLimit             // of some senders
	LowerLimit
	Befriend // relays become one another's favourites, and CLIENT_BASE if they are plain clients (F-52)
)

// Move is one change to some nodes.
type Move struct {
	Kind   Kind
	Nodes  []*model.Node
	Role   lora.Role // that they get, for the first four kinds
	Limit  int       // likewise
	Shared bool      // the limit becomes the scene's, for every node
	Change model.Change

	places []int
	price  float64 // in merit, for the trouble, so that of two equal moves the smaller wins
}

// Variant is the move as a lab tries it.
func (m *Move) Variant() whatif.Variant {
	v := whatif.Variant{Varies: whatif.Role, Key: m.Role.String(), Of: m.Nodes, Change: m.Change}
	switch m.Kind {
	case RaiseLimit, LowerLimit:
		v.Varies, v.Key = whatif.HopLimit, strconv.Itoa(m.Limit)
		if m.Shared {
			v.Of = nil
		}
	case Befriend:
		v.Varies, v.Key = whatif.Favourites, "favourites"
	}
	return v
}

// key tells moves apart.
func (m *Move) key() string {
	return fmt.Sprint(m.Kind, m.Role, m.Limit, slices.Sorted(slices.Values(m.places)))
}

const (
	// usualHopLimit is the firmware's default. No limit is lowered past it, since a handheld that is not in
	// the scene stands one hop further out than any node that is.
	usualHopLimit = 3
	hopPrice      = 0.002
	largestSet    = 16 // of nodes that one move promotes
)

// mover makes the moves that the trace of a version suggests.
type mover struct {
	*blame
	Rules
}

// moves lists the likeliest move of each sort, then the second likeliest, and so on. After those comes every
// other change of one role, for a mesh that is small enough to try them all.
func (m mover) moves() (moves []*Move) {
	sorts := [][]*Move{m.promotions(), m.hopLimits(), m.demotions(), m.unmutings(), m.friendships(), m.mutings()}
	for rank := range len(slices.MaxFunc(sorts, func(a, b []*Move) int { return len(a) - len(b) })) {
		for _, sort := range sorts {
			if rank < len(sort) {
				moves = append(moves, sort[rank])
			}
		}
	}
	seen := map[string]bool{}
	return slices.DeleteFunc(append(moves, m.singles()...), func(move *Move) bool {
		key := move.key()
		repeated := seen[key]
		seen[key] = true
		return repeated || m.Cautious && move.Role == lora.Router
	})
}

func (m mover) free(place int) bool { return !m.Locked[m.Node(place).ID] }

// in is a test for unlocked nodes with one of some roles. Trackers, sensors and the like keep theirs.
func (m mover) in(roles ...lora.Role) func(place int) bool {
	return func(place int) bool { return m.free(place) && slices.Contains(roles, m.Node(place).Role) }
}

// sparing is like in, without some nodes that the scene's routes and areas need as they are.
func (m mover) sparing(needed []model.NodeID, roles ...lora.Role) func(place int) bool {
	return func(place int) bool { return m.in(roles...)(place) && !slices.Contains(needed, m.Node(place).ID) }
}

// suitsRouter leaves out what moves about and, if the rules say so, what is guessed.
func (m mover) suitsRouter(place int) bool {
	return m.Node(place).Placement != model.InVehicle && (!m.Cautious || !whatif.Guessed(m.Sites[place]))
}

func (m mover) promotable(place int) bool {
	return m.in(lora.Client, lora.ClientBase)(place) && m.Relays(place) && m.suitsRouter(place)
}

// trouble is the price of changing some nodes. In a large mesh each can gain less, and there are more hands.
func (m mover) trouble(nodes int) float64 {
	const each, smallMesh = 0.0012, 30
	return each * float64(nodes) * min(1, smallMesh/float64(len(m.Sites)))
}

func (m mover) giving(kind Kind, role lora.Role, places ...int) *Move {
	nodes := m.Nodes(places)
	move := &Move{Kind: kind, Nodes: nodes, Role: role, Change: whatif.WithRole(role, nodes...).Change, places: places}
	move.price = m.trouble(len(places))
	if role == lora.Router { // which harms a mesh most when it is misplaced
		move.price *= 2
	}
	if role == lora.Router && nodes[0].Role == lora.RouterLate { // as mildestFirst asks of a client
		move.price = max(move.price, whatif.LeastGain)
	}
	return move
}

// leading gives a role to the first few of some ranked nodes, for each of some counts that they have.
func (m mover) leading(kind Kind, role lora.Role, ranked []int, counts ...int) (moves []*Move) {
	for _, count := range counts {
		if count > 0 && len(ranked) > 0 {
			moves = append(moves, m.giving(kind, role, ranked[:min(count, len(ranked))]...))
		}
	}
	return moves
}

func (m mover) each(kind Kind, role lora.Role, places []int) (moves []*Move) {
	for _, place := range places {
		moves = append(moves, m.giving(kind, role, place))
	}
	return moves
}

// promotions favour ROUTER_LATE, which makes good a lapse and silences nobody.
func (m mover) promotions() []*Move {
	worst := m.culprits(holder(mesh.HeardDuplicate), m.promotable, largestSet)
	some := max(len(m.Sites)/50, 1) // in a large mesh the effect of one node is lost in the noise
	return slices.Concat(
		m.leading(Promote, lora.RouterLate, worst, some, 2*some), m.leading(Promote, lora.Router, worst, some),
		m.leading(Promote, lora.RouterLate, worst, 4*some, 1, 3*some), m.leading(Promote, lora.Router, worst, 1, 2*some),
		m.each(Promote, lora.RouterLate, worst),
	)
}

func (m mover) demotions() []*Move {
	demotable := m.sparing(m.needs.Routers, lora.Router, lora.RouterLate)
	routers := m.ranked(demotable, func(place int) float64 { return -m.worth(place) })
	silencers := m.culprits(silencer, m.in(lora.Router), largestSet)
	demotableSilencers := slices.DeleteFunc(slices.Clone(silencers), func(place int) bool { return !demotable(place) })
	count := len(routers)
	return slices.Concat(
		m.leading(Demote, lora.Client, routers, (2*count+2)/3), m.leading(Demote, lora.RouterLate, silencers, largestSet),
		m.leading(Demote, lora.Client, routers, count, (count+2)/3), m.leading(Demote, lora.Client, demotableSilencers, 1),
		m.each(Demote, lora.Client, routers), m.each(Demote, lora.RouterLate, silencers),
	)
}

func (m mover) unmutings() []*Move {
	worst := m.culprits(holder(mesh.Muted), m.in(lora.ClientMute), largestSet)
	moves := slices.Concat(m.leading(Unmute, lora.Client, worst, 1, 2, 4), m.each(Unmute, lora.Client, worst))
	if len(worst) > 0 && m.suitsRouter(worst[0]) {
		move := m.giving(Unmute, lora.RouterLate, worst[0])
		move.price += whatif.LeastGain // as a second step would have to earn
		moves = append(moves, move)
	}
	return moves
}

// mutings are for a busy channel. In a quiet mesh they come up among the single changes.
func (m mover) mutings() []*Move {
	if m.peak() < whatif.BusyShare {
		return nil
	}
	wasteful := m.ranked(m.sparing(m.needs.Relays, lora.Client), func(place int) float64 {
		return m.figure(place, study.NodeAirtime) * m.figure(place, study.NodeNeedlessRelays) / float64(m.onlys[place]+1)
	})
	return m.leading(Mute, lora.ClientMute, wasteful, len(wasteful)/8, len(wasteful)/4)
}

func (m mover) singles() []*Move {
	mostUsed := func(place int) float64 { return float64(m.firsts[place]) }
	mostWasteful := func(place int) float64 {
		return m.figure(place, study.NodeAirtime) * m.figure(place, study.NodeNeedlessRelays)
	}
	lapsed := make([]bool, len(m.Sites))
	for _, l := range m.lapses {
		lapsed[l.node] = true
	}
	return slices.Concat(
		m.each(Promote, lora.Router, m.ranked(m.promotable, mostUsed)),
		m.each(Promote, lora.Router, m.ranked(m.in(lora.RouterLate), mostUsed)),
		m.each(Promote, lora.RouterLate, m.ranked(func(place int) bool { return lapsed[place] && m.promotable(place) }, mostUsed)),
		m.each(Demote, lora.RouterLate, m.ranked(m.in(lora.Router), mostWasteful)),
		m.each(Mute, lora.ClientMute, m.ranked(m.sparing(m.needs.Relays, lora.Client, lora.Router, lora.RouterLate), mostWasteful)),
	)
}

func (m mover) hopLimits() (moves []*Move) {
	free := m.ranked(m.free, func(int) float64 { return 0 })
	if len(free) == 0 {
		return nil
	}
	limits := make([]int, len(free))
	for i, place := range free {
		limits[i] = m.Sites[place].HopLimit
	}
	lowest, highest := slices.Min(limits), slices.Max(limits)
	for limit := usualHopLimit; limit < highest; limit++ {
		moves = append(moves, m.limiting(LowerLimit, limit, free))
	}
	short := m.culprits(shortSender, m.free, max(len(free)/4, 1))
	if len(short) == 0 {
		return moves
	}
	var raises []*Move
	for limit := lowest + 1; limit <= mesh.MaxHopLimit; limit++ {
		raises = append(raises, m.limiting(RaiseLimit, limit, free))
	}
	for limit := lowest + 1; limit <= min(lowest+2, mesh.MaxHopLimit); limit++ {
		raises = append(raises, m.limiting(RaiseLimit, limit, short))
	}
	if m.peak() >= whatif.BusyShare {
		moves = append(moves, raises...)
	} else {
		moves = append(raises, moves...)
	}
	return slices.DeleteFunc(moves, func(move *Move) bool { return len(move.places) == 0 })
}

// limiting raises or lowers to a limit those of some nodes that are on the other side of it.
func (m mover) limiting(kind Kind, limit int, places []int) *Move {
	move := &Move{Kind: kind, Limit: limit}
	alike := 0
	for _, place := range places {
		own := m.Sites[place].HopLimit
		if own == limit {
			alike++
		} else if (own < limit) == (kind == RaiseLimit) {
			move.places = append(move.places, place)
			move.price = max(move.price, hopPrice*float64(limit-own))
		}
	}
	move.Nodes = m.Nodes(move.places)
	move.Shared = len(move.places) > 0 && alike+len(move.places) == len(m.Sites)
	if move.Shared {
		move.Change = whatif.HopLimits(m.Table.Scene, limit)[0].Change
		return move
	}
	move.Change = func(s *model.Scene) (*model.Scene, error) {
		return s.Update(model.IDs(move.Nodes), func(n *model.Node) { n.Radio.HopLimit = model.Some(limit) }), nil
	}
	return move
}

// friendships stretch the hop limit: among today's routers, and then with the clients that carry most.
func (m mover) friendships() (moves []*Move) {
	if !slices.ContainsFunc(m.lapses, func(l lapse) bool { return l.cause == mesh.HopLimitSpent }) {
		return nil
	}
	carried := func(place int) float64 { return float64(m.firsts[place]) }
	routers := m.ranked(func(place int) bool { return firmware.IsInfrastructure(m.Node(place).Role) }, carried)
	clients := m.ranked(func(place int) bool {
		return m.promotable(place) && m.Node(place).Role == lora.Client && m.firsts[place] > 0
	}, carried)
	for _, count := range []int{0, largestSet / 4, largestSet} {
		if move := m.befriending(slices.Concat(routers, clients[:min(count, len(clients))])); len(move.places) > 0 {
			moves = append(moves, move)
		}
	}
	return moves
}

// befriending has each unlocked one of some relays mark as favourites those of them that it hears.
func (m mover) befriending(relays []int) *Move {
	move, added := &Move{Kind: Befriend}, map[model.NodeID][]model.NodeID{}
	for _, to := range relays {
		n := m.Node(to)
		for _, from := range relays {
			if id := m.Node(from).ID; m.free(to) && m.Works(from, to) && !slices.Contains(n.Favourites, id) {
				added[n.ID] = append(added[n.ID], id)
			}
		}
		if len(added[n.ID]) > 0 {
			move.places = append(move.places, to)
		}
	}
	move.Nodes, move.price = m.Nodes(move.places), 2*m.trouble(len(move.places))
	move.Change = func(s *model.Scene) (*model.Scene, error) {
		return s.Update(model.IDs(move.Nodes), func(n *model.Node) {
			n.Favourites = slices.Concat(n.Favourites, added[n.ID])
			if n.Role == lora.Client {
				n.Role = lora.ClientBase
			}
		}), nil
	}
	return move
}
