package report

import (
	"context"
	"image/color"
	"strings"
	"unicode/utf8"

	"meshplan/app/answer"
	"meshplan/app/mappicture"
	"meshplan/canvas"
	"meshplan/canvas/chart"
	"meshplan/canvas/ground"
	"meshplan/model/geo"
	"meshplan/model/link"
	"meshplan/storage/paper"
	"meshplan/storage/safefile"
)

// mostAnswerRows keeps a table of thousands of rows to a few pages.
const mostAnswerRows = 120

// mostColumnsWithIntervals is the widest table in which a page has room for more than the means.
const mostColumnsWithIntervals = 8

// WriteAnswer saves one answer by itself, about the scene of a table.
func WriteAnswer(ctx context.Context, path string, table *link.Table, sources ground.Sources, chapter answer.Chapter) error {
	w := newWriter(ctx, &survey{table: table}, sources)
	if err := w.answer(chapter); err != nil {
		return err
	}
	if err := w.finish(); err != nil {
		return err
	}
	return safefile.Write(path, w.Write)
}

// answer writes any answer as a chapter, with the evidence of its chosen row.
func (w *writer) answer(a answer.Chapter) error {
	if e := a.Evidence(a.Chosen); w.Page() > 1 && !e.Overlay.Backdrop() && e.Overlay.Live == nil {
		w.shortChapter(a.Title)
	} else {
		w.chapter(a.Title)
	}
	w.Callout(paper.Accent, a.Summary[0])
	w.Y += 2
	if len(a.Warnings) > 0 {
		w.Callout(canvas.Light.Warning, strings.Join(a.Warnings, " "))
		w.Y += 2
	}
	w.prose(paper.Body, a.Summary[1:])
	w.answerTable(a.Rows)
	if err := w.evidence(a.Evidence(a.Chosen)); err != nil {
		return err
	}
	w.otherRows(a.Answer)
	for _, section := range a.Sections {
		if !section.Only.Includes(answer.InWindow) {
			continue
		}
		if section.Heading != "" {
			w.Section(section.Heading)
		}
		w.answerTable(section.Table)
		w.prose(paper.Body, section.Lines)
		for _, note := range section.Notes {
			w.Paragraph(paper.Tabular, note.Title+". "+note.Text)
		}
	}
	for _, f := range a.Formulas {
		w.Paragraph(paper.Tabular, strings.TrimSuffix(f.Label+", "+f.Value, ", ")+" ("+f.Basis+"): "+f.Text)
	}
	w.prose(paper.Small, a.Assumptions)
	return nil
}

// otherRows spells out the rows that are not chosen, where each has a title of its own, as findings do. On
// paper nobody can click them.
func (w *writer) otherRows(a *answer.Answer) {
	const mostRows = 10
	for row := range min(len(a.Rows.Rows), mostRows) {
		if e := a.Evidence(row); row != a.Chosen && e.Title != "" {
			w.Section(e.Title)
			w.prose(paper.Body, e.Lines)
		}
	}
}

func (w *writer) prose(style paper.Style, lines []string) {
	if len(lines) > 0 {
		w.Paragraph(style, strings.Join(lines, " "))
	}
}

func (w *writer) evidence(e answer.Evidence) error {
	if e.Title != "" {
		w.Section(e.Title)
	}
	w.prose(paper.Body, e.Lines)
	if e.Code != "" {
		w.code(e.Code, e.Code)
	}
	if e.Overlay.Backdrop() || e.Overlay.Live != nil {
		if err := w.answerMap(e); err != nil {
			return err
		}
	}
	for _, picture := range e.Pictures {
		w.Figure(plot(picture.Picture))
		w.Y += 3
	}
	for _, t := range e.Tables {
		w.Section(t.Name)
		w.answerTable(t)
	}
	return nil
}

func (w *writer) answerMap(e answer.Evidence) error {
	const heightMM = 110
	view, err := mappicture.Overview(w.table, w.ground, pixels(w.Wide, heightMM), pixelScale)
	if err != nil {
		return err
	}
	if len(e.Extent) > 1 {
		view.Camera = view.Camera.Fitted(geo.Bound(e.Extent))
	}
	view.Add(e.Overlay)
	picture, err := w.drawMap(view)
	if err != nil {
		return err
	}
	w.Figure(picture)
	w.Y += 3
	return nil
}

func plot(picture chart.Picture) *paper.Picture {
	size := pixels(paper.Width, 68)
	img, _ := picture.Draw(chart.View{Width: size.X, Height: size.Y, Scale: pixelScale, Theme: chart.Paper})
	return paper.NewPlot(img)
}

// answerTable shares the page's width among the columns by the length of their text.
func (w *writer) answerTable(t answer.Table) {
	const least, most, spare = 6, 50, 2 // characters
	if len(t.Rows) == 0 {
		return
	}
	columns := make([]paper.Column, t.Width())
	for c, title := range t.Titles() {
		columns[c].Title = title
		if t.Figures(c) {
			columns[c].Align = paper.Right
		}
		for word := range strings.FieldsSeq(title) { // a title may wrap between its words
			columns[c].Share = max(columns[c].Share, float64(utf8.RuneCountInString(word)+spare))
		}
	}
	rows := make([]paper.Row, min(len(t.Rows), mostAnswerRows))
	for r := range rows {
		for c, cell := range t.Rows[r] {
			if t.Width() > mostColumnsWithIntervals {
				cell.Text = cell.Brief()
			}
			length := min(max(utf8.RuneCountInString(cell.Text), least), most)
			columns[c].Share = max(columns[c].Share, float64(length+spare))
			rows[r] = append(rows[r], paper.Cell{Text: cell.Text, Colour: toneColour(cell.Tone)})
		}
	}
	w.Table(columns, rows)
	w.noteRest(len(rows), len(t.Rows))
	w.Y += 3
}

func toneColour(tone answer.Tone) color.NRGBA {
	return [...]color.NRGBA{
		answer.Neutral: paper.Ink, answer.Good: canvas.Light.Solid, answer.Doubtful: canvas.Light.Warning,
		answer.Bad: chart.Red.On(chart.Paper), answer.Faint: paper.Muted,
	}[tone]
}
