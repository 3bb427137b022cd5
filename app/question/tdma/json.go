package tdma

import (
	"strings"

	"meshplan/model/capacity"
	"meshplan/model/stats"
)

// listing is the JSON of capacity.
type listing struct {
	comparedRules
	Members     int             `json:"members"`
	Draws       int             `json:"draws"`
	Seed        uint64          `json:"seed"`
	Best        *capacity.Rule  `json:"best"` // null if nobody is reachable
	Verdict     string          `json:"verdict"`
	Ladder      []cellMode      `json:"ladder"`
	Sweep       []comparedRules `json:"sweep,omitempty"`
	Sizes       []cellSize      `json:"sizes,omitempty"`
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
	SteadyGain   *float64    `json:"steady_gain,omitempty"`
}

type cellSize struct {
	Members int `json:"members"`
	comparedRules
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

func list(s *capacity.Study) listing {
	out := listing{
		comparedRules: compareRules(&s.Result), Members: s.Result.Members, Draws: s.Result.Draws, Seed: s.Cell.Seed,
		Verdict: strings.Join(verdict(s), " "),
	}
	if s.Result.Reached() {
		out.Best = new(s.Result.Best())
	}
	for _, m := range s.Ladder {
		out.Ladder = append(out.Ladder, cellMode{SF: m.SF, BandwidthKHz: m.BandwidthKHz, AirtimeMS: m.AirtimeMS, NeededSNRDB: m.NeedDB})
	}
	for i := range s.Sweep {
		out.Sweep = append(out.Sweep, compareRules(&s.Sweep[i]))
	}
	for i, r := range s.Sizes {
		out.Sizes = append(out.Sizes, cellSize{Members: r.Members, comparedRules: compareRules(&s.Sizes[i])})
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
		out.Holdback = &cellHoldback{
			Name: h.Member.Node.Label(), SF: h.Mode.SF, Peers: h.Peers,
			PerCellWithout: h.Without.PerCell, PerLinkWithout: h.Without.PerLink, PerCellWithoutPeers: h.WithoutPeers.PerCell,
		}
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
		out.HysteresisDB, out.SteadyGain = &r.HysteresisDB, new(r.SteadyGain())
	}
	return out
}
