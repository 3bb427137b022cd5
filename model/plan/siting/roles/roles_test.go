package roles

import (
	"slices"
	"testing"

	"meshplan/model/link"
	"meshplan/model/lora"
	. "meshplan/storage/refdata/sitingtest" //nolint:revive // its helpers read as these tests' own
)

func lineOf(kms ...float64) (sites []*link.Site) {
	scene := Line(kms...)
	for _, n := range scene.Nodes {
		sites = append(sites, link.NewSite(scene, nil, n))
	}
	return sites
}

func TestTheOnlyRelayStaysAClient(t *testing.T) {
	s := lineOf(0, 1.1, 2.2)
	choice := Must(Choose(t.Context(), s[1:2], []*link.Site{s[0], s[2]}))(t)
	if choice.Changed || choice.Relays[0].Node.Role != lora.Client || choice.Delivery < 0.95 {
		t.Errorf("%v, with a delivery of %.2f", choice.Relays[0].Node.Role, choice.Delivery)
	}
}

// The relay at 0.5 km hears the three nodes behind it, so whenever one of them relays first, a client keeps quiet and
// the node at 1.9 km gets nothing. The second relay, beyond that node, is in nobody's earshot.
func TestARelayInEarshotOfOthersBecomesRouterLate(t *testing.T) {
	s := lineOf(-0.8, -0.2, -0.1, 0.5, 1.9, 3.2, 4.5)
	choice := Must(Choose(t.Context(), []*link.Site{s[3], s[5]}, []*link.Site{s[0], s[6], s[4]}))(t)
	roles := []lora.Role{choice.Relays[0].Node.Role, choice.Relays[1].Node.Role}
	if !slices.Equal(roles, []lora.Role{lora.RouterLate, lora.Client}) || choice.Delivery < choice.Plain+0.1 || choice.End == s[0] {
		t.Errorf("%v take %s from %.2f to %.2f", roles, choice.End.Node.Name, choice.Plain, choice.Delivery)
	}
}
