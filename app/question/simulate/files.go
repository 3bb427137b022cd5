package simulate

import (
	"context"
	"io"
	"strconv"

	"meshplan/app/answer"
	"meshplan/app/question/city"
	"meshplan/model"
	"meshplan/model/link"
	"meshplan/model/sim/study"
	"meshplan/model/stats"
	"meshplan/model/work"
	"meshplan/storage/safefile"
	"meshplan/storage/sheet"
)

func saving(r *study.Report, write func(io.Writer, *study.Report) error) answer.WriteFile {
	return func(_ context.Context, path string, _ work.Progress) ([]string, error) {
		return []string{path}, safefile.Write(path, func(w io.Writer) error { return write(w, r) })
	}
}

// writeFigures writes a row for each figure of the mesh. Here and in writeNodes, shares are from 0 to 1.
func writeFigures(w io.Writer, r *study.Report) error {
	var rows [][]string
	for f, measure := range study.Figures {
		rows = append(rows, append([]string{measure.Key}, cells(r, r.Estimates[f])...))
	}
	return sheet.Write(w, []string{"figure", "mean", "low_95", "high_95"}, rows)
}

func writeNodes(w io.Writer, r *study.Report) error {
	header, rows := []string{"name", "id"}, make([][]string, len(r.Nodes))
	for _, measure := range study.NodeFigures {
		header = append(header, measure.Key, measure.Key+"_low_95", measure.Key+"_high_95")
	}
	for i, n := range r.Nodes {
		rows[i] = []string{sheet.Text(n.Node.Label()), n.Node.ID.String()}
		for _, estimate := range n.Estimates {
			rows[i] = append(rows[i], cells(r, estimate)...)
		}
	}
	return sheet.Write(w, header, rows)
}

// cells is a mean and the ends of its interval, each empty if it is not known.
func cells(r *study.Report, e model.Opt[stats.Estimate]) []string {
	number := func(value float64) string { return strconv.FormatFloat(value, 'f', 6, 64) }
	switch {
	case !e.Set:
		return []string{"", "", ""}
	case len(r.Runs) == 1:
		return []string{number(e.Value.Mean), "", ""}
	}
	return []string{number(e.Value.Mean), number(e.Value.Low), number(e.Value.High)}
}

// list gives each figure's mean under its key, and its interval under the same key in "intervals".
func list(r *study.Report, table *link.Table) map[string]any {
	listing := listFigures(study.Figures[:], r.Estimates[:])
	if !r.Estimates[study.Reach].Set { // scripts rely on a number here
		listing[study.Figures[study.Reach].Key] = 0
	}
	listing["runs"], listing["duration_s"] = len(r.Runs), r.Options.Duration.Seconds()
	listing["terrain"] = table.Terrain().String()
	if r.StandIns > 0 {
		listing["stand_ins"] = r.StandIns
	}
	if r.ChannelUse.Set {
		listing["reported_utilisation"] = city.ListCheck(r.ChannelUse)
	}
	listing["hop_shares"], listing["latency_bins"] = r.Hops, r.Latency
	listing["nodes"] = answer.Each(r.Nodes, func(n study.NodeReport) map[string]any {
		node := listFigures(study.NodeFigures[:], n.Estimates[:])
		node["name"], node["id"] = n.Node.Label(), n.Node.ID.String()
		return node
	})
	return listing
}

func listFigures(measures []study.Measure, estimates []model.Opt[stats.Estimate]) map[string]any {
	intervals := map[string][2]float64{}
	listing := map[string]any{"intervals": intervals}
	for i, measure := range measures {
		listing[measure.Key] = nil
		if e := estimates[i]; e.Set {
			listing[measure.Key], intervals[measure.Key] = e.Value.Mean, [2]float64{e.Value.Low, e.Value.High}
		}
	}
	return listing
}
