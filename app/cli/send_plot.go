package cli

import (
	"github.com/spf13/cobra"

	"meshplan/canvas/timeline"
	"meshplan/model/i18n"
	"meshplan/model/sim"
)

func timelineFlag(cmd *cobra.Command) *string {
	return outputFlag(cmd, "plot", i18n.T("draw the timeline of the last message into this file"), ".png")
}

// writeTimeline draws a message's timeline into a file, if one is named.
func writeTimeline(path string, r *sim.Result) error {
	if path == "" {
		return nil
	}
	plot := timeline.New(r).Whole()
	plot.Title = r.Summary()
	return writePlot(path, plot, plot.ExportView())
}
