package inspector

import (
	"context"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"meshplan/app/jobs"
	"meshplan/app/linkwords"
	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/work"
)

// linkCard is the link between two selected nodes in words, above the settings of both.
type linkCard struct {
	*shell.Shell
	content         *fyne.Container
	title           *kit.Text
	summary         *widget.Label
	facts, warnings *kit.Note
	pins            [2]*kit.Field
	directions      [2]*kit.Text
	ends            [2]model.NodeID
}

func newLinkCard(s *shell.Shell) *linkCard {
	c := &linkCard{
		Shell: s, title: cardTitle(), summary: kit.Paragraph(""),
		facts: kit.NewNote("", kit.Muted), warnings: kit.NewNote("", theme.ColorNameWarning),
	}
	var rows [2]fyne.CanvasObject
	for i := range c.pins {
		c.pins[i] = kit.NewField(i18n.T("dB"), func(text string) error { return c.pin(c.ends[i], c.ends[1-i], text) })
		c.pins[i].SetPlaceholder(i18n.T("calculated"))
		c.directions[i] = kit.NewText("")
		rows[i] = container.NewBorder(nil, nil, nil, kit.Wide(110, c.pins[i]), c.directions[i])
	}
	help := i18n.T("An SNR that you measured. It replaces the calculated one on the map and in simulations.")
	pins := kit.NewSection(i18n.T("Measured SNR"), false, kit.NewNote(help, kit.Muted), rows[0], rows[1])
	c.content = container.New(layout.NewCustomPaddedVBoxLayout(0), kit.Inset(4, 0, c.title), c.summary, c.facts, c.warnings,
		pins.Container, kit.NewNote(i18n.T("The settings below apply to both nodes."), kit.Muted))
	return c
}

func (c *linkCard) pin(from, to model.NodeID, text string) (err error) {
	snrDB := model.Opt[float64]{Set: strings.TrimSpace(text) != ""}
	if snrDB.Set {
		snrDB.Value, err = model.ParseWithin(text, model.ParseNumber, -32, 31.75) // F-23
	}
	if err == nil {
		c.Doc.Edit(i18n.T("Measured SNR"), c.Scene().WithPin(from, to, snrDB))
	}
	return err
}

func (c *linkCard) show(a, b *model.Node, fresh bool) {
	scene, ground := c.Scene(), c.Terrain()
	c.ends = [2]model.NodeID{a.ID, b.ID}
	c.title.SetText(a.Label() + " – " + b.Label())
	c.directions[0].SetText(a.Label() + " → " + b.Label())
	c.directions[1].SetText(b.Label() + " → " + a.Label())
	for i, field := range c.pins {
		text := ""
		if snrDB := scene.PinnedSNR(c.ends[i], c.ends[1-i]); snrDB.Set {
			text = kit.EditableNumber(snrDB.Value, 2)
		}
		if field.Update(text); fresh {
			field.Reset(text)
		}
	}
	shell.Follow(c.Shell, jobs.Job[*link.Detail]{
		Slot: "link card",
		Work: func(context.Context, work.Progress) (*link.Detail, error) { return link.Examine(scene, ground, a, b) },
		Done: func(d *link.Detail) {
			course := i18n.T("%s, bearing %s° and back %s°.", i18n.Distance(d.DistanceM), i18n.Number(d.BearingDeg, 0), i18n.Number(d.BackBearingDeg, 0))
			c.say(linkwords.Summary(&d.Pair), course+" "+linkwords.Sight(d), strings.Join(linkwords.Warnings(d), " "))
		},
		Failed: func(err error) { c.say(kit.Sentence(err.Error()), "", "") },
	})
}

func (c *linkCard) say(summary, facts, warnings string) {
	if summary != c.summary.Text {
		c.summary.SetText(summary)
	}
	c.facts.SetText(facts)
	c.warnings.SetText(warnings)
}
