package report

import (
	"context"
	"image/color"
	"slices"
	"strings"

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

// These keep a table of thousands of rows to a few pages in a file of its own, and to one in a report.
const mostAnswerRows, mostChapterRows = 120, 40

// A map gives up some height to fill the rest of a page.
const usualMapHeight, leastMapHeight = 105, 70

// mostColumnsWithIntervals is the widest table in which a page has room for more than the means.
const mostColumnsWithIntervals = 8

// WriteAnswer saves one answer by itself, about the scene of a table. If its last page would hold only a few
// lines, its pictures give up some height to save that page.
func WriteAnswer(ctx context.Context, path string, table *link.Table, sources ground.Sources, chapter answer.Chapter) error {
	const fewLinesHeight, shrunk = 45, 0.8
	layOut := func(pictureShare float64) (*writer, error) {
		w := newWriter(ctx, &survey{table: table}, sources)
		w.pictureShare = pictureShare
		return w, w.answer(chapter, mostAnswerRows)
	}
	w, err := layOut(1)
	if err != nil {
		return err
	}
	if w.Page() > 1 && w.Room() > paper.Height-fewLinesHeight {
		tighter, err := layOut(shrunk)
		if err != nil {
			return err
		}
		if tighter.Page() < w.Page() {
			w = tighter
		}
	}
	if err := w.finish(); err != nil {
		return err
	}
	return safefile.Write(path, w.Write)
}

// answer writes any answer as a chapter, with the evidence of its chosen row.
func (w *writer) answer(a answer.Chapter, mostRows int) error {
	chosen := a.Evidence(a.Chosen)
	listsFindings := titleColumn(a.Rows, a.Chosen, chosen.Title) >= 0
	opening := func() {
		w.summary(a.Answer)
		if listsFindings {
			w.findings(a.Answer, mostRows)
		} else {
			w.answerTable(a.Rows, mostRows)
		}
	}
	// A few lines stay with the map that they speak of. A long table may start where it can.
	const shortOpening = 45
	height := w.Measure(opening)
	if height <= shortOpening && hasMap(chosen) {
		height += leastMapHeight
	} else {
		height = min(height, shortOpening)
	}
	w.chapterWithRoom(a.Title, height)
	opening()
	if listsFindings {
		chosen.Lines = nil
	}
	if err := w.evidence(chosen, mostRows); err != nil {
		return err
	}
	for _, section := range a.Sections {
		section.Actions = nil // buttons
		if !section.Only.Includes(answer.InWindow) || section.Empty() {
			continue
		}
		if section.Heading != "" {
			w.Section(section.Heading)
		}
		w.answerTable(section.Table, mostRows)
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

func (w *writer) summary(a *answer.Answer) {
	w.Callout(paper.Accent, a.Summary[0])
	warnings := slices.DeleteFunc(slices.Clone(a.Warnings), func(text string) bool { return slices.Contains(w.warned, text) })
	if len(warnings) > 0 {
		w.Callout(canvas.Light.Warning, strings.Join(warnings, " "))
	}
	w.prose(paper.Body, a.Summary[1:])
}

func hasMap(e answer.Evidence) bool { return e.Overlay.Backdrop() || e.Overlay.Live != nil }

// titleColumn finds the cell of a row that is the title of its evidence, as in a list of findings, or returns −1.
func titleColumn(t answer.Table, row int, title string) int {
	if title == "" || row >= len(t.Rows) {
		return -1
	}
	return slices.IndexFunc(t.Rows[row], func(c answer.Cell) bool { return c.Text == title })
}

// findings is an answer's table with each row's evidence under its title. On paper nobody can click a row.
func (w *writer) findings(a *answer.Answer, mostRows int) {
	columns, rows := onPaper(a.Rows, mostRows)
	for r, row := range rows {
		e := a.Evidence(r)
		if c := titleColumn(a.Rows, r, e.Title); c >= 0 {
			row[c].Bold, row[c].Under = true, strings.Join(e.Lines, " ")
		}
	}
	w.Table(columns, rows)
	w.noteRest(len(rows), len(a.Rows.Rows))
}

func (w *writer) prose(style paper.Style, lines []string) {
	if len(lines) > 0 {
		w.Paragraph(style, strings.Join(lines, " "))
	}
}

func (w *writer) evidence(e answer.Evidence, mostRows int) error {
	words := func() {
		if e.Title != "" {
			w.Section(e.Title)
		}
		w.prose(paper.Body, e.Lines)
	}
	if hasMap(e) {
		w.Need(w.Measure(words) + leastMapHeight)
	}
	words()
	if e.Code != "" {
		w.Beside(paper.Pane{Wide: codeWidth, Fill: func() { w.code(e.Code) }}, paper.Pane{Fill: func() {
			w.Y += 3
			w.Paragraph(paper.Small, e.Code)
		}})
	}
	if hasMap(e) {
		if err := w.answerMap(e); err != nil {
			return err
		}
	}
	for _, picture := range e.Pictures {
		w.Figure(plot(picture.Picture, w.pictureShare*usualPlotHeight))
		w.Y += 3
	}
	for _, t := range e.Tables {
		w.Section(t.Name)
		w.answerTable(t, mostRows)
	}
	return nil
}

func (w *writer) answerMap(e answer.Evidence) error {
	w.Need(leastMapHeight)
	height := min(w.pictureShare*usualMapHeight, w.Room())
	view, err := mappicture.Overview(w.table, w.ground, pixels(w.Wide, height), pixelScale)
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

func (w *writer) answerTable(t answer.Table, mostRows int) {
	if len(t.Rows) == 0 {
		return
	}
	columns, rows := onPaper(t, mostRows)
	w.Table(columns, rows)
	w.noteRest(len(rows), len(t.Rows))
	w.Y++
}

// onPaper converts the first rows of a table.
func onPaper(t answer.Table, mostRows int) ([]paper.Column, []paper.Row) {
	columns := make([]paper.Column, t.Width())
	for c, title := range t.Titles() {
		columns[c].Title = title
		if t.Figures(c) {
			columns[c].Align = paper.Right
		}
	}
	rows := make([]paper.Row, min(len(t.Rows), mostRows))
	for r := range rows {
		for _, cell := range t.Rows[r] {
			if t.Width() > mostColumnsWithIntervals {
				cell.Text = cell.Brief()
			}
			rows[r] = append(rows[r], paper.Cell{Text: cell.Text, Colour: toneColour(cell.Tone)})
		}
	}
	return columns, rows
}

// figures is a column of numbers.
func figures(title string) paper.Column { return paper.Column{Title: title, Align: paper.Right} }

func toneColour(tone answer.Tone) color.NRGBA {
	return [...]color.NRGBA{
		answer.Neutral: paper.Ink, answer.Good: canvas.Light.Solid, answer.Doubtful: canvas.Light.Warning,
		answer.Bad: chart.Red.On(chart.Paper), answer.Faint: paper.Muted,
	}[tone]
}
