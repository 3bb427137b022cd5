package link

import "testing"

func TestGrades(t *testing.T) {
	for _, c := range []struct {
		marginDB             float64
		calculated, measured Grade
	}{
		{-7.5, Unlikely, Unlikely}, {-0.1, Unlikely, Unlikely}, {0, Marginal, Marginal}, {2.9, Marginal, Marginal},
		{3, Marginal, Solid}, {5, Marginal, Solid}, {9.9, Marginal, Solid}, {10, Solid, Solid},
	} {
		measured := Signal{MarginDB: c.marginDB, Hears: true, Pinned: true}
		if GradeOf(c.marginDB) != c.calculated || measured.Grade() != c.measured {
			t.Errorf("%g dB is %v, and %v if measured", c.marginDB, GradeOf(c.marginDB), measured.Grade())
		}
	}
}

func TestAMeasuredDirectionDoesNotVouchForTheOther(t *testing.T) {
	pair := Pair{Forward: Signal{MarginDB: 5, Hears: true, Pinned: true}, Reverse: Signal{MarginDB: 8, Hears: true}}
	if pair.Grade() != Marginal {
		t.Error(pair.Grade())
	}
}
