package cli

import (
	"math"
	"slices"

	"github.com/spf13/cobra"

	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/plan/diagnose"
	"meshplan/model/plan/whatif"
	"meshplan/model/stats"
	"meshplan/model/terrain"
)

func newCheckCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "check SCENE",
		Short:   i18n.T("Find what is wrong with the mesh"),
		Long:    i18n.T("Ranks islands, single points of failure, one-way links, pairs beyond the hop limit, harmful routers, shared last bytes, and excess airtime and power. A change of role or hop limit is offered only if a second set of runs confirms it. A mesh of more than 300 nodes gets fewer runs, unless you give --runs."),
		Example: "meshplan check hills.meshplan\nmeshplan check hills.meshplan --finding 2 --apply",
	}
	number := countFlag(cmd, "finding", "", 1, math.MaxInt32, i18n.T("the finding whose fix to apply; unless given, the first with a confirmed gain"))
	prepare := s.adviceFlags(cmd)
	s.propose(cmd, i18n.T("apply one fix"), func(scene *model.Scene, ground *terrain.Map, _ []string) (p proposal, err error) {
		table, options, err := prepare(scene, ground)
		if err != nil {
			return p, err
		}
		if !cmd.Flags().Changed("runs") {
			options = diagnose.Lighten(options, len(table.Sites))
		}
		report, err := diagnose.Check(s.ctx, table, options, s.progress(i18n.T("Simulating")))
		if err != nil {
			return p, err
		}
		p = proposal{Answer: report, json: func(outcome sitingOutcome) any {
			return listedCheck{append([]listedFinding{}, listEach(report.Findings, listFinding)...), outcome}
		}}
		if fix, err := chooseFix(report.Findings, *number); err != nil {
			p.unmet = err
		} else {
			p.apply, p.applied = fix.Change, i18n.T("Applied: %s.", fix.Label())
		}
		return p, nil
	})
	cmd.Flags().Lookup("plot").Hidden = true // findings are drawn on the map, in the window
	return cmd
}

// chooseFix returns the fix of the finding with this number or, for zero, the first that gains delivery.
func chooseFix(findings []*diagnose.Finding, number int) (*whatif.Outcome, error) {
	if number == 0 {
		number = 1 + slices.IndexFunc(findings, func(f *diagnose.Finding) bool { return f.Fix != nil && f.Fix.Confirmed() })
	}
	switch {
	case number == 0:
		return nil, i18n.Errorf("no change is recommended, so the scene was left as it is")
	case number > len(findings) || findings[number-1].Fix == nil:
		return nil, i18n.Errorf("there is no finding %d with a fix, so the scene was left as it is", number)
	}
	return findings[number-1].Fix, nil
}

// listedCheck is the JSON of the check command.
type listedCheck struct {
	Findings []listedFinding `json:"findings"`
	sitingOutcome
}

type listedFinding struct {
	Kind     diagnose.Kind `json:"kind"`
	Severity string        `json:"severity"`
	Title    string        `json:"title"`
	Evidence []string      `json:"evidence"`
	Advice   string        `json:"advice"`
	Nodes    []string      `json:"nodes"`
	Affected []string      `json:"affected"`
	Pairs    [][]string    `json:"pairs"`
	Fix      *listedFix    `json:"fix"`
}

type listedFix struct {
	Label     string          `json:"label"`
	Value     string          `json:"value"`
	Gain      *stats.Estimate `json:"gain"`
	FreshGain *stats.Estimate `json:"fresh_gain"`
}

func listFinding(f *diagnose.Finding) listedFinding {
	words := f.Words()
	listed := listedFinding{f.Kind, f.Severity.String(), words.Title, words.Evidence, words.Advice, nodeNames(f.Nodes), nodeNames(f.Affected), [][]string{}, nil}
	for _, pair := range f.Pairs {
		listed.Pairs = append(listed.Pairs, nodeNames(pair[:]))
	}
	if fix := f.Fix; fix != nil {
		listed.Fix = &listedFix{fix.Label(), fix.Key, orNull(fix.Gain), orNull(fix.Fresh)}
	}
	return listed
}
