package cli

import (
	"io"

	"github.com/spf13/cobra"

	"meshplan/canvas/chart"
	"meshplan/canvas/timeline"
	"meshplan/model/i18n"
	"meshplan/model/sim"
	"meshplan/storage/safefile"
)

func timelineFlag(cmd *cobra.Command) *string {
	return parsedFlag(cmd, "plot", "FILE.png", "", i18n.T("draw the timeline of the last message into this file"), parsePNGName)
}

// writeTimeline draws a message's timeline into a file, if one is named.
func writeTimeline(path string, r *sim.Result) error {
	if path == "" {
		return nil
	}
	plot := timeline.New(r).Whole()
	plot.Title = r.Summary()
	return safefile.Write(path, func(w io.Writer) error { return chart.WritePNG(w, plot, plot.ExportView()) })
}
