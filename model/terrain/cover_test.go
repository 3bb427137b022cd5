package terrain

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/paulmach/orb"

	"meshplan/model/geo"
)

type readerFunc func(*CoverGrid) error

func (f readerFunc) ReadCover(dst *CoverGrid) error { return f(dst) }

func TestTheFirstSourceThatKnowsAPlaceGivesItsCover(t *testing.T) {
	box := orb.Bound{Min: geo.At(45, 10), Max: geo.At(46, 11)}
	wood := CoverSource{Credit: "Mappers", Bound: box, Reader: CoverFunc(func(p orb.Point) Cover {
		if p.Lon() < 10.52 {
			return Trees
		}
		return UnknownCover
	})}
	lake := CoverSource{Bound: box, Reader: CoverFunc(func(orb.Point) Cover { return Water })}
	var plain *Map
	m := plain.WithCover(wood, lake)
	for p, want := range map[orb.Point]Cover{
		geo.At(45.5, 10.5199): Trees, geo.At(45.5, 10.5201): Water, geo.At(45.5, 11.01): UnknownCover,
	} {
		if got := m.Cover(p); got != want {
			t.Errorf("%v is %v, want %v", p, got, want)
		}
	}
	if got := m.Credits(box); !slices.Equal(got.Cover, []string{"Mappers"}) || got.Heights != nil {
		t.Errorf("credits %v", got)
	}
}

func TestCoverIsReadOnlyWhereAskedAndAFailureIsReported(t *testing.T) {
	reads := 0
	m := New().WithCover(CoverSource{Name: "torn.tif", Bound: globe, Reader: readerFunc(func(dst *CoverGrid) error {
		reads++
		dst.Cells[0] = Built
		return errors.New("cut short")
	})})
	for p, want := range map[orb.Point]Cover{geo.At(44.9999, 10.0001): Built, geo.At(44.99, 10.01): UnknownCover} {
		if got := m.Cover(p); got != want {
			t.Errorf("%v is %v", p, got)
		}
	}
	if err := m.Err(); reads != 1 || err == nil || !strings.Contains(err.Error(), "torn.tif") {
		t.Errorf("%d reads, error %v", reads, err)
	}
}
