package inspector

import (
	"context"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"meshplan/app/jobs"
	"meshplan/app/ui/kit"
	"meshplan/app/ui/linkpanel"
	"meshplan/app/ui/shell"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/work"
)

// linkCard is the link between two selected nodes: its chief figures, the settings of each end, and its budget.
type linkCard struct {
	shell   *shell.Shell
	content *fyne.Container
	title   *kit.Text
	problem *kit.Note
	figures *linkpanel.Figures
	budget  *linkpanel.Budget
	found   []fyne.CanvasObject // what shows only for a link that could be worked out
	reading *reading
	names   [2]*kit.Text
	// chief is the settings that decide a link, and rest all the others.
	chief, rest *form[model.Node]
}

// chiefKeys are the settings that a link's card keeps in sight.
var chiefKeys = []string{
	"height_m", "tx_power_dbm", "antenna", "gain_dbi", "azimuth_deg", "cable_loss_db", "placement", "facing_deg", "surroundings",
}

func splitSettings() (chief, rest model.Settings[model.Node]) {
	chief = model.Settings[model.Node]{{}}
	for _, key := range chiefKeys {
		chief[0].Settings = append(chief[0].Settings, model.NodeSettings.Find(key))
	}
	for _, group := range model.NodeSettings {
		group.Settings = slices.DeleteFunc(slices.Clone(group.Settings), func(s *model.Setting[model.Node]) bool {
			return slices.Contains(chiefKeys, s.Key)
		})
		if group.Title != "Antenna" { // what is left of it is for directional antennas, which the node's card serves
			rest = append(rest, group)
		}
	}
	return chief, rest
}

func newLinkCard(s *shell.Shell) *linkCard {
	c := &linkCard{
		shell: s, title: cardTitle(), problem: kit.NewNote("", theme.ColorNameWarning), reading: newReading(s),
		figures: linkpanel.NewFigures(), budget: linkpanel.NewBudget(s.Window),
	}
	chief, rest := splitSettings()
	c.chief, c.rest = nodeForm(s).build("link", chief, 0), nodeForm(s).build("ends", rest, 0)
	buttons := kit.Spread(commandButton(s, "mast", i18n.T("Raise a mast")), commandButton(s, "relay", i18n.T("Place a relay")),
		kit.NewButton(i18n.T("Enter a reading"), nil, "", c.reading.toggle))
	var names []fyne.CanvasObject
	for end := range c.names {
		c.names[end] = kit.Heading("")
		c.names[end].Colour = theme.ColorNamePrimary
		open := func() { s.Doc.Select(c.reading.ends[end]) }
		names = append(names, kit.Tappable(kit.Inset(4, 2, c.names[end]), i18n.T("Open this node's card"), open))
	}
	c.found = []fyne.CanvasObject{c.figures.Content, buttons, c.budget.Content}
	c.content = container.NewVBox(kit.Inset(4, 0, c.title), c.problem, c.figures.Content, buttons, c.reading.content,
		widget.NewSeparator(), kit.Row("", "", names...), c.chief.content, c.budget.Content)
	return c
}

func (c *linkCard) show(a, b *model.Node, fresh bool) {
	scene, ground := c.shell.Scene(), c.shell.Terrain()
	c.title.SetText(a.Label() + " – " + b.Label())
	c.names[0].SetText(a.Label())
	c.names[1].SetText(b.Label())
	c.reading.show(a, b, fresh)
	c.chief.show(scene, fresh, []*model.Node{a}, []*model.Node{b})
	c.rest.show(scene, fresh, []*model.Node{a}, []*model.Node{b})
	shell.Follow(c.shell, jobs.Job[*link.Detail]{
		Slot: "link card",
		Work: func(context.Context, work.Progress) (*link.Detail, error) { return link.Examine(scene, ground, a, b) },
		Done: func(d *link.Detail) {
			c.figures.Show(d)
			c.budget.Show(d)
			c.say("")
		},
		Failed: func(err error) { c.say(kit.Problem(err)) },
	})
}

func (c *linkCard) say(problem string) {
	c.problem.SetText(problem)
	for _, object := range c.found {
		kit.ShowIf(object, problem == "")
	}
}

// reading takes the SNR that the user measured in each direction.
type reading struct {
	shell      *shell.Shell
	content    *fyne.Container
	fields     [2]*kit.Field
	directions [2]*kit.Text
	ends       [2]model.NodeID
}

func newReading(s *shell.Shell) *reading {
	help := i18n.T("An SNR that you measured. It replaces the calculated one on the map and in simulations.")
	r := &reading{shell: s, content: container.NewVBox(kit.NewNote(help, kit.Muted))}
	for i := range r.fields {
		r.fields[i] = kit.NewField(i18n.T("dB"), func(text string) error { return r.pin(r.ends[i], r.ends[1-i], text) })
		r.fields[i].SetPlaceholder(i18n.T("calculated"))
		r.directions[i] = kit.NewText("")
		r.content.Add(container.NewBorder(nil, nil, nil, kit.Wide(130, r.fields[i]), kit.Inset(4, 0, r.directions[i])))
	}
	return r
}

func (r *reading) toggle() {
	kit.ShowIf(r.content, !r.content.Visible())
	if r.content.Visible() {
		r.shell.Window.Canvas().Focus(r.fields[0].Entry)
	}
}

func (r *reading) pin(from, to model.NodeID, text string) (err error) {
	snrDB := model.Opt[float64]{Set: strings.TrimSpace(text) != ""}
	if snrDB.Set {
		snrDB.Value, err = model.ParseWithin(text, model.ParseNumber, -32, 31.75) // F-23
	}
	if err == nil {
		r.shell.Doc.Edit(i18n.T("Measured SNR"), r.shell.Scene().WithPin(from, to, snrDB))
	}
	return err
}

// show opens the fields of a link that has a reading, and closes those of another link.
func (r *reading) show(a, b *model.Node, fresh bool) {
	r.ends = [2]model.NodeID{a.ID, b.ID}
	r.directions[0].SetText(a.Label() + " → " + b.Label())
	r.directions[1].SetText(b.Label() + " → " + a.Label())
	pinned := false
	for i, field := range r.fields {
		text := ""
		if snrDB := r.shell.Scene().PinnedSNR(r.ends[i], r.ends[1-i]); snrDB.Set {
			text, pinned = kit.EditableNumber(snrDB.Value, 2), true
		}
		field.Follow(text, fresh)
	}
	if fresh {
		kit.ShowIf(r.content, pinned)
	}
}
