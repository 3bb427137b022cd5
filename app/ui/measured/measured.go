// Package measured is what the window has for measurements beside their question: the banner after an
// import, and the survey.
package measured

import (
	"meshplan/app/question/measured"
	"meshplan/app/ui/ask"
	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/model/i18n"
)

const bannerKey = "measured"

// Install adds the feature to a window.
func Install(s *shell.Shell) {
	installSurvey(s)
	known := len(s.Scene().Measured)
	s.On(shell.Opened, func() {
		known = len(s.Scene().Measured)
		s.Banner(bannerKey, "")
	})
	// New measurements show nowhere else, so a banner points to their question.
	s.On(shell.SceneChanged, func() {
		count := len(s.Scene().Measured)
		switch {
		case count > known && !ask.Showing(s, measured.Name):
			s.Banner(bannerKey, i18n.T("Measurements in the scene: %d.", count),
				kit.Answer{Label: i18n.T("Compare with the model"), Do: func() { compare(s) }})
		case count < known:
			s.Banner(bannerKey, "")
		}
		known = count
	})
}

func compare(s *shell.Shell) {
	s.Banner(bannerKey, "")
	ask.Open(s, measured.Name, nil)
}
