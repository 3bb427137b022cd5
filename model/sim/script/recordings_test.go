package script

import (
	"bytes"
	"encoding/json"
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// recorded is a recording as plain JSON values, so that the comparison covers the format too.
type recorded struct {
	Frames   [][]any                   `json:"frames"`
	NextHops map[string]map[string]int `json:"next_hops"`
}

func TestRandomScenariosMatchTheFirmware(t *testing.T) {
	file, err := os.ReadFile("../../../testdata/vectors/random-scenarios.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	cases, frames := 0, 0
	for line := range bytes.Lines(file) {
		var want struct {
			ID       int
			Scenario Scenario
			recorded
		}
		decode(t, line, &want)
		recording, err := Run(t.Context(), &want.Scenario, 1)
		if err != nil {
			t.Fatalf("case %d: %v", want.ID, err)
		}
		text, err := json.Marshal(recording)
		if err != nil {
			t.Fatal(err)
		}
		var got recorded
		decode(t, text, &got)
		if diff := cmp.Diff(want.recorded, got); diff != "" {
			t.Errorf("case %d (-firmware +ours):\n%s", want.ID, diff)
		}
		cases, frames = cases+1, frames+len(got.Frames)
	}
	if cases != 280 || frames != 6345 {
		t.Errorf("compared %d frames in %d cases, want 6345 in 280", frames, cases)
	}
}

func decode[T any](t *testing.T, text []byte, into *T) {
	t.Helper()
	if err := json.Unmarshal(text, into); err != nil {
		t.Fatal(err)
	}
}
