package ask

import (
	"meshplan/app/answer"
	"meshplan/app/question"
	"meshplan/model/i18n"
)

// wording is all that the words of a result depend on.
type wording struct {
	language i18n.Language
	imperial bool
}

func wordingNow() wording { return wording{language: i18n.Current(), imperial: i18n.Imperial()} }

// worded writes a result's answer at once, on the goroutine of the work, because a table of thousands of rows
// would hold up the window. The answer is kept until the language or the units change.
func worded(result *question.Result[question.Describe]) *question.Result[question.Describe] {
	keptIn := wordingNow()
	kept := result.Value()
	ready := *result
	ready.Value = func() *answer.Answer {
		if keptIn != wordingNow() {
			keptIn, kept = wordingNow(), result.Value()
		}
		return kept
	}
	return &ready
}
