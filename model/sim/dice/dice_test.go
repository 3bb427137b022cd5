package dice

import "testing"

func TestStreamIsSplitMix64(t *testing.T) {
	s := Stream(1234567)
	for _, want := range []uint64{6457827717110365317, 3203168211198807973, 9817491932198370423} {
		if got := s.Uint64(); got != want {
			t.Errorf("got %d, want %d", got, want)
		}
	}
}

func TestNeighbouringSeedsRunsAndNodesDrawIndependently(t *testing.T) {
	const draws, cells = 16_000, 16
	for name, pair := range map[string]func(i int) (a, b Stream){
		"seeds":    func(i int) (a, b Stream) { return Run(uint64(i), 1), Run(uint64(i+1), 0) },
		"runs":     func(i int) (a, b Stream) { return Run(1, i), Run(1, i+1) },
		"nodes":    func(i int) (a, b Stream) { return Run(1, 0).For(Chat, uint32(i)), Run(1, 0).For(Chat, uint32(i+1)) },
		"purposes": func(i int) (a, b Stream) { return Run(1, 0).For(Chat, uint32(i)), Run(1, 0).For(Phase, uint32(i)) },
	} {
		var counts [cells]float64
		for i := range draws {
			a, b := pair(2 * i)
			counts[4*a.IntN(4)+b.IntN(4)]++
		}
		chiSquared := 0.0
		for _, count := range counts {
			excess := count - draws/cells
			chiSquared += excess * excess / (draws / cells)
		}
		if chiSquared > 37.7 { // the 99.9 % point at 15 degrees of freedom
			t.Errorf("%s: χ² is %.1f", name, chiSquared)
		}
	}
}
