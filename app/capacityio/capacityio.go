// Package capacityio reads and writes the files of the capacity study, for the window and the command line.
package capacityio

import (
	"context"
	"io"
	"path/filepath"
	"strconv"
	"strings"

	"meshplan/canvas/capacityplot"
	"meshplan/canvas/chart"
	"meshplan/model"
	"meshplan/model/capacity"
	"meshplan/model/stats"
	"meshplan/model/work"
	"meshplan/storage/importer"
	"meshplan/storage/safefile"
	"meshplan/storage/sheet"
)

// LoadTrack reads a GPX file.
func LoadTrack(path string) (capacity.Track, error) {
	points, err := importer.LoadTrack(path)
	if err != nil {
		return nil, err
	}
	track := make(capacity.Track, len(points))
	for i, p := range points {
		track[i] = capacity.TrackPoint{At: p.At, Time: p.Time}
	}
	return track, nil
}

// SavePNG writes a picture of a study.
func SavePNG(path string, plot capacityplot.Plot, s *capacity.Study) error {
	return safefile.Write(path, func(w io.Writer) error { return chart.WritePNG(w, plot.Of(s), plot.Export) })
}

// SaveWhole adds the sweep to a study, and writes all its pictures to a .png file or all its figures to any other.
func SaveWhole(ctx context.Context, path string, s *capacity.Study, progress work.Progress) error {
	s, err := s.WithSweep(ctx, progress)
	if err != nil {
		return err
	}
	if strings.EqualFold(filepath.Ext(path), ".png") {
		return SavePNG(path, capacityplot.All, s)
	}
	return SaveCSV(path, s)
}

// record is one figure. A file of these sorts, filters and pivots in any spreadsheet.
type record struct {
	table, subject, quantity string
	members, hysteresisDB    string
	value                    stats.Estimate
	published, terrain       string
}

func saveRecords(path string, records []record) error {
	header := []string{"table", "members", "hysteresis_db", "subject", "quantity", "value", "low_95", "high_95", "published", "terrain"}
	rows := make([][]string, len(records))
	for i, r := range records {
		rows[i] = []string{
			r.table, r.members, r.hysteresisDB, sheet.Text(r.subject), r.quantity,
			figure(r.value.Mean), figure(r.value.Low), figure(r.value.High), r.published, r.terrain,
		}
	}
	return safefile.Write(path, func(w io.Writer) error { return sheet.Write(w, header, rows) })
}

func figure(value float64) string { return strconv.FormatFloat(value, 'g', 8, 64) }

// hysteresis is the cell that tells figures under churn from the others.
func hysteresis(churn bool, hysteresisDB float64) string {
	if !churn {
		return ""
	}
	return model.FormatNumber(hysteresisDB)
}

func terrainCell(missing bool) string {
	if missing {
		return "missing"
	}
	return ""
}

// SaveCSV writes a study's rules, sweep, ladder and members.
func SaveCSV(path string, s *capacity.Study) error {
	terrain := terrainCell(s.TerrainWarning() != "")
	records := resultRecords(record{table: "rules", terrain: terrain}, &s.Result)
	for i := range s.Sweep {
		records = append(records, resultRecords(record{table: "sweep", terrain: terrain}, &s.Sweep[i])...)
	}
	exact := func(r record, quantity string, value float64) {
		r.quantity, r.value = quantity, stats.Of(value)
		records = append(records, r)
	}
	for _, m := range s.Ladder {
		r := record{table: "ladder", subject: "SF" + strconv.Itoa(m.SF) + "/" + model.FormatNumber(m.BandwidthKHz)}
		exact(r, "airtime_ms", m.AirtimeMS)
		exact(r, "needed_snr_db", m.NeedDB)
	}
	for _, m := range s.Cell.Nodes {
		r := record{table: "members", subject: m.Node.Label(), terrain: terrainCell(m.TerrainMissing)}
		exact(r, "distance_m", m.DistanceM)
		exact(r, "snr_db", m.SNRDB)
		if rung := s.Ladder.Rung(m.SNRDB); s.Ladder.Reaches(rung) {
			exact(r, "sf", float64(s.Ladder[rung].SF))
			exact(r, "bandwidth_khz", s.Ladder[rung].BandwidthKHz)
		}
	}
	return saveRecords(path, records)
}

func resultRecords(r record, result *capacity.Result) (records []record) {
	r.members, r.hysteresisDB = strconv.Itoa(result.Members), hysteresis(result.Churn, result.HysteresisDB)
	add := func(rule capacity.Rule, quantity string, value stats.Estimate) {
		r.subject, r.quantity, r.value = rule.Key(), quantity, value
		records = append(records, r)
	}
	for _, rule := range capacity.Rules {
		for _, q := range result.Quantities() {
			add(rule, q.Key(), result.Rules[rule].Get(q))
		}
	}
	add(capacity.PerLink, "gain", result.Gain)
	add(capacity.PerLink, "gross_gain", result.GrossGain)
	return records
}

// SavePublishedCSV writes the published tables with our figures beside them.
func SavePublishedCSV(path string, r *capacity.Reproduction) error {
	var records []record
	for _, row := range r.Ladder {
		subject := model.FormatNumber(row.DistanceM) + " m"
		records = append(records,
			record{table: "ladder", subject: subject, quantity: "snr_db", value: stats.Of(row.SNRDB), published: figure(row.PublishedSNRDB)},
			record{table: "ladder", subject: subject, quantity: "sf", value: stats.Of(float64(row.SF)), published: strconv.Itoa(row.PublishedSF)})
	}
	compare := func(table string, figures []capacity.Comparison) {
		for _, c := range figures {
			published := figure(c.Published)
			if c.AtMost {
				published = "<" + published
			}
			records = append(records, record{
				table: table, subject: c.Rule.Key(), quantity: c.Quantity.Key(), value: c.Ours, published: published,
				members: strconv.Itoa(c.Members), hysteresisDB: hysteresis(c.Churn, c.HysteresisDB),
			})
		}
	}
	compare("rules", r.Rules)
	compare("churn", r.Churn)
	compare("sweep", r.Sweep)
	compare("small_cells", r.SmallCells)
	for _, g := range r.Gains {
		records = append(records, record{
			table: "gains", subject: capacity.PerLink.Key(), quantity: "gain", value: g.Ours, published: figure(g.Published),
			members: strconv.Itoa(g.Members), hysteresisDB: hysteresis(g.Churn, capacity.PublishedHysteresisDB),
		})
	}
	return saveRecords(path, records)
}
