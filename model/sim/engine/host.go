package engine

import (
	"meshplan/model"
	"meshplan/model/mesh"
)

// host is the engine as one node's firmware sees it.
type host struct {
	engine    *Engine
	index     int
	config    *mesh.Config
	fixedDraw model.Opt[float64]
	frame     *Frame // its latest
	luck
}

func (h *host) Draw(n int) int {
	if h.fixedDraw.Set {
		return int(float64(n) * h.fixedDraw.Value)
	}
	return h.backoffStream().IntN(n)
}

func (h *host) NewPacket() (uint32, *mesh.Journey) {
	h.engine.packets++
	journey := &mesh.Journey{CreatedAt: h.engine.now, Source: h.index}
	journey.Heard, journey.Delivered = mesh.NewSet(len(h.engine.nodes)), mesh.NewSet(len(h.engine.nodes))
	journey.Heard.Add(h.index)
	return h.engine.packets, journey
}

func (h *host) Receiving() bool {
	return h.engine.medium.Receiving(h.index, h.engine.now, h.engine.air.frames)
}

func (h *host) ChannelBusy() bool {
	return h.engine.medium.Busy(h.index, h.engine.now, h.engine.air.frames)
}

func (h *host) Transmit(p mesh.Packet) { h.engine.begin(h, p) }

func (h *host) Wants() mesh.Kinds { return h.engine.observer.Wants() }

func (h *host) Note(event mesh.Event) {
	e := h.engine
	e.event.At, e.event.Node, e.event.Heard, e.event.Event = e.now, h.index, e.handling, event
	e.observer.Event(&e.event)
}
