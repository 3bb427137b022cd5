package loadstudy

import (
	"io"
	"strconv"

	"meshplan/app/ui/shell"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/sim/study"
	"meshplan/model/stats"
	"meshplan/storage/sheet"
)

func (r *results) exports() []shell.Command {
	report := r.outcome.Report
	export := func(label, name string, write func(io.Writer, *study.Report) error) shell.Command {
		return shell.Command{Label: label, Do: func() {
			r.ExportTo(label, name, shell.CSVFile(), func(w io.Writer) error { return write(w, report) })
		}}
	}
	return []shell.Command{export(i18n.T("Table of nodes"), "load-nodes", writeNodes), export(i18n.T("Whole mesh"), "load-mesh", writeFigures)}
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
