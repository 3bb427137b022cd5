package link_test

import (
	"context"
	"fmt"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/link"
)

// Two antennas at 30 m over 3 km of open, level land lose what they would in free space.
func ExampleBuild() {
	scene := model.NewScene()
	scene.Environment = model.Open
	for i, name := range []string{"Mill", "Church"} {
		n := model.NewNode(model.NodeID(i+1), name)
		n.Position, n.HeightM = model.Some(geo.Destination(geo.At(52, 5), 90, 3000*float64(i))), 30
		scene.Nodes = append(scene.Nodes, n)
	}
	table, err := link.Build(context.Background(), scene, nil, nil, nil) // with no terrain
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Printf("%.1f dB, terrain %v\n", table.LossDB(0, 1), table.Terrain())
	// Output: 100.7 dB, terrain missing
}
