package canvas

import (
	"fmt"
	"testing"
)

func TestAFoldedLegendKeepsToTwoLinesAndItsFirstEntries(t *testing.T) {
	for count := range 12 {
		var legends []Legend
		for i := range count {
			legends = append(legends, Legend{Title: fmt.Sprint("Title ", i), Entries: []LegendEntry{{Label: "The first entry"}, {Label: "The second"}}})
		}
		whole, folded := setLegends(legends, Light, laptop, false), setLegends(legends, Light, laptop, true)
		if len(whole.items) != 3*count || folded.size.Y > 34 || folded.size.X > 644 {
			t.Fatalf("%d legends: %d items whole, and %v folded", count, len(whole.items), folded.size)
		}
		if count <= 4 && len(folded.items) != len(whole.items) {
			t.Errorf("%d legends fit, but have only %d items", count, len(folded.items))
		}
		for i := range len(folded.items) - 1 {
			if folded.items[i].entry != whole.items[i].entry {
				t.Errorf("%d legends: item %d is another", count, i)
			}
		}
		if count >= 7 && (len(folded.items) < 12 || folded.items[len(folded.items)-1].entry != nil) {
			t.Errorf("%d legends fold to %d items, or do not say that there are more", count, len(folded.items))
		}
	}
}
