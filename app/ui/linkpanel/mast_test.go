package linkpanel

import "testing"

func TestAMastMovesInFineStepsAtAnyScale(t *testing.T) {
	for _, c := range []struct {
		name                     string
		upUnits, mPerUnit, wantM float64
	}{
		{"one pixel among mountains", 1, 5, 10.1},
		{"one pixel down", -1, 5, 9.9},
		{"a long pull gathers speed", 100, 5, 40},
		{"on flat land it stays under the pointer", 100, 0.08, 18},
		{"it stops at the ground", -100, 5, 0},
	} {
		if got := draggedHeightM(10, c.upUnits, c.upUnits*c.mPerUnit); got != c.wantM {
			t.Errorf("%s: %v m, want %v", c.name, got, c.wantM)
		}
	}
}
