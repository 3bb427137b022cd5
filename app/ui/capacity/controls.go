package capacity

import (
	"context"
	"path/filepath"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"meshplan/app/capacityio"
	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/model"
	"meshplan/model/capacity"
	"meshplan/model/i18n"
	"meshplan/model/work"
)

// controls is the widgets that set the inputs.
type controls struct {
	coordinator, followed *kit.NodePicker
	updates               []func() // each brings a widget in line with the state
}

func (p *panel) onScene() bool { return p.coordinatorID != 0 }

func (p *panel) update() {
	for _, update := range p.updates {
		update()
	}
}

// shownIf makes a row come and go.
func (p *panel) shownIf(wanted func() bool, row fyne.CanvasObject) fyne.CanvasObject {
	p.updates = append(p.updates, func() { kit.ShowIf(row, wanted()) })
	return row
}

func (p *panel) newControls() fyne.CanvasObject {
	rows := append([]fyne.CanvasObject{kit.NewNote(capacity.Disclaimer.String(), kit.Muted)}, p.newNodeRows()...)
	for i, group := range capacity.Settings {
		var own []fyne.CanvasObject
		for _, setting := range group.Settings {
			own = append(own, p.shownIf(func() bool { return !setting.DiscOnly || !p.onScene() }, p.newSetting(setting, group)))
		}
		if master := group.Switch(); master != nil && master.Key == "churn" {
			own = append(own, p.newTrackRow())
		}
		if i > 0 {
			own = []fyne.CanvasObject{kit.NewSection(group.Title.String(), group.Switch() != nil, own...).Container}
		}
		rows = append(rows, own...)
	}
	reset := kit.NewButton(i18n.T("Back to the study's inputs"), theme.ContentUndoIcon(), "", func() {
		p.inputs = p.defaults()
		p.setTrack(nil, "")
	})
	p.update()
	return kit.FormColumn(append(rows, widget.NewSeparator(), reset)...)
}

func (p *panel) defaults() capacity.Inputs {
	if p.onScene() {
		return capacity.SceneDefaults(p.Scene())
	}
	return capacity.Defaults()
}

func (p *panel) newNodeRows() []fyne.CanvasObject {
	p.coordinator = kit.NewNodePicker(func() []*model.Node { return p.Scene().Active() }, i18n.T("None: a random disc"))
	p.followed = kit.NewNodePicker(func() []*model.Node {
		return capacity.Members(p.Scene(), p.coordinatorID)
	}, i18n.T("The weakest"))
	p.coordinator.OnPicked = func(n *model.Node) {
		p.setCoordinator(n)
		p.calculate(shell.Start)
	}
	p.followed.OnPicked = func(n *model.Node) {
		p.followedID = idOf(n)
		p.calculate(shell.Start)
	}
	height := kit.LengthField(&p.zoneHeightM, 0, model.MaxHeightM, i18n.ShortUnit(), p.showOnMap)
	return []fyne.CanvasObject{
		kit.Row(i18n.T("Coordinator"), i18n.T("Choose a node to study your own scene: the other nodes become its members."), p.coordinator),
		p.shownIf(p.onScene, kit.Row(i18n.T("Member to follow"), i18n.T("Its SNR and SF are plotted over time, and it walks the track."), p.followed)),
		p.shownIf(p.onScene, kit.Row(i18n.T("Zones for a height of"), i18n.T("The map shows the SF that a new member would get with its antenna at this height."), height)),
	}
}

// setCoordinator moves to a node's cell, or with nil to the disc.
func (p *panel) setCoordinator(n *model.Node) {
	wasOnScene := p.onScene()
	p.coordinatorID = idOf(n)
	p.coordinator.Set(n)
	if p.onScene() != wasOnScene { // the two differ in whether members wander
		defaults := p.defaults()
		p.inputs.StepM, p.inputs.Seed = defaults.StepM, defaults.Seed
	}
	followed := p.Scene().Node(p.followedID)
	if followed != nil && (n == nil || followed.ID == n.ID || !followed.Active()) {
		followed = nil
	}
	p.followedID = idOf(followed)
	p.followed.Set(followed)
	p.update()
}

// idOf is a node's number, or zero for none.
func idOf(n *model.Node) model.NodeID {
	if n == nil {
		return 0
	}
	return n.ID
}

// newSetting returns a check box, or a slider with a field for exact values. Changing a setting
// turns on the switch that it depends on, so that it always has an effect.
func (p *panel) newSetting(setting *capacity.Setting, group capacity.Group) fyne.CanvasObject {
	if setting.Kind == model.SwitchKind {
		return p.newSwitch(setting)
	}
	changed := func() {
		group.TurnOn(&p.inputs)
		p.update()
	}
	unit, decimals := i18n.Unit{Symbol: setting.Unit, SizeM: 1}, 3
	if setting.Kind == model.LengthKind {
		unit, decimals = i18n.ShortUnit(), 0
	}
	shown := func() string { return kit.EditableNumber(setting.Get(&p.inputs)/unit.SizeM, decimals) }
	problem := kit.NewNote("", theme.ColorNameError) // under the whole row, since the field is too narrow for its own
	var field *kit.Field
	field = kit.NewField("", func(text string) error {
		if setting.Kind == model.LengthKind {
			text = kit.WithUnit(text, unit)
		}
		if err := setting.SetText(&p.inputs, text); err != nil {
			field.Reset(shown())
			problem.SetText(kit.Sentence(err.Error()))
			return nil
		}
		changed()
		p.calculate(shell.Start)
		return nil
	})
	slider := kit.NewSlider(setting.Slider.Min, setting.Slider.Max, setting.Slider.Step)
	slider.OnChanged = func(value float64) {
		if setting.Set(&p.inputs, value) == nil {
			field.Reset(shown())
			changed()
			p.calculate(shell.Follow)
		}
	}
	p.updates = append(p.updates, func() {
		field.Update(shown())
		problem.SetText("")
		if value := min(max(setting.Get(&p.inputs), slider.Min), slider.Max); value != slider.Value {
			slider.Value = value
			slider.Refresh()
		}
	})
	const fieldWidth, unitWidth = 54, 34
	exact := container.NewHBox(kit.Wide(fieldWidth, field), kit.Wide(unitWidth, kit.Caption(unit.Symbol.String())))
	return container.NewVBox(kit.Row(setting.Label.String(), setting.Help.String(), container.NewBorder(nil, nil, nil, exact, kit.WithTrack(slider))), problem)
}

func (p *panel) newSwitch(setting *capacity.Setting) fyne.CanvasObject {
	on := false
	check := kit.Check(setting.Label.String(), &on, func() {
		setting.SetSwitch(&p.inputs, on)
		p.calculate(shell.Start)
	})
	p.updates = append(p.updates, func() { kit.SetCheck(check, setting.Get(&p.inputs) != 0, false) })
	return container.NewVBox(check, kit.NewNote(setting.Help.String(), kit.Muted))
}

func (p *panel) newTrackRow() fyne.CanvasObject {
	title := i18n.T("GPX track")
	name := kit.NewText("")
	p.updates = append(p.updates, func() { name.SetText(p.trackFile) })
	choose := kit.NewButton(i18n.T("Choose…"), nil, "", func() {
		p.ChooseFile(kit.FileRequest{Title: title, Types: []kit.FileType{{Name: title, Extension: ".gpx"}}}, p.loadTrack)
	})
	remove := kit.IconButton(theme.WindowCloseIcon(), i18n.T("Remove the track"), func() { p.setTrack(nil, "") })
	return kit.Row(title, i18n.T("Move along a recorded track instead of wandering. Its whole length is spread over the ticks."),
		container.NewBorder(nil, nil, choose, p.shownIf(func() bool { return p.track != nil }, remove), name))
}

func (p *panel) loadTrack(path string) {
	load := func(context.Context, work.Progress) (capacity.Track, error) { return capacityio.LoadTrack(path) }
	shell.Run(p.Shell, i18n.T("GPX track"), load, func(track capacity.Track) {
		p.inputs.Churn = true
		p.setTrack(track, filepath.Base(path))
	})
}

func (p *panel) setTrack(track capacity.Track, name string) {
	p.track, p.trackFile = track, name
	p.update()
	p.calculate(shell.Start)
}
