package diagnose

import (
	"slices"
	"testing"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/lora"
	"meshplan/model/plan/whatif"
	"meshplan/model/sim/simtest"
)

func check(t *testing.T, scene *model.Scene, chatPerHour float64) *Report {
	options := whatif.DefaultOptions()
	options.ChatPerHour, options.Runs = chatPerHour, 10
	r, err := Check(t.Context(), simtest.Links(t, scene), options, nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func found(r *Report) (findings []string) {
	for _, f := range r.Findings {
		findings = append(findings, string(f.Kind)+": "+simtest.Names(f.Nodes))
	}
	return findings
}

func first(t *testing.T, r *Report, kind Kind) *Finding {
	t.Helper()
	i := slices.IndexFunc(r.Findings, func(f *Finding) bool { return f.Kind == kind })
	if i < 0 {
		t.Fatalf("no %s in %q", kind, found(r))
	}
	return r.Findings[i]
}

func role(r lora.Role) func(*model.Node) { return func(n *model.Node) { n.Role = r } }

func TestASoundMeshHasNoFindings(t *testing.T) {
	if r := check(t, simtest.Sketch(t, "A-B B-C C-D D-A"), 30); len(r.Findings) > 0 {
		t.Errorf("%q", found(r))
	}
}

func TestIslandsWeakPointsAndOneWayLinks(t *testing.T) {
	r := check(t, simtest.Sketch(t, "A-B B-C A-C A-G G-B C-D D-E X-Y A>X"), 30)
	if f := first(t, r, Island); simtest.Names(f.Nodes) != "X, Y" || f.Fix != nil || r.Findings[0] != f {
		t.Errorf("%+v", f)
	}
	var points []string
	for _, f := range r.Findings {
		if f.Kind == SinglePoint {
			points = append(points, simtest.Names(f.Nodes)+" cuts "+simtest.Names(f.Affected))
		}
	}
	if !slices.Equal(points, []string{"C cuts D, E", "D cuts E"}) {
		t.Errorf("%q", points)
	}
	if f := first(t, r, OneWay); len(f.Pairs) != 1 || simtest.Names(f.Pairs[0][:]) != "A, X" {
		t.Errorf("%+v", f)
	}
}

func TestManySmallIslandsShareAFinding(t *testing.T) {
	r := check(t, simtest.Sketch(t, "A-B C D E F G H I J K L M N"), 30)
	r.Findings = slices.DeleteFunc(r.Findings, func(f *Finding) bool { return f.Kind == UnknownGround })
	if last := r.Findings[len(r.Findings)-1]; len(r.Findings) != mostAlike+1 || simtest.Names(last.Nodes) != "K, L, M, N" {
		t.Errorf("%q", found(r))
	}
}

func TestAMutedBridgeIsOfferedAVoice(t *testing.T) {
	f := first(t, check(t, simtest.Change(simtest.Sketch(t, "A-B B-C C-D"), "C", role(lora.ClientMute)), 30), Island)
	if f.Fix == nil || !f.Fix.Confirmed() || f.Fix.Key != "CLIENT" || simtest.Names(f.Fix.Of) != "C" {
		t.Errorf("%+v", f)
	}
}

func TestFavouriteRoutersStretchTheHopLimit(t *testing.T) { // F-52
	chain := simtest.Sketch(t, "A-B B-C C-D D-E E-F")
	if f := first(t, check(t, chain, 30), BeyondLimit); simtest.Names(f.Nodes) != "A, F" || f.Fix == nil || f.Fix.Key != "4" {
		t.Errorf("%s: %+v", simtest.Names(f.Nodes), f.Fix.Variant)
	}
	friends := simtest.Change(chain, "BCDE", func(n *model.Node) { n.Role, n.Favourites = lora.Router, model.IDs(chain.Nodes) })
	if r := check(t, friends, 30); slices.ContainsFunc(r.Findings, func(f *Finding) bool { return f.Kind == BeyondLimit }) {
		t.Errorf("%q", found(r))
	}
}

func TestARouterInADeadEndSilencesTheRelayThatMatters(t *testing.T) {
	// R relays first. B hears that, and cancels the only copy that C would have got (F-58).
	scene := simtest.Change(simtest.Sketch(t, "A-B:-8 A-R B-R B-C"), "R", role(lora.Router))
	if f := first(t, check(t, scene, 100), HarmfulRouter); simtest.Names(f.Nodes) != "R" || !f.Fix.Confirmed() {
		t.Errorf("%+v", f)
	}
	useful := simtest.Change(simtest.Sketch(t, "A-B:-8 A-R B-R B-C"), "B", role(lora.Router))
	if r := check(t, useful, 100); slices.ContainsFunc(r.Findings, func(f *Finding) bool { return f.Kind == HarmfulRouter }) {
		t.Errorf("%q", found(r))
	}
}

func TestSharedLastBytesCountOnlyAmongNeighbours(t *testing.T) {
	scene := simtest.Sketch(t, "A-B B-C C-D D-E")
	for letter, id := range map[string]model.NodeID{"C": 0x200a, "E": 0x200b} { // C as A, two hops away; E as B, three
		var err error
		if scene, err = scene.Renumber(simtest.ID(letter), id); err != nil {
			t.Fatal(err)
		}
	}
	if f := first(t, check(t, scene, 30), SharedByte); len(f.Pairs) != 1 || simtest.Names(f.Pairs[0][:]) != "A, C" {
		t.Errorf("%+v", f)
	}
}

func TestDutyCycleAndCrowding(t *testing.T) {
	scene := simtest.Sketch(t, "A-B B-C").With(func(s *model.Scene) { s.Region = lora.EU868 })
	r := check(t, scene, 1200) // B alone would send 1,200 frames of 0.6 s, which is 20 % of an hour
	if f := first(t, r, DutyCycle); !slices.Contains(f.Nodes, scene.Nodes[1]) {
		t.Errorf("%+v", f)
	}
	first(t, r, BusyChannel)
}

func TestPowerIsLoweredToWhatTheRegionsRuleAllows(t *testing.T) {
	for _, c := range []struct {
		region             lora.Region
		gainDBi, loweredTo float64 // no finding leaves 27 dBm
	}{
		{region: lora.EU868, gainDBi: 2, loweredTo: 27}, // 500 mW ERP is 29.15 dBm EIRP
		{region: lora.EU868, gainDBi: 6, loweredTo: 23},
		{region: lora.US, gainDBi: 9, loweredTo: 27}, // 1 W into 6 dBi is 36 dBm EIRP
		{region: lora.US, gainDBi: 13.5, loweredTo: 22},
	} {
		scene := simtest.Change(simtest.Sketch(t, "A-B"), "AB", func(n *model.Node) {
			n.TxPowerDBm, n.Antenna.GainDBi, n.Licensed = model.Some(27.0), model.Some(c.gainDBi), n.Name == "B"
		})
		scene.Region = c.region
		for _, f := range of(check(t, scene, 30), OverPower) {
			scene, _ = f.Fix.Change(scene)
		}
		if a, b := scene.Nodes[0].TxPowerDBm.Value, scene.Nodes[1].TxPowerDBm.Value; a != c.loweredTo || b != 27 {
			t.Errorf("%v with %v dBi: %v dBm, and the licensed node %v", c.region, c.gainDBi, a, b)
		}
	}
}

func of(r *Report, kind Kind) []*Finding {
	return slices.DeleteFunc(slices.Clone(r.Findings), func(f *Finding) bool { return f.Kind != kind })
}

func TestLesserSinglePointsShareAFinding(t *testing.T) {
	r := check(t, simtest.Sketch(t, "A-B B-C C-D D-E E-F F-G G-H H-I I-J J-K K-L L-M M-N"), 30)
	points := slices.DeleteFunc(r.Findings, func(f *Finding) bool { return f.Kind != SinglePoint })
	if last := points[len(points)-1]; len(points) != mostAlike+1 || simtest.Names(last.Nodes) != "C, L, B, M" || simtest.Names(last.Affected) != "A, B, M, N" {
		t.Errorf("%d findings, the last of %s", len(points), simtest.Names(last.Nodes))
	}
}

func TestAnIslandBeyondTheHorizonIsGivenItsNearestLink(t *testing.T) {
	scene := simtest.Change(simtest.Sketch(t, "A-B B-C X"), "X", func(n *model.Node) { n.Position = model.Some(geo.At(10, 26)) })
	if f := first(t, check(t, scene, 30), Island); simtest.Names(f.Pairs[0][:]) != "X, C" {
		t.Error(simtest.Names(f.Pairs[0][:]))
	}
}

func TestNodesWithNoLinkHaveNoMainMesh(t *testing.T) {
	r := check(t, simtest.Sketch(t, "A-B:-40 B-C:-30 C-D:-20 A-D:-45"), 30) // the floor is -17.5 dB
	var links []string
	for _, pair := range first(t, r, NoMesh).Pairs {
		links = append(links, simtest.Names(pair[:]))
	}
	if !slices.Equal(links, []string{"D, C", "C, B", "B, A"}) || len(of(r, Island)) > 0 {
		t.Errorf("%q, with the links %q", found(r), links)
	}
}

func TestAnIslandIsGivenTheLinkOnItsBestWayIn(t *testing.T) {
	islands := of(check(t, simtest.Sketch(t, "A-B B-C C-X:-22 X-Y:-20 A-Y:-50"), 30), Island)
	near, far := islands[0], islands[1]
	if simtest.Names(near.Pairs[0][:]) != "X, C" || near.ViaIsland || simtest.Names(far.Pairs[0][:]) != "Y, X" || !far.ViaIsland {
		t.Errorf("%+v and %+v", near, far)
	}
}

func TestANodeOnAnotherPresetIsSetAgainstTheMainMeshAndComesBeforeThoseBehindIt(t *testing.T) {
	scene := simtest.Sketch(t, "Y-X A-B B-C C-X")
	x := scene.Nodes[slices.IndexFunc(scene.Nodes, func(n *model.Node) bool { return n.Name == "X" })]
	scene = scene.Update([]model.NodeID{x.ID}, func(n *model.Node) { n.Radio.Preset = model.Some(lora.MediumFast) })
	islands := of(check(t, scene, 30), Island)
	mistuned, behind := islands[0], islands[1]
	if simtest.Names(mistuned.Nodes) != "X" || mistuned.ViaIsland || mistuned.Gap.Forward.Hears || simtest.Names(behind.Nodes) != "Y" {
		t.Errorf("%+v and %+v", mistuned, behind)
	}
}

func TestEveryProblemComesBeforeAnyRisk(t *testing.T) {
	r := check(t, simtest.Sketch(t, "A-B B-C A-C C-D B-D A-D B-E C-E D-E A-E X"), 1500) // one stray, and five crowded nodes
	island, crowded := first(t, r, Island), first(t, r, BusyChannel)
	bySeverity := func(a, b *Finding) int { return int(a.Severity) - int(b.Severity) }
	if r.Hurt(crowded) <= r.Hurt(island) || !slices.IsSortedFunc(r.Findings, bySeverity) {
		t.Errorf("%q", found(r))
	}
}
