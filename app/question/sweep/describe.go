package sweep

import (
	"meshplan/app/answer"
	"meshplan/app/question/simulated"
	"meshplan/model/i18n"
	"meshplan/model/plan/whatif"
	"meshplan/model/sim/study"
)

func describe(c *whatif.Comparison) *answer.Answer {
	a := simulated.Comparison{Comparison: c}.Answer(headline(c))
	if c.Recommended() == nil {
		a.Unmet = simulated.ErrNoAdvice
	}
	return a
}

func headline(c *whatif.Comparison) string {
	o := c.Foremost()
	label, gain, cutsOff := simulated.Label(o.Variant), whatif.Judge(o.Gain), len(o.With(whatif.CutOff)) > 0
	switch {
	case o.Varies == whatif.Chat:
		return trafficHeadline(c)
	case o.Confirmed():
		return i18n.T("Make the change: %s delivers more, and a second set of runs confirmed it.", label)
	case o.Promising():
		return i18n.T("Leave it as it is: %s looked better, but a second set of runs did not confirm it.", label)
	case cutsOff && gain == whatif.Higher:
		return i18n.T("It is a trade: %s delivers more overall, but cuts nodes off.", label)
	case o.Saturates && gain == whatif.Higher:
		return i18n.T("It is a trade: %s delivers more, but saturates the channel.", label)
	case len(c.Variants) > 1:
		return i18n.T("Leave it as it is: nothing that was tried delivers clearly more.")
	case cutsOff:
		return i18n.T("Leave it as it is: %s cuts nodes off.", label)
	case gain == whatif.Lower:
		return i18n.T("Leave it as it is: %s delivers less.", label)
	case c.Trend(o, study.PeakUtilisation) == whatif.Lower:
		return i18n.T("Either will do: %s delivers about as much, and leaves more of the channel free.", label)
	}
	return i18n.T("Leave it as it is: %s delivers about as much.", label)
}

func trafficHeadline(c *whatif.Comparison) string {
	if o := c.FirstDrop(); o != nil {
		return i18n.T("Delivery starts to fall at %s texts an hour.", i18n.Number(o.ChatPerHour.Value, 1))
	}
	return i18n.T("At none of these rates does delivery fall beyond the noise.")
}
