package measured

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"meshplan/app/ui/kit"
	"meshplan/model"
	"meshplan/model/calibrate"
	"meshplan/model/i18n"
)

// controls asks for what the measurements do not say, and holds the commands on all of them.
type controls struct {
	p                 *panel
	content           fyne.CanvasObject
	receiver, generic *fyne.Container
	picker            *kit.NodePicker
	vouching, logs    *fyne.Container
	listed            []string
	pinAll, release   *kit.Button
}

func newControls(p *panel) *controls {
	c := &controls{p: p, logs: container.NewVBox()}
	c.buildReceiver()
	c.vouching = container.NewVBox(kit.Heading(i18n.T("Vouch that nothing was relayed in")), c.logs, widget.NewSeparator())
	c.pinAll = kit.NewButton(i18n.T("Pin all links"), nil,
		i18n.T("Links and simulations use the measured SNR in place of the prediction. A log counts only if its receiver is a node that stood still."),
		func() { p.pin(p.comparison.Pins) })
	c.release = kit.NewButton(i18n.T("Release all"), nil, i18n.T("Every link returns to its prediction."), func() {
		p.Doc.Edit(i18n.T("Release all"), p.Scene().With(func(s *model.Scene) { s.Pins = nil }))
	})
	remove := kit.NewButton(i18n.T("Remove measurements"), theme.DeleteIcon(), i18n.T("Pins and the calibration stay."), func() {
		p.Doc.Edit(i18n.T("Remove measurements"), p.Scene().With(func(s *model.Scene) { s.Measured = nil }))
	})
	c.content = kit.FormColumn(c.receiver, c.vouching, kit.Check(i18n.T("Take missing terrain as flat"), &p.options.Flat, p.update),
		container.NewGridWithColumns(2, c.pinAll, c.release), remove)
	return c
}

func (c *controls) buildReceiver() {
	p, receiver := c.p, &c.p.options.Receiver
	c.picker = kit.NewNodePicker(func() []*model.Node { return p.Scene().Nodes }, i18n.T("Generic radio"))
	c.picker.OnPicked = func(*model.Node) {
		receiver.Node = c.picker.ID()
		p.update()
	}
	c.generic = container.NewVBox(
		kit.Row(i18n.T("Height"), "", kit.LengthField(&receiver.HeightM, 0, model.MaxHeightM, i18n.ShortUnit(), p.update)),
		kit.Row(i18n.T("Placement"), "", kit.Choice(&receiver.Placement, model.Placements, func(v model.Placement) string { return v.Label().String() }, p.update)))
	c.receiver = container.NewVBox(kit.Heading(i18n.T("The radio that wrote the log")),
		kit.Row(i18n.T("Receiver"), i18n.T("A node brings its own height, antenna and placement."), c.picker), c.generic, widget.NewSeparator())
}

func (c *controls) show(comparison *calibrate.Comparison) {
	node := comparison.Scene.Node(comparison.Options.Receiver.Node)
	c.picker.Set(node)
	kit.ShowIf(c.receiver, comparison.HasLog)
	kit.ShowIf(c.generic, node == nil)
	kit.ShowIf(c.vouching, len(comparison.Unproven) > 0)
	kit.EnableIf(c.release, len(comparison.Scene.Pins) > 0)
	if !slices.Equal(c.listed, comparison.Unproven) {
		c.listed = comparison.Unproven
		c.logs.RemoveAll()
		for _, name := range c.listed {
			c.logs.Add(c.vouchFor(name))
		}
	}
	c.content.Refresh()
}

// vouchFor keeps a log's name out of the check, where a long one would widen the column.
func (c *controls) vouchFor(name string) fyne.CanvasObject {
	options := &c.p.options
	vouched := slices.Contains(options.Vouched, name)
	check := kit.Check("", &vouched, func() {
		options.Vouched = slices.DeleteFunc(slices.Clone(options.Vouched), func(other string) bool { return other == name })
		if vouched {
			options.Vouched = append(options.Vouched, name)
		}
		c.p.update()
	})
	return container.NewBorder(nil, nil, check, nil, kit.Tappable(kit.NewText(name), name, func() { check.SetChecked(!check.Checked) }))
}

func (p *panel) pin(pins []model.Pin) {
	p.Doc.Edit(i18n.T("Measured SNR"), p.Scene().WithPins(pins...))
	p.Notify(calibrate.PinSummary(p.Scene(), pins))
}
