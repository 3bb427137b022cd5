// Package energy says how long a node's battery lasts, and whether its solar panel carries it through the year.
package energy

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"
	"time"

	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/sim"
	"meshplan/model/sim/study"
	"meshplan/model/terrain"
	"meshplan/model/work"
)

// cellVolts is the voltage at which currents and capacities are given.
const cellVolts = 3.7

// MaxFrostDays is the longest time without charging that can be asked for.
const MaxFrostDays = 300

// Assumptions is what the balance rests on beyond the nodes' own figures. Every answer states them.
type Assumptions struct {
	CloudPct      Clouds
	TiltDeg       float64 // of the panels, from flat, towards the equator
	EfficiencyPct float64 // of a panel's rated output that the battery gives back
	UsablePct     float64 // of a battery's rated capacity
	FrostDays     int     // around midwinter, on which frost or snow stops all charging
}

// DefaultAssumptions is a dull climate, a flat panel and a simple charger.
func DefaultAssumptions() Assumptions {
	return Assumptions{CloudPct: Clouds(slices.Repeat([]float64{80}, 12)), EfficiencyPct: 60, UsablePct: 80}
}

func (a Assumptions) check() error {
	return cmp.Or(
		model.CheckRange(slices.Min(a.CloudPct[:]), 0, 100), model.CheckRange(slices.Max(a.CloudPct[:]), 0, 100), model.CheckRange(a.TiltDeg, 0, 90),
		model.CheckRange(a.EfficiencyPct, 1, 100), model.CheckRange(a.UsablePct, 1, 100), model.CheckRange(float64(a.FrostDays), 0, MaxFrostDays),
	)
}

// Clouds is the percentage of the daylight that has no sunshine, from January to December.
type Clouds [12]float64

// ParseClouds reads one percentage for the whole year, or twelve.
func ParseClouds(text string) (clouds Clouds, err error) {
	words := strings.Fields(strings.NewReplacer(";", " ", ", ", " ", "%", " ").Replace(text))
	if len(words) == 1 && strings.Count(text, ",") > 1 {
		words = strings.Split(words[0], ",")
	}
	if len(words) != 1 && len(words) != len(clouds) {
		return clouds, i18n.Errorf("give one percentage, or twelve from January to December")
	}
	for i := range clouds {
		clouds[i], err = model.ParseNumber(words[i%len(words)])
		if err := cmp.Or(err, model.CheckRange(clouds[i], 0, 100)); err != nil {
			return clouds, err
		}
	}
	return clouds, nil
}

// String writes what ParseClouds reads.
func (c Clouds) String() string {
	if slices.Min(c[:]) == slices.Max(c[:]) {
		return model.FormatNumber(c[0])
	}
	words := make([]string, len(c))
	for i, pct := range c {
		words[i] = model.FormatNumber(pct)
	}
	return strings.Join(words, " ")
}

// Verdict is how a node's supply fares.
type Verdict uint8

// The verdicts, the most urgent first.
const (
	RunsOut Verdict = iota
	Tight           // it lasts, but without reserveDays in hand
	Lasts
	BatteryOnly // it has no panel, or none that is known
	Unknown     // a current or the battery is not known
)

func (v Verdict) String() string {
	return [...]string{"runs_out", "tight", "lasts", "battery_only", "unknown"}[v]
}

// Verdicts lists every verdict.
var Verdicts = []Verdict{RunsOut, Tight, Lasts, BatteryOnly, Unknown}

// Label is the verdict for people.
func (v Verdict) Label() i18n.Msg {
	return [...]i18n.Msg{i18n.Msg("runs out"), i18n.Msg("barely lasts"), i18n.Msg("lasts the year"), i18n.Msg("battery only"), i18n.Msg("figures missing")}[v]
}

// Budget is one node's energy. A figure that needs something unknown is absent.
type Budget struct {
	Node    *model.Node
	Power   model.Power // the node's own figures, else its device's
	Verdict Verdict
	Missing []*model.Setting[model.Node]

	Airtime     float64 // the share of the time that it sends
	MeanMA      model.Opt[float64]
	UseWh       model.Opt[float64] // a day
	BatteryDays model.Opt[float64] // from full, with no sun

	Shade   *Shade               // nil if a current is not known
	Months  []Month              // from January; none without a panel
	RunsOut model.Opt[time.Time] // its year means nothing
	// The least panel that keeps the reserve with this battery, and the least battery with this panel.
	NeedsPanelW, NeedsBatteryMAh model.Opt[float64]
}

// Report is the budgets of some nodes, the most urgent first.
type Report struct {
	Budgets     []*Budget
	Assumptions Assumptions
	Options     study.Options
	Links       *link.Table
}

// With returns the nodes that have one of these verdicts.
func (r *Report) With(verdicts ...Verdict) (nodes []*model.Node) {
	for _, b := range r.Budgets {
		if slices.Contains(verdicts, b.Verdict) {
			nodes = append(nodes, b.Node)
		}
	}
	return nodes
}

// Assess simulates the mesh to learn each node's airtime, and draws up the budgets of these nodes, or with none of all.
func Assess(
	ctx context.Context, table *link.Table, nodes []*model.Node, options study.Options, a Assumptions, progress work.Progress,
) (*Report, error) {
	if err := a.check(); err != nil {
		return nil, err
	}
	network, err := sim.NewNetwork(ctx, table)
	if err != nil {
		return nil, err
	}
	if len(nodes) == 0 {
		nodes = table.Scene.Active()
	}
	load, err := study.Run(ctx, network, options, progress.Part(0, 0.8))
	if err != nil {
		return nil, err
	}
	r := &Report{Budgets: make([]*Budget, len(nodes)), Assumptions: a, Options: load.Options, Links: table}
	err = work.Each(ctx, len(nodes), progress.Part(0.8, 1), func(i int) error {
		place, err := network.Place(nodes[i].ID)
		if err == nil {
			r.Budgets[i] = NewBudget(&table.Sites[place].Station, table.Ground, load.Nodes[place].Estimates[study.NodeAirtime].Value.Mean, a)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(r.Budgets, func(a, b *Budget) int {
		return cmp.Or(cmp.Compare(a.Verdict, b.Verdict), cmp.Compare(a.BatteryDays.Value, b.BatteryDays.Value))
	})
	return r, nil
}

// Settings returns the settings of a node that a budget reads: the two currents, the battery and the panel.
func Settings() [4]*model.Setting[model.Node] {
	find := model.NodeSettings.Find
	return [4]*model.Setting[model.Node]{find("listen_ma"), find("send_ma"), find("battery_mah"), find("panel_w")}
}

// NewBudget draws up the budget of a placed station that sends for a share of the time. Its panel
// is taken to be as high as its antenna.
func NewBudget(st *model.Station, ground *terrain.Map, airtime float64, a Assumptions) *Budget {
	p := st.Power
	b := &Budget{Node: st.Node, Power: p, Airtime: airtime, Verdict: Unknown}
	for i, figure := range []model.Opt[float64]{p.ListenMA, p.SendMA, p.BatteryMAh, p.PanelW} {
		if !figure.Set {
			b.Missing = append(b.Missing, Settings()[i])
		}
	}
	if !p.ListenMA.Set || !p.SendMA.Set {
		return b
	}
	meanMA := p.ListenMA.Value*(1-airtime) + p.SendMA.Value*airtime
	b.MeanMA, b.UseWh = model.Some(meanMA), model.Some(24*meanMA*cellVolts/1000)
	usableWhPerMAh, latDeg := a.UsablePct/100*cellVolts/1000, st.Node.Position.Value.Lat()
	site := newPanel(latDeg, a.TiltDeg, FindHorizon(ground, st.Node.Position.Value, st.Node.HeightM))
	s := supply{
		yield: newYield(site, a), useWh: b.UseWh.Value, batteryWh: p.BatteryMAh.Value * usableWhPerMAh,
		panelW: p.PanelW.Value, summer: midwinter(latDeg) + daysInYear/2,
	}
	b.Shade = newShade(site, s.yield, a)
	if needWh := s.neededWh(); needWh.Set && s.panelW > 0 {
		const stepMAh = 100
		b.NeedsBatteryMAh = model.Some(stepMAh * math.Ceil(needWh.Value/usableWhPerMAh/stepMAh))
	}
	if !p.BatteryMAh.Set {
		return b
	}
	b.Verdict, b.NeedsPanelW = BatteryOnly, s.leastPanelW()
	if s.useWh > 0 {
		b.BatteryDays = model.Some(s.batteryWh / s.useWh)
	}
	if s.panelW > 0 {
		b.followYear(s)
	}
	return b
}

func (b *Budget) followYear(s supply) {
	months, runsOut := s.year()
	switch b.Months, b.RunsOut = months[:], runsOut; {
	case runsOut.Set:
		b.Verdict = RunsOut
	case !s.lasts():
		b.Verdict = Tight
	default:
		b.Verdict = Lasts
	}
}

// LowestCharge is the least share of the usable battery in the year. The node must have Months.
func (b *Budget) LowestCharge() float64 {
	return slices.MinFunc(b.Months, func(a, b Month) int { return cmp.Compare(a.LowestCharge, b.LowestCharge) }).LowestCharge
}

// DarkDays is the number of days in a year on which the node runs out.
func (b *Budget) DarkDays() (days int) {
	for _, m := range b.Months {
		days += m.DarkDays
	}
	return days
}
