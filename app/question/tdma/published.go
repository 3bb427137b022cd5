package tdma

import (
	"context"
	"slices"

	"meshplan/app/answer"
	"meshplan/app/question"
	"meshplan/model/capacity"
	"meshplan/model/i18n"
	"meshplan/model/work"
)

func reproduce(ctx context.Context, w *question.World, setup capacity.Setup) (question.Describe, error) {
	misused := question.Misuse{Cause: i18n.Errorf("--published uses the study's own inputs, and takes only --draws, --runs, --seed and --csv")}
	own := capacity.Defaults()
	own.Draws, own.Runs, own.Seed = setup.Draws, setup.Runs, setup.Seed
	if setup.Inputs != own || setup.Track != nil || w.Face == answer.InShell && w.Scene != nil {
		return nil, misused
	}
	r, err := capacity.Reproduce(ctx, own.Draws, own.Runs, own.Seed, w.Stage(i18n.T("Published tables")))
	if err != nil {
		return nil, err
	}
	files := map[string]answer.WriteFile{
		"csv": func(_ context.Context, path string, _ work.Progress) ([]string, error) {
			return nil, savePublished(path, r)
		},
		"plot": func(context.Context, string, work.Progress) ([]string, error) { return nil, misused },
	}
	return func() *answer.Answer {
		a := describePublished(r)
		a.Files = files
		return a
	}, nil
}

// describePublished sets our figures beside the published ones. The window shows a table at a time.
func describePublished(r *capacity.Reproduction) *answer.Answer {
	sections := publishedSections(r)
	a := &answer.Answer{
		Summary: []string{disclaimer.String()}, Rows: newTable("", i18n.T("Published tables")), Chosen: 1,
		Explain: func(row int) answer.Evidence {
			return answer.Evidence{Lines: sections[row].Lines, Tables: []answer.Table{sections[row].Table}}
		},
		JSON: func(answer.Outcome) any { return r },
	}
	a.Rows.Only = answer.InWindow
	for _, s := range sections {
		a.Rows.Add(answer.Words(s.Heading))
		s.Only = answer.InShell
		a.Sections = append(a.Sections, s)
	}
	return a
}

func publishedSections(r *capacity.Reproduction) []answer.Section {
	members := func(c capacity.Comparison) answer.Cell { return count(c.Members) }
	hysteresis := func(c capacity.Comparison) answer.Cell {
		return answer.Figure(c.HysteresisDB, i18n.Number(c.HysteresisDB, 1))
	}
	sampling := i18n.T("The study averaged %d geometries, so its figures carry sampling error. Here: geometries %d, runs under churn %d, with 95 %% intervals.",
		capacity.PublishedDraws, r.Draws, r.Runs)
	small := section(compare(i18n.T("Flips of small cells"), i18n.T("Members"), members, r.SmallCells))
	if slices.ContainsFunc(r.SmallCells, func(c capacity.Comparison) bool { return c.Ours.Low > c.Published }) {
		small.Lines = []string{i18n.T("This claim does not reproduce: in a small cell the worst member changes from tick to tick, and the SF with it.")}
	}
	return []answer.Section{
		section(publishedLadder(r)),
		section(compare(i18n.T("The four rules"), i18n.T("Members"), members, r.Rules), sampling),
		section(publishedGains(r)),
		section(compare(i18n.T("Under churn"), i18n.T("Members"), members, r.Churn)),
		section(compare(i18n.T("Hysteresis under churn"), i18n.T("Hysteresis, dB"), hysteresis, r.Sweep)),
		small,
	}
}

func compare(title, caseTitle string, caseOf func(capacity.Comparison) answer.Cell, figures []capacity.Comparison) answer.Table {
	t := newTable(title, caseTitle, i18n.T("Figure"), i18n.T("Published"), "Meshplan")
	for _, c := range figures {
		published, ours := fixed(c.Published, decimals[c.Quantity]), plusMinus(c.Ours, decimals[c.Quantity])
		if c.AtMost {
			published.Text = "< " + published.Text
		}
		if ours.Interval.Set { // the column mixes quantities, which have no scale in common for bars
			ours = answer.Words(ours.Text).SortedAs(c.Ours.Mean)
		}
		t.Add(caseOf(c), answer.Words(figureName(c.Rule, c.Quantity)), published, ours)
	}
	return t
}

func publishedLadder(r *capacity.Reproduction) answer.Table {
	t := newTable(i18n.T("Distance, SNR and SF"), i18n.T("Distance"), i18n.T("Published"), "Meshplan")
	rung := func(snrDB float64, sf int) answer.Cell {
		mode := capacity.Mode{SF: sf}.String()
		if sf == 0 {
			mode = i18n.T("unreachable")
		}
		return answer.Words(i18n.T("%s dB, %v", i18n.Number(snrDB, 1), mode)).SortedAs(snrDB)
	}
	for _, row := range r.Ladder {
		t.Add(answer.Figure(row.DistanceM, i18n.Distance(row.DistanceM)), rung(row.PublishedSNRDB, row.PublishedSF), rung(row.SNRDB, row.SF))
	}
	return t
}

func publishedGains(r *capacity.Reproduction) answer.Table {
	t := newTable(i18n.T("Gain of per-link over per-cell"), i18n.T("Members"), i18n.T("Churn"), i18n.T("Published"), "Meshplan")
	for _, g := range r.Gains {
		churn := absent
		if g.Churn {
			churn = i18n.T("Fading and movement")
		}
		ours := plusMinus(g.Ours, 2)
		t.Add(
			count(g.Members), answer.Words(churn), answer.Words(i18n.T("×%.2f", g.Published)).SortedAs(g.Published),
			answer.Words("×"+ours.Text).SortedAs(g.Ours.Mean),
		)
	}
	return t
}
