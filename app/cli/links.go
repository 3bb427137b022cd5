package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"meshplan/app/linkwords"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/work"
)

func newLinksCommand(s *session) *cobra.Command {
	return &cobra.Command{
		Use:   "links SCENE",
		Short: i18n.T("List every usable link"),
		Long:  i18n.T("Lists the pairs of nodes that are switched on and have a margin of zero or more in at least one direction."),
		RunE: func(_ *cobra.Command, args []string) error {
			table, err := s.loadLinks(args[0])
			if err != nil {
				return err
			}
			if s.json {
				return s.streamLinks(table)
			}
			return s.printLinks(table)
		},
	}
}

func (s *session) streamLinks(table *link.Table) error {
	return s.streamJSON("links", func(write func(any) error) error {
		var progress work.Progress
		if !isTerminal(s.stdout) { // where the links themselves would show it
			progress = s.progress(i18n.T("Listing links"))
		}
		return table.EachLink(s.ctx, func(l link.Link) error {
			index, _ := table.Index(l.A.Node.ID)
			left := 1 - float64(index)/float64(len(table.Sites))
			progress.Report(1 - left*left) // later sites have fewer pairs left to list
			return write(listLink(&l))
		})
	})
}

// maxLinkRows bounds the readable table, which is held whole to align its columns.
const maxLinkRows = 100_000

func (s *session) printLinks(table *link.Table) error {
	count := 0
	for range table.Pairs(0) {
		if count++; count > maxLinkRows {
			return i18n.Errorf("a table shows at most %d links, and this scene has more; use --json, or switch some nodes off", maxLinkRows)
		}
	}
	if count == 0 {
		s.print(i18n.T("There are no usable links. Nodes switched on and placed: %d.", len(table.Sites)))
		return nil
	}
	rows := make([][]string, 0, count)
	err := table.EachLink(s.ctx, func(l link.Link) error {
		rows = append(rows, []string{
			l.A.Node.Label(), l.B.Node.Label(), linkwords.PairChance(&l.Pair),
			i18n.Distance(l.DistanceM), i18n.T("%.1f dB", link.Tenths(l.LossDB)),
			i18n.T("%.1f dB", link.Tenths(l.Forward.MarginDB)), i18n.T("%.1f dB", link.Tenths(l.Reverse.MarginDB)),
			l.Grade().Label().String(), strings.Join(linkwords.Remarks(&l), ", "),
		})
		return nil
	})
	if err != nil {
		return err
	}
	s.printTable([]string{
		"A", "B", i18n.T("Chance"),
		i18n.T("Distance"), i18n.T("Path loss"), i18n.T("Margin") + " A → B", i18n.T("Margin") + " B → A", i18n.T("Verdict"), i18n.T("Remarks"),
	}, rows)
	s.print("", strings.TrimSpace(i18n.T("These figures are calculated, not measured.")+" "+linkwords.TableResolution(table)))
	return nil
}
