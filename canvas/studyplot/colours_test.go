package studyplot

import (
	"testing"

	"meshplan/model"
	"meshplan/model/sim/study"
	"meshplan/model/stats"
)

func TestTheNodesThatFareWorstAreDarkest(t *testing.T) {
	report := &study.Report{Nodes: []study.NodeReport{{Node: model.NewNode(1, "low")}, {Node: model.NewNode(2, "high")}, {Node: model.NewNode(3, "unknown")}}}
	for i, share := range []float64{0.07, 0.95} {
		estimates := &report.Nodes[i].Estimates
		estimates[study.NodeUtilisation], estimates[study.NodeHears] = model.Some(stats.Of(share)), model.Some(stats.Of(share))
	}
	palest, darkest := ramp[0], ramp[len(ramp)-1]
	colours, legend := Colours(report, study.NodeUtilisation)
	if colours[1] != palest || colours[2] != darkest || len(colours) != 2 || legend.Entries[4].Label != "80–100" {
		t.Errorf("utilisation: %v under %v", colours, legend)
	}
	colours, _ = Colours(report, study.NodeHears)
	if colours[1] != darkest || colours[2] != palest {
		t.Errorf("broadcasts received: %v", colours)
	}
	colours, legend = Colours(report, study.NodeDrops)
	if colours != nil || legend != nil {
		t.Error("a figure that no node has colours the map")
	}
}
