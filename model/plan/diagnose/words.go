package diagnose

import (
	"slices"

	"meshplan/model/i18n"
	"meshplan/model/mesh"
	"meshplan/model/plan"
	"meshplan/model/plan/whatif"
	"meshplan/model/sim/study"
)

// Words is a finding for people.
type Words struct {
	Title    string
	Evidence []string
	Advice   string // may be empty
}

// FixText says what the fix does to delivery. It is empty if there is none.
func (f *Finding) FixText() string {
	switch fix := f.Fix; {
	case fix == nil:
		return ""
	case fix.Confirmed():
		return i18n.T("Fix: %s. Delivery changes by %s points, confirmed by a second set of runs.", fix.Label(), whatif.Points(fix.Fresh))
	case len(fix.With(whatif.CutOff)) > 0:
		return i18n.T("Fix: %s. Delivery changes by %s points, and it cuts off: %s.", fix.Label(), whatif.Points(fix.Gain), plan.Names(fix.With(whatif.CutOff)))
	case whatif.Judge(fix.Gain) == whatif.WithinNoise:
		return i18n.T("Fix: %s. Its effect on delivery is within the noise.", fix.Label())
	default:
		return i18n.T("Fix: %s. Delivery changes by %s points.", fix.Label(), whatif.Points(fix.Gain))
	}
}

// Headline counts the findings.
func (r *Report) Headline() string {
	delivery := r.Baseline.Show(r.delivery)
	if len(r.Findings) == 0 {
		return i18n.T("Nothing wrong was found. Delivery is %s.", delivery)
	}
	var counts [Note + 1]int
	for _, f := range r.Findings {
		counts[f.Severity]++
	}
	return i18n.T("Problems: %d. Risks: %d. Minor: %d. Delivery is %s.", counts[Problem], counts[Risk], counts[Note], delivery)
}

// Summary implements plan.Answer. It gives every finding in full, numbered from 1.
func (r *Report) Summary() []string {
	lines := []string{r.Headline(), whatif.DeliveryHelp(), whatif.Conditions(r.Baseline.Options)}
	for i, f := range r.Findings {
		words := f.Words()
		lines = append(lines, "", i18n.T("%d. %s: %s", i+1, f.Severity.Label().String(), words.Title))
		for _, line := range slices.Concat(words.Evidence, []string{words.Advice, f.FixText()}) {
			if line != "" {
				lines = append(lines, "   "+line)
			}
		}
	}
	return lines
}

// Warnings implements plan.Answer.
func (r *Report) Warnings() []string {
	warnings := whatif.Doubts(r.Baseline)
	if o := r.Baseline; o.Options.Duration < mesh.Hour && o.Mean(study.PeakUtilisation) >= whatif.BusyShare {
		warnings = append(warnings, i18n.T("Runs shorter than an hour end before the queues fill, so this crowded mesh may deliver less than they show."))
	}
	if r.routersTried < r.routers {
		warnings = append(warnings, i18n.T("Routers tried as clients one by one: %d of %d. The others were tried only all at once.", r.routersTried, r.routers))
	}
	return warnings
}

// Table implements plan.Answer. The evidence is in the summary, so it has no rows.
func (r *Report) Table() plan.Table { return plan.Table{} }

// examples describes the first few of some items, and counts the rest.
func examples[T any](items []T, describe func(T) string) (lines []string) {
	for _, item := range items[:min(len(items), plan.MostNamed)] {
		lines = append(lines, describe(item))
	}
	if rest := len(items) - len(lines); rest > 0 {
		lines = append(lines, i18n.T("More like these: %d.", rest))
	}
	return lines
}
