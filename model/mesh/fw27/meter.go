package fw27

import "meshplan/model/mesh"

// meter sums airtime over the current period and those just before it, one for each bucket (F-38, F-39).
// It is written for every frame and seldom read, so a bucket is emptied only when it is next written.
type meter struct {
	length  mesh.Time // of a period
	buckets []bucket
}

type bucket struct{ period, airtimeMS int32 }

// periodAt allows for the firmware's seconds counter, which reads 1 at boot: the first period is a second short.
func (m *meter) periodAt(now mesh.Time) int32 { return int32((now + mesh.Second) / m.length) }

func (m *meter) add(now, airtime mesh.Time) {
	period := m.periodAt(now)
	b := &m.buckets[uint32(period)%uint32(len(m.buckets))]
	kept := b.airtimeMS
	if b.period != period {
		kept = 0
	}
	b.period, b.airtimeMS = period, kept+int32(airtime)
}

func (m *meter) percent(now mesh.Time) float64 {
	expired := m.periodAt(now) - int32(len(m.buckets))
	var sumMS int64
	for _, b := range m.buckets {
		if b.period > expired {
			sumMS += int64(b.airtimeMS)
		}
	}
	return float64(100*sumMS) / float64(mesh.Time(len(m.buckets))*m.length)
}

// utilisationPct is the channel utilisation. Background load fills it up to 100 % at most.
func (n *node) utilisationPct() float64 {
	own := n.channel.percent(n.now)
	return max(own, min(own+n.BackgroundLoadPct, 100))
}

// overDuty reports whether the node has used more than this share of its duty cycle (F-40, F-41).
func (n *node) overDuty(share float64) bool {
	return n.DutyPct < 100 && n.airtime.percent(n.now) > share*n.DutyPct
}
