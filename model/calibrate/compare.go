// Package calibrate compares what real radios measured with what the model predicts, and offers
// the corrections that the measurements support.
package calibrate

import (
	"context"

	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/stats"
	"meshplan/model/terrain"
	"meshplan/model/work"
)

// Receiver is the radio that wrote a range-test log, which the log itself does not name.
type Receiver struct {
	Node      model.NodeID // with all its settings; if zero, a generic device as below
	HeightM   float64
	Placement model.Placement
}

// In returns the receiver's node, which has no number if it is the generic device.
func (r Receiver) In(scene *model.Scene) *model.Node {
	if n := scene.Node(r.Node); n != nil {
		return n
	}
	n := model.NewNode(0, i18n.T("Log's radio"))
	n.HeightM, n.Placement = r.HeightM, r.Placement
	return n
}

// Options is what the user knows and the measurements do not say.
type Options struct {
	Receiver Receiver
	Vouched  []string // sources without hop counts in which nothing was relayed
	Flat     bool     // count paths whose terrain is missing, as the model takes them
	Walk     Walk
}

// DefaultOptions takes a log's receiver to be held outdoors at chest height, and vouches for nothing.
func DefaultOptions() Options { return Options{Receiver: Receiver{HeightM: 1.5}} }

// Reading says how a point's signal is known.
type Reading uint8

// A reported SNR levels off. Above that, the RSSI tells the signal; without one there is only a lower bound.
// Where nothing was heard, the signal was at most the limit of reception.
const (
	BySNR Reading = iota
	ByRSSI
	AtLeast
	Missed
)

func (r Reading) String() string { return [...]string{"snr", "rssi", "at_least", "missed"}[r] }

// Exact reports whether the reading is more than a bound.
func (r Reading) Exact() bool { return r == BySNR || r == ByRSSI }

// Point is what one receiver heard directly of one sender at one spot, or that it heard nothing. Its signals are in dB
// above the receiver's noise floor.
type Point struct {
	From, To     *model.Node // To has no number if it is a log's generic receiver
	FromAt, ToAt orb.Point
	Receptions   int
	Misses       int
	Reading      Reading
	MeasuredDB   float64 // the median
	PredictedDB  float64 // pins are ignored
	DistanceM    float64
	Status       Status // Counted, Coarse or NoTerrain

	classicDB float64 // predicted by the classic model
	marginDB  float64 // measured
	watched   bool    // its log tells what was missed, too
}

// FaintDB is the margin under which fading loses enough frames to flatter those that are left.
const FaintDB = 5

// Lucky reports whether the point may be heard only by luck, while its log hides the unlucky ones.
func (p *Point) Lucky() bool { return !p.watched && p.marginDB < FaintDB }

// ErrorDB is measured minus predicted: below zero, the model is too hopeful.
func (p *Point) ErrorDB() float64 { return p.MeasuredDB - p.PredictedDB }

// Comparison is a scene's measurements beside its predictions. It never changes.
type Comparison struct {
	Scene      *model.Scene
	Options    Options
	Receptions [len(statuses)]int // by Status
	Misses     Misses
	Points     []Point
	Places     int                 // of the counted points
	Accuracy   model.Opt[Accuracy] // of the counted points; absent if none has more than a bound
	Pins       []model.Pin         // the median SNR of each direction measured where its nodes now stand
	HasLog     bool                // some measurement does not name its receiver
	// Blind says that some counted receptions are from a source that does not tell what was missed.
	Blind bool

	calibrations [Exponent + 1]Calibration
}

// Total is the number of receptions, counted or not. A typed reading is one.
func (c *Comparison) Total() (total int) {
	for _, count := range c.Receptions {
		total += count
	}
	return total
}

// Compare judges every measurement of a scene. Its nodes need not be switched on.
func Compare(ctx context.Context, scene *model.Scene, ground *terrain.Map, options Options, progress work.Progress) (*Comparison, error) {
	c := &Comparison{Scene: scene, Options: options}
	if err := c.Options.Walk.settle(scene); err != nil {
		return nil, err
	}
	spots := c.gather()
	c.Points = make([]Point, len(spots))
	classic := asClassic(scene)
	err := work.EachWith(ctx, len(spots), progress, func(tracer *link.Tracer, i int) error {
		c.Points[i] = c.examine(tracer, classic, ground, spots[i])
		return nil
	})
	if err != nil {
		return nil, err
	}
	for i := range c.Points {
		p := &c.Points[i]
		c.Receptions[p.Status] += p.Receptions
		if p.Status == Counted {
			c.Misses.Counted += p.Misses
			c.Blind = c.Blind || !p.watched
		}
	}
	var samples []sample
	samples, c.Places = weigh(c.Points)
	c.Accuracy = accuracyOf(observe(samples, sample.errorDB))
	for _, method := range Methods {
		c.calibrations[method] = c.calibrate(method, samples)
	}
	return c, ctx.Err()
}

// asClassic is the scene under the classic model. Offsets found for the other model are left behind.
func asClassic(scene *model.Scene) *model.Scene {
	if scene.Model == model.ClassicModel {
		return scene
	}
	return WithoutOffsets(scene).With(func(s *model.Scene) { s.Model = model.ClassicModel })
}

func (c *Comparison) examine(tracer *link.Tracer, classic *model.Scene, ground *terrain.Map, s *spot) Point {
	from, to := Ends(c.Scene, ground, s.from, s.to, s.first)
	path := tracer.Path(from, to)
	p := Point{
		From: s.from, To: s.to, FromAt: from.At, ToAt: to.At, DistanceM: path.DistanceM,
		Receptions: len(s.receptions), Misses: s.misses, watched: s.watched,
	}
	p.PredictedDB = link.Receive(from, to, path.LossDB).SNRDB
	p.classicDB = p.PredictedDB
	if classic != c.Scene {
		plain := link.NewSite(classic, ground, from.Node.With(clearOffset))
		listener := link.NewSite(classic, ground, to.Node)
		p.classicDB = link.Receive(plain, listener, tracer.Path(plain, listener).LossDB).SNRDB
	}
	p.MeasuredDB, p.Reading = from.Tuning.SNRFloorDB(), Missed
	if len(s.receptions) > 0 {
		p.MeasuredDB, p.Reading = signalOf(s.receptions, c.CeilingDB(), to.NoiseFloorDBm)
	}
	p.marginDB = p.MeasuredDB - from.Tuning.SNRFloorDB()
	switch {
	case from.Uncertain() || to.Uncertain():
		p.Status = Coarse
	case path.Terrain != link.Complete && !c.Options.Flat:
		p.Status = NoTerrain
	}
	return p
}

// Ends returns two nodes as they stood for a measurement, which must give each a position if it has none.
func Ends(scene *model.Scene, ground *terrain.Map, sender, receiver *model.Node, m *model.Measurement) (from, to *link.Site) {
	sender, receiver = standing(sender, m.FromAt), standing(receiver, m.ToAt)
	if receiver.ID == 0 { // it listened for the sender, so it was tuned alike
		receiver = receiver.With(func(n *model.Node) { n.Radio = sender.Radio })
	}
	return link.NewSite(scene, ground, sender), link.NewSite(scene, ground, receiver)
}

// standing is a node at the exact position that a log gives, if it gives one.
func standing(n *model.Node, at model.Opt[orb.Point]) *model.Node {
	if !at.Set || n.Position == at && n.Doubtful() {
		return n
	}
	return n.With(func(n *model.Node) { n.Position, n.Source = at, nil })
}

// levellingDB is the SNR at which a radio's readings start to fall behind the signal, well before
// the highest that it ever reports.
const levellingDB = 5

// CeilingDB is the SNR from which a reading means only "at least this".
func (c *Comparison) CeilingDB() float64 { return min(levellingDB, c.Scene.SNRCapDB) }

// signalOf takes the median, which readings at the ceiling cannot distort until they are the majority.
// Under the ceiling the SNR is the better figure, since the RSSI there is mostly noise.
func signalOf(receptions []*model.Measurement, ceilingDB, noiseFloorDBm float64) (float64, Reading) {
	var snrsDB, rssisDBm []float64
	for _, m := range receptions {
		snrsDB = append(snrsDB, m.SNRDB)
		if m.RSSIDBm.Set {
			rssisDBm = append(rssisDBm, m.RSSIDBm.Value)
		}
	}
	switch snrDB := stats.Quantile(snrsDB, 0.5); {
	case snrDB < ceilingDB:
		return snrDB, BySNR
	case len(rssisDBm) > 0:
		return stats.Quantile(rssisDBm, 0.5) - noiseFloorDBm, ByRSSI
	}
	return ceilingDB, AtLeast
}

// Status says whether a reception counts, or else why not.
type Status uint8

// A reception has the first status after Counted that applies.
const (
	Counted Status = iota
	Relayed
	Unproven
	Unplaced
	TooClose
	Coarse
	NoTerrain
)

var statuses = [...]struct {
	key   string
	label i18n.Msg
}{
	Counted:   {"counted", i18n.Msg("Counted")},
	Relayed:   {"relayed", i18n.Msg("Came through a relay")},
	Unproven:  {"unproven", i18n.Msg("Not proved direct")},
	Unplaced:  {"unplaced", i18n.Msg("An end has no position")},
	TooClose:  {"too_close", i18n.Msg("Ends too close")},
	Coarse:    {"coarse", i18n.Msg("Coarse position")},
	NoTerrain: {"no_terrain", i18n.Msg("No terrain")},
}

// LeftOut lists the statuses of receptions that do not count.
var LeftOut = []Status{Relayed, Unproven, Unplaced, TooClose, Coarse, NoTerrain}

func (s Status) String() string { return statuses[s].key }

// Label is the status for people.
func (s Status) Label() i18n.Msg { return statuses[s].label }
