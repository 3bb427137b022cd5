package importer

import (
	"slices"
	"testing"

	"meshplan/model"
	"meshplan/model/lora"
	"meshplan/storage/importer/remote/radiotest"
)

// radioOn is the reply of a radio that has heard one node on air, and one through MQTT.
func radioOn(preset uint64) Source {
	var data []byte
	for _, body := range [][]byte{
		radiotest.Nested(3, radiotest.Number(1, 10)), radiotest.Node(10, "Mine", nil),
		radiotest.Nested(10, radiotest.Nested(2, radiotest.Nested(2, []byte{1}), radiotest.Nested(3, []byte("Town"))), radiotest.Number(3, 1)),
		radiotest.Nested(5, radiotest.Nested(6, radiotest.Number(1, 1), radiotest.Number(2, preset))),
		radiotest.Node(11, "Neighbour", nil), radiotest.Node(12, "Far away", nil, radiotest.Number(8, 1)),
		radiotest.Number(7, 12345),
	} {
		data = slices.Concat(data, radiotest.Frame(body))
	}
	return Source{Name: "radio", data: data}
}

func TestARadioHearsItsOwnNeighbours(t *testing.T) {
	const longFast, mediumFast = 0, 4
	hears := func(scene *model.Scene, name string) bool {
		mine, other := scene.Resolve(find(t, scene, "Mine")), scene.Resolve(find(t, scene, name))
		return mine.Tuning.Hears(other.Tuning) && mine.Decrypts(&other)
	}
	empty := fresh(t, radioOn(mediumFast))
	if !hears(empty, "Neighbour") || empty.Radio.Preset.Value != lora.MediumFast || find(t, empty, "Neighbour").Radio.Preset.Set {
		t.Errorf("an empty scene is left with %+v", empty.Radio)
	}
	if again := mustImport(t, empty, Options{}, radioOn(mediumFast)).Scene; again != empty {
		t.Error("importing again changed the scene")
	}
	plan := fresh(t, text("name,lat,lon\nHut,50,10\n"))
	joined := mustImport(t, plan, Options{}, radioOn(mediumFast)).Scene
	if !hears(joined, "Neighbour") || hears(joined, "Far away") || joined.Tuning() != plan.Tuning() {
		t.Errorf("the neighbour has %+v, and the scene %+v", find(t, joined, "Neighbour").Radio, joined.Radio)
	}
	if retuned := mustImport(t, joined, Options{}, radioOn(longFast)).Scene; !hears(retuned, "Neighbour") {
		t.Error("the neighbour stayed on the earlier preset")
	}
}
