package setcover

import "math/bits"

// Set is some of the numbers below a size. Sets that meet in an operation have the same size.
type Set []uint64

// NewSet returns an empty set.
func NewSet(size int) Set { return make(Set, (size+63)/64) }

// Add puts a number into the set.
func (s Set) Add(number int) { s[number/64] |= 1 << (number % 64) }

// Has reports whether a number is in the set.
func (s Set) Has(number int) bool { return s[number/64]&(1<<(number%64)) != 0 }

// Merge puts every number of another set into this one.
func (s Set) Merge(other Set) {
	for i, word := range other {
		s[i] |= word
	}
}

// Count is how many numbers the set holds.
func (s Set) Count() int { return s.countWith(s) }

// Meets reports whether the sets have a number in common.
func (s Set) Meets(other Set) bool { return s.countWith(other) < s.Count()+other.Count() }

// countWith is the size of the union.
func (s Set) countWith(other Set) (count int) {
	for i, word := range other {
		count += bits.OnesCount64(s[i] | word)
	}
	return count
}
