// Package survey records a walk with a radio: where it went, what it heard there, and what it missed.
//
// All that is recorded goes straight into a journal in the data folder, and reaches the scene from there. Memory
// holds only the latest events and a thinned track, so it does not grow however long the walk lasts.
package survey

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/paulmach/orb"

	"meshplan/app/workspace"
	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/terrain"
	"meshplan/storage/importer/format"
	"meshplan/storage/importer/remote"
)

// Setup is what the user has said. It may change during a survey.
type Setup struct {
	Scene  *model.Scene
	Ground *terrain.Map
	At     model.Opt[orb.Point] // where the user is, whatever the radio's GPS says

	// Sender sends every Interval. A range test needs neither, since its numbers tell.
	Sender   model.NodeID
	Interval time.Duration
}

// Kind is a kind of event.
type Kind uint8

// The kinds.
const (
	Connected Kind = iota
	Lost
	Located // the position is known, and was not before
	Unlocated
	Heard
	Missed
	Texted
)

// Event is one thing that happened. Only Heard and Missed have a frame.
type Event struct {
	Kind   Kind
	Time   time.Time
	Frame  model.Measurement // without a position if the place is not known
	Sender string
	Prediction
	Text format.Text
}

// State is how a survey stands. It shares nothing that will change.
type State struct {
	Connected     bool
	Here          model.Opt[orb.Point]
	Heard, Missed int
	Recorded      int                // frames in the journal, heard or missed
	Trail         []model.TrackPoint // thinned
	Frames, Texts []Event            // the latest, in order
	Unkept        error              // why a text could not be kept
}

const (
	mostTrail  = 2048
	mostFrames = 500
	mostTexts  = 50

	// fixLife is how long a GPS position counts after it last changed. The firmware's default is a fix in 120 s.
	fixLife = 150 * time.Second
	// coarsestFixM leaves out the positions that the radio has blurred for the mesh.
	coarsestFixM = 50
	// The track gains a point when the radio has moved so far, or stood so long.
	trailStepM, trailPause = 5, 30 * time.Second
)

// Survey is one walk. Its callbacks, which may be nil, come on the goroutine of Run.
type Survey struct {
	OnEvent func(Event)
	OnState func(State) // about once a second
	Journal *Journal

	inbox remote.Inbox
	setup atomic.Pointer[Setup]
	now   func() time.Time

	state   State
	self    model.NodeID
	fix     format.OwnFix
	fixedAt time.Time
	since   time.Time // from when the radio has listened at a known place
	watches map[model.NodeID]*watch
	named   map[model.NodeID]format.Fix // the senders that the journal has

	// A leg is a stretch in which nothing went unnoticed. Each is a source of its own, so that a calibration does
	// not take the frames between two legs for missed.
	leg     int
	legUsed bool
}

// Begin starts a journal for the scene at this path, which is empty for one that has no file yet.
func Begin(ws *workspace.Workspace, scenePath string, setup Setup) (*Survey, error) {
	journal, err := newJournal(ws.SurveyDir(), scenePath, time.Now())
	if err != nil {
		return nil, err
	}
	s := &Survey{
		Journal: journal, inbox: remote.Inbox(ws.InboxPath()), now: time.Now, leg: 1,
		watches: map[model.NodeID]*watch{}, named: map[model.NodeID]format.Fix{},
	}
	s.Steer(setup)
	return s, nil
}

// Steer changes the setup, from any goroutine.
func (s *Survey) Steer(setup Setup) { s.setup.Store(&setup) }

// Run listens to a radio until the context ends. Whatever it returns, the journal then has all that was recorded.
func (s *Survey) Run(ctx context.Context, address string, patience time.Duration) (State, error) {
	err := remote.Follow(ctx, address, patience, follower{s})
	s.state.Connected = false
	return s.snapshot(), cmp.Or(err, s.Journal.sync())
}

// InboxNotice says where the texts have gone.
func (s *Survey) InboxNotice(state State) string { return s.inbox.Notice(state.Unkept) }

func (s *Survey) snapshot() State {
	state := s.state
	state.Trail, state.Frames, state.Texts = slices.Clone(state.Trail), slices.Clone(state.Frames), slices.Clone(state.Texts)
	return state
}

func (s *Survey) announce(e Event) {
	e.Time = cmp.Or(e.Time, s.now())
	switch e.Kind {
	case Heard, Missed:
		s.state.Frames = latest(s.state.Frames, e, mostFrames)
	case Texted:
		s.state.Texts = latest(s.state.Texts, e, mostTexts)
	default:
	}
	if s.OnEvent != nil {
		s.OnEvent(e)
	}
}

func latest(events []Event, e Event, most int) []Event {
	if len(events) == most {
		events = slices.Delete(events, 0, 1)
	}
	return append(events, e)
}

// locate works out where the radio is now, and extends the track.
func (s *Survey) locate() {
	now, here := s.now(), s.setup.Load().At
	if s.state.Connected && (s.fix.Found.IsZero() || now.Sub(s.fixedAt) < fixLife) {
		here = here.Else(s.fix.At)
	}
	known := s.state.Here.Set
	s.state.Here = here
	switch {
	case !here.Set && known && s.state.Connected:
		s.announce(Event{Kind: Unlocated})
	case here.Set && !known:
		s.since = now
		s.announce(Event{Kind: Located, Frame: model.Measurement{ToAt: here}})
	}
	if here.Set {
		s.extendTrail(model.TrackPoint{At: here.Value, Time: now})
	}
}

func (s *Survey) extendTrail(p model.TrackPoint) {
	trail := s.state.Trail
	if n := len(trail); n > 0 && geo.DistanceM(trail[n-1].At, p.At) < trailStepM && p.Time.Sub(trail[n-1].Time) < trailPause {
		return
	}
	if len(trail) == mostTrail {
		for i := range mostTrail / 2 {
			trail[i] = trail[2*i+1]
		}
		trail = trail[:mostTrail/2]
	}
	trail = append(trail, p)
	s.state.Trail = trail
	s.Journal.add(entry{Fix: &p})
}

func (s *Survey) endLeg() {
	if s.legUsed {
		s.leg, s.legUsed = s.leg+1, false
	}
	for _, w := range s.watches {
		w.unbroken = false
	}
}

// record completes a frame that has its position, and puts it into the journal.
func (s *Survey) record(m *model.Measurement) {
	m.Source = s.Journal.source
	if s.leg > 1 {
		m.Source = fmt.Sprintf("%s (%d)", m.Source, s.leg)
	}
	s.legUsed = true
	s.state.Recorded++
	s.Journal.add(entry{Frame: m})
}

// describe makes the event of a frame, with the prediction for it. A radio that is a node of the scene is that node, and
// any other is the generic receiver of a log.
func (s *Survey) describe(kind Kind, m *model.Measurement, sender format.Record) Event {
	setup := s.setup.Load()
	if setup.Scene.Node(s.self) != nil {
		m.To = s.self
	}
	n := setup.Scene.Node(m.From)
	if n == nil {
		n = model.NewNode(m.From, sender.Name())
		n.Position = model.Opt[orb.Point]{Value: sender.Fix.At.Value, Set: sender.Fix.At.Set && sender.Fix.UncertaintyM <= coarsestFixM}
	}
	return Event{Kind: kind, Time: m.Time, Frame: *m, Sender: n.Label(), Prediction: Predict(setup.Scene, setup.Ground, n, m)}
}

// follower is a survey as the radio's connection sees it.
type follower struct{ *Survey }

func (s follower) Answered(self model.NodeID) {
	s.self, s.state.Connected, s.since = self, true, s.now()
	s.announce(Event{Kind: Connected, Sender: self.String()})
}

func (s follower) Lost() {
	s.state.Connected, s.fix = false, format.OwnFix{}
	s.endLeg()
	s.announce(Event{Kind: Lost})
}

func (s follower) Located(fix format.OwnFix) {
	if fix.UncertaintyM <= coarsestFixM && fix != s.fix {
		s.fix, s.fixedAt = fix, s.now()
		s.locate()
	}
}

func (s follower) Handed(text format.Text) {
	s.state.Unkept = cmp.Or(s.state.Unkept, s.inbox.Keep(text))
	s.announce(Event{Kind: Texted, Text: text})
}

func (s follower) Heard(r format.Reception) {
	if r.Old {
		return
	}
	s.locate()
	m := r.Measurement
	m.Time, m.ToAt = s.now().UTC(), s.state.Here
	s.state.Heard++
	s.watchFor(&m, r.Sender)
	e := s.describe(Heard, &m, r.Sender)
	switch {
	case !m.ToAt.Set:
		s.endLeg()
	case m.HopsAway.Value == 0 || m.Sequence > 0: // a range test's frame that needed a relay was missed directly
		s.name(r.Sender)
		s.record(&m)
	}
	s.announce(e)
}

// name puts a sender into the journal, and again if its position has become known.
func (s *Survey) name(sender format.Record) {
	fix, known := s.named[sender.ID]
	if !known || !fix.At.Set && sender.Fix.At.Set {
		s.named[sender.ID] = sender.Fix
		s.Journal.add(entry{Node: &journalNode{ID: sender.ID, Name: sender.Name(), Fix: sender.Fix}})
	}
}

func (s follower) Tick() error {
	s.locate()
	s.missOverdue()
	if s.OnState != nil {
		s.OnState(s.snapshot())
	}
	return s.Journal.sync()
}
