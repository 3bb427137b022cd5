package model

import "time"

// Activity is what a feed last knew of a node on the air. Any part may be unknown.
type Activity struct {
	LastHeard     time.Time
	ChannelUsePct Opt[float64] // as the node itself reported it
	AirtimePct    Opt[float64] // of its own sending, likewise
}

// Lately is how long before a feed's newest time a node must have been heard to count as alive.
const Lately = 24 * time.Hour

// Activity is empty for a node that no feed has spoken of.
func (n *Node) Activity() Activity {
	if n.Source == nil {
		return Activity{}
	}
	return n.Source.Activity
}

// NewestHeard is the last time that any of the nodes was heard, or zero. Ages are counted from it and
// not from the clock, so that a saved list reads the same a year later.
func NewestHeard(nodes []*Node) (newest time.Time) {
	for _, n := range nodes {
		if heard := n.Activity().LastHeard; heard.After(newest) {
			newest = heard
		}
	}
	return newest
}

// Silence is how long before the newest time the node was last heard, if that is known.
func (n *Node) Silence(newest time.Time) Opt[time.Duration] {
	heard := n.Activity().LastHeard
	if heard.IsZero() {
		return Opt[time.Duration]{}
	}
	return Some(newest.Sub(heard))
}

// HeardLately returns the nodes that were heard within a day of the newest of them.
func HeardLately(nodes []*Node) (heard []*Node) {
	newest := NewestHeard(nodes)
	for _, n := range nodes {
		if silence := n.Silence(newest); silence.Set && silence.Value <= Lately {
			heard = append(heard, n)
		}
	}
	return heard
}
