package cli

import (
	"strconv"

	"github.com/spf13/cobra"

	"meshplan/app/answer"
	"meshplan/app/question"
	"meshplan/app/question/all"
	"meshplan/app/report"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/link"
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
		Long:  i18n.T("The report has the map, the nodes, a sheet for each site, the links that matter, a simulation and the assumptions. Name nodes to get sheets and profiles for them alone."),
		Example: "meshplan report hills.meshplan hills.pdf\n" +
			"meshplan report hills.meshplan saturday.pdf \"East ridge\" \"Water tower\" --lang ru",
	}
	sheets := countFlag(cmd, "sheets", strconv.Itoa(options.Sheets), 0, report.MaxPagesOfAKind, i18n.T("the most site sheets"))
	profiles := countFlag(cmd, "profiles", strconv.Itoa(options.Profiles), 0, report.MaxPagesOfAKind, i18n.T("the most links to show with a profile and a budget"))
	cmd.Flags().BoolVar(&options.Simulate, "simulate", options.Simulate, i18n.T("simulate a broadcast and an hour of traffic, unless --simulate=false"))
	asked := cmd.Flags().StringSlice("ask", nil, i18n.T("add a chapter with the answer of each of these commands, such as check,winter"))
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		options.Sheets, options.Profiles = *sheets, *profiles
		return s.writeReport(args[0], args[1], args[2:], *asked, options)
	}
	return cmd
}

func (s *session) writeReport(scenePath, path string, names, asked []string, options report.Options) error {
	if export.Extension(path) != ".pdf" {
		return i18n.Errorf("%s: the name of a report must end in .pdf", path)
	}
	if err := checkNotScene(scenePath, path); err != nil {
		return err
	}
	table, err := s.loadLinks(scenePath)
	if err != nil {
		return err
	}
	nodes, err := findPlaced(table.Scene, names...)
	if err != nil {
		return err
	}
	options.Sites, options.Ground = model.IDs(nodes), s.mapGround(table.Scene)
	if options.Answers, err = s.answerAll(asked, table); err != nil {
		return err
	}
	written, err := report.Write(s.ctx, path, table, options, s.progress(i18n.T("Field report")))
	if err != nil {
		return err
	}
	return s.result(reported{path, written.Pages, written.Sheets, written.Profiles}, func() { s.print(i18n.T("Wrote %s.", path)) })
}

// answerAll asks some questions with their defaults.
func (s *session) answerAll(names []string, table *link.Table) (chapters []answer.Chapter, err error) {
	w := s.world()
	w.Scene, w.Ground, w.Earlier = table.Scene, table.Ground, table
	for _, name := range names {
		newQuestion := all.Find(name)
		if newQuestion == nil {
			return nil, usageError{i18n.Errorf("--ask: %q is not a command that answers a question", name)}
		}
		if _, missing := (question.Values{}).Missing(newQuestion().Inputs()); missing {
			return nil, usageError{i18n.Errorf("--ask: %s needs more than a scene; run it with --pdf instead", name)}
		}
		result, err := question.Ask(s.ctx, newQuestion, nil, w)
		if err != nil {
			return nil, err
		}
		chapters = append(chapters, answer.Chapter{Title: newQuestion().About().Title, Answer: result.Value()})
	}
	return chapters, nil
}
