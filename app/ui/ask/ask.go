// Package ask is the side panel of every question: its form, its job, its answer, and what goes stale.
package ask

import (
	"maps"
	"slices"
	"sync"

	"fyne.io/fyne/v2"

	"meshplan/app/answer"
	"meshplan/app/question"
	"meshplan/app/question/all"
	"meshplan/app/ui/kit"
	"meshplan/app/ui/mapview"
	"meshplan/app/ui/shell"
	"meshplan/model"
)

// inquiry is what the user gave a question and what it answered. It outlasts a change of language,
// theme or units, and ends with the scene.
type inquiry struct {
	values      question.Values
	result      *question.Result[question.Describe] // nil while there is none
	row         model.Opt[int]                      // that the user chose
	applied     *model.Scene                        // what applying a row made
	unfolded    bool                                // the settings
	memory      *sync.Map                           // of the question itself
	interrupted bool                                // it was running when the shell was rebuilt
}

// desk holds the inquiries and, for the present shell, their panels. Both are by the question's name.
type desk struct {
	inquiries map[string]*inquiry
	panels    map[string]*panel
	switches  map[string]*kit.CheckBox // of those that are layers
	pinned    *question.Pinned
}

// Install puts every question into the Plan menu and the map's menu.
func Install(s *shell.Shell) {
	d := shell.Kept[desk](s)
	d.panels = map[string]*panel{}
	if d.inquiries == nil {
		d.inquiries = map[string]*inquiry{}
	}
	for name := range d.inquiries {
		s.Reopen(pageID(name), func() { panelOf(s, name).reopen() })
	}
	AddToPlan(s, Commands(s)...)
	listLayers(s)
	installPositions(s)
	s.Map.AddMenu(func(at mapview.Pointer) []shell.Command {
		if len(at.Picker.Nodes(at.Pixel)) == 0 && at.Picker.Link(at.Pixel)[0] == nil {
			return nil
		}
		return SelectionCommands(s)
	})
	s.On(shell.Opened, func() {
		for _, p := range d.panels {
			s.Side.Close(p.page)
		}
		clear(d.inquiries)
		clear(d.panels)
		d.pinned = nil
	})
	s.On(shell.SceneChanged|shell.TerrainChanged, func() {
		for _, p := range d.panels {
			p.sceneChanged()
		}
	})
}

// AddToPlan puts commands into the Plan menu, each under the topic that is its group.
func AddToPlan(s *shell.Shell, commands ...shell.Command) {
	for _, command := range commands {
		command.Under = question.Topic(command.Group).Label().String()
		s.Add(shell.PlanMenu, command)
	}
}

func pageID(name string) string { return "ask " + name }

// Commands returns a menu's item for each question.
func Commands(s *shell.Shell) []shell.Command {
	return commands(s, func([]question.Input) bool { return true })
}

// SelectionCommands returns the items of the questions that are about as many nodes as are selected.
func SelectionCommands(s *shell.Shell) []shell.Command {
	const afterEditing = 6
	selected := len(s.Doc.Selection())
	items := commands(s, func(subjects []question.Input) bool {
		takesAny := slices.ContainsFunc(subjects, func(in question.Input) bool { return in.Repeated })
		return len(subjects) > 0 && (selected <= len(subjects) || takesAny)
	})
	for i := range items {
		items[i].Group = afterEditing
	}
	return items
}

// commands returns the items that are offered, judging by the inputs that they fill from the selection.
func commands(s *shell.Shell, offered func(subjects []question.Input) bool) (items []shell.Command) {
	for _, newQuestion := range all.Questions {
		q := newQuestion()
		about := q.About()
		if about.Asks != "" && offered(subjectsOf(q.Inputs())) {
			items = append(items, questionCommand(s, about))
		}
		for _, shortcut := range about.Shortcuts {
			subjects := slices.DeleteFunc(q.Inputs(), func(in question.Input) bool { return in.Key != shortcut.Node })
			if offered(subjects) {
				items = append(items, shortcutCommand(s, about, shortcut, subjects))
			}
		}
	}
	return items
}

func questionCommand(s *shell.Shell, about question.About) shell.Command {
	command := shell.Command{
		ID: shell.CommandID(about.Name), Group: int(about.Topic), Label: about.Asks,
		Do: func() { Open(s, about.Name, nil) },
	}
	if about.Key != "" {
		command.Key = shell.Ctrl(fyne.KeyName(about.Key))
	}
	return command
}

func shortcutCommand(s *shell.Shell, about question.About, shortcut question.Shortcut, subjects []question.Input) shell.Command {
	title := func() string { return shortcut.Asks(s.Scene()) }
	return shell.Command{Group: int(about.Topic), Label: title(), Title: title, Do: func() {
		with := fromSelection(subjects, s.Doc.Selection())
		maps.Copy(with, shortcut.With(s.Scene()))
		Open(s, about.Name, with)
	}}
}

// subjectsOf returns the arguments that are nodes.
func subjectsOf(inputs []question.Input) []question.Input {
	return slices.DeleteFunc(slices.Clone(inputs), func(in question.Input) bool { return !in.Argument || in.Kind != model.NodeKind })
}

// Open shows a question in the side panel, and answers it unless its last answer still holds. It is
// asked with the inputs that are given here or, with none, about the selection.
func Open(s *shell.Shell, name string, with question.Values) {
	p := panelOf(s, name)
	if with == nil {
		with = fromSelection(subjectsOf(p.inputs), s.Doc.Selection())
	}
	for key, texts := range with {
		p.values = p.values.With(key, texts...)
	}
	p.values = p.values.Shown(p.inputs)
	p.startInView()
	p.open()
}

// fromSelection shares out the selected nodes among the subjects. With nothing selected, those that
// may be left out are, and the others stay as they were.
func fromSelection(subjects []question.Input, selected []model.NodeID) question.Values {
	values, rest := question.Values{}, answer.Each(selected, model.NodeID.String)
	for _, in := range subjects {
		count := min(len(rest), 1)
		if in.Repeated {
			count = len(rest)
		}
		if len(selected) > 0 || in.Optional {
			values[in.Key], rest = rest[:count], rest[count:]
		}
	}
	return values
}

// Current returns the answers that the user has had, and that still hold, for the report.
func Current(s *shell.Shell) (chapters []answer.Chapter) {
	d := shell.Kept[desk](s)
	for _, newQuestion := range all.Questions {
		about := newQuestion().About()
		if q := d.inquiries[about.Name]; q != nil && q.result != nil && !q.result.Provisional && !q.result.Stale(s.Scene(), s.Terrain()) {
			chapters = append(chapters, q.chapter(about))
		}
	}
	return chapters
}

func (q *inquiry) chapter(about question.About) answer.Chapter {
	a := *q.result.Value().ForOthers()
	a.Chosen = q.rowIn(&a)
	return answer.Chapter{Title: about.Title, Answer: &a}
}

// rowIn is the row that the user chose, or else the one that the answer starts from.
func (q *inquiry) rowIn(a *answer.Answer) int {
	if q.row.Set && q.row.Value < len(a.Rows.Rows) {
		return q.row.Value
	}
	return a.Chosen
}

// Showing reports whether the side panel shows a question.
func Showing(s *shell.Shell, name string) bool {
	p := shell.Kept[desk](s).panels[name]
	return p != nil && s.Side.Showing(p.page)
}
