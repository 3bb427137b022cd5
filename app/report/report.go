// Package report writes the field report: a PDF with the map, the answers that make the case for the plan, the
// nodes and their parts, a sheet for each site, the links that matter, a simulation, and what it all rests on.
// It is in the current language and units.
package report

import (
	"cmp"
	"context"
	"strconv"

	"meshplan/app/answer"
	"meshplan/app/workspace"
	"meshplan/canvas"
	"meshplan/canvas/ground"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/work"
	"meshplan/storage/paper"
	"meshplan/storage/safefile"
)

// MaxPagesOfAKind is the most site sheets, and the most link profiles, that may be asked for.
const MaxPagesOfAKind = 1000

// Options says how much goes into a report.
type Options struct {
	Sites            []model.NodeID // unless empty, the only nodes with sheets and profiles
	Sheets, Profiles int            // at most
	Simulate         bool
	Contacts         bool                 // puts each site's contact on its sheet
	Ask              []string             // the names of questions, each of which CheckQuestion takes
	Answers          []answer.Chapter     // of the same scene
	Workspace        *workspace.Workspace // gives the names of places; may be nil
	Ground           ground.Sources       // of its maps
}

// DefaultOptions covers a club's whole mesh, and keeps the report of a city's printable.
func DefaultOptions() Options {
	return Options{Sheets: 50, Profiles: 15, Simulate: true, Ask: UsualQuestions}
}

// Written says what a report holds.
type Written struct {
	Pages, Sheets, Profiles int
}

// writer is a report in the making.
type writer struct {
	*paper.Document
	*survey
	ctx                context.Context
	ground             *ground.Map
	overview           *canvas.View
	options            Options
	siteMaps, closeUps []*paper.Picture // by sheet
	plots              []*paper.Picture // by profile
	unanswered         []string         // why a chapter is missing
	simulation         *simulation      // nil if there is none
	chapters           []chapter
	codes              map[string]*paper.Picture // by their text, which many sites share
}

type chapter struct {
	title string
	page  int
}

// Write saves the report of a table's scene. If it fails or is cancelled, any earlier file stays.
func Write(ctx context.Context, path string, table *link.Table, options Options, progress work.Progress) (Written, error) {
	s, err := newSurvey(ctx, table, options)
	if err != nil {
		return Written{}, err
	}
	w := newWriter(ctx, s, options.Ground)
	w.options = options
	answers, err := w.askAll(options, progress.Part(0, 0.4))
	if err != nil {
		return Written{}, err
	}
	if options.Simulate && len(table.Sites) > 1 {
		if w.simulation, err = runSimulation(ctx, s, progress.Part(0.4, 0.5)); err != nil {
			return Written{}, err
		}
	}
	if err := w.compose(answers, progress.Part(0.5, 1)); err != nil {
		return Written{}, err
	}
	return Written{w.Page(), len(s.sheets), len(s.profiles)}, safefile.Write(path, w.Write)
}

func newWriter(ctx context.Context, s *survey, sources ground.Sources) *writer {
	sources.Terrain = s.table.Ground
	w := &writer{survey: s, ctx: ctx, ground: ground.ForPaper(sources)}
	w.Document = paper.New(w.title(), string(i18n.Current()), foreignCharacters)
	return w
}

func (w *writer) compose(answers []answer.Chapter, progress work.Progress) error {
	contentsY, err := w.cover()
	if err != nil {
		return err
	}
	if err := w.drawPictures(progress.Part(0.05, 0.9)); err != nil {
		return err
	}
	for _, chapter := range answers {
		if err := w.answer(chapter); err != nil {
			return err
		}
	}
	if err := w.areaPages(); err != nil {
		return err
	}
	w.nodeTable()
	w.partsList()
	w.each(len(w.sheets), progress.Part(0.9, 0.95), w.siteSheet)
	w.linkTable()
	w.each(len(w.profiles), progress.Part(0.95, 1), w.linkPage)
	w.simulationPages()
	w.assumptions()
	w.Revisit(1, contentsY, w.contents)
	return w.finish()
}

func (w *writer) finish() error {
	w.Footers(i18n.T("Signal levels are calculated, not measured.") + "  ·  " + w.title())
	return w.ctx.Err()
}

// each writes pages until the report is cancelled.
func (w *writer) each(count int, progress work.Progress, page func(index int)) {
	for i := 0; i < count && w.ctx.Err() == nil; i++ {
		page(i)
		progress.Report(float64(i+1) / float64(count))
	}
}

func (w *writer) title() string { return cmp.Or(w.table.Scene.Name, i18n.T("Meshtastic mesh")) }

// chapter starts a page that the contents list.
func (w *writer) chapter(title string) {
	w.NewPage()
	w.list(title)
	w.heading("", title)
}

// shortChapter is a chapter that shares a page with the one before it, if much of that is left.
func (w *writer) shortChapter(title string) {
	const leastRoom = 90
	if w.Room() < leastRoom {
		w.chapter(title)
		return
	}
	w.Y += 8
	w.list(title)
	w.heading("", title)
}

// list puts the current page into the contents.
func (w *writer) list(title string) {
	w.chapters = append(w.chapters, chapter{title, w.Page()})
	w.Bookmark(title, 0)
}

// heading tops a page with a title, under a few words that say what kind of page it is.
func (w *writer) heading(kind, title string) {
	w.RunningHead = title
	w.Y += w.Block(w.Left, w.Y, w.Wide, 1, paper.Small.Strong().In(paper.Accent), kind)
	w.Y += w.Block(w.Left, w.Y, w.Wide, 2, paper.Heading, title) + 1
	w.Line(w.Left, w.Y, w.Left+w.Wide, w.Y, 0.5, paper.Accent)
	w.Y += 3
}

// contents lists the chapters in three columns.
func (w *writer) contents() {
	const columns, gutter, tallestRow = 3, 6, 5.5
	width, rows := (w.Wide+gutter)/columns-gutter, (len(w.chapters)+columns-1)/columns
	rowHeight := min(tallestRow, w.Room()/float64(rows))
	for i, c := range w.chapters {
		x, y := w.Left+float64(i/rows)*(width+gutter), w.Y+float64(i%rows)*rowHeight
		w.Block(x, y, width-7, 1, paper.Body, c.title)
		w.Block(x, y, width, 1, paper.Body.Aligned(paper.Right), strconv.Itoa(c.page))
		w.Line(x, y+rowHeight-0.6, x+width, y+rowHeight-0.6, 0.15, paper.Rule)
		w.Link(x, y, width, rowHeight, c.page)
	}
}
