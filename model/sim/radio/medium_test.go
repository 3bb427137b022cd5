package radio

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"meshplan/model"
	"meshplan/model/lora"
	"meshplan/model/mesh"
	"meshplan/model/sim/dice"
	"meshplan/model/sim/engine"
	"meshplan/model/sim/simtest"
)

// aloha is a firmware that transmits at once, with no carrier sense. It reports what carrier sense
// would have found for a message with no text.
type aloha struct {
	host    mesh.Host
	sending bool
	sensed  *[]bool
}

func (a *aloha) Submit(_ mesh.Time, m mesh.Message) {
	if m.TextBytes == 0 {
		*a.sensed = append(*a.sensed, a.host.ChannelBusy())
	} else if !a.sending {
		id, journey := a.host.NewPacket()
		a.sending = true
		a.host.Transmit(mesh.Packet{ID: id, Body: &mesh.Body{FrameBytes: m.TextBytes, Journey: journey}})
	}
}

func (a *aloha) Transmitted(_, _ mesh.Time)                         { a.sending = false }
func (a *aloha) Received(_, _ mesh.Time, _ *mesh.Packet, _ float64) {}
func (a *aloha) Garbled(_, _ mesh.Time)                             {}
func (a *aloha) Wake(mesh.Time)                                     {}
func (a *aloha) NextWake() mesh.Time                                { return mesh.Never }
func (a *aloha) NextHops() mesh.NextHops                            { return nil }

// play returns the frames by their starts, and what each listening message sensed.
func play(t *testing.T, scene *model.Scene, sends []engine.Submission) (frames []engine.Frame, sensed []bool) {
	t.Helper()
	table := simtest.Links(t, scene)
	field, err := NewField(t.Context(), table)
	if err != nil {
		t.Fatal(err)
	}
	var trace engine.Trace
	setup := engine.Setup{
		Firmware: func(_ *mesh.Config, host mesh.Host) mesh.Node { return &aloha{host: host, sensed: &sensed} },
		Medium:   NewMedium(field, dice.Run(1, 0)), Observer: &trace,
	}
	for _, site := range table.Sites {
		setup.Nodes = append(setup.Nodes, mesh.Config{ID: site.Node.ID, Tuning: site.Tuning})
	}
	e := engine.New(setup)
	if err := e.Play(t.Context(), sends); err != nil || e.RunOut(t.Context(), mesh.Minute) != nil {
		t.Fatal(err)
	}
	trace.Sort()
	return trace.Frames, sensed
}

func send(node int, at mesh.Time, frameBytes int) engine.Submission {
	return engine.Submission{At: at, Node: node, Message: mesh.Message{TextBytes: frameBytes}}
}

// outcomesAtA gives a word for each frame that node A noticed.
func outcomesAtA(frames []engine.Frame) string {
	var words []string
	for _, f := range frames {
		for _, r := range f.Receptions {
			if r.Node == 0 {
				words = append(words, [...]string{"received", "garbled", "masked", "transmitting"}[r.Outcome])
			}
		}
	}
	return strings.Join(words, " ")
}

// On LONG_FAST a frame of 32 bytes lasts 477 ms, lock takes 41 ms, and 91 ms of preamble may be lost.
func TestOverlaps(t *testing.T) {
	const a, b, c, d = 0, 1, 2, 3
	for name, test := range map[string]struct {
		links  string
		starts [][2]int // node and time
		want   string
	}{
		"back to back":                         {"A B>A C>A", [][2]int{{b, 0}, {c, 477}}, "received received"},
		"equal and together":                   {"A B>A C>A", [][2]int{{b, 0}, {c, 0}}, "masked masked"},
		"equal, the second after lock":         {"A B>A C>A", [][2]int{{b, 0}, {c, 200}}, "garbled masked"},
		"the first captures":                   {"A B>A:11.1 C>A", [][2]int{{b, 0}, {c, 200}}, "received masked"},
		"just short of capture":                {"A B>A:10.9 C>A", [][2]int{{b, 0}, {c, 200}}, "garbled masked"},
		"a stronger frame before lock":         {"A B>A C>A:20", [][2]int{{b, 0}, {c, 40}}, "masked received"},
		"no takeover after lock":               {"A B>A C>A:20", [][2]int{{b, 0}, {c, 41}}, "garbled masked"},
		"only spare preamble is lost":          {"A B>A C>A", [][2]int{{b, 0}, {c, 386}}, "garbled received"},
		"too much preamble is lost":            {"A B>A C>A", [][2]int{{b, 0}, {c, 385}}, "garbled masked"},
		"two interferers add up":               {"A B>A:13 C>A D>A", [][2]int{{b, 0}, {c, 100}, {d, 200}}, "garbled masked masked"},
		"half duplex":                          {"A B>A", [][2]int{{a, 0}, {b, 100}}, "transmitting"},
		"transmitting breaks off a reception":  {"A B>A", [][2]int{{b, 0}, {a, 400}}, "transmitting"},
		"a transmission that ends in preamble": {"A B>A", [][2]int{{a, 0}, {b, 400}}, "received"},
	} {
		var sends []engine.Submission
		for _, start := range test.starts {
			sends = append(sends, send(start[0], mesh.Time(start[1]), 32))
		}
		if frames, _ := play(t, simtest.Sketch(t, test.links), sends); outcomesAtA(frames) != test.want {
			t.Errorf("%s: got %q, want %q", name, outcomesAtA(frames), test.want)
		}
	}
}

func TestInterferersThatNeverMeetDoNotAddUp(t *testing.T) {
	frames, _ := play(t, simtest.Sketch(t, "A B>A:13 C>A D>A"), []engine.Submission{send(1, 0, 255), send(2, 100, 32), send(3, 577, 32)})
	if got := outcomesAtA(frames); got != "received masked masked" {
		t.Errorf("got %q", got)
	}
}

func TestCaptureIsAdjustableAndAnIdealChannelNeedsNone(t *testing.T) {
	scene, sends := simtest.Sketch(t, "A B>A:7 C>A"), []engine.Submission{send(1, 0, 32), send(2, 200, 32)}
	scene.CaptureDB = 1
	if frames, _ := play(t, scene, sends); outcomesAtA(frames) != "received masked" {
		t.Errorf("at 1 dB: %q", outcomesAtA(frames))
	}
	scene.IdealChannel = true
	if frames, _ := play(t, scene, sends); outcomesAtA(frames) != "received received" {
		t.Errorf("ideal: %q", outcomesAtA(frames))
	}
}

func TestOtherTunings(t *testing.T) {
	for _, c := range []struct {
		links  string
		preset lora.Preset
		offMHz float64
		want   string
	}{
		{"A B>A:0 C>A:21", lora.ShortFast, 0, "received"}, // SF11 survives SF7 up to 22 dB above it
		{"A B>A:0 C>A:23", lora.ShortFast, 0, "garbled"},
		{"A B>A:0 C>A:23", lora.ShortFast, 0.125, "received"}, // half of it is in the passband
		{"A B>A:0 C>A:50", lora.LongFast, 0.25, "received"},
	} {
		scene := simtest.Change(simtest.Sketch(t, c.links), "C", func(n *model.Node) {
			n.Radio.Preset, n.Radio.FrequencyMHz = model.Some(c.preset), model.Some(906.875+c.offMHz)
		})
		frames, sensed := play(t, scene, []engine.Submission{send(1, 0, 32), send(2, 200, 32), send(2, 1000, 32), send(0, 1020, 0)})
		if outcomesAtA(frames) != c.want || sensed[0] {
			t.Errorf("%v: got %q; sensed %v", c, outcomesAtA(frames), sensed)
		}
	}
}

func TestCarrierSenseTakesTwoSymbolsAndIsNoKeenerThanReception(t *testing.T) {
	_, sensed := play(t, simtest.Sketch(t, "A B>A B>C:-28"), []engine.Submission{
		send(1, 0, 32), send(0, 16, 0), send(0, 17, 0), send(2, 100, 0), send(0, 476, 0), send(0, 477, 0),
	})
	if want := []bool{false, true, false, true, false}; !slices.Equal(sensed, want) {
		t.Errorf("got %v, want %v", sensed, want)
	}
}

func TestBackgroundLoadIsBusyForItsShareInBursts(t *testing.T) {
	scene := simtest.Sketch(t, "A")
	scene.BackgroundLoadPct = 30
	var listens []engine.Submission
	for at := range mesh.Time(50_000) {
		listens = append(listens, send(0, at*50, 0))
	}
	_, sensed := play(t, scene, listens)
	busy, changes := 0.0, 0.0
	for i := 1; i < len(sensed); i++ {
		if sensed[i] {
			busy++
		}
		if sensed[i] != sensed[i-1] {
			changes++
		}
	}
	const bursts = 50 * 50_000 / 641.0 // a frame of 50 bytes lasts 641 ms
	if math.Abs(busy/50_000-0.3) > 0.025 || math.Abs(changes/bursts-2*0.3*0.7) > 0.03 {
		t.Errorf("busy for %v of the time, with %v changes a burst", busy/50_000, changes/bursts)
	}
}

// Pure ALOHA carries G·exp(−2G) of the channel at an offered load G (Abramson, 1970). Here the spare
// preamble shortens the vulnerable time of two frames by 2 %.
func TestPureAlohaThroughput(t *testing.T) {
	const senders, frameBytes, frameMS, count = 200, 255, 2157.0, 4000
	scene := simtest.Scatter(senders+1, 1, 1)
	scene.CaptureDB, scene.LossOffsetDB, scene.Pins = 100, 200, nil
	for _, n := range scene.Nodes[1:] {
		scene.Pins = append(scene.Pins, model.Pin{From: n.ID, To: scene.Nodes[0].ID, SNRDB: 10})
	}
	random := rand.New(rand.NewPCG(1, 1))
	for _, load := range []float64{0.1, 0.5, 1, 2} {
		var sends []engine.Submission
		var at float64
		for i := range count {
			at += random.ExpFloat64() * frameMS / load
			sends = append(sends, send(1+i%senders, mesh.Time(at), frameBytes))
		}
		frames, _ := play(t, scene, sends)
		got, want := float64(strings.Count(outcomesAtA(frames), "received"))*frameMS/at, load*math.Exp(-2*load)
		if math.Abs(got-want) > 0.015 {
			t.Errorf("at a load of %v the throughput is %.3f, want %.3f", load, got, want)
		}
	}
}

func TestReportedSNRIsCappedAndInQuarters(t *testing.T) {
	for snr, want := range map[string]float32{"40": 12, "4": 4, "-3.3": -3.25} {
		frames, _ := play(t, simtest.Sketch(t, "A B>A:"+snr), []engine.Submission{send(1, 0, 32)})
		if got := frames[0].Receptions[0].SNRDB; got != want {
			t.Errorf("%s dB is reported as %v, want %v", snr, got, want)
		}
	}
}
