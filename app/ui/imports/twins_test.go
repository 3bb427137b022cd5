package imports

import (
	"testing"

	"meshplan/app/ui/inspector"
	"meshplan/app/ui/uitest"
	"meshplan/model"
	"meshplan/model/geo"
)

func TestALogsSenderBecomesThePlannedNodeInThePreviewOrOnItsCard(t *testing.T) {
	const sender = 2712847105
	for _, inPreview := range []bool{true, false} {
		scene, relay := model.NewScene(), model.NewNode(20, "Relay 2")
		relay.Position, relay.HeightM, scene.Nodes = model.Some(geo.At(60.0124, 30.3124)), 10, []*model.Node{relay}
		w := uitest.Open(t, scene, Install, inspector.Install)
		feature{w.Shell()}.load(samples + "firmware_rangetest.csv")
		w.Settle()
		w.Expect("Is this Relay 2?")
		if !inPreview {
			w.Tap("Apply")
			w.Doc.Select(relay.ID)
			w.Settle()
		}
		w.Tap("Yes, merge them")
		if inPreview {
			w.Tap("Apply")
		}
		if s := w.Scene(); len(s.Nodes) != 1 || s.Nodes[0].ID != sender || s.Nodes[0].HeightM != 10 || len(s.Measured) != 3 {
			t.Errorf("in the preview: %v; %d nodes, the first %+v", inPreview, len(s.Nodes), s.Nodes[0])
		}
	}
}
