package cli

import (
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"meshplan/app/report"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/storage/export"
)

// reported is the JSON of the report command.
type reported struct {
	File     string `json:"file"`
	Pages    int    `json:"pages"`
	Sheets   int    `json:"sheets"`
	Profiles int    `json:"profiles"`
}

func newReportCommand(s *session) *cobra.Command {
	options := report.DefaultOptions()
	cmd := &cobra.Command{
		Use:   "report SCENE FILE.pdf [NODE...]",
		Short: i18n.T("Write the field report as a PDF"),
		Long:  i18n.T("The report has the map, the coverage, the routes and areas, the check-up, the winter, the nodes, a parts list, a sheet for each site, the links that matter, a simulation and the assumptions. Name nodes to get sheets and profiles for them alone."),
		Example: "meshplan report hills.meshplan hills.pdf\n" +
			"meshplan report hills.meshplan saturday.pdf \"East ridge\" \"Water tower\" --lang ru",
	}
	sheets := countFlag(cmd, "sheets", strconv.Itoa(options.Sheets), 0, report.MaxPagesOfAKind, i18n.T("the most site sheets"))
	profiles := countFlag(cmd, "profiles", strconv.Itoa(options.Profiles), 0, report.MaxPagesOfAKind, i18n.T("the most links to show with a profile and a budget"))
	cmd.Flags().BoolVar(&options.Simulate, "simulate", options.Simulate, i18n.T("simulate a broadcast and an hour of traffic, unless --simulate=false"))
	cmd.Flags().BoolVar(&options.Contacts, "contacts", false, i18n.T("put in each site's contact, which is otherwise left out"))
	asked := parsedFlag(cmd, "ask", "LIST", strings.Join(options.Ask, ","),
		i18n.T("the commands whose answers become chapters, or none"), func(text string) ([]string, error) {
			return slices.DeleteFunc(strings.Split(text, ","), func(name string) bool { return name == "none" || name == "" }), nil
		})
	s.writes(cmd, fileAfterScene)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		options.Sheets, options.Profiles, options.Ask = *sheets, *profiles, *asked
		return s.writeReport(args[0], args[1], args[2:], options)
	}
	return cmd
}

func (s *session) writeReport(scenePath, path string, names []string, options report.Options) error {
	if export.Extension(path) != ".pdf" {
		return i18n.Errorf("%s: the name of a report must end in .pdf", path)
	}
	if err := checkNotScene(scenePath, path); err != nil {
		return err
	}
	for _, name := range options.Ask {
		if err := report.CheckQuestion(name); err != nil {
			return usageError{err}
		}
	}
	table, err := s.loadLinks(scenePath)
	if err != nil {
		return err
	}
	nodes, err := findPlaced(table.Scene, names...)
	if err != nil {
		return err
	}
	options.Sites, options.Ground, options.Workspace = model.IDs(nodes), s.mapGround(table.Scene), s.workspace
	written, err := report.Write(s.ctx, path, table, options, s.progress(i18n.T("Field report")))
	if err != nil {
		return err
	}
	return s.result(reported{
		File: path, Pages: written.Pages, Sheets: written.Sheets, Profiles: written.Profiles,
	}, func() { s.print(i18n.T("Wrote %s.", path)) })
}
