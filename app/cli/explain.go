package cli

import (
	"github.com/spf13/cobra"

	"meshplan/assets"
	"meshplan/model/i18n"
)

// pageWidth fits a terminal of the usual size.
const pageWidth = 80

func newHowItWorksCommand(s *session) *cobra.Command {
	return &cobra.Command{
		Use:   "how-it-works",
		Short: i18n.T("Explain the calculations, their limits and their sources"),
		RunE: func(*cobra.Command, []string) error {
			page := assets.HowItWorks(string(i18n.Current()))
			return s.result(map[string]string{"markdown": page}, func() { s.print(plainText(page, pageWidth)...) })
		},
	}
}
