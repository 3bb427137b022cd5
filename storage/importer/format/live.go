package format

import (
	"cmp"
	"strings"
	"time"
	"unicode"

	"meshplan/model"
	"meshplan/model/i18n"
)

// Text is a message that a radio has handed over.
type Text struct {
	From     model.NodeID
	Name     string // of the sender; may be empty
	Direct   bool   // to this radio alone, and not to a channel
	Received time.Time
	Words    string
}

const broadcast = 0xffffffff

func (m message) asText(senderName string) Text {
	return Text{
		From: m.nodeID(), Name: senderName, Direct: m.has(2) && uint32(m.get(2).scalar) != broadcast,
		Received: unixTime(m.get(7).scalar), Words: m.child(4).text(2),
	}
}

// String is the text with its sender, on one line and without control codes.
func (t Text) String() string {
	sender := strings.TrimSpace(t.Name + " " + t.From.String())
	line := i18n.T("Text from %s: %s", sender, t.Words)
	if t.Direct {
		line = i18n.T("Direct text from %s: %s", sender, t.Words)
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return ' '
		}
		return r
	}, line)
}

// Reception is a packet that a radio has heard on air.
type Reception struct {
	model.Measurement        // with its sender, signal, hops and sequence number; no time, and no receiver
	Sender            Record // as far as the radio knows it
	// Old marks one that was waiting in the radio from before the connection, and so was heard who knows where.
	Old bool
}

// OwnFix is where a radio believes that it is.
type OwnFix struct {
	Fix
	Found time.Time // by the radio's clock; zero for a position that was typed in, and so does not age
}

// Listener is told what a radio reports.
type Listener interface {
	Answered(self model.NodeID)
	Located(OwnFix)
	Heard(Reception)
	Handed(Text)
}

// Live reads a radio's stream for as long as it lasts. It keeps only a record of each node, and may go on from
// one connection to the next.
type Live struct {
	Listener Listener
	Listing  bool // the radio is in the middle of a reply

	frames    framer
	self      model.NodeID
	nodes     map[model.NodeID]*Record
	connected time.Time   // by the radio's clock; zero until it has told
	recent    [256]uint64 // the last packets' senders and numbers, since a radio may hand one over twice
	next      int
}

const (
	// oldAfter is the age at which a waiting packet no longer tells of the place where the radio is now.
	oldAfter = 30 * time.Second
	// forgottenAfter is the age at which a radio's own position is just the last that it ever had.
	forgottenAfter = 10 * time.Minute
	// mostKnown is many times what any radio's database holds.
	mostKnown = 10_000
)

// Restart begins another connection.
func (l *Live) Restart() { l.frames, l.connected = framer{}, time.Time{} }

// Take reads the next bytes, in pieces of any size, and reports whether they held a frame.
func (l *Live) Take(data []byte) (alive bool) {
	l.frames.split(data, func(m message) {
		alive = true
		switch {
		case m.has(fromRadioPacket):
			l.takePacket(m.child(fromRadioPacket))
		case m.has(fromRadioMyInfo):
			l.self, l.Listing = m.child(fromRadioMyInfo).nodeID(), true
			l.Listener.Answered(l.self)
		case m.has(fromRadioNodeInfo):
			l.takeNodeInfo(m.child(fromRadioNodeInfo))
		case m.has(fromRadioComplete):
			l.Listing = false
		}
	})
	return alive
}

func (l *Live) node(id model.NodeID) *Record {
	if l.nodes == nil {
		l.nodes = map[model.NodeID]*Record{}
	}
	r := cmp.Or(l.nodes[id], &Record{ID: id, Hearsay: true})
	if len(l.nodes) < mostKnown {
		l.nodes[id] = r
	}
	return r
}

func (l *Live) takeNodeInfo(info message) {
	r, position := l.node(info.nodeID()), info.child(3)
	if info.has(2) {
		r.takeUser(info.child(2))
	}
	r.Fix = cmp.Or(position.asFix(), r.Fix)
	if r.ID != l.self {
		return
	}
	// A radio gives the time of day as that at which it last heard itself.
	now, own := unixTime(info.get(5).scalar), position.asOwnFix()
	l.connected = cmp.Or(l.connected, now, own.Found)
	if own.At.Set && (own.Found.IsZero() || now.Sub(own.Found) < forgottenAfter) {
		l.Listener.Located(own)
	}
}

func (m message) asOwnFix() OwnFix {
	const manualSource = 1
	if m.get(5).scalar == manualSource {
		return OwnFix{Fix: m.asFix()}
	}
	return OwnFix{Fix: m.asFix(), Found: m.fixTime()}
}

// repeats notes a packet, and reports whether it has come lately.
func (l *Live) repeats(packet message) bool {
	key := uint64(packet.nodeID())<<32 | uint64(uint32(packet.get(6).scalar))
	for _, seen := range l.recent {
		if seen == key && packet.has(6) {
			return true
		}
	}
	l.recent[l.next], l.next = key, (l.next+1)%len(l.recent)
	return false
}

func (l *Live) takePacket(packet message) {
	from, data := packet.nodeID(), packet.child(4)
	if !from.Valid() || l.repeats(packet) {
		return
	}
	received := unixTime(packet.get(7).scalar)
	heard := Reception{Measurement: packet.asMeasurement(), Old: !received.IsZero() && l.connected.Sub(received) > oldAfter}
	sender := l.node(from)
	switch payload := data.child(2); data.get(1).scalar {
	case portText:
		l.Listener.Handed(packet.asText(sender.Name()))
	case portUser:
		sender.takeUser(payload)
	case portRangeTest:
		heard.Sequence = sequenceNumber(data.text(2))
	case portPosition:
		fix := payload.asOwnFix()
		if !sender.Fix.At.Set {
			sender.Fix = fix.Fix
		}
		if fix.UncertaintyM == 0 {
			heard.FromAt = fix.At
		}
		if from == l.self && fix.At.Set && !heard.Old {
			l.Listener.Located(fix)
		}
	}
	hasSignal := packet.has(8) || packet.has(12)
	if from != l.self && hasSignal && !packet.flag(14) && plausibleSNR(heard.SNRDB) {
		heard.Sender = *sender
		l.Listener.Heard(heard)
	}
}

// asMeasurement reads the signal and the hops of a MeshPacket.
func (m message) asMeasurement() model.Measurement {
	heard := model.Measurement{From: m.nodeID(), SNRDB: m.float(8), RSSIDBm: rssi(m.signed(12))}
	left, start := m.get(9).scalar, m.get(15).scalar
	// Old firmware leaves the hop start at zero. A sender that sets the bit field of its data means the zero.
	if left <= start && start <= 7 && (start > 0 || m.child(4).has(9)) {
		heard.HopsAway = model.Some(int(start - left))
	}
	return heard
}
