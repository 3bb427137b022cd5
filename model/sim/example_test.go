package sim_test

import (
	"context"
	"fmt"
	"log"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/link"
	"meshplan/model/sim"
)

// Three nodes stand 2 km apart in a row. The ends cannot hear each other, so the middle one relays.
func ExampleNetwork_Send() {
	ctx := context.Background()
	scene := model.NewScene()
	scene.Model, scene.Exponent = model.ClassicModel, model.Some(2.0)
	for i, name := range []string{"Farm", "Mill", "Church"} {
		n := model.NewNode(model.NodeID(i+1), name)
		n.Position = model.Some(geo.Destination(geo.At(52, 5), 90, 2000*float64(i)))
		scene.Nodes = append(scene.Nodes, n)
	}
	scene = scene.WithPin(1, 3, model.Some(-40.0)).WithPin(3, 1, model.Some(-40.0))

	table, err := link.Build(ctx, scene, nil, nil, nil)
	if err != nil {
		log.Fatal(err)
	}
	network, err := sim.NewNetwork(ctx, table)
	if err != nil {
		log.Fatal(err)
	}
	result, err := network.Send(ctx, sim.NewRequest(1, model.Broadcast), sim.Memory{})
	if err != nil {
		log.Fatal(err)
	}
	for _, arrival := range result.Reached {
		fmt.Printf("%s from %s, hop %d\n", arrival.Node.Name, arrival.Via.Name, arrival.Hops)
	}
	// Output:
	// Mill from Farm, hop 1
	// Church from Mill, hop 2
}
