package study

import (
	"cmp"
	"math"
	"slices"

	"meshplan/model"
	"meshplan/model/mesh"
	"meshplan/model/sim/dice"
	"meshplan/model/sim/engine"
)

const (
	// textGap is the least time between two texts from one application (F-84).
	textGap = 2 * mesh.Second
	// mostOnline is more than the node database of any simulated board holds.
	mostOnline = 250
)

func (s *study) findUsers() {
	ids := s.Users
	if ids == nil {
		ids = model.IDs(s.network.Table.Scene.Active())
	}
	for _, id := range ids {
		if place, active := s.network.Table.Index(id); active {
			s.users = append(s.users, place)
		}
	}
	slices.Sort(s.users)
	s.users = slices.Compact(s.users)
}

// countOnline takes the nodes within each node's hop limit for those that it has heard before boot.
func (s *study) countOnline() {
	s.online = make([]int, len(s.network.Table.Sites))
	for place, site := range s.network.Table.Sites {
		s.online[place] = 1
		s.network.Graph().Spread([]int{place}, func(_, _, hops int) bool {
			if hops > site.HopLimit+1 {
				return false
			}
			s.online[place]++
			return s.online[place] < mostOnline
		})
	}
}

func (s *study) periodic(place int, run dice.Stream) *mesh.Periodic {
	if !s.Periodic {
		return nil
	}
	node := s.network.Node(place)
	p := &mesh.Periodic{
		NodeInfoS: node.NodeInfoIntervalS, PositionS: node.PositionIntervalS, TelemetryS: node.TelemetryS(),
		Online: s.online[place], Until: s.Duration,
	}
	if node.Listed() {
		p.Pace = s.network.Table.Scene.Guessing.TrafficScale
	}
	phases := run.For(dice.Phase, uint32(node.ID))
	for i := range p.Phases {
		p.Phases[i] = phases.Float()
	}
	return p
}

func (s *study) placeTraffic() error {
	for _, send := range s.Traffic {
		place, err := s.network.Place(send.From)
		if err := cmp.Or(err, engine.CheckTime(send.At, MaxDuration), send.Check(send.From)); err != nil {
			return err
		}
		s.traffic = append(s.traffic, engine.Submission{At: send.At, Node: place, Message: send.Message})
	}
	engine.SortSubmissions(s.traffic)
	return nil
}

// source deals out one run's messages a stretch at a time, so that a long run holds no more than a short one.
type source struct {
	*study
	left    []engine.Submission // of the traffic file
	talkers []talker
}

// talker is a user who writes at random moments.
type talker struct {
	user int // in study.users
	dice dice.Stream
	next mesh.Time
}

func newSource(s *study, run dice.Stream) *source {
	src := &source{study: s, left: s.traffic}
	if s.ChatPerHour > 0 {
		for user, place := range s.users {
			t := talker{user: user, dice: run.For(dice.Chat, uint32(s.network.Node(place).ID))}
			t.next = s.pause(&t)
			src.talkers = append(src.talkers, t)
		}
	}
	return src
}

// before returns, in order, the messages before a time that have not been dealt yet.
func (s *source) before(until mesh.Time) (due []engine.Submission) {
	for ; len(s.left) > 0 && s.left[0].At < until; s.left = s.left[1:] {
		due = append(due, s.left[0])
	}
	for i := range s.talkers {
		for t := &s.talkers[i]; t.next < until; t.next += max(s.pause(t), textGap) {
			due = append(due, engine.Submission{At: t.next, Node: s.users[t.user], Message: s.chat(t)})
		}
	}
	engine.SortSubmissions(due)
	return due
}

// pause draws the gap of a Poisson process.
func (s *study) pause(t *talker) mesh.Time {
	meanMS := float64(mesh.Hour) * float64(len(s.users)) / s.ChatPerHour
	return mesh.Time(min(-math.Log1p(-t.dice.Float())*meanMS, float64(MaxDuration)))
}

// chat draws a text. Like the phone apps it always asks for an ACK.
func (s *study) chat(t *talker) mesh.Message {
	m := mesh.Message{To: model.Broadcast, TextBytes: s.TextBytes, WantAck: true}
	direct, other := t.dice.Float() < s.DirectShare, t.dice.IntN(len(s.users)-1)
	if direct && len(s.users) > 1 {
		m.To = s.network.Node(s.users[(t.user+1+other)%len(s.users)]).ID
	}
	return m
}
