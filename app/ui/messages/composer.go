package messages

import (
	"cmp"
	"slices"

	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/sim"
)

// composer is the toolbar's "from, to, Send".
type composer struct {
	*shell.Shell
	*draft
	from, to      *kit.NodePicker
	send, setting *kit.Button
	odds          *oddsButton
	followed      []model.NodeID // the selection, as the sender last followed it
}

// draft is the message that Send would send.
type draft struct {
	fromID, toID model.NodeID // as the pickers had them at the last update
	options      options

	// The sender follows the selection. These take its place when the node that was selected is
	// switched off or becomes the destination.
	earlier, lastSender model.NodeID
	// The user's own node, while it can send. The sender then stays with it.
	mine model.NodeID
}

func newComposer(s *shell.Shell, send func()) *composer {
	c := &composer{Shell: s, draft: shell.Kept[draft](s), odds: newOddsButton(s), followed: slices.Clone(s.Doc.Selection())}
	if *c.draft == (draft{}) {
		c.options = usualOptions
	}
	c.from = kit.NewNodePicker(func() []*model.Node { return s.Scene().Active() }, "")
	c.to = kit.NewNodePicker(func() []*model.Node { return s.Scene().Placed() }, i18n.T("everyone"))
	c.from.Set(s.Scene().Node(c.fromID))
	c.to.Set(s.Scene().Node(c.toID))
	c.from.OnPicked, c.to.OnPicked = c.setFrom, c.setTo
	c.send = kit.NewButton(i18n.T("Send"), theme.MailSendIcon(), i18n.T("Simulate the message and watch it travel (Ctrl+Enter)"), send)
	c.send.Importance = widget.HighImportance
	c.setting = kit.IconButton(theme.SettingsIcon(), i18n.T("Message options…"), c.showOptions)
	s.Toolbar.Add(container.NewHBox(
		kit.Inset(2, 0, kit.Caption(i18n.T("from"))), kit.Wide(120, c.from), kit.Inset(2, 0, kit.Caption(i18n.T("to"))), kit.Wide(120, c.to),
		c.send, c.setting, kit.Wide(54, c.odds.button), widget.NewSeparator()))
	s.On(shell.Opened, func() {
		c.from.Set(nil)
		c.to.Set(nil)
		c.earlier, c.lastSender, c.mine, c.followed = 0, 0, 0, nil
	})
	s.On(shell.SelectionChanged, c.followSelection)
	s.On(shell.SceneChanged|shell.LinksChanged, c.update)
	return c
}

func (c *composer) followSelection() {
	if slices.Equal(c.Doc.Selection(), c.followed) { // a new shell announces the old selection
		return
	}
	c.followed = slices.Clone(c.Doc.Selection())
	if c.mine != 0 {
		return
	}
	if selected := c.Doc.Selected(); len(selected) == 1 && selected[0].Active() && selected[0].ID != c.to.ID() && selected[0].ID != c.from.ID() {
		c.earlier = c.from.ID()
		c.setFrom(selected[0])
	}
}

func (c *composer) setFrom(n *model.Node) {
	if n.ID == c.to.ID() {
		c.to.Set(nil)
	}
	c.from.Set(n)
	c.update()
}

func (c *composer) setTo(n *model.Node) {
	if c.toID == c.mine {
		c.mine = 0 // so that it becomes the sender again
	}
	c.to.Set(n)
	if n != nil && n.ID == c.from.ID() {
		c.from.Set(active(c.Scene(), c.earlier))
	}
	c.update()
}

// setEnds goes back to the two ends of an earlier request.
func (c *composer) setEnds(r sim.Request) {
	c.from.Set(c.Scene().Node(r.From))
	c.to.Set(c.Scene().Node(r.To))
	c.update()
}

// update keeps both ends to nodes of the scene, and the sender to one that can send.
func (c *composer) update() {
	scene := c.Scene()
	c.to.Set(scene.Node(c.to.ID()))
	c.followMine()
	senders := []*model.Node{active(scene, c.from.ID()), active(scene, c.mine), active(scene, c.lastSender), active(scene, c.earlier)}
	senders = slices.DeleteFunc(append(senders, scene.Active()...), func(n *model.Node) bool { return n == nil || n.ID == c.to.ID() })
	c.from.Set(cmp.Or(senders...))
	c.fromID, c.toID = c.from.ID(), c.to.ID()
	kit.EnableIf(c.send, c.ready())
	c.setting.SetActive(c.options != usualOptions)
	c.odds.update(c.request())
}

// followMine makes the user's own node the sender when it is first able to send.
func (c *composer) followMine() {
	switch mine := c.Scene().Mine(); {
	case mine == nil || !mine.Active():
		c.mine = 0
	case mine.ID != c.mine:
		c.mine = mine.ID
		if mine.ID != c.to.ID() {
			c.from.Set(mine)
		}
	}
}

func (c *composer) ready() bool { return c.from.ID() != 0 }

func (c *composer) request() sim.Request {
	return c.options.request(c.from.ID(), cmp.Or(c.to.ID(), model.Broadcast))
}

// take returns the request that is about to be sent.
func (c *composer) take() sim.Request {
	c.lastSender = c.from.ID()
	return c.request()
}
