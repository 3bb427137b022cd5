package script

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// These rules were read in the firmware but never recorded, so the expected frames are worked out
// from the rules. Each is "transmitter packet kind bytes".
func TestUnrecordedRules(t *testing.T) {
	const broadcast, direct = "at 0 A sends a text to *, hop limit 3", "at 0 A sends a text to B, hop limit 3, want_ack"
	for name, c := range map[string]struct{ links, story, frames string }{
		"F-44 an ignored sender is not relayed": {"A-B B-C", "B ignores A;" + broadcast, "A a1 text 32"},
		"F-45 no key, no message":               {"A-B", "A knows nothing of B;" + direct, ""},
		"F-46 NONE relays nothing":              {"A-B B-C", "B has mode NONE;" + broadcast, "A a1 text 32"},
		"F-46 KNOWN_ONLY drops a stranger":      {"A-B B-C", "B has mode KNOWN_ONLY; B knows nothing of A;" + broadcast, "A a1 text 32"},
		"F-46 KNOWN_ONLY relays a friend":       {"A-B", "B has mode KNOWN_ONLY;" + broadcast, "A a1 text 32, B a1 text 32"},
		"F-48 licensed and unlicensed":          {"A-B B-C", "B is licensed;" + broadcast, "A a1 text 32"},
		"F-48 a licensed direct text has no PKI, and F-45 makes it unreadable": {
			"A-B", "A is licensed;" + direct, "A a1 text 32, B b1 NAK6(a1) 29, A a1 text 32, B b2 ACK(a1) 29, A a1 text 32, B b3 ACK(a1) 29",
		},
		"F-50 want_ack lifts a hop limit of 0": {"A-B", "at 0 A sends a text to *, hop limit 0, want_ack", "A a1 text 32, B a1 text 32"},
		"F-76 a missing key is supplied": {
			"A-B", "B knows nothing of A;" + direct + "; at 60000 A sends a text to B, hop limit 3",
			"A a1 text 44, B b1 NAK35(a1) 29, A a2 nodeinfo 88, A a3 text 44, B b2 ACK(a3) 29",
		},
		"F-83 a stranger is greeted": {
			"A-B", "B knows nothing of A; B is CLIENT_MUTE;" + broadcast, "A a1 text 32, B b1 nodeinfo 90, A a2 nodeinfo-reply(b1) 93",
		},
		"F-83 but not by a router": {"A-B", "B knows nothing of A; B is ROUTER;" + broadcast, "A a1 text 32, B a1 text 32"},
		"F-15 a negative SNR takes ten bytes of a traceroute": {
			"A-B:-5", "at 0 A sends a traceroute to B, hop limit 3", "A a1 trace 22, B b1 trace-reply(a1) 39",
		},
	} {
		s := newSketch(t, c.links, c.story)
		s.Introductions = true
		var frames []string
		for _, row := range s.transcribe(t).Frames {
			cells := strings.Split(row, ",")
			frames = append(frames, strings.Join([]string{cells[2], cells[3], cells[4], cells[6]}, " "))
		}
		if got := strings.Join(frames, ", "); got != c.frames {
			t.Errorf("%s:\n got %s\nwant %s", name, got, c.frames)
		}
	}
}

func TestATracerouteLearnsNothingThroughARelayThatCannotReadIt(t *testing.T) { // F-66
	got := newSketch(t, "A-B B-C C-D", "B has only a different channel; at 0 A sends a traceroute to D, hop limit 3").transcribe(t)
	// A still learns its way to D by F-64, but no way to C.
	if diff := cmp.Diff([]string{"A→D 0b", "C→D 0d"}, got.Routes); diff != "" {
		t.Error(diff)
	}
	if last := got.Events[len(got.Events)-1]; !strings.HasSuffix(last, "route *C back C*)") {
		t.Errorf("the reply is %q", last)
	}
}
