package messagewords

import (
	"cmp"
	"unicode"
	"unicode/utf8"

	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/sim"
)

// Why says why the message missed a node.
func (r Message) Why(m sim.Miss) string {
	if off := m.Off; off.Relay != nil {
		return i18n.T("The relay %s is switched off, and would have taken it on from %s.", off.Relay.Label(), off.From.Label()) +
			" " + r.cause(m)
	}
	return r.cause(m)
}

func (r Message) cause(m sim.Miss) string {
	if m.Gate != nil {
		return i18n.T("The way to %s leads through %s, which was missed too: %s.", m.Node.Label(), m.Gate.Label(), r.clause(m))
	}
	return sentence(r.clause(m))
}

// sentence gives a clause a capital and a full stop. No clause begins with a node's name.
func sentence(clause string) string {
	first, size := utf8.DecodeRuneInString(clause)
	return string(unicode.ToUpper(first)) + clause[size:] + "."
}

func (r Message) clause(m sim.Miss) string {
	node := cmp.Or(m.Gate, m.Node)
	name, at := node.Label(), ""
	if m.At != nil {
		at = m.At.Label()
	}
	switch m.Cause {
	case sim.SwitchedOff:
		_, err := r.Network.Place(node.ID)
		return err.Error()
	case sim.TooWeak:
		return i18n.T("the best signal at %s, from %s, is too weak by %s dB", name, at, i18n.Number(max(-m.MarginDB, 0.1), 1))
	case sim.Faded:
		return i18n.T("the frame from %s faded at %s: a margin of %s dB loses %s %% of frames",
			at, name, i18n.Number(m.MarginDB, 1), i18n.Number(100*link.Probability(-m.MarginDB), 1))
	case sim.Collided:
		return i18n.T("the frame from %s collided at %s with a frame from %s", at, name, m.Other.Label())
	case sim.HalfDuplex:
		return i18n.T("the frame from %s came while %s was itself transmitting", at, name)
	case sim.OtherTuning:
		hears, sends := r.Network.Table.Scene.Resolve(node).Tuning, r.Network.Table.Scene.Resolve(m.At).Tuning
		return i18n.T("the node %s listens on %s at %s MHz, but %s sends on %s at %s MHz",
			name, hears.Name(), i18n.Number(hears.FrequencyMHz, 3), at, sends.Name(), i18n.Number(sends.FrequencyMHz, 3))
	case sim.OtherChannel:
		return i18n.T("the node %s heard the frame from %s but cannot read it: it is on another channel or has another key", name, at)
	default:
		return r.silenceClause(m, at)
	}
}

// silenceClause says why a node that had the message did not transmit it.
func (r Message) silenceClause(m sim.Miss, at string) string {
	switch m.Cause {
	case sim.HopLimitSpent:
		return i18n.T("the hop limit of %d was spent at %s", r.HopLimit(), at)
	case sim.Cancelled:
		return i18n.T("the relay by %s was cancelled after it heard %s", at, m.Other.Label())
	case sim.NotNextHop:
		if m.Other == nil {
			return i18n.T("the node %s did not relay, because the next hop was a node that is no longer there", at)
		}
		return i18n.T("the node %s did not relay, because the next hop was %s", at, m.Other.Label())
	case sim.Muted:
		return i18n.T("the node %s is a CLIENT_MUTE, which never relays", at)
	case sim.ModeForbids:
		return i18n.T("the node %s did not relay, because its rebroadcast mode is %s", at, r.Network.Table.Scene.Resolve(m.At).Rebroadcast.String())
	case sim.Licensing:
		return i18n.T("the node %s dropped it, because licensed and unlicensed traffic do not mix", at)
	case sim.DutyCycle:
		return i18n.T("the node %s could not transmit, because its duty cycle was used up", at)
	case sim.QueueFull:
		return i18n.T("the transmit queue of %s was full", at)
	case sim.NoPublicKey:
		return i18n.T("the node %s has no public key for the destination, which a direct message needs", at)
	default:
		return i18n.T("the node %s found no free channel in ten minutes", at)
	}
}
