package cli

import (
	"meshplan/model/capacity"
	"meshplan/model/stats"
)

func (c *capacityCommand) printTables(tables []capacity.Table) {
	c.print(capacity.Disclaimer.String())
	for _, t := range tables {
		c.print("", t.Title)
		c.printTable(t.Header, t.Rows)
		if t.Note != "" {
			c.print(wrap(t.Note, helpWidth)...)
		}
	}
}

func (c *capacityCommand) printStudy(study *capacity.Study) {
	tables := []capacity.Table{study.LadderTable()}
	if study.Cell.Coordinator != nil {
		tables = append(tables, study.MembersTable())
	}
	tables = append(tables, study.RulesTable())
	if c.sweep {
		tables = append(tables, study.SweepTable())
	}
	c.printTables(tables)
	for _, sentence := range append(study.Findings(), study.Verdict()) {
		c.print("", sentence)
	}
}

// capacityJSON is the JSON of capacity.
type capacityJSON struct {
	comparedRules
	Members     int             `json:"members"`
	Draws       int             `json:"draws"`
	Seed        uint64          `json:"seed"`
	Best        *capacity.Rule  `json:"best"` // null if nobody is reachable
	Verdict     string          `json:"verdict"`
	Ladder      []cellMode      `json:"ladder"`
	Sweep       []comparedRules `json:"sweep,omitempty"`
	Coordinator string          `json:"coordinator,omitempty"`
	Nodes       []cellMember    `json:"nodes,omitempty"`
	Holdback    *cellHoldback   `json:"holdback,omitempty"`
}

type comparedRules struct {
	Static       ruleFigures `json:"static"`
	PerCell      ruleFigures `json:"per_cell"`
	PerLink      ruleFigures `json:"per_link"`
	Oracle       ruleFigures `json:"oracle"`
	HysteresisDB *float64    `json:"hysteresis_db,omitempty"`
	Gain         float64     `json:"gain"`
	GainCI       [2]float64  `json:"gain_ci95"`
	GrossGain    float64     `json:"gross_gain"`
}

type ruleFigures struct {
	PPS     float64     `json:"pps"`
	PPSCI   [2]float64  `json:"pps_ci95"`
	Reach   float64     `json:"reach"`
	ReachCI [2]float64  `json:"reach_ci95"`
	SF      *float64    `json:"sf"` // null if the rule never had one
	Flips   *float64    `json:"flips,omitempty"`
	FlipsCI *[2]float64 `json:"flips_ci95,omitempty"`
}

type cellMode struct {
	SF           int     `json:"sf"`
	BandwidthKHz float64 `json:"bandwidth_khz"`
	AirtimeMS    float64 `json:"airtime_ms"`
	NeededSNRDB  float64 `json:"needed_snr_db"`
}

type cellMember struct {
	ID             string   `json:"id"`
	Name           string   `json:"name"`
	DistanceM      float64  `json:"distance_m"`
	SNRDB          float64  `json:"snr_db"`
	SF             *int     `json:"sf"` // null if unreachable
	BandwidthKHz   *float64 `json:"bandwidth_khz"`
	TerrainMissing bool     `json:"terrain_missing"`
}

type cellHoldback struct {
	Name                string  `json:"name"`
	SF                  int     `json:"sf"`
	Peers               int     `json:"peers"`
	PerCellWithout      float64 `json:"per_cell_pps_without"`
	PerLinkWithout      float64 `json:"per_link_pps_without"`
	PerCellWithoutPeers float64 `json:"per_cell_pps_without_peers"`
}

func describeCapacity(s *capacity.Study) capacityJSON {
	out := capacityJSON{
		comparedRules: compareRules(&s.Result), Members: s.Result.Members, Draws: s.Result.Draws, Seed: s.Cell.Seed, Verdict: s.Verdict(),
	}
	if s.Result.Reached() {
		out.Best = new(s.Result.Best())
	}
	for _, m := range s.Ladder {
		out.Ladder = append(out.Ladder, cellMode{m.SF, m.BandwidthKHz, m.AirtimeMS, m.NeedDB})
	}
	for i := range s.Sweep {
		out.Sweep = append(out.Sweep, compareRules(&s.Sweep[i]))
	}
	if s.Cell.Coordinator != nil {
		out.Coordinator = s.Cell.Coordinator.Label()
	}
	for _, m := range s.Cell.Nodes {
		member := cellMember{ID: m.Node.ID.String(), Name: m.Node.Label(), DistanceM: m.DistanceM, SNRDB: m.SNRDB, TerrainMissing: m.TerrainMissing}
		if rung := s.Ladder.Rung(m.SNRDB); s.Ladder.Reaches(rung) {
			member.SF, member.BandwidthKHz = &s.Ladder[rung].SF, &s.Ladder[rung].BandwidthKHz
		}
		out.Nodes = append(out.Nodes, member)
	}
	if h := s.Holdback; h != nil {
		out.Holdback = &cellHoldback{h.Member.Node.Label(), h.Mode.SF, h.Peers, h.Without.PerCell, h.Without.PerLink, h.WithoutPeers.PerCell}
	}
	return out
}

func compareRules(r *capacity.Result) comparedRules {
	interval := func(e stats.Estimate) [2]float64 { return [2]float64{e.Low, e.High} }
	figures := func(rule capacity.Rule) ruleFigures {
		f := r.Rules[rule]
		out := ruleFigures{PPS: f.PPS.Mean, PPSCI: interval(f.PPS), Reach: f.Reach.Mean, ReachCI: interval(f.Reach)}
		if f.SF.Mean > 0 {
			out.SF = &f.SF.Mean
		}
		if r.Churn {
			out.Flips, out.FlipsCI = &f.Flips.Mean, new(interval(f.Flips))
		}
		return out
	}
	out := comparedRules{
		Static: figures(capacity.Static), PerCell: figures(capacity.PerCell), PerLink: figures(capacity.PerLink), Oracle: figures(capacity.Oracle),
		Gain: r.Gain.Mean, GainCI: interval(r.Gain), GrossGain: r.GrossGain.Mean,
	}
	if r.Churn {
		out.HysteresisDB = &r.HysteresisDB
	}
	return out
}
