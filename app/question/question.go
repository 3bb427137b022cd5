// Package question is the frame of everything that the user can ask about a scene. A question declares
// its inputs once and returns an answer. From that alone it becomes a command, a page of the side panel
// and a chapter of the report. Each question is a package below this one, and package all lists them.
package question

import (
	"context"
	"reflect"
	"sync"
	"time"

	"meshplan/app/answer"
	"meshplan/app/workspace"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/terrain"
	"meshplan/model/work"
)

// Question is one asking. Its inputs are fields of its own, which start at their defaults.
type Question interface {
	About() About
	// Inputs describes those fields, in the order that people meet them.
	Inputs() []Input
	// Run does the work. It may be on any goroutine, and words nothing.
	Run(ctx context.Context, w *World) (Describe, error)
}

// Maker returns a new question with its defaults.
type Maker func() Question

// Describe words a result. It is quick, and is called again when the language or the units change.
type Describe func() *answer.Answer

// Topic is the heading under which a question is listed.
type Topic uint8

// The topics.
const (
	Links Topic = iota
	Traffic
	Siting
	Advice
)

// Label is the topic's title in a menu.
func (t Topic) Label() i18n.Msg {
	return [...]i18n.Msg{
		Links: i18n.Msg("Links and coverage"), Traffic: i18n.Msg("Messages and traffic"),
		Siting: i18n.Msg("Sites and antennas"), Advice: i18n.Msg("Improving the mesh"),
	}[t]
}

// About is what a question says of itself, in the user's language.
type About struct {
	Name  string // of its command
	Topic Topic
	Title string // of its page and chapter, in a word or two
	Asks  string // its item in the menus; empty if a panel of its own, or none, serves it in the window

	Shortcuts []Shortcut // further items in the menus
	Key       string     // the letter that asks it with Ctrl, if any

	Short, Long, Example string // for the command's help

	Applies string   // what --apply does; empty if it offers no change
	Plots   bool     // it has pictures, and so --plot
	Outputs []Output // further files that it can write

	Quick         bool // enough so to be answered again whenever the scene changes
	Layer         bool // it is quick, and its overlay stays on the map behind other pages until its own is closed
	SceneOptional bool // the World may have no scene
	Linkless      bool // it rests on no link, and so on no guess about the nodes
}

// Shortcut is a menu's item that asks a question with some inputs filled in.
type Shortcut struct {
	Asks func(*model.Scene) string
	With func(*model.Scene) Values
	Node string // the key of the input that takes the selected node, if any
}

// Pinned is a version of the scene that the user has set aside, to compare later ones with.
type Pinned struct {
	Scene *model.Scene
	At    time.Time
}

// Output is a file that a question can write: a flag in the shell, and an item of Export in the window.
type Output struct {
	Key         string
	Label, Help string
	Extensions  []string
	Synonyms    []string // other extensions of the same kinds
	// Files, unless it is nil, lists all that is written for a path, where a file may have companions.
	Files func(path string) []string
}

// World is what a question is asked about.
type World struct {
	Face      answer.Face // where it is asked
	Scene     *model.Scene
	Ground    *terrain.Map
	Name      string // of the scene's file
	Workspace *workspace.Workspace
	Seed      model.Opt[uint64] // as --seed gave it; the scene has it already
	// Earlier is a table of this scene or a like one, whose paths need not be traced again. It may be nil.
	Earlier *link.Table
	// OnlyJSON says that nobody will read the answer's words and tables, so that a long list need not be held.
	OnlyJSON bool
	// OnPaper says that the answer is a chapter of a report, which needs no more detail than a page shows.
	OnPaper bool
	// Stage announces the next part of the work, and returns where to report its progress.
	Stage func(title string) work.Progress
	// Memory is where a question keeps work for its next asking, through Kept. It is nil in the shell.
	Memory *sync.Map
	// Interim, unless it is nil, is told of each provisional result, on the goroutine of the work.
	Interim func(*Result[Describe])
	Pinned  *Pinned // nil if there is none

	// Studied is for the question to set, if its answer comes from the runs of a study.
	Studied bool

	question Question
	values   Values
	latest   *Result[Describe]
}

// Links returns who hears whom in the scene.
func (w *World) Links(ctx context.Context) (*link.Table, error) {
	return link.Build(ctx, w.Scene, w.Ground, w.Earlier, w.Stage(i18n.T("Links")))
}

// LinksToSimulate is Links, but quicker for a simulation, in which even the weakest signals interfere.
func (w *World) LinksToSimulate(ctx context.Context) (*link.Table, error) {
	return link.BuildWhole(ctx, w.Scene, w.Ground, w.Earlier, w.Stage(i18n.T("Links")))
}

// Given reports whether the user gave an input, and did not leave it at its default.
func (w *World) Given(key string) bool { return len(w.values[key]) > 0 }

// Kept returns the one T that outlasts an asking in the window, at first the zero value.
func Kept[T any](w *World) *T {
	kept, _ := w.Memory.LoadOrStore(reflect.TypeFor[T](), new(T))
	return kept.(*T)
}

// Offer hands over the best answer so far. It is shown while the work goes on, and kept if the work is
// cancelled, so it must read nothing that the work will change. Call it from the goroutine of Run.
func (w *World) Offer(describe Describe) {
	w.latest = w.result(describe)
	w.latest.Provisional = true
	if w.Interim != nil {
		w.Interim(w.latest)
	}
}

func (w *World) result(describe Describe) *Result[Describe] {
	describe = warned(describe, w.guessWarning(w.question))
	return &Result[Describe]{Value: describe, Scene: w.Scene, Ground: w.Ground, Values: w.values}
}

// Ask answers a question with what the user gave. If it is cancelled, it returns the last answer that
// was offered, if there is one.
func Ask(ctx context.Context, newQuestion Maker, values Values, w World) (*Result[Describe], error) {
	q := newQuestion()
	if err := values.Fill(q.Inputs(), w.Scene); err != nil {
		return nil, err
	}
	w.question, w.values = q, values
	describe, err := q.Run(ctx, &w)
	switch {
	case err == nil:
		return w.result(describe), nil
	case ctx.Err() != nil && w.latest != nil:
		return w.latest, nil
	}
	return nil, err
}

// Misuse is an error in how a question was asked, such as two inputs that do not go together.
type Misuse struct{ Cause error }

func (m Misuse) Error() string { return m.Cause.Error() }
func (m Misuse) Unwrap() error { return m.Cause }
