package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"meshplan/model/i18n"
	"meshplan/model/link"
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
			links, err := table.Links(s.ctx, nil)
			if err != nil {
				return err
			}
			listing := linkListing{make([]listedLink, len(links))}
			for i := range links {
				listing.Links[i] = listLink(&links[i])
			}
			return s.result(listing, func() { s.printLinks(links, len(table.Sites)) })
		},
	}
}

type linkListing struct {
	Links []listedLink `json:"links"`
}

func (s *session) printLinks(links []link.Link, nodes int) {
	if len(links) == 0 {
		s.print(i18n.T("There are no usable links. Nodes switched on and placed: %d.", nodes))
		return
	}
	rows := make([][]string, len(links))
	for i := range links {
		l := &links[i]
		rows[i] = []string{
			l.A.Node.Label(), l.B.Node.Label(), i18n.Distance(l.DistanceM), i18n.T("%.1f dB", link.Tenths(l.LossDB)),
			i18n.T("%.1f dB", link.Tenths(l.Forward.MarginDB)), i18n.T("%.1f dB", link.Tenths(l.Reverse.MarginDB)),
			l.Weaker().Verdict().Label().String(), strings.Join(l.Remarks(), ", "),
		}
	}
	s.printTable([]string{
		"A", "B", i18n.T("Distance"), i18n.T("Path loss"), i18n.T("Margin") + " A → B", i18n.T("Margin") + " B → A", i18n.T("Verdict"), i18n.T("Remarks"),
	}, rows)
	s.print("", i18n.T("These figures are calculated, not measured."))
}
