package compare

import (
	"meshplan/app/answer"
	"meshplan/app/question/simulated"
	"meshplan/model/i18n"
)

func describe(c simulated.Comparison) *answer.Answer {
	return c.Answer(c.DescribeDelivery(c.Variants[0]))
}

// invitation is what the window shows while there is only one version.
func invitation(pinned bool) *answer.Answer {
	a := &answer.Answer{
		Summary: []string{i18n.T("This version is the baseline now. Edit the scene, and then compare.")},
		JSON:    func(outcome answer.Outcome) any { return outcome },
	}
	if !pinned {
		a.Summary[0] = i18n.T("Pin this version and then edit the scene, or choose a file to compare with.")
		a.Explain = func(int) answer.Evidence {
			return answer.Evidence{Actions: []answer.Action{{Label: i18n.T("Pin this version as the baseline"), Pin: true}}}
		}
	}
	return a
}
