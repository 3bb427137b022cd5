package cli

import (
	"io"
	"path/filepath"
	"testing"
)

// BenchmarkSimulate is the whole command on the 200-node workload, but for starting the process.
func BenchmarkSimulate(b *testing.B) {
	b.Setenv("MESHPLAN_DATA", b.TempDir())
	path := filepath.Join(b.TempDir(), "m.meshplan")
	run := func(args ...string) {
		if status := Run(b.Context(), args, io.Discard, io.Discard, nil); status != 0 {
			b.Fatalf("%q: status %d", args, status)
		}
	}
	run("new", path, "--region", "US", "--model", "classic", "--exponent", "4.49", "--reference-loss", "13.15")
	run("import", path, "../../testdata/bench/mesh-200.csv")
	b.ReportAllocs()
	for b.Loop() {
		run("simulate", path, "--traffic", "../../testdata/bench/traffic-200.csv", "--duration", "30m", "--json")
	}
}
