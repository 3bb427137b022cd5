package cli

import (
	"strconv"

	"github.com/spf13/cobra"

	"meshplan/canvas/sitingplot"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/plan/siting"
	"meshplan/model/terrain"
)

func newCoverCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "cover SCENE [AREA...]",
		Short:   i18n.T("Find the fewest sites that cover an area"),
		Long:    i18n.T("Covers the named areas, or all the scene's areas to cover, with sites that form one mesh with the existing nodes. A place is covered if a handheld outdoors and a relaying node hear each other. Areas come from area add or from import."),
		Example: "meshplan import hills.meshplan valley.geojson\nmeshplan cover hills.meshplan --share 80 --height 6 --apply",
	}
	request := coverFlags(cmd)
	return s.propose(cmd, i18n.T("add the sites to the scene"), func(scene *model.Scene, ground *terrain.Map, names []string) (proposal, error) {
		r, err := request(scene, names)
		if err != nil {
			return proposal{}, err
		}
		plan, err := siting.FindCover(s.ctx, scene, ground, r, s.progress(i18n.T("Looking for sites")))
		if err != nil {
			return proposal{}, err
		}
		p := proposal{Answer: plan, picture: sitingplot.Gains(plan), json: func(outcome sitingOutcome) any { return listCover(plan, outcome) }}
		if len(plan.Steps) > 0 {
			p.apply = func(scene *model.Scene) (*model.Scene, error) { return plan.Apply(scene, len(plan.Steps)) }
			p.applied = sayAdded(plan.Sites()...)
		} else if !plan.Enough() {
			p.unmet = i18n.Errorf("no site was found, so none was added")
		}
		return p, nil
	})
}

// coverFlags adds the flags of a request, and returns what reads them and the names of its areas.
func coverFlags(cmd *cobra.Command) func(*model.Scene, []string) (siting.CoverRequest, error) {
	r := siting.DefaultCoverRequest()
	equipment, anywhere := equipmentFlags(cmd), anywhereFlag(cmd)
	sharePct := numberFlag(cmd, "share", model.FormatNumber(100*r.Share), 1, 100, i18n.T("the percentage of the land to cover"))
	maxSites := countFlag(cmd, "max-sites", strconv.Itoa(r.MaxSites), 1, siting.MaxCoverSites, i18n.T("the most sites to add"))
	linkDB := marginFlag(cmd, "margin", link.ModelErrorDB, i18n.T("the margin that a new site needs to the rest of the mesh, in dB"))
	handheldDB := marginFlag(cmd, "rx-margin", r.HandheldMarginDB, i18n.T("the margin that a handheld needs, in dB"))
	handheldM := lengthFlag(cmd, "rx-height", model.FormatNumber(r.HandheldM), i18n.T("the handheld's height above the ground"))
	existing := valueFlag(cmd, "existing", siting.ExistingChoices, i18n.T("build on the existing mesh (the default), also join every node in the area to it, or start from nothing"))
	return func(scene *model.Scene, names []string) (_ siting.CoverRequest, err error) {
		r.Share, r.MaxSites, r.LinkMarginDB, r.Existing = *sharePct/100, *maxSites, *linkDB, existing.Or(r.Existing)
		r.HandheldMarginDB, r.HandheldM, r.Anywhere = *handheldDB, *handheldM, *anywhere
		indexes, err := findAreas(scene, names)
		if err != nil {
			return r, err
		}
		for _, index := range indexes {
			r.Areas = append(r.Areas, scene.Areas[index])
		}
		r.Equipment, err = equipment(scene)
		return r, err
	}
}

// listedCover is the JSON of the cover command. Shares are from 0 to 1.
type listedCover struct {
	Sites        []listedStep `json:"sites"`
	Share        float64      `json:"share"`
	ShareBefore  float64      `json:"share_before"`
	Enough       bool         `json:"enough"`
	AreaKm2      float64      `json:"area_km2"`
	UnknownShare float64      `json:"unknown_share"`
	Candidates   int          `json:"candidates"`
	Apart        []string     `json:"apart"`
	sitingOutcome
}

type listedStep struct {
	Name string `json:"name"`
	listedPlace
	Gain  float64       `json:"gain"`
	Share float64       `json:"share"`
	Links []proposedLeg `json:"links"`
}

func listCover(plan *siting.Cover, outcome sitingOutcome) listedCover {
	listed := listedCover{
		[]listedStep{}, fourPlaces(plan.Share()), fourPlaces(plan.Before), plan.Enough(), fourPlaces(plan.AreaKm2),
		fourPlaces(plan.UnknownShare), plan.Candidates, []string{}, outcome,
	}
	for _, step := range plan.Steps {
		listed.Sites = append(listed.Sites, listedStep{step.Site.Node.Label(), listPlace(step.Site), fourPlaces(step.Gain), fourPlaces(step.Share), listProposedLegs(step.Legs...)})
	}
	for _, site := range plan.Apart {
		listed.Apart = append(listed.Apart, site.Node.Label())
	}
	return listed
}
