package inspector

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"meshplan/app/linkwords"
	"meshplan/app/ui/editing"
	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/model"
	"meshplan/model/i18n"
)

// twin asks, on the card of either, whether an imported radio is the planned node beside it.
type twin struct {
	shell    *shell.Shell
	content  *fyne.Container
	question *kit.Note
	found    model.Twin
	nodes    int // how many the scene had when it was searched
}

func newTwin(s *shell.Shell) *twin {
	t := &twin{shell: s, question: kit.NewNote("", theme.ColorNameWarning)}
	merge := kit.NewButton(i18n.T("Yes, merge them"), nil, "", func() { editing.Bind(s, t.found.Planned, t.found.Radio) })
	t.content = container.NewVBox(t.question, merge)
	t.content.Hide()
	return t
}

// show searches only for another node, or when nodes have come or gone, since a drag calls it in every frame.
func (t *twin) show(n *model.Node, fresh bool) {
	scene := t.shell.Scene()
	if !fresh && len(scene.Nodes) == t.nodes {
		return
	}
	t.nodes = len(scene.Nodes)
	twins := scene.Twins()
	i := slices.IndexFunc(twins, func(twin model.Twin) bool { return twin.Planned == n || twin.Radio == n })
	if i >= 0 {
		t.found = twins[i]
		t.question.SetText(linkwords.AskTwin(t.found))
	}
	kit.ShowIf(t.content, i >= 0)
}
