package messagewords

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"meshplan/model"
	"meshplan/model/lora"
	"meshplan/model/sim"
	"meshplan/model/sim/chronicle"
	"meshplan/model/sim/simtest"
)

var id = simtest.ID

func newNetwork(t testing.TB, scene *model.Scene) *sim.Network {
	t.Helper()
	network, err := sim.NewNetwork(t.Context(), simtest.Links(t, scene))
	if err != nil {
		t.Fatal(err)
	}
	return network
}

func send(t testing.TB, scene *model.Scene, request sim.Request, memory sim.Memory) Message {
	t.Helper()
	r, err := newNetwork(t, scene).Send(t.Context(), request, memory)
	if err != nil {
		t.Fatal(err)
	}
	return Of(r)
}

func role(role lora.Role) func(*model.Node) { return func(n *model.Node) { n.Role = role } }

func switchOff(n *model.Node) { n.Enabled = false }

// path lists the transmitters of the message, each with the next hop that it named.
func path(r Message) string {
	var words []string
	for _, f := range r.Frames {
		if word := r.Network.Node(f.Node).Name; r.IsMessage(&f.Packet) && f.Packet.NextHop != 0 {
			words = append(words, word+">"+r.NextHopName(f.Node, f.Packet.NextHop))
		} else if r.IsMessage(&f.Packet) {
			words = append(words, word)
		}
	}
	return strings.Join(words, " ")
}

func TestABroadcastCountsTransmissionsAsHops(t *testing.T) {
	r := send(t, simtest.Sketch(t, "A-B B-C C-D D-E E-F"), sim.NewRequest(id("A"), model.Broadcast), sim.Memory{})
	var got []string
	for _, a := range r.Reached {
		got = append(got, fmt.Sprint(a.Node.Name, a.Hops, a.Via.Name))
	}
	if want := []string{"B1A", "C2B", "D3C", "E4D"}; !slices.Equal(got, want) || len(r.Missed) != 1 {
		t.Errorf("reached %v and missed %d, want %v and 1", got, len(r.Missed), want)
	}
}

func TestRoutesPersistUntilARelayFails(t *testing.T) {
	scene := simtest.Change(simtest.Sketch(t, "A-B B-D A-C B-C C-D"), "B", role(lora.Router))
	request := sim.NewRequest(id("A"), id("D"))
	first := send(t, scene, request, sim.Memory{})
	second := send(t, scene, request, first.Memory)
	third := send(t, simtest.Change(scene, "B", switchOff), request, second.Memory)
	request.Start = sim.FromNothing
	reset := send(t, scene, request, second.Memory)
	for want, r := range map[string]Message{"A B": first, "A>B B>D": second, "A>B A>B A C": third} {
		if path(r) != want || !r.Sender.Answer.Set {
			t.Errorf("got %q, want %q and an ACK", path(r), want)
		}
	}
	const fellBack = "The route led through B, which is switched off, so the sender fell back to flooding."
	if !slices.Contains(third.Account(), fellBack) || len(second.Account()) != 2 {
		t.Errorf("with the relay: %q; without it: %q", second.Account(), third.Account())
	}
	if hop := third.Network.NextHops(third.Memory)[0]; path(reset) != "A B" || hop.Node.Name+hop.Toward.Name+hop.Via.Name != "ADC" {
		t.Errorf("from nothing: %q; afterwards %s sends through %s", path(reset), hop.Node.Name, hop.Via.Name)
	}
	if hop := first.Network.NextHops(first.Memory)[0]; hop.Via.Name != "B" {
		t.Error("a later message changed an earlier memory")
	}
}

func TestAnImplicitAckIsNoDelivery(t *testing.T) {
	scene, request := simtest.Sketch(t, "A-B B-C C-D B-E:-8 E-D:-8"), sim.NewRequest(id("A"), id("D"))
	request.Start = sim.FromChain
	first := send(t, scene, request, sim.Memory{})
	if path(first) != "A>B B>C C>D" || first.FalseAck() {
		t.Fatalf("along the chain: %q", path(first))
	}
	request.Start = sim.FromLearned
	r := send(t, simtest.Change(scene, "C", switchOff), request, first.Memory)
	if path(r) != "A>B B>C B" || !strings.Contains(strings.Join(r.Warnings(), ""), "never arrived") {
		t.Errorf("got %q and %q", path(r), r.Warnings())
	}
	if got, want := r.Why(r.Missed[0]), "The relay C is switched off, and would have taken it on from B. The node E did not relay, because the next hop was C."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTraceroute(t *testing.T) {
	request := sim.NewRequest(id("A"), id("C"))
	request.Traceroute = true
	r := send(t, simtest.Sketch(t, "A>B:3 B>A:4 B>C:-2.5 C>B:30"), request, sim.Memory{})
	want := []string{"A → B (3 dB) → C (-2.5 dB)", "C → B (12 dB) → A (4 dB)"}
	if !slices.Equal(r.TracerouteLines(), want) {
		t.Errorf("got %q, want %q", r.TracerouteLines(), want)
	}
}

func TestWhy(t *testing.T) {
	sketch := func(links, letters string, change func(*model.Node)) *model.Scene {
		return simtest.Change(simtest.Sketch(t, links), letters, change)
	}
	otherChannel := func(n *model.Node) {
		n.Radio.Channels, n.Radio.Slot = []lora.Channel{{Name: "Other", Key: lora.DefaultKey}}, model.Some(20)
	}
	jammed := simtest.Sketch(t, "A-Z")
	jammed.BackgroundLoadPct = 100
	for want, scene := range map[string]*model.Scene{
		"The best signal at Z, from B, is too weak by 22.5 dB.":                                  simtest.Sketch(t, "A-B B-Z:-40 A-Z:-45"),
		"The hop limit of 3 was spent at E.":                                                     simtest.Sketch(t, "A-B B-C C-D D-E E-Z"),
		"The way to Z leads through F, which was missed too: the hop limit of 3 was spent at E.": simtest.Sketch(t, "A-B B-C C-D D-E E-F F-G G-Z"),
		"The relay by C was cancelled after it heard B.":                                         sketch("A-B A-C B-C C-Z", "B", role(lora.Router)),
		"The frame from B collided at Z with a frame from C.":                                    sketch("A-B A-C B-Z:6 C-Z", "BC", role(lora.Router)),
		"The node B is a CLIENT_MUTE, which never relays.":                                       sketch("A-B B-Z", "B", role(lora.ClientMute)),
		"The node A found no free channel in ten minutes.":                                       jammed,
		"The node Z listens on SHORT_FAST at 918.875 MHz, but A sends on LONG_FAST at 906.875 MHz.": sketch("A-Z", "Z", func(n *model.Node) {
			n.Radio.Preset = model.Some(lora.ShortFast)
		}),
		"The node Z heard the frame from A but cannot read it: it is on another channel or has another key.": sketch("A-Z", "Z", otherChannel),
		"The node B did not relay, because its rebroadcast mode is LOCAL_ONLY.": sketch("A-B B-Z", "B", func(n *model.Node) {
			otherChannel(n)
			n.Rebroadcast = model.Some(lora.RebroadcastLocalOnly)
		}),
	} {
		r := send(t, scene, sim.NewRequest(id("A"), model.Broadcast), sim.Memory{})
		if last := len(r.Missed) - 1; last < 0 || r.Why(r.Missed[last]) != want {
			t.Errorf("got %v, want %q", reasons(r), want)
		}
	}
}

func reasons(r Message) (all []string) {
	for _, miss := range r.Missed {
		all = append(all, r.Why(miss))
	}
	return all
}

func TestWhyADirectMessageFailed(t *testing.T) {
	scene, request := simtest.Sketch(t, "A-B"), sim.NewRequest(id("A"), id("B"))
	off := send(t, simtest.Change(scene, "B", switchOff), request, sim.Memory{})
	if path(off) != "A A A" || reasons(off)[0] != "The node B is switched off." || !strings.Contains(strings.Join(off.Account(), " "), "tried 3 times. The sender heard no answer and gave up") {
		t.Errorf("got %q, %q, %q", path(off), reasons(off), off.Account())
	}
	licensed := send(t, simtest.Change(scene, "B", func(n *model.Node) { n.Licensed = true }), request, sim.Memory{})
	if path(licensed) != "" || licensed.Missed[0].Cause != sim.NoPublicKey || !strings.Contains(licensed.SenderSaw(), "no public key") {
		t.Errorf("got %q, %q, %q", path(licensed), reasons(licensed), licensed.SenderSaw())
	}
}

func TestTheSumBehindARelay(t *testing.T) {
	r := send(t, simtest.Sketch(t, "A-B"), sim.NewRequest(id("A"), model.Broadcast), sim.Memory{})
	slots := (r.Frames[1].Start-r.Frames[0].End)/28 - 16
	want := fmt.Sprintf(" ms = (16 + %d) × 28 ms: the routers' head start, and a draw from 0 to 127 slots at an SNR of 5 dB", slots)
	if got := r.Sum(chronicle.Delays(r.Result)[1]); !strings.HasSuffix(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAFailureAmongGuessedHeightsSaysThatTheRealMeshMayDoBetter(t *testing.T) {
	known := simtest.Sketch(t, "A-B C-D")
	guessed := simtest.Change(known, "B", func(n *model.Node) {
		n.Source = &model.Source{Values: map[string]string{"role": "CLIENT"}}
		n.Assumed, n.Placement = []string{"height_m", "placement"}, model.AtWindow
	})
	warns := func(scene *model.Scene, to string) bool {
		warnings := send(t, scene, sim.NewRequest(id("A"), id(to)), sim.Memory{}).Warnings()
		return strings.Contains(strings.Join(warnings, " "), "may do better")
	}
	if !warns(guessed, "D") || warns(guessed, "B") || warns(known, "D") {
		t.Errorf("lost among guesses: %v; delivered: %v; lost among known nodes: %v", warns(guessed, "D"), warns(guessed, "B"), warns(known, "D"))
	}
}
