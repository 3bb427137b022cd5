package study

import (
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/sim/engine"
	"meshplan/model/stats"
)

// Unit says how a figure is measured, which bounds its interval and sets how it is shown.
type Unit uint8

// The units.
const (
	Count  Unit = iota
	Share       // from 0 to 1, shown in percent
	Second      // seconds
)

// Measure describes a figure, so that tables, plots and legends can list them all.
type Measure struct {
	Key     string // in machine-readable output
	Label   i18n.Msg
	Unit    Unit
	Meaning i18n.Msg // how it is counted
}

// Format shows an estimate of the figure with its unit, or a dash if no run gave it a value.
func (m Measure) Format(value model.Opt[stats.Estimate]) string {
	switch {
	case !value.Set:
		return "–"
	case m.Unit == Share:
		return i18n.T("%s %%", value.Value.Scale(100).Format(1))
	case m.Unit == Second:
		return i18n.T("%s s", value.Value.String())
	}
	return value.Value.String()
}

// Figure is something measured of the whole mesh. It indexes Figures, and the arrays of a Report.
type Figure int

// The figures of the mesh. A message is a text, a traceroute or a periodic broadcast, but no answer.
const (
	Messages Figure = iota
	Texts
	Frames
	Receptions
	Collisions
	Reach
	TextReach
	DirectDelivery
	MeanLatency
	MedianLatency
	SlowLatency
	MeanHops
	NeedlessRelays
	MeanUtilisation
	PeakUtilisation
	PeakAirtime
	DutyCycleDrops
	QueueDrops
	figureCount
)

// Figures describes each Figure.
var Figures = [figureCount]Measure{
	Messages:        {"messages", i18n.Msg("Messages"), Count, i18n.Msg("Texts and periodic broadcasts that the nodes created. ACKs do not count.")},
	Texts:           {"texts", i18n.Msg("Texts among them"), Count, i18n.Msg("The chat, or the messages of the traffic file.")},
	Frames:          {"frames", i18n.Msg("Frames"), Count, i18n.Msg("Transmissions, with relays, retries and answers.")},
	Receptions:      {"receptions", i18n.Msg("Receptions"), Count, i18n.Msg("Frames received, once for each node that received them, duplicates too.")},
	Collisions:      {"collisions", i18n.Msg("Collisions"), Count, i18n.Msg("Receptions that another frame destroyed.")},
	Reach:           {"reach", i18n.Msg("Reach of messages"), Share, i18n.Msg("Nodes that received a message, as a share of those that it was for.")},
	TextReach:       {"text_reach", i18n.Msg("Reach of texts"), Share, i18n.Msg("Nodes that received a text, as a share of those that it was for.")},
	DirectDelivery:  {"direct_delivery", i18n.Msg("Direct messages delivered"), Share, i18n.Msg("Direct messages that reached their destinations, as a share of all of them.")},
	MeanLatency:     {"mean_latency_s", i18n.Msg("Mean latency"), Second, i18n.Msg("From the creation of a message to each delivery.")},
	MedianLatency:   {"median_latency_s", i18n.Msg("Median latency"), Second, i18n.Msg("Half of the deliveries take less time than this.")},
	SlowLatency:     {"p95_latency_s", i18n.Msg("Latency, 95th percentile"), Second, i18n.Msg("One delivery in twenty takes longer than this.")},
	MeanHops:        {"mean_hops", i18n.Msg("Mean hops"), Count, i18n.Msg("Transmissions from the sender to each delivery.")},
	NeedlessRelays:  {"needless_relays", i18n.Msg("Needless relays"), Share, i18n.Msg("Relays that gave no node its first copy, as a share of all relays.")},
	MeanUtilisation: {"mean_utilisation", i18n.Msg("Mean channel utilisation"), Share, i18n.Msg("The share of the time that a node transmits or receives, with the background load (F-38).")},
	PeakUtilisation: {"peak_utilisation", i18n.Msg("Channel utilisation at the busiest node"), Share, i18n.Msg("The share of the time that a node transmits or receives, with the background load (F-38).")},
	PeakAirtime:     {"peak_airtime", i18n.Msg("Airtime of the busiest transmitter"), Share, i18n.Msg("The share of the time that a node transmits.")},
	DutyCycleDrops:  {"duty_cycle_drops", i18n.Msg("Packets refused by the duty cycle"), Count, i18n.Msg("Packets that a node did not queue, because it had used the region's airtime for the hour (F-40).")},
	QueueDrops:      {"queue_drops", i18n.Msg("Packets lost to a full queue"), Count, i18n.Msg("Packets that found no room among the 16 of a transmit queue (F-37).")},
}

// NodeFigure is something measured of one node. It indexes NodeFigures and NodeReport.Estimates.
type NodeFigure int

// The figures of a node.
const (
	NodeUtilisation NodeFigure = iota
	NodeAirtime
	NodeHears
	NodeReach
	NodeFrames
	NodeNeedlessRelays
	NodeCollisions
	NodeDrops
	nodeFigureCount
)

// NodeFigures describes each NodeFigure.
var NodeFigures = [nodeFigureCount]Measure{
	NodeUtilisation:    {"utilisation", i18n.Msg("Channel utilisation"), Share, i18n.Msg("The share of the time that a node transmits or receives, with the background load (F-38).")},
	NodeAirtime:        {"airtime", i18n.Msg("Airtime"), Share, i18n.Msg("The share of the time that a node transmits.")},
	NodeHears:          {"hears", i18n.Msg("Broadcasts received"), Share, i18n.Msg("Broadcasts of other nodes that it received, as a share of all of them.")},
	NodeReach:          {"reach", i18n.Msg("Own reach"), Share, i18n.Msg("Nodes that received its broadcasts, as a share of all other nodes.")},
	NodeFrames:         {"frames", i18n.Msg("Frames"), Count, i18n.Msg("Transmissions, with relays, retries and answers.")},
	NodeNeedlessRelays: {"needless_relays", i18n.Msg("Needless relays"), Share, i18n.Msg("Relays that gave no node its first copy, as a share of all relays.")},
	NodeCollisions:     {"collisions", i18n.Msg("Collisions"), Count, i18n.Msg("Receptions that another frame destroyed.")},
	NodeDrops:          {"drops", i18n.Msg("Packets dropped"), Count, i18n.Msg("Refused by the duty cycle, or lost to a full queue.")},
}

// Values holds the figures of one run. A share or a mean of nothing is absent.
type Values [figureCount]model.Opt[float64]

func count(n int) model.Opt[float64] { return model.Some(float64(n)) }

func per[A, B ~int | ~int64 | ~float64](amount A, whole B) model.Opt[float64] {
	if whole <= 0 {
		return model.Opt[float64]{}
	}
	return model.Some(float64(amount) / float64(whole))
}

// share is the mean share reached. Rounding in its long sum must not carry it past 1.
func (d delivery) share() model.Opt[float64] { return per(min(d.reached, float64(d.sent)), d.sent) }

func (t *tally) nodeValues(node *nodeTally, backgroundShare float64) (v [nodeFigureCount]model.Opt[float64]) {
	v[NodeUtilisation] = model.Some(min(per(node.busy, t.duration).Value+backgroundShare, 1))
	v[NodeAirtime] = per(node.sending, t.duration)
	if node.user {
		v[NodeHears] = per(node.broadcastsHeard, t.broadcasts-node.broadcastsSent)
		v[NodeReach] = per(node.ownDeliveries, float64(node.broadcastsSent)*t.audience)
	}
	v[NodeFrames], v[NodeCollisions], v[NodeDrops] = count(node.frames), count(node.collisions()), count(node.dropped)
	v[NodeNeedlessRelays] = per(node.needless, node.relays)
	return v
}

func (t *tally) values(backgroundShare float64) (v Values) {
	var receptions, frames, collisions, relays, needless int
	var utilisation, peakUtilisation, peakAirtime float64
	for i := range t.nodes {
		node := &t.nodes[i]
		own := t.nodeValues(node, backgroundShare)
		frames, collisions, relays, needless = frames+node.frames, collisions+node.collisions(), relays+node.relays, needless+node.needless
		receptions += node.outcomes[engine.Received]
		utilisation += own[NodeUtilisation].Value
		peakUtilisation, peakAirtime = max(peakUtilisation, own[NodeUtilisation].Value), max(peakAirtime, own[NodeAirtime].Value)
	}
	v[Messages], v[Texts], v[Frames] = count(t.all.sent), count(t.texts.sent), count(frames)
	v[Receptions], v[Collisions], v[NeedlessRelays] = count(receptions), count(collisions), per(needless, relays)
	v[Reach], v[TextReach], v[DirectDelivery] = t.all.share(), t.texts.share(), t.directs.share()
	v[MeanUtilisation], v[PeakUtilisation], v[PeakAirtime] = per(utilisation, len(t.nodes)), model.Some(peakUtilisation), model.Some(peakAirtime)
	v[DutyCycleDrops], v[QueueDrops] = count(t.refusedDuty), count(t.refusedQueue)
	if deliveries := t.hops.total(); deliveries > 0 {
		hops := 0
		for hop, count := range t.hops {
			hops += hop * count
		}
		v[MeanHops], v[MeanLatency] = per(hops, deliveries), per(t.latencySum.Seconds(), deliveries)
		v[MedianLatency] = model.Some(t.latencies.quantile(0.5) * latencyBin.Seconds())
		v[SlowLatency] = model.Some(t.latencies.quantile(0.95) * latencyBin.Seconds())
	}
	return v
}
