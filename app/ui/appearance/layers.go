package appearance

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/canvas"
	"meshplan/model/i18n"
	"meshplan/model/link"
)

// layers is the card on the map that has a switch for everything that is drawn. It floats, so that the
// side panel keeps its page and that page its overlay.
type layers struct {
	m        *shell.Map
	open     *layersOpen
	button   *kit.Button
	card     fyne.CanvasObject
	overlays *fyne.Container
	listed   []shell.Layer
}

type layersOpen bool

func installLayers(s *shell.Shell) {
	const width = 320
	l := &layers{m: s.Map, open: shell.Kept[layersOpen](s), overlays: container.NewVBox()}
	toggle := func() { l.show(!*l.open) }
	l.button = kit.NewButton("", kit.Icon("layers"), i18n.T("Layers: choose what the map shows"), toggle)
	title := container.NewBorder(nil, nil, nil, kit.IconButton(theme.WindowCloseIcon(), i18n.T("Close"), toggle),
		kit.Inset(4, 0, kit.Heading(i18n.T("Layers"))))
	column := kit.Column(title, colouringRow(s.Map), l.overlays, sceneSwitches(s.Map), s.Map.Options)
	l.card = kit.Floating(width, column.Content, kit.Card(column))

	s.Map.Controls.Add(l.button)
	s.Map.OnLayers = l.listOverlays
	s.Add(shell.ViewMenu, shell.Command{Group: 1, Label: i18n.T("Layers"), Checked: func() bool { return bool(*l.open) }, Do: toggle})
	l.show(*l.open)
}

func (l *layers) show(open layersOpen) {
	*l.open = open
	l.listOverlays()
	if open {
		l.m.SetCard(l.card)
	} else {
		l.m.SetCard(nil)
	}
}

// listOverlays offers what answers and features have put on the map.
func (l *layers) listOverlays() {
	if !*l.open {
		return
	}
	now := l.m.Layers()
	if slices.Equal(now, l.listed) {
		return
	}
	l.listed = now
	l.overlays.RemoveAll()
	for _, layer := range now {
		shown := l.m.LayerShown(layer)
		l.overlays.Add(kit.Check(layer.Name, &shown, func() { l.m.ShowLayer(layer, shown) }))
	}
	l.card.Refresh()
}

func colouringRow(m *shell.Map) fyne.CanvasObject {
	colouring, label := m.Colouring(), func(c canvas.Colouring) string { return c.Label().String() }
	choice := kit.Choice(&colouring, canvas.Colourings, label, func() { m.SetColouring(colouring) })
	return kit.Row(i18n.T("Colour of nodes"), "", choice)
}

// sceneSwitches offers the parts of the scene's own picture.
func sceneSwitches(m *shell.Map) *fyne.Container {
	check := func(label string, hides func(*canvas.Hidden) *bool, tickHides bool) fyne.CanvasObject {
		ticked := *hides(new(m.Hidden())) == tickHides
		return kit.Check(label, &ticked, func() {
			hidden := m.Hidden()
			*hides(&hidden) = ticked == tickHides
			m.SetHidden(hidden)
		})
	}
	part := func(label string, hides func(*canvas.Hidden) *bool) fyne.CanvasObject {
		return check(label, hides, false)
	}
	pair := func(parts ...fyne.CanvasObject) fyne.CanvasObject { return container.NewGridWithColumns(2, parts...) }
	return container.NewVBox(
		pair(part(i18n.T("Links"), func(h *canvas.Hidden) *bool { return &h.Links }),
			check(i18n.T("Backbone only"), func(h *canvas.Hidden) *bool { return &h.Spare }, true)),
		part(i18n.T("Links that fall short by under %d dB", link.ModelErrorDB), func(h *canvas.Hidden) *bool { return &h.Unlikely }),
		pair(part(i18n.T("Names"), func(h *canvas.Hidden) *bool { return &h.Names }),
			part(i18n.T("Antenna lobes"), func(h *canvas.Hidden) *bool { return &h.Lobes })),
		part(i18n.T("Boxes of coarse positions"), func(h *canvas.Hidden) *bool { return &h.Boxes }),
		part(i18n.T("Nodes that are switched off"), func(h *canvas.Hidden) *bool { return &h.Ghosts }),
		part(i18n.T("Where moved nodes stood"), func(h *canvas.Hidden) *bool { return &h.Origins }),
		pair(part(i18n.T("Relief"), func(h *canvas.Hidden) *bool { return &h.Ground.Relief }),
			part(i18n.T("Contours"), func(h *canvas.Hidden) *bool { return &h.Ground.Contours })),
		pair(part(i18n.T("Place names"), func(h *canvas.Hidden) *bool { return &h.Ground.Names }),
			part(i18n.T("Legend"), func(h *canvas.Hidden) *bool { return &h.Legend })))
}
