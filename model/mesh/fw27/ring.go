package fw27

import "slices"

// fewEntries is all that a single message needs. A ring that outgrows it takes its full size at once.
const fewEntries = 4

// ring is the packet history: when it is full, the key touched longest ago goes (F-53). It is a list
// searched from its newest end, since nearly every duplicate is of one of the last few packets.
type ring struct {
	entries  []entry
	newest   int
	capacity int
	ceiling  uint32 // the newest entry's, so that a new packet needs no look at the entries
}

type entry struct {
	key key
	// ceiling is no less than this packet's id or any older one's. Ids tend to rise, so it soon ends the
	// search for a new packet.
	ceiling uint32
	record
}

func (r *ring) full() bool { return len(r.entries) == r.capacity }

func (r *ring) index(k key) int {
	if k.id() > r.ceiling {
		return -1
	}
	for i := min(r.newest, len(r.entries)-1); i >= 0; i-- {
		if r.entries[i].key == k {
			return i
		}
		if r.entries[i].ceiling < k.id() {
			return -1
		}
	}
	for i := len(r.entries) - 1; i > r.newest && r.entries[i].ceiling >= k.id(); i-- {
		if r.entries[i].key == k {
			return i
		}
	}
	return -1
}

// peek returns a key's record without touching it, or nil. Like touch's, it is valid until the next touch.
func (r *ring) peek(k key) *record {
	if i := r.index(k); i >= 0 {
		return &r.entries[i].record
	}
	return nil
}

// touch makes a key the newest, adding it with an empty record if it was not known.
func (r *ring) touch(k key) (touched *record, known bool) {
	i := r.index(k)
	if i < 0 {
		return r.add(k), false
	}
	if i != r.newest {
		r.makeNewest(i)
	}
	return &r.entries[r.newest].record, true
}

// makeNewest takes an entry out, closes the gap with those that are newer, and puts it after them.
func (r *ring) makeNewest(i int) {
	moved := r.entries[i]
	if i > r.newest { // the newer ones wrap round
		copy(r.entries[i:], r.entries[i+1:])
		r.entries[len(r.entries)-1] = r.entries[0]
		i = 0
	}
	copy(r.entries[i:r.newest], r.entries[i+1:])
	r.entries[r.newest] = moved
	r.entries[r.newest].ceiling = r.ceiling
}

func (r *ring) add(k key) *record {
	r.ceiling = max(r.ceiling, k.id())
	if len(r.entries) == fewEntries {
		r.entries = slices.Grow(r.entries, r.capacity-fewEntries)
	}
	if r.full() {
		r.newest++
	} else {
		r.newest, r.entries = len(r.entries), append(r.entries, entry{})
	}
	if r.newest == r.capacity {
		r.newest = 0
	}
	added := &r.entries[r.newest]
	added.key, added.ceiling, added.record = k, r.ceiling, record{}
	return &added.record
}
