package fw27

import "meshplan/model/mesh"

// meter sums airtime over a ring of buckets, each emptied as it becomes current (F-38, F-39).
type meter struct {
	sum         mesh.Time
	currentEnds mesh.Time // spares a division for each frame
	closedSum   mesh.Time // of all buckets but the current one, which is written only as it closes
	length      mesh.Time // of a bucket
	current     int
	buckets     []int32
}

func newMeter(buckets []int32, length mesh.Time) meter {
	// The firmware's seconds counter reads 1 at boot, so the first bucket is a second short.
	return meter{buckets: buckets, length: length, currentEnds: length - mesh.Second}
}

func (m *meter) advance(now mesh.Time) {
	if now >= m.currentEnds {
		m.turn(now)
	}
}

// turn closes the current bucket, and empties those that have come round since.
func (m *meter) turn(now mesh.Time) {
	m.buckets[m.current] = int32(m.sum - m.closedSum)
	steps := (now-m.currentEnds)/m.length + 1
	m.currentEnds += steps * m.length
	for range min(int(steps), len(m.buckets)) {
		if m.current++; m.current == len(m.buckets) {
			m.current = 0
		}
		m.sum -= mesh.Time(m.buckets[m.current])
		m.buckets[m.current] = 0
	}
	m.closedSum = m.sum
}

func (m *meter) add(now, airtime mesh.Time) {
	m.advance(now)
	m.sum += airtime
}

func (m *meter) percent(now mesh.Time) float64 {
	m.advance(now)
	return float64(100*m.sum) / float64(mesh.Time(len(m.buckets))*m.length)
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
