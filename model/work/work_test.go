package work

import (
	"context"
	"errors"
	"slices"
	"testing"
)

func TestEachVisitsEveryIndexOnce(t *testing.T) {
	visits := make([]int, 1000)
	err := Each(t.Context(), len(visits), nil, func(i int) error { visits[i]++; return nil })
	if err != nil || slices.Min(visits) != 1 || slices.Max(visits) != 1 {
		t.Errorf("visits run from %d to %d, error %v", slices.Min(visits), slices.Max(visits), err)
	}
}

func TestEachTurnsAPanicIntoAnError(t *testing.T) {
	err := Each(t.Context(), 10, nil, func(int) error { panic("boom") })
	if caught, ok := errors.AsType[*PanicError](err); !ok || caught.Value != "boom" {
		t.Errorf("got %v", err)
	}
}

func TestEachStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	err := Each(ctx, 1<<40, nil, func(int) error { cancel(); return nil })
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
