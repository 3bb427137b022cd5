package inspector

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"

	"meshplan/app/linkwords"
	"meshplan/app/ui/editing"
	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/plan"
)

// nodeCard says what is selected, and what follows from its settings.
type nodeCard struct {
	*shell.Shell
	content         *fyne.Container
	title           *kit.Text
	facts, warnings *kit.Note
	place, back     *kit.Button
}

func newNodeCard(s *shell.Shell) *nodeCard {
	c := &nodeCard{Shell: s, title: cardTitle(), facts: kit.NewNote("", kit.Muted), warnings: kit.NewNote("", theme.ColorNameWarning)}
	c.place = kit.NewButton(i18n.T("Place on the map"), kit.Icon("add-node"), "", func() { editing.Place(s, s.Doc.Selected()[0]) })
	c.back = kit.NewButton(i18n.T("Return to original position"), theme.ContentUndoIcon(), "", func() { editing.ReturnToSource(s) })
	c.content = container.New(layout.NewCustomPaddedVBoxLayout(0), kit.Inset(4, 0, c.title), c.facts, c.warnings, c.place, c.back)
	return c
}

func cardTitle() *kit.Text {
	title := kit.Heading("")
	title.SizeName = theme.SizeNameSubHeadingText
	return title
}

func (c *nodeCard) show(selected []*model.Node) {
	var facts, warnings []string
	switch len(selected) {
	case 0:
		c.title.SetText(c.Doc.Title())
		facts = []string{i18n.T("Click a node to edit it, or a link to see its profile.")}
		if limit := c.Scene().Radio.HopLimit.Value; len(c.Scene().Nodes) > 0 {
			facts = append(facts, i18n.T("A hop limit of %d lets a message make %d hops.", limit, limit+1))
		}
		if presets := plan.PresetsInUse(c.Scene(), c.Scene().Active()); presets != "" {
			warnings = []string{presets}
		}
	case 1:
		c.title.SetText(selected[0].Label())
		facts, warnings = c.describe(selected[0])
	default:
		c.title.SetText(i18n.Nodes(len(selected)))
		facts = []string{i18n.T("A change applies to all of them.")}
	}
	c.facts.SetText(strings.Join(facts, " "))
	c.warnings.SetText(strings.Join(warnings, " "))
	kit.ShowIf(c.place, len(selected) == 1 && !selected[0].Position.Set)
	kit.ShowIf(c.back, len(selected) == 1 && selected[0].Moved())
}

func (c *nodeCard) describe(n *model.Node) (facts, warnings []string) {
	if table := c.Links(); table != nil {
		if index, found := table.Index(n.ID); found {
			facts = neighbourFacts(table, index)
		}
	}
	if n.Source != nil {
		facts = append(facts, i18n.T("From %s.", n.Source.Name))
	}
	if sentDBm := c.Scene().Resolve(n).TxPowerDBm; n.TxPowerDBm.Value > sentDBm {
		warnings = append(warnings, i18n.T("The region or the device caps the power at %s dBm.", i18n.Number(sentDBm, 1)))
	}
	if n.UncertaintyM() > 0 {
		warnings = append(warnings, i18n.T("The position is known only to within %s.", i18n.Distance(n.UncertaintyM())))
	}
	if n.Doubtful() {
		warnings = append(warnings, i18n.T("The position may be spoofed or estimated."))
	}
	if !n.Position.Set {
		warnings = append(warnings, i18n.T("It has no position, so it has no links."))
	}
	return facts, warnings
}

func neighbourFacts(table *link.Table, index int) []string {
	hears, heardBy := 0, 0
	for other := range table.Sites {
		if other != index && table.Signal(other, index).Usable() {
			hears++
		}
		if other != index && table.Signal(index, other).Usable() {
			heardBy++
		}
	}
	site, ground := table.Sites[index], i18n.T("No terrain here.")
	if heightM, known := table.Ground.HeightM(site.At); known {
		ground = i18n.T("Ground %s.", i18n.Height(heightM))
	}
	return []string{i18n.T("Hears %d, heard by %d.", hears, heardBy), ground, linkwords.Surroundings(site) + "."}
}
