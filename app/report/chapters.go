package report

import (
	"cmp"
	"errors"
	"slices"
	"strconv"

	"meshplan/app/answer"
	"meshplan/app/question"
	"meshplan/app/question/all"
	"meshplan/app/question/along"
	"meshplan/model"
	"meshplan/model/area"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/plan/whatif"
	"meshplan/model/work"
)

// UsualQuestions are those that make the case for a plan.
var UsualQuestions = []string{"coverage", along.Name, "check", winter}

const (
	winter     = "winter"
	mostRoutes = 5
	// nodeRuns is what a chapter may simulate. A large mesh averages its luck out within one run, and each run
	// costs far more.
	nodeRuns = 1000
)

// CheckQuestion refuses the name of what a report cannot ask.
func CheckQuestion(name string) error {
	newQuestion := all.Find(name)
	if newQuestion == nil {
		return i18n.Errorf("--ask: %q is not a command that answers a question", name)
	}
	if _, missing := (question.Values{}).Missing(newQuestion().Inputs()); missing {
		return i18n.Errorf("--ask: %s needs more than a scene; run it with --pdf instead", name)
	}
	return nil
}

// asking is a chapter that is yet to be worked out.
type asking struct {
	title       string
	newQuestion question.Maker
	values      question.Values
	pointless   error // why it is not worth asking, if it is not
}

// askingsOf returns what a question's name stands for in a report: a chapter for each route, or else one.
func askingsOf(name string, table *link.Table) []asking {
	newQuestion, scene := all.Find(name), table.Scene
	q := newQuestion()
	usual := asking{title: q.About().Title, newQuestion: newQuestion}
	for _, in := range q.Inputs() {
		if in.Initial != "" {
			usual.values = usual.values.With(in.Key, in.Initial)
		}
		if runs, err := strconv.Atoi(in.Default); in.Key == "runs" && err == nil && runs*len(table.Sites) > nodeRuns {
			usual.values = usual.values.With(in.Key, strconv.Itoa(max(nodeRuns/len(table.Sites), whatif.MinRuns)))
		}
	}
	switch name {
	case along.Name:
		return routeAskings(newQuestion, scene)
	case winter:
		return []asking{ofSupplied(usual, table)}
	}
	return []asking{usual}
}

// ofSupplied asks about the nodes that have a battery or a panel. A row of dashes for each of the others
// would tell nothing, and neither would a chapter in which no solar node can be judged.
func ofSupplied(a asking, table *link.Table) asking {
	var supplied []string
	a.pointless = i18n.Errorf("no node has a solar panel with known currents and battery")
	for _, site := range table.Sites {
		p := site.Power
		if p.BatteryMAh.Value > 0 || p.PanelW.Value > 0 {
			supplied = append(supplied, site.Node.ID.String())
		}
		if p.BatteryMAh.Set && p.PanelW.Value > 0 && p.ListenMA.Set && p.SendMA.Set {
			a.pointless = nil
		}
	}
	a.values = a.values.With("NODE", supplied...)
	return a
}

func routeAskings(newQuestion question.Maker, scene *model.Scene) (askings []asking) {
	for i, a := range scene.Areas {
		if a.Purpose == model.Route && len(askings) < mostRoutes {
			askings = append(askings, asking{
				title: i18n.T("%s: %s", i18n.T("Route"), area.Label(scene, i)), newQuestion: newQuestion,
				values: question.Values{along.RouteKey: {area.Key(scene, i)}},
			})
		}
	}
	return askings
}

// askAll returns the chapters of the questions, and then the answers that were given. Where one of those has a
// chapter's title, it stands in its place. What cannot be answered for this scene is told in a sentence.
func (w *writer) askAll(progress work.Progress) ([]answer.Chapter, error) {
	var askings []asking
	for _, name := range w.options.Ask {
		askings = append(askings, askingsOf(name, w.table)...)
	}
	var chapters []answer.Chapter
	given := slices.Clone(w.options.Answers)
	for i, a := range askings {
		if had := slices.IndexFunc(given, func(c answer.Chapter) bool { return c.Title == a.title }); had >= 0 {
			chapters = append(chapters, given[had])
			given = slices.Delete(given, had, had+1)
			continue
		}
		found, err := w.ask(a, progress.Step(i, len(askings)))
		_, crashed := errors.AsType[*work.PanicError](err)
		switch {
		case w.ctx.Err() != nil || crashed:
			return nil, cmp.Or(w.ctx.Err(), err)
		case err != nil:
			w.unanswered = append(w.unanswered, i18n.T("There is no chapter “%s”: %v.", a.title, err))
		default:
			chapters = append(chapters, answer.Chapter{Title: a.title, Answer: found})
			w.load = cmp.Or(w.load, found.Load)
			if a.values.Get(along.RouteKey) != "" {
				w.routeChapters++
			}
		}
	}
	return append(chapters, given...), nil
}

func (w *writer) ask(a asking, progress work.Progress) (*answer.Answer, error) {
	if a.pointless != nil {
		return nil, a.pointless
	}
	world := question.World{
		Face: answer.InWindow, OnPaper: true, Scene: w.table.Scene, Ground: w.table.Ground, Earlier: w.table,
		Workspace: w.options.Workspace, Stage: func(string) work.Progress { return progress },
	}
	result, err := question.Ask(w.ctx, a.newQuestion, a.values, world)
	if err != nil {
		return nil, err
	}
	return result.Value().ForOthers(), nil
}
