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

func (r *ring) older(i int) int {
	if i == 0 {
		i = len(r.entries)
	}
	return i - 1
}

func (r *ring) newer(i int) int {
	if i+1 == len(r.entries) {
		return 0
	}
	return i + 1
}

func (r *ring) index(k key) int {
	if k.id() > r.ceiling {
		return -1
	}
	for i, left := r.newest, len(r.entries); left > 0 && k.id() <= r.entries[i].ceiling; i, left = r.older(i), left-1 {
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
	for ; i != r.newest; i = r.newer(i) {
		here, next := &r.entries[i], &r.entries[r.newer(i)]
		*here, *next = *next, *here
		next.ceiling = here.ceiling
	}
	return &r.entries[i].record, true
}

func (r *ring) add(k key) *record {
	r.ceiling = max(r.ceiling, k.id())
	added := entry{key: k, ceiling: r.ceiling}
	if len(r.entries) == fewEntries {
		r.entries = slices.Grow(r.entries, r.capacity-fewEntries)
	}
	if r.full() {
		r.newest = r.newer(r.newest)
		r.entries[r.newest] = added
	} else {
		r.newest, r.entries = len(r.entries), append(r.entries, added)
	}
	return &r.entries[r.newest].record
}
