package inspector

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"meshplan/app/ui/ask"
	"meshplan/app/ui/editing"
	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/model"
	"meshplan/model/i18n"
)

// nodeCard is what stands above one node's settings: what it is, whom it hears, and what can be asked about it.
type nodeCard struct {
	shell   *shell.Shell
	content *fyne.Container
	node    *model.Node

	head           *head
	place, back    *kit.Button
	surroundings   *surroundings
	twin           *twin
	neighbours     *neighbours
	cutOff         *cutOff
	questions      *fyne.Container
	status         *kit.ChoiceMenu
	contact, notes *kit.Field
}

func newNodeCard(s *shell.Shell) *nodeCard {
	c := &nodeCard{shell: s, head: newHead(), twin: newTwin(s), neighbours: newNeighbours(s), cutOff: newCutOff(s)}
	set := func(key, text string) error {
		return SetNodes(s, []model.NodeID{c.node.ID}, model.NodeSettings.Find(key), text)
	}
	c.place = kit.NewButton(i18n.T("Place on the map"), kit.Icon("add-node"), "", func() { editing.Place(s, c.node) })
	c.back = kit.NewButton(i18n.T("Return to original position"), theme.ContentUndoIcon(), "", func() { editing.ReturnToSource(s) })
	c.surroundings = newSurroundings(func(text string) { _ = set("surroundings", text) }) // it offers only good values
	c.notes = kit.NewField("", func(text string) error { return set("notes", text) })
	c.notes.SetLines(2)
	c.notes.SetPlaceholder(i18n.T("Notes: access, power, what to bring…"))
	c.status = kit.NewChoiceMenu(func(text string) { _ = set("site_status", text) }) // it offers only good values
	c.contact = kit.NewField("", func(text string) error { return set("contact", text) })
	c.contact.SetPlaceholder(i18n.T("Contact, kept private"))
	const statusWidth = 130
	record := container.NewBorder(nil, nil, container.NewVBox(kit.Wide(statusWidth, c.status.Select)), nil, c.contact)

	var more *kit.Button
	more = kit.NewButton("", theme.MoreHorizontalIcon(), i18n.T("Other questions about this node"), func() {
		s.ShowMenu(kit.Below(more), ask.SelectionCommands(s)...)
	})
	c.questions = kit.Spread(commandButton(s, "coverage", i18n.T("Coverage")), commandButton(s, "spot", i18n.T("Better spot")),
		commandButton(s, "aim", i18n.T("Aim")), commandButton(s, "configure", i18n.T("Radio")), more)
	c.content = container.NewVBox(tight(c.head.content, c.surroundings.content), c.twin.content, c.place, c.back,
		c.neighbours.content, c.cutOff.button, c.questions, record, c.notes)
	return c
}

func (c *nodeCard) show(n *model.Node, fresh bool) {
	scene := c.shell.Scene()
	station := scene.Resolve(n)
	c.node = n
	c.notes.Follow(n.Notes, fresh)
	c.contact.Follow(n.Contact, fresh)
	status := model.NodeSettings.Find("site_status")
	c.status.Offer(append([]model.Choice{{Label: i18n.T("No status")}}, status.Choices(scene)...), status.Get(n))
	kit.ShowIf(c.place, !n.Position.Set)
	kit.ShowIf(c.back, n.Moved())
	kit.ShowIf(c.questions, n.Position.Set)

	what := []string{n.Role.String(), station.Device.Label(), station.Tuning.Name()}
	if n.Mine {
		what = append([]string{i18n.T("My node")}, what...)
	}
	facts := []string{strings.Join(what, " · ") + "\n" + c.standing(n)}
	if n.Source != nil {
		facts = append(facts, i18n.T("From %s.", n.Source.Name))
	}
	c.head.show(n.Label(), facts, nodeWarnings(n, station))
	c.twin.show(n, fresh)
	c.neighbours.show(n, fresh, c.surroundings.show)
	c.cutOff.show(n)
	if !n.Position.Set {
		c.surroundings.content.Hide()
	}
}

// standing takes the ground only where the table of links has read it, which costs no wait for a file.
func (c *nodeCard) standing(n *model.Node) string {
	mast := i18n.T("The antenna is %s up.", i18n.Height(n.HeightM))
	if floor := n.OnFloor(); floor.Set {
		mast = i18n.T("Floor %d, %s up.", floor.Value, i18n.Height(n.HeightM))
	}
	table := c.shell.Links()
	if table == nil {
		return mast
	}
	index, found := table.Index(n.ID)
	if !found {
		return mast
	}
	if heightM, known := table.Ground.HeightM(table.Sites[index].At); known {
		return mast + " " + i18n.T("Ground %s.", i18n.Height(heightM))
	}
	return mast + " " + i18n.T("No terrain here.")
}

func nodeWarnings(n *model.Node, station model.Station) (warnings []string) {
	if n.TxPowerDBm.Value > station.TxPowerDBm {
		warnings = append(warnings, i18n.T("The region or the device caps the power at %s dBm.", i18n.Number(station.TxPowerDBm, 1)))
	}
	if n.UncertaintyM() > 0 {
		warnings = append(warnings, i18n.T("The position is known only to within %s.", i18n.Distance(n.UncertaintyM())))
	}
	if n.Enabled && n.Status == model.Some(model.Refused) {
		warnings = append(warnings, i18n.T("The site was refused, but the plan counts on it until you switch it off."))
	}
	if n.Doubtful() {
		warnings = append(warnings, i18n.T("The position may be spoofed or estimated."))
	}
	if !n.FacingDeg.Set && n.Placement == model.Balcony {
		warnings = append(warnings, i18n.T("Give the balcony's facing, or the building behind it is not counted."))
	}
	if !n.Position.Set {
		warnings = append(warnings, i18n.T("It has no position, so it has no links."))
	}
	return warnings
}
