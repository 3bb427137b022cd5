package cli

import (
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"meshplan/app/answer"
	"meshplan/model"
	"meshplan/model/i18n"
)

// printAnswer prints any answer, with the files that were written and the change that was made.
func (s *session) printAnswer(a *answer.Answer, written []string, applied model.Opt[answer.Action]) error {
	for _, warning := range a.Warnings {
		s.warn(warning)
	}
	summary := slices.Concat(a.Summary, a.Assumptions)
	if a.InFull != nil {
		summary = a.InFull
	}
	if s.json {
		return s.printJSON(a.JSON(answer.Outcome{
			Summary: summary, Warnings: append([]string{}, a.Warnings...), Applied: applied.Set, Written: append([]string{}, written...),
		}))
	}
	opening := summary
	if a.Concludes {
		opening = a.Assumptions
	}
	s.print(opening...)
	for _, section := range append([]answer.Section{{Table: a.Rows, Only: a.Rows.Only}}, a.Sections...) {
		if section.Only.Includes(answer.InShell) {
			s.printAnswerSection(section)
		}
	}
	if a.Concludes {
		s.printAnswerSection(answer.Section{Lines: a.Summary})
	}
	if len(written) > 0 {
		s.print("", i18n.T("Wrote %s.", strings.Join(written, ", ")))
	}
	if applied.Set {
		s.print(applied.Value.Done)
	}
	return nil
}

func (s *session) printAnswerSection(section answer.Section) {
	if len(section.Table.Rows) == 0 && len(section.Lines) == 0 {
		return
	}
	s.print("")
	if section.Heading != "" {
		s.print(section.Heading)
	}
	s.print(alignTable(section.Table)...)
	s.print(section.Lines...)
}

// alignTable sets a table in columns, with figures to the right. One with no rows gives no lines.
func alignTable(t answer.Table) []string {
	if len(t.Rows) == 0 {
		return nil
	}
	rows := t.Rows
	if t.Columns != nil {
		rows = append([][]answer.Cell{answer.Each(t.Titles(), answer.Words)}, rows...)
	}
	lines := make([]string, len(rows))
	for c := range t.Width() {
		width, right := 0, t.Figures(c)
		for _, row := range rows {
			width = max(width, uniseg.StringWidth(oneLine(row[c].Text)))
		}
		for r, row := range rows {
			text := oneLine(row[c].Text)
			padding := strings.Repeat(" ", width-uniseg.StringWidth(text))
			if right {
				lines[r] += padding + text + "  "
			} else {
				lines[r] += text + padding + "  "
			}
		}
	}
	return answer.Each(lines, func(line string) string { return strings.TrimRight(line, " ") })
}
