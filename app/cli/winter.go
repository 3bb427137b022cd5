package cli

import (
	"github.com/spf13/cobra"

	"meshplan/canvas/adviceplot"
	"meshplan/canvas/chart"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/plan"
	"meshplan/model/plan/energy"
	"meshplan/model/terrain"
)

func newWinterCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "winter SCENE [NODE...]",
		Short: i18n.T("Work out battery life and the solar balance"),
		Long:  i18n.T("Takes each node's airtime from a simulation, and its currents, battery and panel from the node or its device. The terrain shades each panel. For one solar node it prints the balance month by month."),
		Example: "meshplan winter hills.meshplan --cloud 90 --frost-days 60\n" +
			"meshplan winter hills.meshplan \"East ridge\" --battery-mah 6700 --tilt 60 --plot ridge.png",
	}
	assumptions, figures, prepare := assumptionFlags(cmd), supplyFlags(cmd), s.adviceFlags(cmd)
	return s.propose(cmd, i18n.T("keep the currents, battery and panel that were given"), func(scene *model.Scene, ground *terrain.Map, names []string) (p proposal, err error) {
		nodes, err := findNodes(scene, names...)
		if err != nil {
			return p, err
		}
		switch p.apply = figures(nodes); {
		case p.apply == nil:
			p.unmet = i18n.Errorf("no current, battery or panel was given, so the scene was left as it is")
		case len(nodes) == 0:
			return p, misuse(cmd, i18n.Errorf("name the nodes that these figures are for"))
		default:
			if scene, err = p.apply(scene); err != nil {
				return p, err
			}
		}
		table, options, err := prepare(scene, ground)
		if err != nil {
			return p, err
		}
		r, err := energy.Assess(s.ctx, table, nodes, options, assumptions(), s.progress(i18n.T("Simulating")))
		if err != nil {
			return p, err
		}
		p.Answer, p.picture, p.applied = r, winterPicture(r.Budgets[0]), i18n.T("The figures were saved in the scene.")
		p.json = func(outcome sitingOutcome) any { return listedWinter{listEach(r.Budgets, listBudget), outcome} }
		return p, nil
	})
}

func winterPicture(b *energy.Budget) chart.Picture {
	if b.Months == nil {
		return nil
	}
	return chart.Grid{Columns: 1, Pictures: []chart.Picture{adviceplot.Year(b), adviceplot.Skyline(b)}}
}

func assumptionFlags(cmd *cobra.Command) func() energy.Assumptions {
	usual, text := energy.DefaultAssumptions(), model.FormatNumber
	clouds := parsedFlag(cmd, "cloud", "N", usual.CloudPct.String(), i18n.T("the percentage of the daylight with no sunshine: one figure, or twelve from January"), energy.ParseClouds)
	tilt := numberFlag(cmd, "tilt", text(usual.TiltDeg), 0, 90, i18n.T("degrees from flat by which the panels face the equator"))
	frost := countFlag(cmd, "frost-days", "0", 0, energy.MaxFrostDays, i18n.T("days around midwinter on which frost or snow stops all charging"))
	efficiency := numberFlag(cmd, "efficiency", text(usual.EfficiencyPct), 1, 100, i18n.T("the percentage of a panel's rated output that is stored"))
	usable := numberFlag(cmd, "usable", text(usual.UsablePct), 1, 100, i18n.T("the percentage of a battery that can be used"))
	return func() energy.Assumptions {
		return energy.Assumptions{CloudPct: *clouds, TiltDeg: *tilt, EfficiencyPct: *efficiency, UsablePct: *usable, FrostDays: *frost}
	}
}

// supplyFlags adds a flag for each figure of a power supply. What it returns makes the change that gives
// those figures to some nodes, or nil if none was given.
func supplyFlags(cmd *cobra.Command) func([]*model.Node) plan.Change {
	given := map[*model.Setting[model.Node]]string{}
	for _, setting := range energy.Settings() {
		parsedFlag(cmd, flagName(setting.Key), "N", "", setting.Label.String()+", "+setting.Unit.String(), func(text string) (string, error) {
			given[setting] = text
			return text, causeOf(setting.Set(model.NewScene(), &model.Node{}, text))
		})
	}
	return func(nodes []*model.Node) plan.Change {
		if len(given) == 0 {
			return nil
		}
		return func(scene *model.Scene) (_ *model.Scene, err error) {
			for setting, text := range given {
				if scene, err = scene.SetNodes(model.IDs(nodes), setting, text); err != nil {
					return nil, err
				}
			}
			return scene, nil
		}
	}
}

// listedWinter is the JSON of the winter command.
type listedWinter struct {
	Nodes []listedBudget `json:"nodes"`
	sitingOutcome
}

type listedBudget struct {
	Name            string        `json:"name"`
	Verdict         string        `json:"verdict"`
	Missing         []string      `json:"missing"`
	Airtime         float64       `json:"airtime"`
	MeanMA          *float64      `json:"mean_ma"`
	UseWh           *float64      `json:"use_wh"`
	BatteryDays     *float64      `json:"battery_days"`
	NeedsPanelW     *float64      `json:"needs_panel_w"`
	NeedsBatteryMAh *float64      `json:"needs_battery_mah"`
	Shade           *listedShade  `json:"shade"`
	Months          []listedMonth `json:"months"`
}

type listedShade struct {
	Loss        float64 `json:"loss"`
	SunlessDays int     `json:"sunless_days"`
	Complete    bool    `json:"complete"`
}

type listedMonth struct {
	HarvestWh    float64 `json:"harvest_wh"`
	SunHours     float64 `json:"sun_hours"`
	LowestCharge float64 `json:"lowest_charge"`
	DarkDays     int     `json:"dark_days"`
}

func listBudget(b *energy.Budget) listedBudget {
	var shade *listedShade
	if b.Shade != nil {
		shade = &listedShade{fourPlaces(b.Shade.Loss), b.Shade.SunlessDays, !b.Shade.Gaps}
	}
	return listedBudget{
		b.Node.Label(), b.Verdict.String(), listEach(b.Missing, func(s *model.Setting[model.Node]) string { return s.Key }), b.Airtime,
		orNull(b.MeanMA), orNull(b.UseWh), orNull(b.BatteryDays), orNull(b.NeedsPanelW), orNull(b.NeedsBatteryMAh), shade,
		listEach(b.Months, func(m energy.Month) listedMonth { return listedMonth(m) }),
	}
}
