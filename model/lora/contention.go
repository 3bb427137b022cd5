package lora

// MaxHopLimit is the most that the three bits of a frame's header hold (F-14).
const MaxHopLimit = 7

// RouterSlots is the head start of routers: every other relay waits this many slots first (F-26).
const RouterSlots = 16

// SenseSymbols is how long channel activity detection listens (F-19).
func (m Modem) SenseSymbols() float64 {
	if m.WideBand {
		return 4
	}
	return 2.5
}

// SlotMS is the unit of every contention delay (F-19).
func (m Modem) SlotMS() int { return int(m.SenseSymbols()*m.SymbolMS() + 7.6) }

// UtilisationWindow is CWu, the window size for a node's own packets (F-21).
func UtilisationWindow(utilisationPct float64) int { return 3 + int(utilisationPct)/20 }

// SNRWindow is CWs, the window size for relaying a copy heard at this SNR. Like the firmware it
// does not clamp (F-22), so cap a calculated SNR first (F-23).
func SNRWindow(snrDB float64) int { return 3 + (int(snrDB)+20)/6 }

// Backoff is a random wait of FixedSlots + U(Choices) slots.
type Backoff struct {
	FixedSlots, Choices int
}

// OwnBackoff is the wait before a packet that the node itself created (F-24).
func OwnBackoff(utilisationPct float64) Backoff {
	return Backoff{0, 1 << UtilisationWindow(utilisationPct)}
}

// RelayBackoff is the wait before a relay (F-25, F-26).
func RelayBackoff(role Role, snrDB float64) Backoff {
	if role == Router {
		return Backoff{0, 2 * SNRWindow(snrDB)}
	}
	return Backoff{RouterSlots, 1 << SNRWindow(snrDB)}
}

// LateSlots is the late offset W (F-27).
func LateSlots(snrDB float64) int { return RouterSlots + 1<<SNRWindow(snrDB) }

// RetransmissionMS is the time-out before a retry, for L = frameBytes (F-28).
func (m Modem) RetransmissionMS(frameBytes int, utilisationPct float64) int {
	return 2*m.AirtimeMS(frameBytes) + (1<<UtilisationWindow(utilisationPct)+48)*m.SlotMS() + 4500
}
