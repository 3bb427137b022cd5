package cli

import (
	"io"
	"path/filepath"
	"testing"
)

// benchmarkOnWorkload times a whole command on the 200-node scene, but for starting the process.
func benchmarkOnWorkload(b *testing.B, command string, rest ...string) {
	b.Helper()
	b.Setenv("MESHPLAN_DATA", b.TempDir())
	path := filepath.Join(b.TempDir(), "m.meshplan")
	run := func(command string, rest ...string) {
		args := append([]string{command, path}, rest...)
		if status := Run(b.Context(), args, io.Discard, io.Discard, nil); status != 0 {
			b.Fatalf("%q: status %d", args, status)
		}
	}
	run("new", "--region", "US", "--model", "classic", "--exponent", "4.49", "--reference-loss", "13.15")
	run("import", "../../testdata/bench/mesh-200.csv")
	b.ReportAllocs()
	for b.Loop() {
		run(command, rest...)
	}
}

func BenchmarkSimulate(b *testing.B) {
	benchmarkOnWorkload(b, "simulate", "--traffic", "../../testdata/bench/traffic-200.csv", "--duration", "30m", "--json")
}

// BenchmarkSweep is every preset, for an hour and 20 runs each.
func BenchmarkSweep(b *testing.B) { benchmarkOnWorkload(b, "sweep", "preset", "--json") }
