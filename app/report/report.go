// Package report writes the field report, a PDF in the current language and units. Its first pages make the case
// for the plan: the map, some answers, the nodes and their parts, a simulation, and what it all rests on. The rest
// go into the field: the links that matter, and a sheet for each site.
package report

import (
	"cmp"
	"context"

	"meshplan/app/answer"
	"meshplan/app/workspace"
	"meshplan/canvas"
	"meshplan/canvas/ground"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/sim/study"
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
	ctx           context.Context
	ground        *ground.Map
	overview      *canvas.View
	options       Options
	pictureShare  float64        // of their usual height that the maps and plots of answers take
	sitePictures  []sitePictures // by sheet
	linkPictures  []linkPicture  // by profile
	warned        []string       // what the cover says, which no chapter repeats
	unanswered    []string       // why a chapter is missing
	routeChapters int
	load          *study.Report // the mesh under everyday traffic, if a chapter has simulated that
	simulation    *simulation   // nil if there is none
	chapters      []chapter
	codes         map[string]*paper.Picture // by their text, which many sites share
}

// Write saves the report of a table's scene. If it fails or is cancelled, any earlier file stays.
func Write(ctx context.Context, path string, table *link.Table, options Options, progress work.Progress) (Written, error) {
	s, err := newSurvey(ctx, table, options)
	if err != nil {
		return Written{}, err
	}
	w := newWriter(ctx, s, options.Ground)
	w.options = options
	answers, err := w.askAll(progress.Part(0, 0.4))
	if err != nil {
		return Written{}, err
	}
	if options.Simulate && len(table.Sites) > 1 {
		w.simulation, err = runSimulation(ctx, s, w.load, progress.Part(0.4, 0.5))
		if err != nil {
			return Written{}, err
		}
	}
	if err := w.compose(answers, progress.Part(0.5, 1)); err != nil {
		return Written{}, err
	}
	written := Written{Pages: w.Page(), Sheets: len(s.sheets), Profiles: len(s.profiles)}
	return written, safefile.Write(path, w.Write)
}

func newWriter(ctx context.Context, s *survey, sources ground.Sources) *writer {
	sources.Terrain = s.table.Ground
	w := &writer{survey: s, ctx: ctx, ground: ground.ForPaper(sources), pictureShare: 1, codes: map[string]*paper.Picture{}}
	w.Document = paper.New(w.title(), string(i18n.Current()), foreignCharacters)
	return w
}

func (w *writer) compose(answers []answer.Chapter, progress work.Progress) error {
	contentsY, err := w.cover(len(answers))
	if err != nil {
		return err
	}
	if err := w.drawPictures(progress.Part(0.05, 0.9)); err != nil {
		return err
	}
	for _, chapter := range answers {
		if err := w.answer(chapter, mostChapterRows); err != nil {
			return err
		}
	}
	if err := w.areaPages(); err != nil {
		return err
	}
	w.nodeTable()
	w.partsList()
	w.simulationPages()
	w.assumptions()
	w.linkTable()
	w.each(len(w.profiles), progress.Part(0.9, 0.95), w.linkProfile)
	w.each(len(w.sheets), progress.Part(0.95, 1), w.siteSheet)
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
