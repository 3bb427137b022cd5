package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"meshplan/model"
	"meshplan/model/coverage"
	"meshplan/model/i18n"
	"meshplan/storage/rasterout"
)

func newCoverageCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "coverage SCENE [NODE...]",
		Short: i18n.T("Map where nodes can be heard"),
		Long:  i18n.T("Maps the named nodes, or all that are switched on, for a handheld with an antenna of 0 dBi. A .tif holds the values themselves; .png, .kmz and .geojson hold the classes of the legend."),
		Example: "meshplan coverage hills.meshplan \"East ridge\" --radius 30km --out ridge.tif\n" +
			"meshplan coverage hills.meshplan --radius 10km --quantity two-way --out mesh.kmz",
	}
	out := parsedFlag(cmd, "out", "FILE", "", i18n.T("write the map to this file: %s", strings.Join(rasterout.Extensions, ", ")),
		func(path string) (string, error) { return path, rasterout.Check(path) })
	request := coverageFlags(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		m, err := s.cover(args[0], args[1:], request())
		if err != nil {
			return err
		}
		files := []string{}
		if *out != "" {
			if files, err = rasterout.Write(*out, m); err != nil {
				return err
			}
		}
		for _, warning := range m.Warnings() {
			s.warn(warning)
		}
		return s.result(summariseCoverage(m, files), func() { s.printCoverage(m, files) })
	}
	return cmd
}

// coverageFlags adds the flags that describe a map, and returns what reads them once they are parsed.
func coverageFlags(cmd *cobra.Command) func() coverage.Request {
	radiusM := lengthFlag(cmd, "radius", "30km", i18n.T("how far from each node to look"))
	quantity := valueFlag(cmd, "quantity", coverage.Quantities, i18n.T("what to map; the signal level unless given"))
	cellM := lengthFlag(cmd, "cell", "", i18n.T("the size of a cell; the terrain's unless given"))
	heightM := lengthFlag(cmd, "rx-height", "2", i18n.T("the handheld's height above the ground"))
	surroundings := valueFlag(cmd, "rx-surroundings", model.Environments, i18n.T("what stands around the handheld; unless given, the scene's environment, or open on a summit"))
	placement := valueFlag(cmd, "rx-placement", model.Placements, i18n.T("where the handheld is; outdoors unless given"))
	powerDBm := numberFlag(cmd, "rx-power", "", coverage.MinTxPowerDBm, coverage.MaxTxPowerDBm, i18n.T("what the handheld sends for two-way reach, in dBm; 22 unless given, within the region's limit"))
	return func() coverage.Request {
		return coverage.Request{
			Quantity: quantity.Or(coverage.Signal), RadiusM: *radiusM, CellM: *cellM, Placement: placement.Or(model.Outdoors),
			Receiver:   coverage.Receiver{HeightM: *heightM, Surroundings: *surroundings},
			TxPowerDBm: model.Opt[float64]{Value: *powerDBm, Set: cmd.Flags().Changed("rx-power")},
		}
	}
}

func (s *session) cover(path string, names []string, r coverage.Request) (*coverage.Map, error) {
	scene, ground, err := s.loadWithTerrain(path)
	if err != nil {
		return nil, err
	}
	if r.Nodes, err = findPlaced(scene, names...); err != nil {
		return nil, err
	}
	r.Nodes = scene.Pick(model.IDs(r.Nodes)...) // a node that is named twice counts once
	m, err := coverage.Calculate(s.ctx, scene, ground, r, nil, s.progress(i18n.T("Coverage")))
	if err == nil && m.Cells == 0 {
		err = i18n.Errorf("there is no terrain under %s, so coverage is unknown; get some with terrain download or terrain add", m.Sites[0].Node.Label())
	}
	return m, err
}

// coverageSummary is the JSON of the coverage command.
type coverageSummary struct {
	Cells      int           `json:"cells"`
	CoveredKm2 float64       `json:"covered_km2"`
	UnknownKm2 float64       `json:"unknown_km2"`
	Quantity   string        `json:"quantity"`
	CellM      float64       `json:"cell_m"`
	Width      int           `json:"width"`
	Height     int           `json:"height"`
	Legend     []legendEntry `json:"legend"`
	Files      []string      `json:"files"`
}

type legendEntry struct {
	Label   string  `json:"label"`
	Colour  string  `json:"colour"`
	AreaKm2 float64 `json:"area_km2"`
}

func summariseCoverage(m *coverage.Map, files []string) coverageSummary {
	summary := coverageSummary{
		m.Cells, fourPlaces(m.CoveredKm2), fourPlaces(m.UnknownKm2), m.Request.Quantity.String(), fourPlaces(m.CellM()), m.Rect.Dx(), m.Rect.Dy(), nil, files,
	}
	for _, class := range m.Legend {
		summary.Legend = append(summary.Legend, legendEntry{class.Label(), class.Hex(), fourPlaces(class.AreaKm2)})
	}
	return summary
}

func (s *session) printCoverage(m *coverage.Map, files []string) {
	s.print(m.Title(), m.Summary(), "")
	rows := make([][]string, len(m.Legend))
	for i, class := range m.Legend {
		rows[i] = []string{class.Hex(), class.Label(), i18n.Area(class.AreaKm2)}
	}
	s.printTable([]string{i18n.T("Colour"), m.Request.Quantity.Label().String(), i18n.T("Area")}, rows)
	if len(files) > 0 {
		s.print("", i18n.T("Wrote %s.", strings.Join(files, ", ")))
	}
}
