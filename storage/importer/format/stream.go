package format

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"slices"
	"time"

	"google.golang.org/protobuf/encoding/protowire"

	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/lora"
)

// A frame of the radio's stream is two magic bytes, a 16-bit length and a protobuf message.
const (
	frameMagic       = "\x94\xc3"
	frameHeaderBytes = 4
	maxFrameBytes    = 512
)

// Fields of ToRadio and FromRadio, and the ports of packets.
const (
	toRadioWantConfig = 3
	toRadioDisconnect = 4

	fromRadioPacket   = 2
	fromRadioMyInfo   = 3
	fromRadioNodeInfo = 4
	fromRadioConfig   = 5
	fromRadioComplete = 7
	fromRadioModule   = 9
	fromRadioChannel  = 10

	portText       = 1
	portPosition   = 3
	portUser       = 4
	portRangeTest  = 66
	portNeighbours = 71
)

// What a request asks for. Any number but zero and two special ones asks for everything.
const (
	requestID     = 12345
	selfRequestID = 69420 // the radio's own node and settings, without the other nodes
)

func frame(number protowire.Number, value uint64) []byte {
	body := protowire.AppendVarint(protowire.AppendTag(nil, number, protowire.VarintType), value)
	return append(binary.BigEndian.AppendUint16([]byte(frameMagic), uint16(len(body))), body...)
}

// WakeUp is what a client sends first, to wake a sleeping radio and reset its framing.
func WakeUp() []byte { return bytes.Repeat([]byte{frameMagic[1]}, 32) }

// Request asks a radio for its settings and its node database. It changes nothing on the radio.
func Request() []byte { return frame(toRadioWantConfig, requestID) }

// SelfRequest asks a radio for its own node, which has its GPS position unblurred.
func SelfRequest() []byte { return frame(toRadioWantConfig, selfRequestID) }

// Goodbye tells a radio that the client is leaving.
func Goodbye() []byte { return frame(toRadioDisconnect, 1) }

// Stream gathers what a radio sends in reply to Request. The zero value is ready.
type Stream struct {
	// Complete is set once the radio says that it has sent its database. Firmware 2.8 sends the
	// positions after that, with no end marker.
	Complete bool

	// Answered is set once the radio has begun its reply.
	Answered bool
	// OnText, unless it is nil, is told of each text that the radio hands over, and that no phone will now get.
	OnText func(Text)

	frames     framer
	batch      Batch
	index      map[model.NodeID]int
	fixTimes   map[model.NodeID]time.Time // of every node that the database has listed
	self       model.NodeID
	settings   []Value
	channels   [lora.MaxChannels]model.Opt[lora.Channel]
	favourites []model.NodeID
}

// Take reads the next bytes, in pieces of any size, and reports whether they carried the reply forward.
func (s *Stream) Take(data []byte) (news bool) {
	s.frames.split(data, func(m message) { news = s.takeFrame(m) || news })
	return news
}

// framer finds the frames among a radio's log text.
type framer struct{ pending []byte }

func (f *framer) split(data []byte, take func(message)) {
	rest := slices.Concat(f.pending, data)
	for {
		start := bytes.Index(rest, []byte(frameMagic))
		if start < 0 {
			rest = rest[max(len(rest)-1, 0):] // log text, but its last byte may begin a frame
			break
		}
		rest = rest[start:]
		if len(rest) < frameHeaderBytes {
			break
		}
		end := frameHeaderBytes + int(binary.BigEndian.Uint16(rest[2:]))
		fits := end <= frameHeaderBytes+maxFrameBytes
		if fits && len(rest) < end {
			break
		}
		skip := len(frameMagic) // of a false header
		if fits {
			if m, ok := parseMessage(rest[frameHeaderBytes:end]); ok {
				skip = end
				take(m)
			}
		}
		rest = rest[skip:]
	}
	f.pending = slices.Clone(rest)
}

func (s *Stream) takeFrame(m message) (news bool) {
	switch {
	case m.has(fromRadioPacket):
		return s.takePacket(m.child(fromRadioPacket))
	case m.has(fromRadioMyInfo):
		s.self, s.Answered = m.child(fromRadioMyInfo).nodeID(), true
	case m.has(fromRadioNodeInfo):
		s.takeNodeInfo(m.child(fromRadioNodeInfo))
	case m.has(fromRadioConfig):
		s.settings = settle(append(s.settings, s.batch.configValues(m.child(fromRadioConfig))...))
	case m.has(fromRadioModule):
		s.settings = settle(append(s.settings, moduleValues(m.child(fromRadioModule))...))
	case m.has(fromRadioChannel):
		slot := m.child(fromRadioChannel)
		channel, err := slot.child(2).asChannel()
		if index := slot.get(1).scalar; err == nil && slot.flag(3) && index < lora.MaxChannels {
			s.channels[index] = model.Some(channel)
		}
	case m.has(fromRadioComplete):
		s.Complete = true
	default:
		return !s.Complete
	}
	return true
}

// record returns a node's record, which is a throwaway one where the node cannot be kept.
func (s *Stream) record(id model.NodeID) *Record {
	i, known := s.index[id]
	if !known {
		if !id.Valid() || !s.batch.hasRoom() {
			return &Record{}
		}
		if s.index == nil {
			s.index = map[model.NodeID]int{}
		}
		i, s.index[id] = len(s.batch.Records), len(s.batch.Records)
		s.batch.add(Record{ID: id})
	}
	return &s.batch.Records[i]
}

func (s *Stream) takeNodeInfo(info message) {
	id := info.nodeID()
	if _, listed := s.fixTimes[id]; listed || !s.batch.hasRoom() { // a slow radio answers a repeated request twice
		return
	}
	s.noteFixTime(id, info.child(3).fixTime())
	r := s.record(id)
	r.OnAir = id != s.self && !info.flag(8)
	if info.has(2) {
		r.takeUser(info.child(2))
	}
	r.Fix = cmp.Or(info.child(3).asFix(), r.Fix)
	r.Activity = model.Activity{
		LastHeard:     plausibleTime(unixTime(info.get(5).scalar)),
		ChannelUsePct: reportedPct(info.child(6).float(3)), AirtimePct: reportedPct(info.child(6).float(4)),
	}
	if info.flag(10) && id != s.self && id.Valid() {
		s.favourites = append(s.favourites, id)
	}
	heardDirectly := info.has(9) && !info.flag(9) && !info.flag(8)
	if heardDirectly && info.has(4) && s.self.Valid() && id.Valid() {
		s.batch.measure(direct(id, s.self, info.float(4), unixTime(info.get(5).scalar)))
	}
}

func (s *Stream) noteFixTime(id model.NodeID, at time.Time) {
	if s.fixTimes == nil {
		s.fixTimes = map[model.NodeID]time.Time{}
	}
	s.fixTimes[id] = at
}

// fixTime is when a Position was found, or zero.
func (m message) fixTime() time.Time { return unixTime(m.get(4).scalar) }

// takePosition lets a packet fill in a missing position, or replace one that is older and no finer. The radio
// hands over old packets too, and its own broadcast as it blurred it.
func (s *Stream) takePosition(packet, position message) (filled bool) {
	id, fix := packet.nodeID(), position.asFix()
	r, at := s.record(id), cmp.Or(position.fixTime(), unixTime(packet.get(7).scalar))
	filled = !r.Fix.At.Set
	known := s.fixTimes[id]
	newer := !known.IsZero() && at.After(known) && fix.UncertaintyM <= r.Fix.UncertaintyM
	if fix.At.Set && r.ID != 0 && (filled || newer) {
		r.Fix = fix
		s.noteFixTime(id, at)
	}
	return filled
}

func unixTime(seconds uint64) time.Time {
	if uint32(seconds) == 0 {
		return time.Time{}
	}
	return time.Unix(int64(uint32(seconds)), 0).UTC()
}

func (r *Record) takeUser(user message) {
	r.Values, r.Hardware = nil, user.enum(5)
	r.set("name", user.text(2))
	r.set("short_name", user.text(3))
	r.set("role", roleName(user.enum(7)))
	if user.flag(6) {
		r.set("licensed", "true")
	}
}

// takePacket reports as news only a node's first position, so that a busy mesh cannot prolong the reply.
func (s *Stream) takePacket(packet message) (news bool) {
	data := packet.child(4)
	switch payload := data.child(2); data.get(1).scalar {
	case portPosition:
		news = s.takePosition(packet, payload)
	case portText:
		if s.OnText != nil {
			s.OnText(packet.asText(s.record(packet.nodeID()).Name()))
		}
	case portUser:
		s.record(packet.nodeID()).takeUser(payload)
	case portNeighbours:
		for _, neighbour := range payload.children(4) {
			if from, to := neighbour.nodeID(), payload.nodeID(); from.Valid() && to.Valid() {
				s.batch.measure(direct(from, to, neighbour.float(2), unixTime(packet.get(7).scalar)))
			}
		}
	}
	return news
}

// Batch ends the stream and returns what the radio has said.
func (s *Stream) Batch() (*Batch, error) {
	b := &s.batch
	if b.overflow != nil {
		return nil, b.overflow
	}
	if len(b.Records) == 0 {
		return nil, i18n.Errorf("the radio's reply holds no nodes")
	}
	var channels []lora.Channel
	for _, c := range s.channels {
		if c.Set {
			channels = append(channels, c.Value)
		}
	}
	b.Format = i18n.T("Radio")
	b.configure(s.self, slices.Concat(s.settings, channelValues(channels), favourites(s.favourites)))
	b.Tuning = tuningOf(slices.Concat(s.settings, channelValues(channels)))
	if !s.Complete {
		b.note(i18n.T("The radio's reply is cut short, so nodes may be missing."))
	}
	return b, nil
}

// readCapture reads a radio's stream that was saved to a file. No text has the magic bytes followed
// by the first byte of a length, and then a whole frame.
func readCapture(data []byte) (*Batch, error) {
	if !bytes.Contains(data[:min(len(data), 1<<20)], []byte(frameMagic+"\x00")) {
		return nil, errOtherFormat
	}
	var s Stream
	if !s.Take(data) {
		return nil, errOtherFormat
	}
	return s.Batch()
}
