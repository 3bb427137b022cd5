package scenefile

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"meshplan/model"
)

// releasedDemo was written by release 0.1.0: the demo, with pins, a range test, an area, a device and packed terrain.
const releasedDemo = "testdata/demo-0.1.0.meshplan"

// dump lists the cells of some columns, given as "table.column TYPE".
func dump(t *testing.T, path string, columns []string) map[string][]string {
	db, err := connectFile(path, "ro")
	must(t, err)
	defer db.Close()
	cells := map[string][]string{}
	for _, column := range columns {
		name, _, _ := strings.Cut(column, " ")
		table, _, _ := strings.Cut(name, ".")
		must(t, db.each(fmt.Sprintf("SELECT quote(%s) FROM %s ORDER BY ordinal", name, table), func(row []cell) error {
			cells[name] = append(cells[name], row[0].(string))
			return nil
		}))
	}
	return cells
}

func TestAReleasedFileKeepsEveryCellThroughASave(t *testing.T) {
	content, err := os.ReadFile(releasedDemo)
	must(t, err)
	path := filepath.Join(t.TempDir(), "demo.meshplan")
	must(t, os.WriteFile(path, content, 0o600))
	scene, stamp, err := Open(path)
	must(t, err)
	_, err = Save(path, scene, stamp)
	must(t, err)

	db, err := connectFile(releasedDemo, "ro")
	must(t, err)
	defer db.Close()
	columns := layout(t, db)
	want := dump(t, releasedDemo, columns)
	if len(want) != len(columns) {
		t.Errorf("the sample has rows in only %d of its %d columns", len(want), len(columns))
	}
	if diff := cmp.Diff(want, dump(t, path, columns)); diff != "" {
		t.Errorf("-released +saved again:\n%s", diff)
	}
}

func TestPinsOfVersionOneTakeTheSceneAsItStands(t *testing.T) {
	scene, _, err := Open(releasedDemo)
	must(t, err)
	pin := scene.Pins[0]
	if scene.PinnedSNR(pin.From, pin.To) != model.Some(-6.0) || pin.Setup.Value.BandwidthKHz != 250 {
		t.Errorf("%+v", pin)
	}
	raised := scene.Update([]model.NodeID{pin.To}, func(n *model.Node) { n.HeightM += 10 })
	if raised.PinnedSNR(pin.From, pin.To).Set {
		t.Error("the pin outlives its mast")
	}
}
