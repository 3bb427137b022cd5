package cli

import (
	"strconv"

	"github.com/spf13/cobra"

	"meshplan/canvas/sitingplot"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/plan/siting"
	"meshplan/model/terrain"
)

func newRelayCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "relay SCENE A B",
		Short:   i18n.T("Find where a relay joins two nodes"),
		Long:    i18n.T("Ranks distinct sites by the margin of the weaker leg. If one relay cannot do it, finds the shortest chain that can."),
		Example: "meshplan relay hills.meshplan Marina Cabin --height 6\nmeshplan relay hills.meshplan Marina Cabin --margin 10 --site 1 --apply",
	}
	r := siting.DefaultRelayRequest()
	equipment, anywhere := equipmentFlags(cmd), anywhereFlag(cmd)
	marginDB := marginFlag(cmd, "margin", r.MarginDB, i18n.T("the margin that each leg needs, in dB"))
	count := countFlag(cmd, "count", strconv.Itoa(r.Count), 1, siting.MaxListed, i18n.T("how many sites to list"))
	beyondM := lengthFlag(cmd, "beyond", "", i18n.T("how far past the two nodes to look; 15 to 30 km unless given"))
	rank := countFlag(cmd, "site", "1", 1, siting.MaxListed, i18n.T("the site of the list to apply or draw"))
	return s.propose(cmd, i18n.T("add the relay, or the chain, to the scene"), func(scene *model.Scene, ground *terrain.Map, names []string) (p proposal, err error) {
		ends, err := findPlaced(scene, names...)
		if err != nil {
			return p, err
		}
		if r.Equipment, err = equipment(scene); err != nil {
			return p, err
		}
		r.A, r.B, r.MarginDB, r.Count, r.Anywhere = ends[0], ends[1], *marginDB, *count, *anywhere
		r.BeyondM = model.Opt[float64]{Value: *beyondM, Set: cmd.Flags().Changed("beyond")}
		found, err := siting.FindRelays(s.ctx, scene, ground, r, s.progress(i18n.T("Looking for relay sites")))
		if err != nil {
			return p, err
		}
		return proposeRelays(found, *rank)
	})
}

func proposeRelays(found *siting.Relays, rank int) (proposal, error) {
	p := proposal{Answer: found, json: func(outcome sitingOutcome) any { return listRelays(found, outcome) }}
	switch routes := found.Routes(); {
	case len(routes) == 0:
		p.unmet = i18n.Errorf("no relay was found, so none was added")
	case rank > len(routes):
		return p, i18n.Errorf("there is no site %d; the list ends at %d", rank, len(routes))
	default:
		route := routes[rank-1]
		p.picture, p.apply, p.applied = sitingplot.Profiles(route.Legs, (len(route.Legs)+2)/3), route.Apply, sayAdded(route.Relays...)
	}
	return p, nil
}

// listedRelays is the JSON of the relay command.
type listedRelays struct {
	Sites          []listedRelay `json:"sites"`
	Nearest        *listedRelay  `json:"nearest"`
	Chain          *listedChain  `json:"chain"`
	DirectMarginDB float64       `json:"direct_margin_db"`
	sitingOutcome
}

type listedRelay struct {
	listedPlace
	MarginDB float64       `json:"margin_db"`
	Legs     []proposedLeg `json:"legs"`
}

type listedChain struct {
	Relays   []listedPlace `json:"relays"`
	MarginDB float64       `json:"margin_db"`
	Legs     []proposedLeg `json:"legs"`
}

func listRelays(found *siting.Relays, outcome sitingOutcome) listedRelays {
	single := func(r *siting.Route) *listedRelay {
		return &listedRelay{listPlace(r.Relays[0]), fourPlaces(r.MarginDB), listProposedLegs(r.Legs...)}
	}
	listed := listedRelays{Sites: []listedRelay{}, DirectMarginDB: fourPlaces(found.Direct.MarginDB), sitingOutcome: outcome}
	for _, route := range found.Sites {
		listed.Sites = append(listed.Sites, *single(route))
	}
	if found.Nearest != nil {
		listed.Nearest = single(found.Nearest)
	}
	if chain := found.Chain; chain != nil {
		listed.Chain = &listedChain{MarginDB: fourPlaces(chain.MarginDB), Legs: listProposedLegs(chain.Legs...)}
		for _, site := range chain.Relays {
			listed.Chain.Relays = append(listed.Chain.Relays, listPlace(site))
		}
	}
	return listed
}
