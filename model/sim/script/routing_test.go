package script

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// TestRoutingScenariosMatchTheFirmware runs the document of recorded scenarios as it is written. It
// compares every frame, who heard it, what each application saw, and the final routes.
func TestRoutingScenariosMatchTheFirmware(t *testing.T) {
	document, err := os.ReadFile("../../../testdata/vectors/routing-scenarios.md")
	if err != nil {
		t.Fatal(err)
	}
	sections := strings.Split(string(document), "\n## ")[1:]
	if len(sections) != 24 {
		t.Errorf("found %d scenarios, want 24", len(sections))
	}
	for _, section := range sections {
		title, _, _ := strings.Cut(section, "\n")
		t.Run(title, func(t *testing.T) {
			want := transcript{
				Frames: regexp.MustCompile(`(?m)^\d+,.*$`).FindAllString(section, -1),
				Events: strings.Split(item(section, "Application events"), "; "),
			}
			if routes := item(section, "Final routes"); routes != "none" {
				want.Routes = strings.Split(routes, ", ")
			}
			got := newSketch(t, item(section, "Links"), item(section, "Set-up")+";"+item(section, "Input")).transcribe(t)
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("(-firmware +ours):\n%s", diff)
			}
		})
	}
}

// item returns the text of a section's list item.
func item(section, name string) string {
	_, rest, _ := strings.Cut(section, "\n- "+name+": ")
	text, _, _ := strings.Cut(rest, "\n")
	return strings.Trim(text, "`")
}
