package fw27

// recent is a small table that, when full, forgets the key touched longest ago. It is a list with
// the newest last, since nearly every search is for one of the last few keys.
type recent[K comparable, V any] struct {
	keys     []K
	values   []V
	oldest   int // entries before this are forgotten, and are cleared away in batches
	capacity int
}

func (r *recent[K, V]) index(key K) int {
	live := r.keys[r.oldest:]
	for i := len(live) - 1; i >= 0; i-- {
		if live[i] == key {
			return r.oldest + i
		}
	}
	return -1
}

// peek returns a key's value without touching it, or nil. Like touch's, it is valid until the next touch.
func (r *recent[K, V]) peek(key K) *V {
	if i := r.index(key); i >= 0 {
		return &r.values[i]
	}
	return nil
}

// touch makes a key the newest, adding it with a zero value if it was not known.
func (r *recent[K, V]) touch(key K) (value *V, known bool) {
	i := r.index(key)
	if i < 0 {
		return r.add(key), false
	}
	last := len(r.keys) - 1
	if i < last {
		moved := r.values[i]
		copy(r.keys[i:], r.keys[i+1:])
		copy(r.values[i:], r.values[i+1:])
		r.keys[last], r.values[last] = key, moved
	}
	return &r.values[last], true
}

func (r *recent[K, V]) add(key K) *V {
	if r.full() {
		r.oldest++
	}
	if r.oldest > r.capacity/4 {
		r.keys, r.values = append(r.keys[:0], r.keys[r.oldest:]...), append(r.values[:0], r.values[r.oldest:]...)
		r.oldest = 0
	}
	var zero V
	r.keys, r.values = append(r.keys, key), append(r.values, zero)
	return &r.values[len(r.values)-1]
}

func (r *recent[K, V]) full() bool { return len(r.keys)-r.oldest >= r.capacity }
