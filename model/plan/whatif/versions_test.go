package whatif

import (
	"cmp"
	"fmt"
	"slices"
	"testing"

	"meshplan/model"
	"meshplan/model/graph"
	"meshplan/model/sim/simtest"
)

func TestTheWorkBetweenVersionsTellsHardwareFromSettings(t *testing.T) {
	before := simtest.Sketch(t, "A-B B-C C-D")
	after := simtest.Change(simtest.Sketch(t, "A-B B-C C-E"), "A", func(n *model.Node) { n.HeightM, n.Notes = 12, "roof" })
	after = simtest.Change(after, "B", func(n *model.Node) { n.Radio.HopLimit = model.Some(5) })
	after = simtest.Change(after, "C", func(n *model.Node) { n.Radio.HopLimit = model.Some(3) }) // as it inherits
	var got []string
	for _, job := range Jobs(simtest.Links(t, before), simtest.Links(t, after)) {
		got = append(got, fmt.Sprint(cmp.Or(job.After, job.Before).Name, job.Before != nil, job.After != nil, len(job.Hardware), len(job.Settings)))
	}
	if want := []string{"Efalse true 0 0", "Atrue true 1 0", "Btrue true 0 1", "Dtrue false 0 0"}; !slices.Equal(got, want) {
		t.Errorf("%q", got)
	}
}

func TestANodeAloneServesNoHandheld(t *testing.T) {
	g := must(graph.New(t.Context(), simtest.Links(t, simtest.Sketch(t, "A B C"))))
	if servers := Servers(g); len(servers) > 0 {
		t.Errorf("%s is taken for the main mesh", simtest.Names(servers))
	}
}
