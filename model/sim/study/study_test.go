package study

import (
	"context"
	"errors"
	"math"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"meshplan/model"
	"meshplan/model/lora"
	"meshplan/model/mesh"
	"meshplan/model/sim"
	"meshplan/model/sim/simtest"
)

func newNetwork(t testing.TB, scene *model.Scene) *sim.Network {
	network, err := sim.NewNetwork(t.Context(), simtest.Links(t, scene))
	if err != nil {
		t.Fatal(err)
	}
	return network
}

func run(t testing.TB, network *sim.Network, options Options) *Report {
	t.Helper()
	report, err := Run(t.Context(), network, options, nil)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// everyMinute is an hour in which A broadcasts a 10-byte text each minute. Each frame takes 477 ms.
func everyMinute() Options {
	options := DefaultOptions()
	for at := mesh.Time(0); at < mesh.Hour; at += mesh.Minute {
		options.Traffic = append(options.Traffic, Send{at, simtest.ID("A"), mesh.Message{To: model.Broadcast, TextBytes: 10}})
	}
	return options
}

func near(t *testing.T, name string, got, want, tolerance float64) {
	t.Helper()
	if math.Abs(got-want) > tolerance {
		t.Errorf("%s is %v, want %v ± %v", name, got, want, tolerance)
	}
}

func TestFiguresOfAChain(t *testing.T) {
	r := run(t, newNetwork(t, simtest.Sketch(t, "A-B B-C D")), everyMinute())
	for figure, want := range map[Figure]float64{
		Messages: 60, Texts: 60, Frames: 180, Receptions: 240, Collisions: 0, Reach: 2.0 / 3, MeanHops: 1.5,
		NeedlessRelays: 0.5, PeakUtilisation: 180 * 477 / 3.6e6, PeakAirtime: 60 * 477 / 3.6e6,
	} {
		near(t, Figures[figure].Key, r.Estimates[figure].Value.Mean, want, 1e-9)
	}
	// B hears after 3.5 slots and a frame on average, and C a further 16 + 63.5 slots and a frame later.
	near(t, "latency", r.Estimates[MeanLatency].Value.Mean, (575+(575+2226+477))/2000.0, 0.2)
	near(t, "what C hears", r.Nodes[2].Estimates[NodeHears].Value.Mean, 1, 0)
	near(t, "what D hears", r.Nodes[3].Estimates[NodeHears].Value.Mean, 0, 0)
	near(t, "C's needless relays", r.Nodes[2].Estimates[NodeNeedlessRelays].Value.Mean, 1, 0)
	if len(r.Hops) != 2 || r.Hops[0].Mean != 0.5 || r.Estimates[DirectDelivery].Set || r.Nodes[1].Estimates[NodeReach].Set {
		t.Errorf("hops %v, direct delivery %v", r.Hops, r.Estimates[DirectDelivery])
	}
	covered := 0.0
	for _, bin := range r.Latency {
		covered += bin.Share
	}
	near(t, "the share that the latency bins cover", covered, 1, 0.01)
}

func TestReachOfOneLinkFollowsTheLogisticCurve(t *testing.T) {
	options := everyMinute()
	options.Runs = 70 // more than one batch
	r := run(t, newNetwork(t, simtest.Sketch(t, "A-B:-16.1")), options)
	want := 1 / (1 + 1/math.E) // a margin of one scale length
	near(t, "reach", r.Estimates[Reach].Value.Mean, want, 0.02)
	near(t, "half the interval", r.Estimates[Reach].Value.High-r.Estimates[Reach].Value.Mean, 2*math.Sqrt(want*(1-want)/4200), 0.004)
}

func TestLinkErrorsMakeALinkAllOrNothing(t *testing.T) {
	scene := simtest.Scatter(2, 1, 1)
	scene.LossOffsetDB = simtest.Links(t, scene).Signal(0, 1).MarginDB - 8
	options := Options{Duration: mesh.Minute, Runs: 2000, LinkErrorDB: 8, Traffic: []Send{{0, 1, mesh.Message{To: model.Broadcast}}}}
	// With the fading's own 2.5 dB, a margin of 8 dB is 0.953 standard deviations.
	near(t, "reach", run(t, newNetwork(t, scene), options).Estimates[Reach].Value.Mean, 0.830, 0.025)

	options.Traffic[0].From = simtest.ID("A")
	near(t, "reach over a pinned link", run(t, newNetwork(t, simtest.Sketch(t, "A-B:-4")), options).Estimates[Reach].Value.Mean, 1, 0.001)
}

func TestTheNumberOfCoresChangesNothing(t *testing.T) {
	network, options := newNetwork(t, simtest.Scatter(40, 6, 2)), DefaultOptions()
	options.Runs, options.LinkErrorDB, options.ChatPerHour = 9, 8, 100
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	alone := run(t, network, options)
	runtime.GOMAXPROCS(5)
	if !reflect.DeepEqual(alone, run(t, network, options)) {
		t.Error("one core and five disagree")
	}
	if alone.Runs[0] == alone.Runs[1] {
		t.Error("two runs drew the same luck")
	}
}

func TestAnUnheardNodeLeavesEveryOtherDrawAlone(t *testing.T) {
	scene, options := simtest.Scatter(30, 5, 3), DefaultOptions()
	options.Runs, options.LinkErrorDB, options.Users = 3, 8, model.IDs(scene.Nodes)
	hermit := simtest.Sketch(t, "Z").Nodes[0]
	larger := scene.With(func(s *model.Scene) { s.Nodes = append([]*model.Node{hermit}, s.Nodes...) })
	before, after := run(t, newNetwork(t, scene), options), run(t, newNetwork(t, larger), options)
	if !reflect.DeepEqual(before.Nodes, after.Nodes[1:]) {
		t.Error("the others' figures changed")
	}
	if change := after.Difference(before, Frames); !change.Significant() || after.Difference(before, Reach).Significant() {
		t.Errorf("frames changed by %v; want more frames and the same reach", change)
	}
}

func TestPeriodicBroadcastsOfADay(t *testing.T) {
	private := func(n *model.Node) { n.Radio.Channels = []lora.Channel{{Name: "Ours", Key: lora.DefaultKey}} }
	role := func(role lora.Role) func(*model.Node) { return func(n *model.Node) { n.Role = role } }
	for name, c := range map[string]struct {
		changes []func(*model.Node)
		want    float64
	}{
		"client":                           {nil, 8 + 24},
		"router":                           {[]func(*model.Node){role(lora.Router)}, 8 + 2},
		"late router":                      {[]func(*model.Node){role(lora.RouterLate)}, 8 + 2},
		"late router on a private channel": {[]func(*model.Node){role(lora.RouterLate), private}, 8 + 24},
		"hidden":                           {[]func(*model.Node){role(lora.ClientHidden)}, 0},
		"TAK":                              {[]func(*model.Node){role(lora.TAK)}, 1 + 1},
		"TAK tracker on a private channel": {[]func(*model.Node){role(lora.TAKTracker), private}, 1 + 480},
		"lost, on a private channel":       {[]func(*model.Node){role(lora.LostAndFound), private}, 8 + 2*288},
		"sensor":                           {[]func(*model.Node){role(lora.Sensor)}, 8 + 24 + 48},
		"sensor on a private channel":      {[]func(*model.Node){role(lora.Sensor), private}, 8 + 24 + 288},
		"everything asked for each minute": {[]func(*model.Node){func(n *model.Node) {
			n.NodeInfoIntervalS, n.PositionIntervalS, n.TelemetryIntervalS = model.Some(60), model.Some(60), model.Some(60)
		}}, 24 + 24 + 48},
		"no position": {[]func(*model.Node){func(n *model.Node) { n.PositionIntervalS = model.Some(0) }}, 8},
	} {
		scene := simtest.Sketch(t, "A")
		for _, change := range c.changes {
			scene = simtest.Change(scene, "A", change)
		}
		near(t, name, run(t, newNetwork(t, scene), Options{Duration: 24 * mesh.Hour, Runs: 1, Periodic: true}).Runs[0][Messages].Value, c.want, 0)
	}
}

func TestALargeMeshSendsPositionsLessOften(t *testing.T) {
	scene := simtest.Scatter(52, 0.5, 1)
	scene = scene.Update(model.IDs(scene.Nodes), func(n *model.Node) { n.NodeInfoIntervalS, n.Role = model.Some(3600), lora.ClientMute })
	got := run(t, newNetwork(t, scene), Options{Duration: 24 * mesh.Hour, Runs: 1, Periodic: true}).Runs[0][Messages].Value
	near(t, "messages from each node", got/52, 24+24/(1+12*0.08192), 0.3)
}

func TestBackgroundLoadHoldsBackPeriodicTraffic(t *testing.T) {
	for loadPct, want := range map[float64]float64{20: 8 + 24, 30: 8, 45: 0} {
		scene := simtest.Sketch(t, "A")
		scene.BackgroundLoadPct = loadPct
		r := run(t, newNetwork(t, scene), Options{Duration: 24 * mesh.Hour, Runs: 1, Periodic: true})
		near(t, "messages", r.Runs[0][Messages].Value, want, 0)
		near(t, "utilisation", r.Runs[0][PeakUtilisation].Value, loadPct/100, 0.001)
	}
}

func TestChatComesAtItsRateAndTheDutyCycleCapsIt(t *testing.T) {
	scene := simtest.Sketch(t, "A-B")
	options := Options{Duration: 50 * mesh.Hour, Runs: 1, ChatPerHour: 40, DirectShare: 0.5, TextBytes: 200}
	light := run(t, newNetwork(t, scene), options).Runs[0]
	near(t, "texts", light[Texts].Value, 2000, 140)
	near(t, "direct delivery", light[DirectDelivery].Value, 1, 0.01)

	scene.Region, options.Duration, options.ChatPerHour = lora.EU868, 20*mesh.Hour, 600
	heavy := run(t, newNetwork(t, scene), options).Runs[0]
	near(t, "airtime", heavy[PeakAirtime].Value, 0.1, 0.005)
	if heavy[DutyCycleDrops].Value == 0 || light[DutyCycleDrops].Value != 0 {
		t.Errorf("%v drops under a heavy load and %v under a light one", heavy[DutyCycleDrops], light[DutyCycleDrops])
	}
}

func TestAnIdealChannelHasNoCollisions(t *testing.T) {
	scene, options := simtest.Scatter(60, 8, 4), DefaultOptions()
	options.ChatPerHour = 300
	usual := run(t, newNetwork(t, scene), options).Runs[0]
	scene.IdealChannel = true
	ideal := run(t, newNetwork(t, scene), options).Runs[0]
	if usual[Collisions].Value == 0 || ideal[Collisions].Value != 0 || ideal[Reach].Value <= usual[Reach].Value {
		t.Errorf("collisions %v and %v, reach %v and %v", usual[Collisions], ideal[Collisions], usual[Reach], ideal[Reach])
	}
}

func TestRefusals(t *testing.T) {
	network := newNetwork(t, simtest.Sketch(t, "A-B"))
	for cause, change := range map[string]func(*Options){
		"one second to 30 days": func(o *Options) { o.Duration = MaxDuration + 1 },
		"10,000 runs":           func(o *Options) { o.Runs = 0 },
		"too long":              func(o *Options) { o.TextBytes = 221 },
		"negative":              func(o *Options) { o.Traffic = []Send{{At: -1, From: simtest.ID("A")}} },
		"no node is called":     func(o *Options) { o.Traffic = []Send{{From: 7}} },
	} {
		options := DefaultOptions()
		change(&options)
		if _, err := Run(t.Context(), network, options, nil); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
	if _, err := Run(t.Context(), newNetwork(t, model.NewScene()), DefaultOptions(), nil); err == nil {
		t.Error("an empty scene was simulated")
	}
}

func TestCancelling(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	options := DefaultOptions()
	options.Duration = MaxDuration
	if _, err := Run(ctx, newNetwork(t, simtest.Scatter(50, 5, 1)), options, func(float64) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
