// Package bitset holds sets of small numbers, on which a search works 64 members at a time.
package bitset

import (
	"iter"
	"math/bits"
)

// Set is some of the numbers below a size. Sets that meet in an operation have the same size.
type Set []uint64

// New returns a set of these numbers.
func New(size int, numbers ...int) Set {
	s := make(Set, (size+63)/64)
	for _, number := range numbers {
		s.Add(number)
	}
	return s
}

// Add puts a number into the set.
func (s Set) Add(number int) { s[number/64] |= 1 << (number % 64) }

// Remove takes a number out of the set.
func (s Set) Remove(number int) { s[number/64] &^= 1 << (number % 64) }

// Has reports whether a number is in the set.
func (s Set) Has(number int) bool { return s[number/64]&(1<<(number%64)) != 0 }

// Merge puts every number of another set into this one.
func (s Set) Merge(other Set) {
	for i, word := range other {
		s[i] |= word
	}
}

// Take removes the numbers that another set has too, and appends them in order to a list.
func (s Set) Take(other Set, taken []int) []int {
	for i, word := range other {
		if word &= s[i]; word != 0 {
			for s[i] &^= word; word != 0; word &= word - 1 {
				taken = append(taken, 64*i+bits.TrailingZeros64(word))
			}
		}
	}
	return taken
}

// All yields the numbers in order.
func (s Set) All() iter.Seq[int] { return s.Without(make(Set, len(s))) }

// Without yields in order the numbers that another set lacks.
func (s Set) Without(other Set) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, word := range s {
			for word &^= other[i]; word != 0; word &= word - 1 {
				if !yield(64*i + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

// Count is how many numbers the set holds.
func (s Set) Count() int { return s.CountWith(s) }

// CountWith is the size of the union.
func (s Set) CountWith(other Set) (count int) {
	for i, word := range other {
		count += bits.OnesCount64(s[i] | word)
	}
	return count
}

// Meets reports whether the sets have a number in common.
func (s Set) Meets(other Set) bool {
	for i, word := range other {
		if s[i]&word != 0 {
			return true
		}
	}
	return false
}
