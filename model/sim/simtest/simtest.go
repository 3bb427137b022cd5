// Package simtest builds small meshes with known links, for tests and benchmarks.
package simtest

import (
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/link"
	"meshplan/model/lora"
)

// ID is the number of the node with this letter. A's last byte is 0a, B's is 0b, and so on.
func ID(letter string) model.NodeID { return 0x100a + model.NodeID(letter[0]-'A') }

// Sketch returns a scene in the US region from links such as "A-B B-C:-15 C>D:4": both ways or one
// way, with an SNR of 5 dB unless one is given. A letter alone is a node with no link. The nodes are
// far out of each other's range, and the links are pinned.
func Sketch(t testing.TB, links string) *model.Scene {
	scene := model.NewScene()
	scene.Region, scene.Model, scene.Exponent = lora.US, model.ClassicModel, model.Some(6.0)
	for word := range strings.FieldsSeq(links) {
		ends, level, given := strings.Cut(word, ":")
		snrDB, err := strconv.ParseFloat(level, 64)
		if !given {
			snrDB = 5
		} else if err != nil {
			t.Fatal(err)
		}
		a, b := addNode(scene, ends[:1]), addNode(scene, ends[len(ends)-1:])
		if a != b {
			scene.Pins = append(scene.Pins, model.Pin{From: a, To: b, SNRDB: snrDB})
		}
		if strings.Contains(ends, "-") {
			scene.Pins = append(scene.Pins, model.Pin{From: b, To: a, SNRDB: snrDB})
		}
	}
	return scene
}

func addNode(scene *model.Scene, letter string) model.NodeID {
	id := ID(letter)
	if scene.Node(id) == nil {
		n := model.NewNode(id, letter)
		n.Position = model.Some(geo.At(10, 20+float64(letter[0]-'A')/10))
		scene.Nodes = append(scene.Nodes, n)
	}
	return id
}

// Change returns the scene with a change made to the nodes with these letters.
func Change(scene *model.Scene, letters string, change func(*model.Node)) *model.Scene {
	var ids []model.NodeID
	for letter := range strings.SplitSeq(letters, "") {
		ids = append(ids, ID(letter))
	}
	return scene.Update(ids, change)
}

// Scatter returns clients at random in a square, each with a range of about 2 km. With 200 nodes in
// 15 km it is like the benchmark's workload.
func Scatter(count int, sideKm float64, seed uint64) *model.Scene {
	const kmPerDegree = 111
	scene, random := model.NewScene(), rand.New(rand.NewPCG(seed, 0))
	scene.Region, scene.Model = lora.US, model.ClassicModel
	scene.Exponent, scene.ReferenceLossDB = model.Some(4.49), model.Some(9.15)
	for i := range count {
		n := model.NewNode(model.NodeID(i+1), "n"+strconv.Itoa(i))
		n.Position = model.Some(geo.At(10+random.Float64()*sideKm/kmPerDegree, 20+random.Float64()*sideKm/kmPerDegree))
		scene.Nodes = append(scene.Nodes, n)
	}
	return scene
}

// Links calculates a scene's links, with no terrain.
func Links(t testing.TB, scene *model.Scene) *link.Table {
	t.Helper()
	table, err := link.Build(t.Context(), scene, nil, nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	return table
}

// Names lists some nodes, for a test to compare.
func Names(nodes []*model.Node) string {
	var names []string
	for _, n := range nodes {
		names = append(names, n.Label())
	}
	return strings.Join(names, ", ")
}
