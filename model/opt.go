package model

// Opt is a value that may be absent: inherited, or unknown.
type Opt[T any] struct {
	Value T
	Set   bool
}

// Some returns a present value.
func Some[T any](value T) Opt[T] { return Opt[T]{value, true} }

// Or returns the value, or the fallback if it is absent.
func (o Opt[T]) Or(fallback T) T {
	if o.Set {
		return o.Value
	}
	return fallback
}

// Else returns the value, or the other optional one if it is absent.
func (o Opt[T]) Else(other Opt[T]) Opt[T] {
	if o.Set {
		return o
	}
	return other
}
