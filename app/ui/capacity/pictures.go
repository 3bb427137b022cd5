package capacity

import (
	"cmp"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/canvas/capacityplot"
	"meshplan/canvas/chart"
	"meshplan/model/capacity"
	"meshplan/model/i18n"
)

// pictures shows one of the study's plots, or the members of a scene, under a row of buttons.
type pictures struct {
	content fyne.CanvasObject
	panel   *panel
	buttons []*kit.Button // one for each plot, then the members
	page    *fyne.Container
	plot    *kit.Plot
	members *kit.Table[capacity.Member]
	ladder  capacity.Ladder // of the members on show
}

func newPictures(p *panel) *pictures {
	v := &pictures{panel: p, plot: p.NewPlot("capacity"), page: container.NewStack(), members: newMembers(p)}
	bar := container.NewHBox()
	add := func(label string) {
		index := len(v.buttons)
		v.buttons = append(v.buttons, kit.NewButton(label, nil, "", func() { v.choose(index) }))
		v.buttons[index].SetActive(index == p.picture)
		bar.Add(v.buttons[index])
	}
	for _, plot := range capacityplot.Plots {
		add(plot.Label.String())
	}
	add(i18n.T("Members"))
	v.buttons[len(capacityplot.Plots)].Hide() // until there is a scene
	v.content = container.NewBorder(container.NewHScroll(kit.Inset(6, 3, bar)), nil, nil, nil, v.page)
	return v
}

func newMembers(p *panel) *kit.Table[capacity.Member] {
	type column = kit.TableColumn[capacity.Member]
	bySNR := func(a, b capacity.Member) int { return cmp.Compare(a.SNRDB, b.SNRDB) }
	columns := []column{
		{Compare: func(a, b capacity.Member) int { return cmp.Compare(a.Node.Label(), b.Node.Label()) }},
		{Width: 90, Right: true, Compare: func(a, b capacity.Member) int { return cmp.Compare(a.DistanceM, b.DistanceM) }},
		{Width: 80, Right: true, Compare: bySNR},
		{Width: 120, Right: true, Compare: bySNR},
	}
	for i, title := range capacity.MemberHeader() {
		columns[i].Title, columns[i].Text = title, func(m capacity.Member) string { return p.pictures.ladder.MemberRow(m)[i] }
	}
	table := kit.NewTable(columns...)
	table.OnSelected = func(m capacity.Member) { p.Doc.Select(m.Node.ID) }
	return table
}

func (v *pictures) onMembers() bool { return v.panel.picture == len(capacityplot.Plots) }

func (v *pictures) needsSweep() bool {
	return !v.onMembers() && capacityplot.Plots[v.panel.picture].NeedsSweep
}

func (v *pictures) choose(index int) {
	v.panel.picture = index
	v.show(v.panel.study)
}

// show shows the chosen picture of a study, which is nil if there is none.
func (v *pictures) show(study *capacity.Study) {
	onScene := study != nil && study.Cell.Coordinator != nil
	if v.onMembers() && !onScene {
		v.panel.picture = 0
	}
	kit.ShowIf(v.buttons[len(capacityplot.Plots)], onScene)
	for i, button := range v.buttons {
		button.SetActive(i == v.panel.picture)
	}
	switch {
	case v.onMembers():
		v.ladder = study.Ladder
		v.members.SetRows(study.WeakestFirst())
		kit.Swap(v.page, v.members)
		return
	case study == nil:
		v.plot.SetPicture(nil)
	case v.needsSweep() && study.Sweep == nil:
		v.plot.SetPicture(chart.Chart{Empty: i18n.T("Calculating…")})
		v.panel.calculate(shell.Follow)
	default:
		v.plot.SetPicture(capacityplot.Plots[v.panel.picture].Of(study))
	}
	kit.Swap(v.page, v.plot)
}
