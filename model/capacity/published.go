package capacity

import (
	"context"
	"slices"

	"meshplan/model/i18n"
	"meshplan/model/stats"
	"meshplan/model/work"
)

// PublishedDraws is the number of geometries that the study averaged.
const PublishedDraws = 8

// Quantity is one of a rule's Figures.
type Quantity uint8

// The quantities.
const (
	PPS Quantity = iota
	Reach
	SF
	Flips
)

// Key names the quantity in JSON and CSV.
func (q Quantity) Key() string { return [...]string{"pps", "reach", "sf", "flips"}[q] }

// MarshalText writes the Key.
func (q Quantity) MarshalText() ([]byte, error) { return []byte(q.Key()), nil }

// String is what people call the quantity.
func (q Quantity) String() string {
	return [...]i18n.Msg{i18n.Msg("Packets/s"), i18n.Msg("Reach"), i18n.Msg("SF"), i18n.Msg("Flips")}[q].String()
}

// Get returns one of the figures.
func (f Figures) Get(q Quantity) stats.Estimate {
	return [...]stats.Estimate{f.PPS, f.Reach, f.SF, f.Flips}[q]
}

// Comparison is a published figure beside ours.
type Comparison struct {
	Members      int            `json:"members"`
	Churn        bool           `json:"churn"`
	HysteresisDB float64        `json:"hysteresis_db"`
	Rule         Rule           `json:"rule"`
	Quantity     Quantity       `json:"quantity"`
	Published    float64        `json:"published"`
	AtMost       bool           `json:"at_most,omitempty"` // the study gives only this upper bound
	Ours         stats.Estimate `json:"ours"`
}

// GainComparison is a published gain of per-link over per-cell beside ours.
type GainComparison struct {
	Members   int            `json:"members"`
	Churn     bool           `json:"churn"`
	Published float64        `json:"published"`
	Ours      stats.Estimate `json:"ours"`
}

// LadderComparison is a published row of distance, SNR and SF beside ours. An SF of zero is unreachable.
type LadderComparison struct {
	DistanceM      float64 `json:"distance_m"`
	PublishedSNRDB float64 `json:"published_snr_db"`
	SNRDB          float64 `json:"snr_db"`
	PublishedSF    int     `json:"published_sf"`
	SF             int     `json:"sf"`
}

// Reproduction is every published table with our figures beside it.
type Reproduction struct {
	Draws      int                `json:"draws"`
	Runs       int                `json:"runs"`
	Ladder     []LadderComparison `json:"ladder"`
	Rules      []Comparison       `json:"rules"`
	Churn      []Comparison       `json:"churn"`
	Sweep      []Comparison       `json:"sweep"`
	SmallCells []Comparison       `json:"small_cells"` // their flips under churn
	Gains      []GainComparison   `json:"gains"`
}

// PublishedHysteresisDB is the hysteresis of the study's tables, apart from its sweep.
const PublishedHysteresisDB = 2.5

func publishedHysteresesDB() []float64 { return []float64{0, 1, 2, PublishedHysteresisDB, 3, 5} }

// column is one quantity of one rule.
type column struct {
	rule     Rule
	quantity Quantity
}

// published returns the study's figures.
func published() *Reproduction {
	r := &Reproduction{
		Gains: []GainComparison{
			{Members: 10, Published: 1.70}, {Members: 50, Published: 1.94}, {Members: 200, Published: 2.00},
			{Members: 50, Churn: true, Published: 5.6}, {Members: 200, Churn: true, Published: 5.0},
		},
	}
	for _, row := range [][3]float64{{300, 28, 7}, {1000, 13, 7}, {2000, 5, 7}, {4000, -3, 8}, {8000, -11, 11}, {15_000, -19, 0}} {
		r.Ladder = append(r.Ladder, LadderComparison{DistanceM: row[0], PublishedSNRDB: row[1], PublishedSF: int(row[2])})
	}
	row := func(of Comparison, columns []column, values ...float64) (figures []Comparison) {
		for i, c := range columns {
			of.Rule, of.Quantity, of.Published = c.rule, c.quantity, values[i]
			figures = append(figures, of)
		}
		return figures
	}
	columns := []column{{Static, PPS}, {Static, Reach}, {PerCell, PPS}, {PerCell, SF}, {PerLink, PPS}, {Oracle, PPS}, {Oracle, Reach}, {Oracle, SF}}
	r.Rules = slices.Concat(
		row(Comparison{Members: 10}, columns, 0.873, 7.6, 0.760, 9.8, 1.295, 1.053, 6.9, 8.5),
		row(Comparison{Members: 50}, columns, 0.833, 36.4, 0.632, 10, 1.225, 1.105, 17.1, 7.2),
		row(Comparison{Members: 200}, columns, 0.861, 150.4, 0.632, 10, 1.266, 1.159, 73.4, 7.2),
	)
	churning := func(members int, hysteresisDB float64) Comparison {
		return Comparison{Members: members, Churn: true, HysteresisDB: hysteresisDB}
	}
	columns = []column{{PerCell, PPS}, {PerLink, PPS}, {PerCell, Flips}, {PerLink, Flips}}
	r.Churn = slices.Concat(
		row(churning(50, PublishedHysteresisDB), columns, 0.144, 0.804, 0, 0.382),
		row(churning(200, PublishedHysteresisDB), columns, 0.142, 0.716, 0, 0.409),
	)
	flips, pps := []float64{0.436, 0.416, 0.394, 0.382, 0.371, 0.326}, []float64{0.902, 0.863, 0.823, 0.804, 0.784, 0.706}
	for i, h := range publishedHysteresesDB() {
		r.Sweep = append(r.Sweep, row(churning(50, h), []column{{PerLink, Flips}, {PerLink, PPS}}, flips[i], pps[i])...)
	}
	for _, members := range []int{5, 10, 20} {
		bound := churning(members, PublishedHysteresisDB)
		bound.AtMost = true
		r.SmallCells = append(r.SmallCells, row(bound, []column{{PerCell, Flips}}, 0.005)...)
	}
	return r
}

// Reproduce works out every published table from the study's own inputs, with this many draws, runs
// under churn, and seed.
func Reproduce(ctx context.Context, draws, runs int, seed uint64, progress work.Progress) (*Reproduction, error) {
	in := Defaults()
	in.Draws, in.Runs, in.Seed = draws, runs, seed
	results, err := publishedCells(ctx, in, progress)
	if err != nil {
		return nil, err
	}
	find := func(members int, churn bool, hysteresisDB float64) *Result {
		return &results[slices.IndexFunc(results, func(r Result) bool {
			return r.Members == members && r.Churn == churn && (!churn || r.HysteresisDB == hysteresisDB)
		})]
	}
	r, ladder := published(), in.Ladder()
	r.Draws, r.Runs = draws, runs
	for _, table := range [][]Comparison{r.Rules, r.Churn, r.Sweep, r.SmallCells} {
		for i, c := range table {
			table[i].Ours = find(c.Members, c.Churn, c.HysteresisDB).Rules[c.Rule].Get(c.Quantity)
		}
	}
	for i, g := range r.Gains {
		r.Gains[i].Ours = find(g.Members, g.Churn, PublishedHysteresisDB).Gain
	}
	for i := range r.Ladder {
		row := &r.Ladder[i]
		row.SNRDB = in.SNRDB(row.DistanceM)
		if rung := ladder.Rung(row.SNRDB); ladder.Reaches(rung) {
			row.SF = ladder[rung].SF
		}
	}
	return r, nil
}

// publishedCells returns a result for every cell that the published tables speak of.
func publishedCells(ctx context.Context, in Inputs, progress work.Progress) ([]Result, error) {
	var results []Result
	sizes := []int{5, 10, 20, 50, 200}
	for i, members := range sizes {
		cell, hysteresesDB := Cell{Inputs: in}, []float64{PublishedHysteresisDB}
		cell.Members = members
		if members == 50 {
			hysteresesDB = publishedHysteresesDB()
		}
		still, err := cell.Run(ctx, nil)
		if err != nil {
			return nil, err
		}
		churned, err := cell.Sweep(ctx, hysteresesDB, progress.Step(i, len(sizes)))
		if err != nil {
			return nil, err
		}
		results = append(append(results, still), churned...)
	}
	return results, nil
}
