package tune

import (
	"context"
	"testing"

	"meshplan/model/plan/whatif"
	"meshplan/model/sim/simtest"
)

// BenchmarkFirstChange is the time until a mesh of 300 nodes is offered its first change.
func BenchmarkFirstChange(b *testing.B) {
	table := simtest.Links(b, simtest.Scatter(300, 16, 1))
	for b.Loop() {
		ctx, cancel := context.WithCancel(b.Context())
		offer := func(p *Plan) {
			if len(p.Steps) > 0 {
				cancel()
			}
		}
		_, err := Search(ctx, table, whatif.DefaultOptions(), Rules{Effort: UsualEffort(300)}, offer, nil)
		cancel()
		if err == nil {
			b.Fatal("no change was offered")
		}
	}
}
