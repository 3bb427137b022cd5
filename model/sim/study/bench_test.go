package study

import (
	"testing"

	"meshplan/model/mesh"
	"meshplan/model/sim/simtest"
)

func BenchmarkRun(b *testing.B) {
	for _, c := range []struct {
		name        string
		nodes       int
		sideKm      float64
		duration    mesh.Time
		chatPerHour float64
	}{
		{"200 nodes for 30 minutes", 200, 15, 30 * mesh.Minute, 800},
		{"200 nodes saturated", 200, 6, 30 * mesh.Minute, 12_000},
		{"1000 nodes for a day", 1000, 33, 24 * mesh.Hour, 12},
		{"1000 crowded nodes for a day", 1000, 10, 24 * mesh.Hour, 12},
		{"1000 nodes in one cell for a day", 1000, 1, 24 * mesh.Hour, 12},
	} {
		b.Run(c.name, func(b *testing.B) {
			network, options := newNetwork(b, simtest.Scatter(c.nodes, c.sideKm, 1)), DefaultOptions()
			options.Duration, options.ChatPerHour = c.duration, c.chatPerHour
			b.ReportAllocs()
			for b.Loop() {
				report := run(b, network, options)
				b.ReportMetric(report.Runs[0][Frames].Value, "frames")
				b.ReportMetric(report.Runs[0][Receptions].Value+report.Runs[0][Collisions].Value, "arrivals")
			}
		})
	}
}
