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
	Key   string // in machine-readable output
	Label i18n.Msg
	Unit  Unit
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
// Reach counts every message, and is mostly about the periodic ones. TextReach, which users know as
// delivery, counts only what people write. On a busy mesh the two are far apart, so never give them one name.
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
	Messages:        {Key: "messages", Label: i18n.Msg("Packets created"), Unit: Count},
	Texts:           {Key: "texts", Label: i18n.Msg("Texts among them"), Unit: Count},
	Frames:          {Key: "frames", Label: i18n.Msg("Frames"), Unit: Count},
	Receptions:      {Key: "receptions", Label: i18n.Msg("Receptions"), Unit: Count},
	Collisions:      {Key: "collisions", Label: i18n.Msg("Collisions"), Unit: Count},
	Reach:           {Key: "reach", Label: i18n.Msg("Reach of all packets"), Unit: Share},
	TextReach:       {Key: "text_reach", Label: i18n.Msg("Delivery of texts"), Unit: Share},
	DirectDelivery:  {Key: "direct_delivery", Label: i18n.Msg("Direct messages delivered"), Unit: Share},
	MeanLatency:     {Key: "mean_latency_s", Label: i18n.Msg("Mean latency"), Unit: Second},
	MedianLatency:   {Key: "median_latency_s", Label: i18n.Msg("Median latency"), Unit: Second},
	SlowLatency:     {Key: "p95_latency_s", Label: i18n.Msg("Latency, 95th percentile"), Unit: Second},
	MeanHops:        {Key: "mean_hops", Label: i18n.Msg("Mean hops"), Unit: Count},
	NeedlessRelays:  {Key: "needless_relays", Label: i18n.Msg("Needless rebroadcasts"), Unit: Share},
	MeanUtilisation: {Key: "mean_utilisation", Label: i18n.Msg("Mean channel utilisation"), Unit: Share},
	PeakUtilisation: {Key: "peak_utilisation", Label: i18n.Msg("Channel utilisation at the busiest node"), Unit: Share},
	PeakAirtime:     {Key: "peak_airtime", Label: i18n.Msg("Airtime of the busiest transmitter"), Unit: Share},
	DutyCycleDrops:  {Key: "duty_cycle_drops", Label: i18n.Msg("Packets refused by the duty cycle"), Unit: Count},
	QueueDrops:      {Key: "queue_drops", Label: i18n.Msg("Packets lost to a full queue"), Unit: Count},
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
	NodeUtilisation:    {Key: "utilisation", Label: i18n.Msg("Channel utilisation"), Unit: Share},
	NodeAirtime:        {Key: "airtime", Label: i18n.Msg("Airtime"), Unit: Share},
	NodeHears:          {Key: "hears", Label: i18n.Msg("Broadcasts received"), Unit: Share},
	NodeReach:          {Key: "reach", Label: i18n.Msg("Own reach"), Unit: Share},
	NodeFrames:         {Key: "frames", Label: i18n.Msg("Frames"), Unit: Count},
	NodeNeedlessRelays: {Key: "needless_relays", Label: i18n.Msg("Needless rebroadcasts"), Unit: Share},
	NodeCollisions:     {Key: "collisions", Label: i18n.Msg("Collisions"), Unit: Count},
	NodeDrops:          {Key: "drops", Label: i18n.Msg("Packets dropped"), Unit: Count},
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
