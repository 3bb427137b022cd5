package cli

import (
	"github.com/spf13/cobra"

	"meshplan/canvas/chart"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/plan"
	"meshplan/model/plan/siting"
	"meshplan/model/terrain"
)

// proposal is what a siting command found.
type proposal struct {
	plan.Answer // a siting.Answer also states its assumptions
	json        func(outcome sitingOutcome) any
	picture     chart.Picture                            // nil if there is nothing to draw
	apply       func(*model.Scene) (*model.Scene, error) // nil if the scene needs no change
	applied     string                                   // says what apply did
	unmet       error                                    // why there is nothing to apply, if that is a failure
}

// sitingOutcome is the JSON that the siting commands share.
type sitingOutcome struct {
	Summary  []string `json:"summary"`
	Warnings []string `json:"warnings"`
	Applied  bool     `json:"applied"`
}

// propose makes a command of a search, with the flags --apply and --plot. The search is given the
// arguments that follow the scene.
func (s *session) propose(cmd *cobra.Command, applyUsage string, find func(*model.Scene, *terrain.Map, []string) (proposal, error)) *cobra.Command {
	apply := cmd.Flags().Bool("apply", false, applyUsage)
	plot := outputFlag(cmd, "plot", i18n.T("draw the evidence into this file"), ".png")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		scene, ground, err := s.loadWithTerrain(args[0])
		if err != nil {
			return err
		}
		p, err := find(scene, ground, args[1:])
		if err != nil {
			return err
		}
		if err := s.plotEvidence(*plot, p.picture); err != nil {
			return err
		}
		outcome := sitingOutcome{p.Summary(), append([]string{}, p.Warnings()...), *apply && p.apply != nil}
		if search, ok := p.Answer.(siting.Answer); ok {
			outcome.Summary = append(outcome.Summary, search.Assumptions()...)
		}
		if outcome.Applied {
			if _, err := s.edit(args[0], p.apply); err != nil {
				return err
			}
		}
		for _, warning := range outcome.Warnings {
			s.warn(warning)
		}
		if err := s.result(p.json(outcome), func() { s.printProposal(p, outcome) }); err != nil || !*apply {
			return err
		}
		return p.unmet
	}
	return cmd
}

func (s *session) plotEvidence(path string, picture chart.Picture) error {
	if path == "" {
		return nil
	}
	if picture == nil {
		s.warn(i18n.T("there is nothing to draw, so %s was not written", path))
		return nil
	}
	return writePlot(path, picture, chart.Export)
}

func (s *session) printProposal(p proposal, outcome sitingOutcome) {
	s.print(outcome.Summary...)
	if table := p.Table(); len(table.Rows) > 0 {
		s.print("")
		s.printTable(table.Header, table.Rows)
		s.print("", i18n.T("These figures are calculated, not measured."))
	}
	if outcome.Applied {
		s.print(p.applied)
	}
}

// equipmentFlags adds the flags that describe a new site, and returns what reads them.
func equipmentFlags(cmd *cobra.Command) func(*model.Scene) (siting.Equipment, error) {
	heightM := lengthFlag(cmd, "height", model.FormatNumber(siting.DefaultMastM), i18n.T("the height of a new antenna above the ground"))
	like := parsedFlag(cmd, "like", "NODE", "", i18n.T("copy this node's device, power and radio settings"), asText)
	device := parsedFlag(cmd, "device", "NAME", "", i18n.T("the device, such as sensecap-p1, with its own power and antenna; a generic one unless given"), asText)
	return func(scene *model.Scene) (e siting.Equipment, err error) {
		if *device != "" {
			found, err := scene.FindDevice(*device)
			if err != nil {
				return e, err
			}
			e.Device = found.ID
		}
		if e.HeightM = *heightM; *like != "" {
			e.Like, err = scene.Find(*like)
		}
		return e, err
	}
}

func asText(text string) (string, error) { return text, nil }

func anywhereFlag(cmd *cobra.Command) *bool {
	return cmd.Flags().Bool("anywhere", false, i18n.T("ignore the scene's permitted and no-go areas"))
}

func marginFlag(cmd *cobra.Command, name string, presetDB float64, usage string) *float64 {
	return numberFlag(cmd, name, model.FormatNumber(presetDB), siting.LeastMarginDB, siting.MostMarginDB, usage)
}

// listedPlace is the JSON of a site that a search found.
type listedPlace struct {
	Lat     float64 `json:"lat"`
	Lon     float64 `json:"lon"`
	GroundM float64 `json:"ground_m"`
	HeightM float64 `json:"height_m"`
}

func listPlace(site *link.Site) listedPlace {
	return listedPlace{site.At.Lat(), site.At.Lon(), fourPlaces(siting.GroundM(site)), site.HeightM}
}

// proposedLeg is the JSON of a link that a proposal makes or changes.
type proposedLeg struct {
	A         string  `json:"a"`
	B         string  `json:"b"`
	DistanceM float64 `json:"distance_m"`
	MarginDB  float64 `json:"margin_db"`
}

func listProposedLegs(legs ...siting.Leg) []proposedLeg {
	listed := make([]proposedLeg, len(legs))
	for i, l := range legs {
		listed[i] = proposedLeg{l.A.Node.Label(), l.B.Node.Label(), fourPlaces(l.DistanceM()), fourPlaces(l.MarginDB)}
	}
	return listed
}

type listedLinkChange struct {
	proposedLeg
	BeforeDB float64 `json:"before_db"`
}

func listLinkChanges(changes []siting.Change) []listedLinkChange {
	listed := make([]listedLinkChange, len(changes))
	for i, c := range changes {
		listed[i] = listedLinkChange{listProposedLegs(c.Leg)[0], fourPlaces(c.BeforeDB)}
	}
	return listed
}

func sayAdded(sites ...*link.Site) string {
	return i18n.T("Added to the scene: %s.", siting.Names(sites))
}
