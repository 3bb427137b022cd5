package cli

import (
	"github.com/spf13/cobra"

	"meshplan/canvas/chart"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/plan"
	"meshplan/model/terrain"
)

// proposal is what a siting command found.
type proposal struct {
	plan.Answer
	json    func(outcome sitingOutcome) any
	picture chart.Picture                            // nil if there is nothing to draw
	apply   func(*model.Scene) (*model.Scene, error) // nil if the scene needs no change
	applied string                                   // says what apply did
	unmet   error                                    // why there is nothing to apply, if that is a failure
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
		if search, ok := p.Answer.(interface{ Assumptions() []string }); ok {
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

func asText(text string) (string, error) { return text, nil }
