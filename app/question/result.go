package question

import (
	"meshplan/model"
	"meshplan/model/terrain"
)

// Result is something that was worked out, with what it was made from.
type Result[T any] struct {
	Value  T
	Scene  *model.Scene
	Ground *terrain.Map
	Values Values
	// Provisional marks the best that had been found before the work was finished.
	Provisional bool
}

// Stale reports whether the scene or the ground is no longer the one that the result is of.
// Neither ever changes in place, so their pointers tell.
func (r *Result[T]) Stale(scene *model.Scene, ground *terrain.Map) bool {
	return r.Scene != scene || r.Ground != ground
}
