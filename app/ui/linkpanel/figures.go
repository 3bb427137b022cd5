package linkpanel

import (
	"image/color"

	"fyne.io/fyne/v2"
	fynecanvas "fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"

	"meshplan/app/linkwords"
	"meshplan/app/question/linkdetail"
	"meshplan/app/question/linklist"
	"meshplan/app/ui/ask"
	"meshplan/app/ui/kit"
	"meshplan/canvas/draw"
	"meshplan/model/i18n"
	"meshplan/model/link"
)

// Figures is the top of a link's card: its grade and odds on a band of their colour, then its chief figures.
type Figures struct {
	Content *fyne.Container

	band                *fynecanvas.Rectangle
	grade, course, odds *kit.Text
	table               *grid
	words, warnings     *kit.Note
}

// NewFigures returns figures that show nothing yet.
func NewFigures() *Figures {
	const columnWidth = 116
	f := &Figures{
		band: fynecanvas.NewRectangle(color.Transparent), grade: kit.Heading(""), course: kit.NewText(""), odds: kit.Heading(""),
		table: newGrid(columnWidth, theme.SizeNameText, nil),
		words: kit.NewNote("", theme.ColorNameForeground), warnings: kit.NewNote("", theme.ColorNameWarning),
	}
	f.band.CornerRadius = 6
	f.grade.SizeName, f.odds.SizeName = theme.SizeNameHeadingText, theme.SizeNameHeadingText
	meaning := kit.Caption(i18n.T("chance that it works"))
	meaning.SizeName, f.course.SizeName = theme.SizeNameCaptionText, theme.SizeNameCaptionText
	meaning.Align, f.odds.Align = fyne.TextAlignTrailing, fyne.TextAlignTrailing
	verdict := container.NewBorder(nil, nil, nil, tight(f.odds, meaning), tight(f.grade, f.course))
	f.Content = tight(container.NewStack(f.band, kit.Inset(10, 4, verdict)), kit.Inset(0, 3, f.table.content), f.words, f.warnings)
	return f
}

func tight(objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewCustomPaddedVBoxLayout(0), objects...)
}

// Show shows a link.
func (f *Figures) Show(d *link.Detail) {
	colour := ask.ToneColour(linklist.Tone(d.Grade()))
	tint := draw.Fade(color.NRGBAModel.Convert(theme.Color(colour)).(color.NRGBA), 0.13)
	if f.band.FillColor != tint {
		f.band.FillColor = tint
		f.band.Refresh()
	}
	f.grade.Set(d.Grade().Label().String(), colour)
	f.odds.Set(linkwords.PairChance(&d.Pair), colour)
	f.course.Set(i18n.T("%s, bearing %.0f° (back %.0f°)", i18n.Distance(d.DistanceM), d.BearingDeg, d.BackBearingDeg), kit.Muted)
	f.table.show(d, linkdetail.ChiefFigures(d), nil)
	f.words.SetText(linkwords.Summary(&d.Pair) + " " + linkwords.Sight(d))
	f.warnings.SetText(kit.Bulleted(linkwords.Warnings(d)))
}
