package fw27

import (
	"math/rand/v2"
	"testing"

	"meshplan/model/mesh"
)

// The firmware's own way: a seconds counter that reads 1 at boot, and at each tick of it the
// bucket that has become current is emptied (F-38).
func TestAMeterAgreesWithOneThatTicksEverySecond(t *testing.T) {
	random := rand.New(rand.NewPCG(38, 39))
	m := meter{length: 10 * mesh.Second, buckets: make([]bucket, 6)}
	var ticking [6]mesh.Time
	for second := 1; second < 20_000; second++ {
		current := second / 10 % 6
		if second%10 == 0 {
			ticking[current] = 0
		}
		now := mesh.Time(second-1)*mesh.Second + mesh.Time(random.IntN(1000))
		silent := second/300%2 == 1
		if !silent && random.IntN(8) == 0 {
			airtime := mesh.Time(random.IntN(2000))
			ticking[current] += airtime
			m.add(now, airtime)
		}
		var sum mesh.Time
		for _, airtime := range ticking {
			sum += airtime
		}
		if got, want := m.percent(now), float64(100*sum)/60_000; got != want {
			t.Fatalf("at %d ms: %v %%, want %v", now, got, want)
		}
	}
}
