package linkwords

import (
	"testing"

	"meshplan/model"
)

func TestOnlyWhatIsGuessedIsCounted(t *testing.T) {
	nodes := []*model.Node{nodeAt(1, home, 2), nodeAt(2, east(1000), 2)}
	nodes[0].Assumed = []string{"height_m"}
	if got, want := Guesses(nodes, false), "This rests on guesses. The height is guessed for 1 of the 2 placed nodes."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
