package tdma

import (
	"context"
	"io"
	"strconv"

	"meshplan/canvas/chart"
	"meshplan/model"
	"meshplan/model/capacity"
	"meshplan/model/stats"
	"meshplan/model/work"
	"meshplan/storage/safefile"
	"meshplan/storage/sheet"
)

// savePictures works out whatever the chosen picture still needs. Like saveFigures it names no file, so
// that the verdict stays the command's last word.
func (s finding) savePictures(ctx context.Context, path string, progress work.Progress) ([]string, error) {
	study, err := s.picture.Prepare(ctx, s.Study, progress)
	if err != nil {
		return nil, err
	}
	return nil, safefile.Write(path, func(w io.Writer) error { return chart.WritePNG(w, s.picture.Of(study), s.picture.Export) })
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

// saveFigures writes a study's rules, sweep, sizes, ladder and members.
func (s finding) saveFigures(_ context.Context, path string, _ work.Progress) ([]string, error) {
	members, track := s.TerrainGaps()
	terrain := terrainCell(members > 0 || track)
	records := resultRecords(record{table: "rules", terrain: terrain}, &s.Result)
	for i := range s.Sweep {
		records = append(records, resultRecords(record{table: "sweep", terrain: terrain}, &s.Sweep[i])...)
	}
	for i := range s.Sizes {
		records = append(records, resultRecords(record{table: "sizes", terrain: terrain}, &s.Sizes[i])...)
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
	return nil, saveRecords(path, records)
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

// savePublished writes the published tables with our figures beside them.
func savePublished(path string, r *capacity.Reproduction) error {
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
