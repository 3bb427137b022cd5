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
	case o.Confirmed() && o.Fresh.Delivery.Mean >= whatif.LeastGain:
		return i18n.T("Make the change: “%s” delivers more, and further runs confirm it.", label)
	case o.Confirmed():
		return i18n.T("Make the change: “%s” delivers about as much, and is better in other ways.", label)
	case o.Standing == whatif.Fragile:
		return i18n.T("Too close to call: “%s” is better only if the links are just as calculated.", label)
	case o.Standing == whatif.Close:
		return i18n.T("Too close to call: “%s” may be a little better, but the runs cannot tell.", label)
	case cutsOff && gain == whatif.Higher:
		return i18n.T("It is a trade-off: “%s” delivers more overall, but cuts nodes off.", label)
	case o.Edge.Crowds() && gain == whatif.Higher:
		return i18n.T("It is a trade-off: “%s” delivers more, but saturates the channel.", label)
	case len(o.Sides.Exposed) > 0 && gain == whatif.Higher:
		return i18n.T("It is a trade-off: “%s” delivers more, but takes away a second path.", label)
	case len(o.Sides.Weakened) > 0 && gain != whatif.Lower:
		return i18n.T("Leave it as it is: “%s” fails handhelds on your routes or in your areas.", label)
	case o.Costly():
		return i18n.T("Leave it as it is: “%s” delivers more, but not enough to outweigh its drawbacks.", label)
	case gain == whatif.Higher && o.Standing == whatif.NoBetter:
		return i18n.T("Leave it as it is: “%s” looked better, but a second set of runs did not confirm it.", label)
	case gain == whatif.Lower && !cutsOff && o.Edge.Merit.Low > 0:
		return i18n.T("It is a trade-off: “%s” frees the channel, but delivers less.", label)
	case len(c.Variants) > 1:
		return i18n.T("Leave it as it is: nothing that was tried delivers clearly more.")
	case cutsOff:
		return i18n.T("Leave it as it is: “%s” cuts nodes off.", label)
	case gain == whatif.Lower:
		return i18n.T("Leave it as it is: “%s” delivers less.", label)
	case c.Trend(o, study.PeakUtilisation) == whatif.Lower && !o.Sides.Retunes:
		return i18n.T("Either will do: “%s” delivers about as much, and leaves more of the channel free.", label)
	}
	return i18n.T("Leave it as it is: “%s” delivers about as much.", label)
}

func trafficHeadline(c *whatif.Comparison) string {
	if o := c.FirstDrop(); o != nil {
		return i18n.T("Of the rates that were tried, the lowest at which delivery clearly falls is %s texts an hour.", i18n.Number(o.ChatPerHour.Value, 1))
	}
	return i18n.T("Delivery does not clearly fall at any of these rates.")
}
