package script

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// sketch builds a scenario from the words that routing-scenarios.md uses: links such as "A-B:-15 B-C",
// and set-up and input as phrases between semicolons. Every U(n) returns n / 2.
type sketch struct{ Scenario }

func newSketch(t *testing.T, links, phrases string) *sketch {
	t.Helper()
	s := &sketch{}
	for link := range strings.FieldsSeq(links) {
		a, b, snr := s.node(link[:1]).Name, s.node(link[2:3]).Name, number(strings.TrimPrefix(link[3:], ":"))
		s.Links = append(s.Links, Link{a, b, float64(snr)}, Link{b, a, float64(snr)})
	}
	for phrase := range strings.SplitSeq(phrases, ";") {
		phrase = strings.TrimSpace(phrase)
		if phrase != "" && !s.apply(phrase) {
			t.Fatalf("cannot read %q", phrase)
		}
	}
	return s
}

func number(digits string) int {
	value, _ := strconv.Atoi(digits)
	return value
}

func hexByte(digits string) byte {
	value, _ := strconv.ParseUint(digits, 16, 8)
	return byte(value)
}

// node returns the node with this letter, adding it and those before it. A's last byte is 0a, and so on.
func (s *sketch) node(letter string) *Node {
	place := int(letter[0] - 'A')
	for i := len(s.Nodes); i <= place; i++ {
		s.Nodes = append(s.Nodes, Node{
			Name: string(rune('A' + i)), Number: uint32((i+1)<<8 + 10 + i), Draw: new(0.5), NextHops: map[string]byte{},
		})
	}
	return &s.Nodes[place]
}

func (s *sketch) apply(phrase string) bool {
	for pattern, do := range phrases {
		if words := pattern.FindStringSubmatch(phrase); words != nil {
			s.node(slices.Max(regexp.MustCompile(`\b[A-Z]\b`).FindAllString(phrase, -1)))
			do(s, words[1:])
			return true
		}
	}
	return false
}

func phrase(pattern string) *regexp.Regexp { return regexp.MustCompile("^" + pattern + "$") }

var phrases = map[*regexp.Regexp]func(s *sketch, w []string){
	phrase(`(.) is ([A-Z_]+)`):                 func(s *sketch, w []string) { s.node(w[0]).Role = w[1] },
	phrase(`(.) is switched off`):              func(*sketch, []string) {},
	phrase(`(.) is licensed`):                  func(s *sketch, w []string) { s.node(w[0]).Licensed = true },
	phrase(`(.) has mode (\w+)`):               func(s *sketch, w []string) { s.node(w[0]).Rebroadcast = w[1] },
	phrase(`(.) has only a different channel`): func(s *sketch, w []string) { s.node(w[0]).Channel = "Other" },
	phrase(`(.) has favourite (.)`):            func(s *sketch, w []string) { s.node(w[0]).Favourites = w[1:] },
	phrase(`(.) knows nothing of (.)`):         func(s *sketch, w []string) { s.node(w[0]).Strangers = w[1:] },
	phrase(`(.) ignores (.)`):                  func(s *sketch, w []string) { s.node(w[0]).Ignored = w[1:] },
	phrase(`route (.)→(.) (..)`):               func(s *sketch, w []string) { s.node(w[0]).NextHops[w[1]] = hexByte(w[2]) },
	phrase(`(.) has low byte (..)`): func(s *sketch, w []string) {
		s.node(w[0]).Number = s.node(w[0]).Number&^0xff | uint32(hexByte(w[1]))
	},
	phrase(`(.) misses transmission (\d+) of (.) entirely`): func(s *sketch, w []string) {
		s.Drops = append(s.Drops, Drop{From: w[2], To: w[0], Frame: number(w[1])})
	},
	phrase(`(.) has a (\d+) % duty limit and is at (\d+)\.(\d) %`): func(s *sketch, w []string) {
		s.node(w[0]).DutyPct, s.node(w[0]).AirtimeUsedMS = float64(number(w[1])), uint32(number(w[2]+w[3])*3600)
	},
	phrase(`at (\d+) (.) sends a (text|traceroute) to (.), hop limit (\d)(, want_ack)?`): func(s *sketch, w []string) {
		s.Sends = append(s.Sends, Send{
			AtMS: int64(number(w[0])), From: w[1], Traceroute: w[2] == "traceroute", To: w[3],
			TextBytes: 10, HopLimit: new(number(w[4])), WantAck: w[5] != "",
		})
	},
}
