package model

import (
	"cmp"
	"slices"
	"strings"

	"github.com/paulmach/orb"

	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/lora"
)

// Position is the codec of a place, in any notation that geo.Parse reads.
var Position = Plain(PositionKind, func(p orb.Point) string {
	return FormatNumber(p.Lat()) + ", " + FormatNumber(p.Lon())
}, geo.Parse)

// DeviceName is the codec of a device of the catalogue or the scene, kept as its identifier.
var DeviceName = Codec[string]{
	Kind:    ChoiceKind,
	OfScene: true,
	Format:  func(id string) string { return id },
	Parse: func(s *Scene, text string) (string, error) {
		d, err := s.FindDevice(text)
		return d.ID, err
	},
	Choices: func(s *Scene) (choices []Choice) {
		for _, d := range s.AllDevices() {
			choices = append(choices, Choice{Value: d.ID, Label: d.Label(), Detail: &d})
		}
		return choices
	},
}

// AnyNode is the codec of one node of the scene.
var AnyNode = Codec[*Node]{Kind: NodeKind, OfScene: true, Format: formatNode, Parse: (*Scene).Find}

// PlacedNode is the codec of a node that has a position.
var PlacedNode = Codec[*Node]{Kind: NodeKind, OfScene: true, Format: formatNode, Parse: func(s *Scene, name string) (*Node, error) {
	n, err := s.Find(name)
	if err == nil && !n.Position.Set {
		return nil, i18n.Errorf("the node %s has no position; give it one with set --position", n.Label())
	}
	return n, err
}}

func formatNode(n *Node) string {
	if n == nil {
		return ""
	}
	return n.ID.String()
}

// join writes a list with a separator between its formatted items.
func join[V any](values []V, separator string, format func(V) string) string {
	parts := make([]string, len(values))
	for i, v := range values {
		parts[i] = format(v)
	}
	return strings.Join(parts, separator)
}

// nodeList reads names too. A !number need not be in the scene: a favourite may be elsewhere.
var nodeList = Codec[[]NodeID]{
	Kind:    NodesKind,
	OfScene: true,
	Format:  FormatNodeIDs,
	Parse: func(s *Scene, text string) (ids []NodeID, _ error) {
		for _, name := range strings.FieldsFunc(text, func(r rune) bool { return r == ';' || r == ',' }) {
			name = strings.TrimSpace(name)
			id, err := ParseNodeID(name)
			if err != nil || name[0] != '!' {
				n, err := s.Find(name)
				if err != nil {
					return nil, err
				}
				id = n.ID
			}
			if !slices.Contains(ids, id) {
				ids = append(ids, id)
			}
		}
		return ids, nil
	},
}

var pattern = Plain(PatternKind, (*Pattern).String, parsePattern)

// String is the losses, separated by spaces. It is empty for no pattern.
func (p *Pattern) String() string {
	if p == nil {
		return ""
	}
	return join(p[:], " ", FormatNumber)
}

func parsePattern(text string) (*Pattern, error) {
	p, fields := new(Pattern), strings.Fields(text)
	if len(fields) == 0 {
		return nil, nil
	}
	if len(fields) != len(p) {
		return nil, i18n.Errorf("a pattern is 360 losses in dB, one for each degree, and this one has %d", len(fields))
	}
	for i, field := range fields {
		lossDB, err := ParseWithin(field, ParseNumber, 0, 200)
		if err != nil {
			return nil, err
		}
		p[i] = lossDB
	}
	return p, nil
}

// FormatNodeIDs writes node numbers as the setting of favourites has them.
func FormatNodeIDs(ids []NodeID) string { return join(ids, "; ", NodeID.String) }

var (
	escapeChannelName   = strings.NewReplacer("%", "%25", ";", "%3B", ":", "%3A", " ", "%20")
	unescapeChannelName = strings.NewReplacer("%25", "%", "%3B", ";", "%3A", ":", "%20", " ")
)

// FormatChannels writes channels as "Default; Family:KEY". A channel with the default key has only
// its name, and Default is the unnamed one (F-9).
func FormatChannels(channels []lora.Channel) string {
	return join(channels, "; ", func(c lora.Channel) string {
		name := escapeChannelName.Replace(cmp.Or(c.Name, "Default"))
		if c.Key == lora.DefaultKey {
			return name
		}
		return name + ":" + c.Key.String()
	})
}

// ParseChannels reads what FormatChannels writes, with keys in any form that lora.ParseKey takes.
func ParseChannels(text string) ([]lora.Channel, error) {
	var channels []lora.Channel
	for _, entry := range strings.FieldsFunc(text, func(r rune) bool { return r == ';' }) {
		name, key, keyed := strings.Cut(entry, ":")
		if !keyed {
			key = "default"
		}
		channel, err := NewChannel(unescapeChannelName.Replace(strings.TrimSpace(name)), key)
		if err != nil {
			return nil, err
		}
		channels = append(channels, channel)
	}
	if len(channels) > lora.MaxChannels {
		return nil, i18n.Errorf("a node has at most %d channels", lora.MaxChannels)
	}
	return channels, nil
}

// NewChannel checks a channel's name and reads its key.
func NewChannel(name, key string) (lora.Channel, error) {
	if len(name) > lora.MaxChannelNameBytes {
		// The name is not repeated, since a key pasted in its place is the usual cause.
		return lora.Channel{}, i18n.Errorf("a channel name has at most %d bytes; a Cyrillic letter takes two", lora.MaxChannelNameBytes)
	}
	if name == "Default" {
		name = ""
	}
	parsed, err := lora.ParseKey(key)
	return lora.Channel{Name: name, Key: parsed}, err
}
