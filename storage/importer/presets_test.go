package importer

import (
	"testing"

	"meshplan/model"
	"meshplan/model/lora"
)

func TestPresetsAreNamedOnlyIfSomeNodeDiffers(t *testing.T) {
	scene := model.NewScene()
	nodes := []*model.Node{model.NewNode(1, "A"), model.NewNode(2, "B"), model.NewNode(3, "C")}
	if got := PresetsInUse(scene, nodes); got != "" {
		t.Errorf("all alike: %q", got)
	}
	nodes[1].Radio.Preset, nodes[2].Radio.Preset = model.Some(lora.MediumFast), model.Some(lora.MediumFast)
	want := "The scene's preset is LONG_FAST, but some nodes are on MEDIUM_FAST (2 nodes)."
	if got := PresetsInUse(scene, nodes); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
