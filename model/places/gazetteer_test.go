package places

import "testing"

// BenchmarkOpen is what the first search costs more than any other.
func BenchmarkOpen(b *testing.B) {
	for b.Loop() {
		openGazetteer()
	}
}
