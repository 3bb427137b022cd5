package lora

import "math"

// HeaderBytes and MaxFrameBytes bound a frame (F-14).
const (
	HeaderBytes   = 16
	MaxFrameBytes = 255
)

// Modem is what a radio is set to, apart from its frequency.
type Modem struct {
	SF           int // spreading factor, 5 to 12
	CR           int // coding rate 4/CR, 5 to 8
	BandwidthKHz float64
	WideBand     bool // an SX128x at 2.4 GHz
	RoundsUp     bool // an SX127x, whose library rounds airtime up (F-16)
}

// BandwidthFromCode expands the firmware's bandwidth setting to kHz (F-4).
func BandwidthFromCode(code float64) float64 {
	switch code {
	case 31:
		return 31.25
	case 62:
		return 62.5
	case 200, 400, 800, 1600:
		return code * 1625 / 1600
	}
	return code
}

// SymbolMS is the length of one symbol.
func (m Modem) SymbolMS() float64 { return float64(int(1)<<m.SF) / m.BandwidthKHz }

// PreambleSymbols is the length of the preamble (F-16, F-18).
func (m Modem) PreambleSymbols() int {
	if m.WideBand {
		return 12
	}
	return 16
}

// LowDataRate reports whether low data rate optimisation is on (F-17, F-18).
func (m Modem) LowDataRate() bool {
	if m.WideBand {
		return m.SF >= 11
	}
	return m.SymbolMS() >= 16
}

// Framing is the parts of a LoRa frame that the firmware leaves no choice about.
type Framing struct {
	PreambleSymbols                    int
	ImplicitHeader, NoCRC, LowDataRate bool
}

// ExactAirtimeMS is the time on air of a frame, header included (F-16, F-18).
func (m Modem) ExactAirtimeMS(frameBytes int) float64 {
	return m.FramedAirtimeMS(frameBytes, Framing{PreambleSymbols: m.PreambleSymbols(), LowDataRate: m.LowDataRate()})
}

// FramedAirtimeMS is the time on air of a frame with any framing (SX1261/2 datasheet, section 6.1.4).
func (m Modem) FramedAirtimeMS(frameBytes int, framing Framing) float64 {
	syncSymbols, overheadBits := 4.25, 44
	switch {
	case m.SF < 7:
		syncSymbols, overheadBits = 6.25, 36
	case m.WideBand:
		overheadBits = 28
	}
	if framing.ImplicitHeader {
		overheadBits -= 20
	}
	if framing.NoCRC {
		overheadBits -= 16
	}
	blockBits := 4 * m.SF
	if framing.LowDataRate {
		blockBits -= 8
	}
	blocks := (max(8*frameBytes-4*m.SF+overheadBits, 0) + blockBits - 1) / blockBits
	symbols := float64(framing.PreambleSymbols+8+m.CR*blocks) + syncSymbols
	return symbols * float64(int(1)<<m.SF) / m.BandwidthKHz
}

// AirtimeMS is the airtime in the whole milliseconds that the firmware's timers and counters see.
func (m Modem) AirtimeMS(frameBytes int) int {
	if m.RoundsUp {
		return int(math.Ceil(m.ExactAirtimeMS(frameBytes)))
	}
	return int(m.ExactAirtimeMS(frameBytes))
}

// SNRFloorDB is the lowest SNR at which a spreading factor demodulates (SX1261/2 datasheet, table 6-1).
func SNRFloorDB(sf int) float64 { return 10 - 2.5*float64(sf) }

// SNRFloorDB is the demodulation floor of the modem's spreading factor.
func (m Modem) SNRFloorDB() float64 { return SNRFloorDB(m.SF) }
