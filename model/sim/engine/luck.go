package engine

// A node's draws normally follow one another in its streams. One frame more or fewer then shifts all that come
// after it, and two versions of a mesh soon share no luck. Paired luck names each draw by what it is for: a wait
// by its moment, and a frame's fading by its packet. A flood that a change leaves alone then goes the same way in
// both versions, and their difference shows in a fraction of the runs. Each draw is as random either way.

import "meshplan/model/sim/dice"

// PairLuck makes the run draw paired luck. Call it before anything is sent.
func (e *Engine) PairLuck() { e.paired = true }

// luck is a node's source of chance.
type luck struct {
	root, backoff dice.Stream
	moment        dice.Stream // the start of the stream that backoff is in, if luck is paired
	frames        uint64
}

func (h *host) backoffStream() *dice.Stream {
	if !h.engine.paired {
		return &h.backoff
	}
	if moment := h.root.Fork(uint64(h.engine.now)); moment != h.moment {
		h.moment, h.backoff = moment, moment
	}
	return &h.backoff
}

// frameLuck names the fading of a frame that the node begins.
func (h *host) frameLuck(f *Frame) uint64 {
	if !h.engine.paired {
		h.frames++
		return h.frames - 1
	}
	p := &f.Packet
	packet := dice.Stream(p.From).Fork(uint64(p.Journey.CreatedAt)).Fork(uint64(p.Port)<<32 | uint64(p.To))
	if p.Journey.Sent.Add(h.index) {
		return uint64(packet)
	}
	return uint64(packet.Fork(uint64(f.Start))) // a second try must not fade as the first did
}
