package cli

import (
	"cmp"
	"path/filepath"
	"strconv"

	"github.com/spf13/cobra"

	"meshplan/canvas/adviceplot"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/lora"
	"meshplan/model/mesh"
	"meshplan/model/plan/whatif"
	"meshplan/model/sim/study"
	"meshplan/model/stats"
	"meshplan/model/terrain"
)

func newSweepCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "sweep SCENE SETTING [VALUE...]",
		Short: i18n.T("Try other presets, hop limits, roles or traffic"),
		Long:  i18n.T("SETTING is preset, hop-limit, role or chat. Tries the values given, or else all the usual ones, on the same random draws, and checks the best in a second set of runs."),
		Example: "meshplan sweep hills.meshplan preset MEDIUM_FAST\nmeshplan sweep hills.meshplan hop-limit --apply\n" +
			"meshplan sweep hills.meshplan role --node \"East ridge\"\nmeshplan sweep hills.meshplan chat 60 300 --plot chat.png",
	}
	node := parsedFlag(cmd, "node", "NODE", "", i18n.T("the node whose role is tried"), asText)
	prepare := s.adviceFlags(cmd)
	return s.propose(cmd, i18n.T("make the change that is recommended"), func(scene *model.Scene, ground *terrain.Map, args []string) (p proposal, err error) {
		setting, err := parseChoice(args[0], "preset", "hop-limit", "role", "chat")
		if err != nil {
			return p, err
		}
		if (setting == "role") != (*node != "") {
			return p, misuse(cmd, i18n.Errorf("a sweep of roles needs --node, and no other sweep takes it"))
		}
		table, options, err := prepare(scene, ground)
		if err != nil {
			return p, err
		}
		variants, err := sweepVariants(scene, options, setting, *node, args[1:])
		if err != nil {
			return p, err
		}
		c, err := whatif.Sweep(s.ctx, table, variants, options, s.progress(i18n.T("Simulating")))
		if err != nil {
			return p, err
		}
		return proposeComparison(c), nil
	})
}

func sweepVariants(scene *model.Scene, options study.Options, setting, nodeName string, values []string) ([]whatif.Variant, error) {
	switch setting {
	case "preset":
		presets, err := parseEach(values, lora.ParsePreset)
		if err != nil {
			return nil, err
		}
		return whatif.Presets(scene, presets...)
	case "hop-limit":
		limits, err := parseEach(values, func(text string) (int, error) {
			limit, err := strconv.Atoi(text)
			if err != nil {
				return 0, i18n.Errorf("%q is not a whole number", text)
			}
			return limit, model.CheckRange(float64(limit), 0, mesh.MaxHopLimit)
		})
		return whatif.HopLimits(scene, limits...), err
	case "role":
		roles, roleErr := parseEach(values, lora.ParseRole)
		node, err := scene.Find(nodeName)
		if err := cmp.Or(roleErr, err); err != nil {
			return nil, err
		}
		return whatif.Roles(node, roles...)
	}
	rates, err := parseEach(values, model.ParseNumber)
	if err != nil {
		return nil, err
	}
	return whatif.Traffic(options, rates...)
}

func parseEach[V any](texts []string, parse func(string) (V, error)) (values []V, err error) {
	values = make([]V, len(texts))
	for i, text := range texts {
		if values[i], err = parse(text); err != nil {
			return nil, err
		}
	}
	return values, nil
}

func newCompareCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "compare SCENE OTHER",
		Short:   i18n.T("Compare two versions of a scene"),
		Long:    i18n.T("Simulates both on the same random draws, and says what the second gains and loses against the first. Nodes are matched by their numbers."),
		Example: "meshplan compare today.meshplan with-relay.meshplan --runs 50",
	}
	prepare := s.adviceFlags(cmd)
	return s.inform(cmd, func(scene *model.Scene, ground *terrain.Map, args []string) (p proposal, err error) {
		before, options, err := prepare(scene, ground)
		if err != nil {
			return p, err
		}
		if scene, ground, err = s.loadWithTerrain(args[0]); err != nil {
			return p, err
		}
		after, err := link.Build(s.ctx, scene, ground, before, s.progress(i18n.T("Links")))
		if err != nil {
			return p, err
		}
		c, err := whatif.Compare(s.ctx, fileVersion(cmd.Flags().Arg(0), before), fileVersion(args[0], after), options, s.progress(i18n.T("Simulating")))
		if err != nil {
			return p, err
		}
		return proposeComparison(c), nil
	})
}

func fileVersion(path string, links *link.Table) whatif.Version {
	return whatif.Version{Label: func() string { return filepath.Base(path) }, Links: links}
}

func proposeComparison(c *whatif.Comparison) proposal {
	p := proposal{Answer: c, picture: adviceplot.Comparison(c), json: func(outcome sitingOutcome) any { return listSweep(c, outcome) }}
	if best := c.Recommended(); best != nil {
		p.apply, p.applied = best.Change, i18n.T("Applied: %s.", best.Label())
	} else {
		p.unmet = i18n.Errorf("no change is recommended, so the scene was left as it is")
	}
	return p
}

// listedSweep is the JSON of the sweep and compare commands.
type listedSweep struct {
	Baseline    listedFigures   `json:"baseline"`
	Variants    []listedVariant `json:"variants"`
	Recommended *string         `json:"recommended"`
	sitingOutcome
}

type listedFigures struct {
	Delivery        *stats.Estimate `json:"delivery"`
	MedianLatencyS  *stats.Estimate `json:"median_latency_s"`
	PeakUtilisation *stats.Estimate `json:"peak_utilisation"`
}

type listedVariant struct {
	Value string `json:"value"`
	listedFigures
	Gain      *stats.Estimate `json:"gain"`
	FreshGain *stats.Estimate `json:"fresh_gain"`
	Verdict   string          `json:"verdict"`
	CutOff    []string        `json:"cut_off"`
	Loses     []string        `json:"loses"`
	Gains     []string        `json:"gains"`
	Joins     []string        `json:"joins"`
}

func listCompared(lab *whatif.Lab, o *whatif.Outcome) listedFigures {
	f := lab.Figures()
	return listedFigures{orNull(o.Estimates[f[0]]), orNull(o.Estimates[f[1]]), orNull(o.Estimates[f[2]])}
}

func listSweep(c *whatif.Comparison, outcome sitingOutcome) listedSweep {
	listed := listedSweep{Baseline: listCompared(c.Lab, c.Baseline), sitingOutcome: outcome}
	for _, o := range c.Variants {
		listed.Variants = append(listed.Variants, listedVariant{
			o.Key, listCompared(c.Lab, o), orNull(o.Gain), orNull(o.Fresh), whatif.Judge(o.Gain).String(),
			nodeNames(o.With(whatif.CutOff)), nodeNames(o.With(whatif.Loses)), nodeNames(o.With(whatif.Gains)), nodeNames(o.With(whatif.Joins)),
		})
	}
	if best := c.Recommended(); best != nil {
		listed.Recommended = &best.Key
	}
	return listed
}
