package cli

import (
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"meshplan/app/answer"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/work"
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
		return s.printAnswerJSON(a.JSON(answer.Outcome{
			Summary: summary, Warnings: append([]string{}, a.Warnings...), Applied: applied.Set, Written: append([]string{}, written...),
		}))
	}
	var lines []string
	switch {
	case a.Concludes:
		lines = slices.Clone(a.Assumptions)
	case a.SummaryIn.Includes(answer.InShell):
		lines = summary
	}
	for _, section := range append([]answer.Section{{Table: a.Rows, Only: a.Rows.Only}}, a.Sections...) {
		if section.Only.Includes(answer.InShell) {
			lines = appendSection(lines, section)
		}
	}
	if a.Concludes {
		lines = appendSection(lines, answer.Section{Lines: a.Summary})
	}
	s.print(lines...)
	if len(written) > 0 {
		s.print("", i18n.T("Wrote %s.", strings.Join(written, ", ")))
	}
	if applied.Set {
		s.print(applied.Value.Done)
	}
	return nil
}

func (s *session) printAnswerJSON(value any) error {
	stream, streams := value.(answer.Stream)
	if !streams {
		return s.printJSON(value)
	}
	return s.streamJSON(stream.Key, func(write func(any) error) error {
		var progress work.Progress
		if !isTerminal(s.stdout) { // where the items themselves would show it
			progress = s.progress(stream.Title)
		}
		return stream.Each(s.ctx, progress, write)
	})
}

func appendSection(lines []string, section answer.Section) []string {
	if section.Empty() {
		return lines
	}
	if len(lines) > 0 {
		lines = append(lines, "")
	}
	if section.Heading != "" {
		lines = append(lines, section.Heading)
	}
	lines = append(lines, alignTable(section.Table)...)
	lines = append(lines, section.Lines...)
	for _, note := range section.Notes {
		lines = append(lines, "  "+note.Title)
		lines = append(lines, hanging("", note.Text, 4)...)
	}
	return lines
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
			width = max(width, uniseg.StringWidth(model.OneLine(row[c].Text)))
		}
		for r, row := range rows {
			text := model.OneLine(row[c].Text)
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
