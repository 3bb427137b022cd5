package study

import (
	"reflect"
	"runtime"
	"testing"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/link"
	"meshplan/model/sim"
)

// listedTown is 30 nodes of a feed, 200 m apart, that all report a channel use. Every third has no position.
func listedTown(t *testing.T, usePct float64) *sim.Network {
	scene := model.NewScene()
	for i := range 30 {
		n := model.NewNode(model.NodeID(i+1), "")
		n.Assumed = []string{"height_m", "placement"}
		n.Source = &model.Source{Values: map[string]string{"role": "CLIENT"}, Activity: model.Activity{ChannelUsePct: model.Some(usePct)}}
		if i%3 != 0 {
			n.Position = model.Some(geo.Destination(geo.At(50, 10), 90, 200*float64(i)))
		}
		scene.Guess(n)
		scene.Nodes = append(scene.Nodes, n)
	}
	table, err := link.Build(t.Context(), scene, nil, nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	network, err := sim.NewNetwork(t.Context(), table)
	if err != nil {
		t.Fatal(err)
	}
	return network
}

func studyOfTown(t *testing.T, network *sim.Network, paths *Paths) *Report {
	options := DefaultOptions()
	options.Runs, options.Paths = 6, paths
	report, err := Run(t.Context(), network, options, nil)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func TestDrawnStudiesDependOnTheSeedAlone(t *testing.T) {
	network, paths := listedTown(t, 5), new(Paths)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	first := studyOfTown(t, network, nil)
	runtime.GOMAXPROCS(5)
	for range 2 { // filling the kept paths, and then using them
		if again := studyOfTown(t, network, paths); !reflect.DeepEqual(again.Runs, first.Runs) {
			t.Error("the same study gave other figures")
		}
	}
	if len(first.Nodes) != 20 || first.StandIns != 10 || first.ChannelUse.Value.Nodes != 30 {
		t.Errorf("%d nodes, %d stand-ins and %d reports", len(first.Nodes), first.StandIns, first.ChannelUse.Value.Nodes)
	}
	// A position and a telemetry packet an hour and a NodeInfo in three, from each of the 30, and 12 texts.
	if sent := first.Estimates[Messages].Value.Mean; sent < 76 || sent > 88 {
		t.Errorf("%v packets were created in an hour, want about 82", sent)
	}
}

func TestTrafficIsScaledUpAndDownToTheReportedUse(t *testing.T) {
	asItIs := 100 * studyOfTown(t, listedTown(t, 1), nil).ChannelUse.Value.Median.Simulated.Mean
	for _, times := range []float64{0.5, 3} {
		network := listedTown(t, times*asItIs)
		now := studyOfTown(t, network, new(Paths))
		fitted, err := FitTraffic(t.Context(), network.Table, now, nil)
		if err != nil {
			t.Fatal(err)
		}
		median := fitted.ChannelUse.Value.Median
		if now.ChannelUse.Value.Median.Agrees() || !median.Agrees() || fitted.Scale < times/2 || fitted.Scale > 2*times {
			t.Errorf("for %v times the use, a scale of %v gives %+v", times, fitted.Scale, median)
		}
	}
}
