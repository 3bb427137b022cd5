package inspector

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/model"
)

// form edits the settings of scenes, nodes or devices, and is built from their table. Each column of
// controls edits its own targets, all at once.
type form[T any] struct {
	shell *shell.Shell
	apply func(targets []*T, setting *model.Setting[T], text string) error
	// relevant and assumed may be nil.
	relevant func(key string, targets []*T) bool
	assumed  func(key string, target *T) bool

	content *fyne.Container
	groups  []*formGroup[T]
	scene   *model.Scene
	columns [][]*T
}

// formGroup is a section. Its rows are made when it first opens.
type formGroup[T any] struct {
	settings []*model.Setting[T]
	body     *fyne.Container
	section  *kit.Section // nil for a group with no title, which is always open
	rows     [][]control
}

// toggled holds the sections that the user has opened or closed, by their form's name.
type toggled map[string]map[int]bool

// build makes a section for each group, of which the first few start open.
func (f *form[T]) build(name string, table model.Settings[T], open int) *form[T] {
	kept := shell.Kept[toggled](f.shell)
	if *kept == nil {
		*kept = toggled{}
	}
	if (*kept)[name] == nil {
		(*kept)[name] = map[int]bool{}
	}
	flipped := (*kept)[name]
	f.content = container.NewVBox()
	for i, group := range table {
		g := &formGroup[T]{settings: group.Settings, body: container.NewVBox()}
		f.groups = append(f.groups, g)
		if group.Title == "" {
			f.content.Add(g.body)
			continue
		}
		g.section = kit.NewSection(group.Title.String(), (i < open) != flipped[i], g.body)
		g.section.OnToggled = func(bool) {
			flipped[i] = !flipped[i]
			f.show(f.scene, true, f.columns...)
		}
		f.content.Add(g.section.Container)
	}
	return f
}

// show must be given the same number of columns each time.
func (f *form[T]) show(scene *model.Scene, fresh bool, columns ...[]*T) {
	f.scene, f.columns = scene, columns
	for _, g := range f.groups {
		if g.section != nil && !g.section.Open() {
			continue
		}
		for i, setting := range g.settings {
			if i == len(g.rows) {
				f.addRow(g, setting)
			}
			relevant := slices.ContainsFunc(columns, func(targets []*T) bool {
				return f.relevant == nil || f.relevant(setting.Key, targets)
			})
			kit.ShowIf(g.body.Objects[i], relevant)
			for c := 0; relevant && c < len(columns); c++ {
				v := valueOf(scene, setting, columns[c])
				v.assumed = f.assumed != nil && f.assumed(setting.Key, columns[c][0])
				g.rows[i][c].show(scene, v, fresh)
			}
		}
	}
}

func (f *form[T]) addRow(g *formGroup[T], setting *model.Setting[T]) {
	var row []control
	var objects []fyne.CanvasObject
	for c := range f.columns {
		row = append(row, newControl(f.shell, setting, func(text string) error { return f.apply(f.columns[c], setting, text) }))
		objects = append(objects, row[c].object)
	}
	g.rows = append(g.rows, row)
	g.body.Add(kit.Row(setting.Label.String(), setting.Help.String(), objects...))
}

// value is what a control shows of one setting, over one target or many.
type value struct {
	text          string
	mixed         bool   // the targets differ
	inherited     string // what applies while text is empty
	inheritsMixed bool   // that differs between the targets, or they are too many to tell
	assumed       bool
}

// maxResolved bounds the work of showing an inherited value, which is only a hint.
const maxResolved = 200

func valueOf[T any](scene *model.Scene, setting *model.Setting[T], targets []*T) value {
	text, same := agreed(targets, setting.Get)
	v := value{text: text, mixed: !same, inheritsMixed: setting.Inherited != nil}
	if setting.Inherited == nil || len(targets) > maxResolved {
		return v
	}
	v.inherited, same = agreed(targets, func(t *T) string {
		emptied := *t
		_ = setting.Set(scene, &emptied, "") // only optional settings inherit
		return setting.Inherited(scene, &emptied)
	})
	v.inheritsMixed = !same
	return v
}

// agreed returns what get gives for every target, if that is the same.
func agreed[T any](targets []*T, get func(*T) string) (text string, same bool) {
	text = get(targets[0])
	if slices.ContainsFunc(targets[1:], func(t *T) bool { return get(t) != text }) {
		return "", false
	}
	return text, true
}
