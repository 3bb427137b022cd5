package check

import (
	"slices"
	"strings"

	"meshplan/app/answer"
	"meshplan/app/question/simulated"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/mesh"
	"meshplan/model/plan/diagnose"
	"meshplan/model/plan/whatif"
	"meshplan/model/sim/study"
	"meshplan/model/stats"
)

func describe(r *diagnose.Report) *answer.Answer {
	findings := answer.Each(r.Findings, func(f *diagnose.Finding) finding { return word(r, f) })
	a := &answer.Answer{
		Summary:  []string{headline(r)},
		Sections: []answer.Section{simulated.Routers(r.Routers)},
		Rows:     table(findings),
		JSON: func(outcome answer.Outcome) any {
			return listing{Findings: answer.Each(findings, finding.list), Routers: answer.Each(r.Routers, simulated.ListRouter), Outcome: outcome}
		},
	}
	if r.Lab != nil {
		a.Assumptions = []string{simulated.DeliveryHelp(), simulated.Conditions(r.Lab.Baseline.Options)}
		a.Warnings = doubts(r.Lab.Baseline)
		a.Load = r.Lab.Baseline.Report
	}
	a.InFull = slices.Concat(a.Summary, a.Assumptions)
	for i, f := range findings {
		a.Found = append(a.Found, i18n.T("Found so far: %s", f.title))
		a.InFull = append(a.InFull, "", i18n.T("%d. %s: %s", i+1, f.Severity.Label().String(), f.title))
		for _, line := range f.lines() {
			a.InFull = append(a.InFull, "   "+line)
		}
	}
	if len(findings) > 0 {
		a.Explain = func(row int) answer.Evidence { return findings[row].explain() }
	}
	return a
}

// choose returns the row of the finding with this number or, with none, of the first whose fix is
// confirmed. The error says why that row has nothing to apply.
func choose(findings []*diagnose.Finding, number model.Opt[int]) (row int, unmet error) {
	if number.Set {
		if number.Value > len(findings) || findings[number.Value-1].Fix == nil {
			return 0, i18n.Errorf("there is no finding %d with a fix, so the scene was left as it is", number.Value)
		}
		return number.Value - 1, nil
	}
	row = slices.IndexFunc(findings, func(f *diagnose.Finding) bool { return f.Fix != nil && f.Fix.Confirmed() })
	if row < 0 {
		return 0, simulated.ErrNoAdvice
	}
	return row, nil
}

func headline(r *diagnose.Report) string {
	found := tally(r.Findings)
	switch {
	case r.Lab == nil && found == "":
		return i18n.T("The links show nothing wrong.")
	case r.Lab == nil:
		return i18n.T("The links show %s.", found)
	case found == "":
		return i18n.T("Nothing wrong was found.") + " " + simulated.DescribeReach(r.Lab)
	}
	return i18n.T("Found %s.", found) + " " + simulated.DescribeReach(r.Lab)
}

// tally counts the findings of each severity that has any.
func tally(findings []*diagnose.Finding) string {
	var counts [diagnose.Note + 1]int
	for _, f := range findings {
		counts[f.Severity]++
	}
	var parts []string
	for severity, counted := range []i18n.Msg{i18n.Msg("%d problems"), i18n.Msg("%d risks"), i18n.Msg("%d minor points")} {
		if counts[severity] > 0 {
			parts = append(parts, counted.Format(counts[severity]))
		}
	}
	if last := len(parts) - 1; last > 0 {
		return i18n.T("%s and %s", strings.Join(parts[:last], ", "), parts[last])
	}
	return strings.Join(parts, "")
}

func doubts(o *whatif.Outcome) []string {
	warnings := simulated.Doubts(o)
	if o.Options.Duration < mesh.Hour && o.Mean(study.PeakUtilisation) >= whatif.BusyShare {
		warnings = append(warnings, i18n.T("Runs shorter than an hour end before the queues fill, so this crowded mesh may deliver less than they show."))
	}
	return warnings
}

func table(findings []finding) answer.Table {
	tones := [...]answer.Tone{diagnose.Problem: answer.Bad, diagnose.Risk: answer.Doubtful, diagnose.Note: answer.Faint}
	t := answer.Table{
		Name: i18n.T("Check-up"), Only: answer.InWindow,
		Columns: []answer.Column{{Title: i18n.T("Severity")}, {Title: i18n.T("Finding")}},
	}
	for _, f := range findings {
		severity := answer.Words(f.Severity.Label().String()).In(tones[f.Severity]).SortedAs(float64(f.Severity))
		t.Add(severity, answer.Words(f.title))
	}
	return t
}

type listing struct {
	Findings []listedFinding          `json:"findings"`
	Routers  []simulated.ListedRouter `json:"routers"`
	answer.Outcome
}

type listedFinding struct {
	Kind     diagnose.Kind `json:"kind"`
	Severity string        `json:"severity"`
	Hurts    float64       `json:"hurts"`
	Title    string        `json:"title"`
	Evidence []string      `json:"evidence"`
	Advice   string        `json:"advice"`
	Nodes    []string      `json:"nodes"`
	Affected []string      `json:"affected"`
	Pairs    [][]string    `json:"pairs"`
	Fix      *listedFix    `json:"fix"`
}

type listedFix struct {
	Label     string          `json:"label"`
	Value     string          `json:"value"`
	Gain      *stats.Estimate `json:"gain"`
	FreshGain *stats.Estimate `json:"fresh_gain"`
}

func (f finding) list() listedFinding {
	listed := listedFinding{
		Kind: f.Kind, Severity: f.Severity.String(), Hurts: answer.FourPlaces(f.report.Hurt(f.Finding)),
		Title: f.title, Evidence: f.evidence, Advice: f.advice,
		Nodes: answer.Labels(f.Nodes), Affected: answer.Labels(f.Affected),
		Pairs: answer.Each(f.Pairs, func(pair [2]*model.Node) []string { return answer.Labels(pair[:]) }),
	}
	if fix := f.Fix; fix != nil {
		listed.Fix = &listedFix{
			Label: simulated.Label(fix.Variant), Value: fix.Key, Gain: answer.OrNull(fix.Gain), FreshGain: answer.OrNull(simulated.Gain(fix.Fresh)),
		}
	}
	return listed
}
