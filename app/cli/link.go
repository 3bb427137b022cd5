package cli

import (
	"math"
	"strings"

	"github.com/spf13/cobra"

	"meshplan/app/linkwords"
	"meshplan/canvas/chart"
	"meshplan/canvas/profile"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/link"
)

func newLinkCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "link SCENE A B",
		Short:   i18n.T("Show one link: its budget in both directions, and its profile"),
		Example: "meshplan link hills.meshplan Marina \"East ridge\" --explain --plot profile.png",
	}
	plot := outputFlag(cmd, "plot", i18n.T("draw the profile into this file"), ".png")
	explain := cmd.Flags().Bool("explain", false, i18n.T("show the formula and the basis of every figure"))
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		d, err := s.examine(args[0], args[1], args[2])
		if err != nil {
			return err
		}
		if *plot != "" {
			picture := profile.Plot{Link: d, Titled: true}
			if err := writePlot(*plot, picture, chart.Export); err != nil {
				return err
			}
		}
		for _, warning := range linkwords.Warnings(d) {
			s.warn(warning)
		}
		return s.result(detailLink(d), func() { s.printLink(d, *explain) })
	}
	return cmd
}

func (s *session) examine(path, a, b string) (*link.Detail, error) {
	scene, ground, err := s.loadWithTerrain(path)
	if err != nil {
		return nil, err
	}
	ends, err := findPlaced(scene, a, b)
	if err != nil {
		return nil, err
	}
	return link.Examine(scene, ground, ends[0], ends[1])
}

func (s *session) printLink(d *link.Detail, explain bool) {
	a, b := d.A.Node.Label(), d.B.Node.Label()
	s.print(i18n.T("%s to %s: %s, bearing %.0f° (back %.0f°), %s MHz", a, b, i18n.Distance(d.DistanceM), d.BearingDeg, d.BackBearingDeg,
		i18n.Number(d.A.Tuning.FrequencyMHz, 3)), linkwords.Summary(&d.Pair), linkwords.Sight(d), "")
	budget, forward, reverse := linkwords.Budget(d), a+" → "+b, b+" → "+a
	rows := make([][]string, len(budget))
	for i, line := range budget {
		if rows[i] = []string{line.Label, line.Forward.Text, line.Reverse.Text}; line.Rank == linkwords.Part || line.Rank == linkwords.Aside {
			rows[i][0] = "  " + line.Label
		}
	}
	s.printTable([]string{"", forward, reverse}, rows)
	s.print("", strings.TrimSpace(i18n.T("These figures are calculated, not measured.")+" "+linkwords.Resolution(&d.Link)))
	if !explain {
		return
	}
	for _, line := range append(budget, linkwords.Geometry(d)...) {
		s.print("", line.Label+" ("+line.Basis.Label().String()+")")
		if line.Forward == line.Reverse {
			s.printFormula(i18n.T("Both ways"), line.Forward)
		} else {
			s.printFormula(forward, line.Forward)
			s.printFormula(reverse, line.Reverse)
		}
	}
}

func (s *session) printFormula(direction string, f linkwords.Figure) {
	s.print("  " + direction + ": " + f.Text)
	s.print(hanging("", f.Formula, 4)...)
}

// listedLink is the JSON of a link.
type listedLink struct {
	A             string       `json:"a"`
	B             string       `json:"b"`
	AID           string       `json:"a_id"`
	BID           string       `json:"b_id"`
	DistanceM     float64      `json:"distance_m"`
	PathLossDB    float64      `json:"path_loss_db"`
	DiffractionDB float64      `json:"diffraction_db"`
	LineOfSight   *bool        `json:"line_of_sight"`
	Terrain       string       `json:"terrain"`
	ResolutionM   *float64     `json:"resolution_m"`
	Uncertain     bool         `json:"uncertain"`
	Forward       listedSignal `json:"forward"`
	Reverse       listedSignal `json:"reverse"`
}

type listedSignal struct {
	RSSIDBm     float64 `json:"rssi_dbm"`
	SNRDB       float64 `json:"snr_db"`
	MarginDB    float64 `json:"margin_db"`
	Chance      float64 `json:"chance"`
	Probability float64 `json:"probability"`
	Verdict     string  `json:"verdict"`
	Hears       bool    `json:"hears"`
	Decrypts    bool    `json:"decrypts"`
	Pinned      bool    `json:"pinned"`
}

// fourPlaces drops the digits that only make JSON longer.
func fourPlaces(value float64) float64 { return math.Round(value*1e4)/1e4 + 0 }

func listLink(l *link.Link) listedLink {
	signal := func(s link.Signal) listedSignal {
		return listedSignal{
			RSSIDBm: fourPlaces(s.RSSIDBm), SNRDB: fourPlaces(s.SNRDB), MarginDB: fourPlaces(s.MarginDB), Chance: fourPlaces(s.Chance()),
			Probability: s.Probability(), Verdict: s.Grade().String(), Hears: s.Hears, Decrypts: s.Decrypts, Pinned: s.Pinned,
		}
	}
	return listedLink{
		l.A.Node.Label(), l.B.Node.Label(), l.A.Node.ID.String(), l.B.Node.ID.String(), fourPlaces(l.DistanceM), fourPlaces(l.LossDB),
		fourPlaces(l.DiffractionDB), orNull(l.Sight()), l.Terrain.String(),
		orNull(model.Opt[float64]{Value: link.Tenths(l.ResolutionM), Set: l.ResolutionM > 0}), l.Uncertain(), signal(l.Forward), signal(l.Reverse),
	}
}

// detailedLink is the JSON of the link command.
type detailedLink struct {
	listedLink
	Model          string       `json:"model"`
	FrequencyMHz   float64      `json:"frequency_mhz"`
	BearingDeg     float64      `json:"bearing_deg"`
	BackBearingDeg float64      `json:"back_bearing_deg"`
	ASurroundings  string       `json:"a_surroundings"`
	BSurroundings  string       `json:"b_surroundings"`
	TerrainLossDB  float64      `json:"terrain_loss_db"`
	ClassicLossDB  float64      `json:"classic_loss_db"`
	Worst          worstPoint   `json:"worst_point"`
	Budget         []budgetLine `json:"budget"`
	Warnings       []string     `json:"warnings"`
}

type worstPoint struct {
	DistanceM  float64 `json:"distance_m"`
	Lat        float64 `json:"lat"`
	Lon        float64 `json:"lon"`
	ClearanceM float64 `json:"clearance_m"`
	FresnelM   float64 `json:"fresnel_radius_m"`
}

type budgetLine struct {
	Key     string  `json:"key"`
	Basis   string  `json:"basis"`
	Forward float64 `json:"forward"`
	Reverse float64 `json:"reverse"`
}

func detailLink(d *link.Detail) detailedLink {
	worst := d.Profile.WorstPoint()
	detailed := detailedLink{
		listedLink: listLink(&d.Link), Model: d.Scene().Model.String(), FrequencyMHz: d.FrequencyMHz,
		BearingDeg: fourPlaces(d.BearingDeg), BackBearingDeg: fourPlaces(d.BackBearingDeg),
		ASurroundings: d.A.Surroundings.String(), BSurroundings: d.B.Surroundings.String(),
		TerrainLossDB: fourPlaces(d.Terms[model.TerrainModel].TotalDB()), ClassicLossDB: fourPlaces(d.Terms[model.ClassicModel].TotalDB()),
		Worst:    worstPoint{fourPlaces(worst.DistanceM), worst.At.Lat(), worst.At.Lon(), fourPlaces(worst.ClearanceM()), fourPlaces(worst.FresnelM)},
		Warnings: append([]string{}, linkwords.Warnings(d)...),
	}
	for _, line := range linkwords.Budget(d) {
		detailed.Budget = append(detailed.Budget, budgetLine{line.Key, line.Basis.String(), fourPlaces(line.Forward.Value), fourPlaces(line.Reverse.Value)})
	}
	return detailed
}
