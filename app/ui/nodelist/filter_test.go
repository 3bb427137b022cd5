package nodelist

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/paulmach/orb"

	"meshplan/app/answer"
	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/link"
	"meshplan/model/lora"
)

func TestFiltersAddUpAndOrdersReverse(t *testing.T) {
	scene := model.NewScene()
	add := func(name string, lat, heightM float64, role lora.Role) {
		n := model.NewNode(model.NodeID(len(scene.Nodes)+100), name)
		n.Position, n.HeightM, n.Role = model.Some(geo.At(lat, 30)), heightM, role
		scene.Nodes = append(scene.Nodes, n)
	}
	add("c", 60, 9, lora.Router)
	add("A", 60.001, 10, lora.Client)
	add("b", 50, 2, lora.Router) // a thousand kilometres away
	scene.Nodes[2].Source = &model.Source{Activity: model.Activity{LastHeard: time.Unix(1e9, 0), AirtimePct: model.Some(3.0)}}
	scene.Nodes[1].Source = &model.Source{Activity: model.Activity{LastHeard: time.Unix(9e8, 0), AirtimePct: model.Some(2.0)}}
	table, err := link.Build(t.Context(), scene, nil, nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	with := func(f filter, facet int, label string) filter {
		return f.choosing(facet, slices.IndexFunc(facets[facet].options(), func(o option) bool { return o.label == label }))
	}
	routers := with(filter{}, 1, "ROUTER")
	for want, f := range map[string]filter{
		"[A b c]": filter{}.sorting("name"),
		"[c b A]": filter{}.sorting("name").sorting("name"),
		"[b c A]": filter{}.sorting("height_m"),
		"[A c b]": filter{}.sorting(byLinks).sorting(byLinks),
		"[c b]":   routers,
		"[b]":     with(routers, 0, "With no links"),
		"[c A b]": with(routers, 1, "ROUTER"),
		"[A]":     with(filter{}, 3, "Over a week ago"),
		"[A b]":   with(filter{}, 5, "From 2 %"),
		"[]":      with(filter{}, 2, "SHORT_FAST"),
	} {
		nodes, err := f.list(t.Context(), f.survey(scene, table, orb.Bound{}), nil)
		if got := fmt.Sprint(answer.Labels(nodes)); err != nil || got != want {
			t.Errorf("%+v lists %s (%v), want %s", f, got, err, want)
		}
	}
}

func BenchmarkSorting200000Nodes(b *testing.B) {
	scene := model.NewScene()
	for i := range 200_000 {
		scene.Nodes = append(scene.Nodes, model.NewNode(model.NodeID(i+100), fmt.Sprint("Нода ", i*7919%200_000)))
	}
	for b.Loop() {
		if _, err := (filter{order: "name"}).list(b.Context(), survey{scene: scene}, nil); err != nil {
			b.Fatal(err)
		}
	}
}

func TestTheUsersNodesAreListedBeforeAFeeds(t *testing.T) {
	scene := model.NewScene()
	scene.Nodes = []*model.Node{model.NewNode(1, "feed"), model.NewNode(2, "mine"), model.NewNode(3, "added")}
	heard := &model.Source{Activity: model.Activity{LastHeard: time.Unix(1e9, 0)}}
	scene.Nodes[0].Source, scene.Nodes[1].Source, scene.Nodes[1].Mine = heard, heard, true
	nodes, err := filter{}.list(t.Context(), survey{scene: scene}, nil)
	if got := fmt.Sprint(answer.Labels(nodes)); err != nil || got != "[mine added feed]" {
		t.Errorf("%s, %v", got, err)
	}
}
