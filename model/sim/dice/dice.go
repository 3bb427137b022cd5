// Package dice gives a simulation its chance. Every run, node and purpose has a stream of its own,
// named by the node's number and not by its place in the scene. Changing one node therefore leaves
// the others' draws alone, and two scenes can be compared on the same luck.
package dice

import "math/bits"

// Purpose keeps apart the streams of one node.
type Purpose uint64

// The purposes.
const (
	Backoff Purpose = iota + 1
	Fading
	Background
	Phase
	Chat
	LinkError
	EndError
	Perch
	Cell
	StandIn
)

// Stream is a SplitMix64 generator (Steele, Lea and Flood, 2014). It is one word, so a stream costs
// nothing to make, and it is a source for math/rand/v2.
type Stream uint64

const golden = 0x9e3779b97f4a7c15

// Run returns the root stream of one run under a scene's seed.
func Run(seed uint64, run int) Stream { return Stream(seed).Fork(0).Fork(uint64(run)) }

// For returns a node's stream for a purpose.
func (s Stream) For(purpose Purpose, node uint32) Stream {
	return s.Fork(uint64(purpose)<<32 | uint64(node))
}

// Fork returns an independent stream named by a label, and leaves this one where it is. The result
// is itself a uniform 64-bit draw.
func (s Stream) Fork(label uint64) Stream {
	z := uint64(s) + (label+1)*golden
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return Stream(z ^ z>>31)
}

// Uint64 draws 64 bits.
func (s *Stream) Uint64() uint64 {
	next := s.Fork(0)
	*s += golden
	return uint64(next)
}

// Float draws from 0 up to but not including 1.
func (s *Stream) Float() float64 { return float64(s.Uint64()>>11) / (1 << 53) }

// IntN draws from 0 to n − 1.
func (s *Stream) IntN(n int) int {
	high, _ := bits.Mul64(s.Uint64(), uint64(n))
	return int(high)
}
