package measured

import (
	"context"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"github.com/paulmach/orb"

	"meshplan/app/answer"
	"meshplan/app/survey"
	"meshplan/app/ui/ask"
	"meshplan/app/ui/kit"
	"meshplan/app/ui/mapview"
	"meshplan/app/ui/shell"
	"meshplan/canvas"
	"meshplan/model"
	"meshplan/model/calibrate"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/work"
	"meshplan/storage/importer/remote"
)

const surveyID = "survey"

// surveyPage is the side panel of a survey, with its frames in the drawer.
type surveyPage struct {
	*shell.Shell
	*walk
	page, frames *shell.Page

	radio        *kit.Entry
	ports        *kit.Button
	toggle       *kit.Button
	status, last *kit.Note
	tally        *kit.Text
	position     *kit.Note
	useGPS       *kit.Button
	picker       *kit.NodePicker
	snr          *kit.Entry
	heard, deaf  *kit.Button
	texts        *kit.Note
	table        ask.Table
	placing      *mapview.Tool

	revealed model.Opt[orb.Point] // the position that the map last followed
}

func installSurvey(s *shell.Shell) {
	w := shell.Kept[walk](s)
	w.changed = nil
	var p *surveyPage
	open := func() {
		if p == nil {
			p = newSurveyPage(s, w)
		}
		s.Side.Show(p.page)
		p.update()
	}
	s.Reopen(surveyID, open)
	s.Add(shell.PlanMenu, shell.Command{ID: surveyID, Label: i18n.T("Survey on foot or by car…"), Do: open})
	s.On(shell.SceneChanged|shell.TerrainChanged, func() { w.steer(s.Session) })
	s.On(shell.Opened, func() {
		w.abandon()
		if p != nil {
			s.Side.Close(p.page)
		}
		offerInterrupted(s)
	})
}

func newSurveyPage(s *shell.Shell, w *walk) *surveyPage {
	p := &surveyPage{
		Shell: s, walk: w, status: kit.NewNote("", kit.Muted), tally: kit.Heading(""), position: kit.NewNote("", kit.Muted),
		last: kit.NewNote("", theme.ColorNameForeground), texts: kit.NewNote("", theme.ColorNameForeground),
	}
	p.page = &shell.Page{ID: surveyID, Title: i18n.T("Survey"), OnClose: p.closed}
	p.page.Content = kit.FormColumn(slices.Concat(p.radioPart(), p.placePart(), p.readingPart(), []fyne.CanvasObject{p.texts})...)
	w.changed = p.update
	return p
}

// closed ends a survey, since nothing else would show that one is going on.
func (p *surveyPage) closed() {
	p.stopPlacing()
	if p.running != nil {
		p.stop()
	}
}

func heading(text string) fyne.CanvasObject { return kit.Inset(4, 4, kit.Heading(text)) }

func (p *surveyPage) radioPart() []fyne.CanvasObject {
	if ports := remote.SerialPorts(); p.address == "" && len(ports) > 0 {
		p.address = "serial:" + ports[0]
	}
	p.radio = kit.NewEntry("/dev/ttyUSB0   COM3   tcp://192.168.1.20")
	p.radio.SetText(p.address)
	p.radio.OnChanged = func(text string) { p.address = strings.TrimSpace(text) }
	p.ports = kit.IconButton(theme.MenuDropDownIcon(), i18n.T("Choose a port"), p.choosePort)
	p.toggle = kit.MainButton("", nil, func() {
		if p.running != nil {
			p.stop()
		} else {
			p.start(p.Session)
		}
	})
	return []fyne.CanvasObject{container.NewBorder(nil, nil, nil, p.ports, p.radio), p.toggle, p.status, kit.Inset(4, 0, p.tally), p.last}
}

func (p *surveyPage) choosePort() {
	var items []shell.Command
	for _, port := range remote.SerialPorts() {
		items = append(items, shell.Command{Label: port, Do: func() { p.radio.SetText("serial:" + port) }})
	}
	if len(items) == 0 {
		p.Notify(i18n.T("No radio is plugged in"))
		return
	}
	p.ShowMenu(kit.Below(p.ports), items...)
}

func (p *surveyPage) placePart() []fyne.CanvasObject {
	place := func(at model.Opt[orb.Point]) {
		p.stopPlacing()
		p.at = at
		p.steer(p.Session)
	}
	p.placing = &mapview.Tool{
		Hint:  i18n.T("Click where you are. Esc cancels."),
		Hover: func(mapview.Pointer) desktop.Cursor { return desktop.CrosshairCursor },
		Tap:   func(at mapview.Pointer) { place(model.Some(geo.At(at.At.Lat(), geo.WrapLon(at.At.Lon())))) },
	}
	byHand := kit.NewButton(i18n.T("I am here…"), kit.Icon("pointer"), i18n.T("Click where you are. Esc cancels."), func() { p.Map.SetTool(p.placing) })
	p.useGPS = kit.NewButton(i18n.T("Use the GPS"), nil, "", func() { place(model.Opt[orb.Point]{}) })
	return []fyne.CanvasObject{heading(i18n.T("Where you are")), p.position, container.NewGridWithColumns(2, byHand, p.useGPS)}
}

func (p *surveyPage) stopPlacing() {
	if p.Map.Tool() == p.placing {
		p.Map.SetTool(nil)
	}
}

func (p *surveyPage) readingPart() []fyne.CanvasObject {
	p.picker = kit.NewNodePicker(func() []*model.Node { return p.Scene().Placed() }, "")
	p.picker.OnPicked = func(n *model.Node) {
		p.sender = n.ID
		p.steer(p.Session)
	}
	p.snr = kit.NewEntry(i18n.T("dB"))
	p.snr.OnSubmitted = func(string) { p.heard.Tapped(nil) }
	p.heard = kit.NewButton(i18n.T("Add the reading"), nil, i18n.T("The SNR of a packet that came straight from this sender, as your phone shows it."), func() {
		snrDB, err := model.Number(model.LowestSNRDB, model.HighestSNRDB).Parse(nil, strings.TrimSpace(p.snr.Text))
		if err != nil {
			p.Fail("SNR", err)
			return
		}
		p.snr.SetText("")
		p.addReading(model.Some(snrDB))
	})
	p.deaf = kit.NewButton(i18n.T("Not heard"), nil, i18n.T("The sender was sending, and could not be heard here."), func() {
		p.addReading(model.Opt[float64]{})
	})
	return []fyne.CanvasObject{
		heading(i18n.T("One sender")), kit.Row(i18n.T("Sender"), "", p.picker),
		kit.Row(i18n.T("Sends every"), i18n.T("With this, the radio's survey counts its frames that do not come. A range test needs none."), p.intervalField()),
		kit.Row(i18n.T("SNR that you read"), "", p.snr), container.NewGridWithColumns(2, p.heard, p.deaf),
	}
}

func (p *surveyPage) intervalField() *kit.Field {
	field := kit.NewField(i18n.T("s"), func(text string) error {
		seconds, err := model.OrEmpty(model.Number(calibrate.ShortestInterval.Seconds(), 86_400)).Parse(nil, strings.TrimSpace(text))
		if err == nil {
			p.interval = time.Duration(seconds.Value * float64(time.Second))
			p.steer(p.Session)
		}
		return err
	})
	field.SetPlaceholder(i18n.T("Automatic"))
	if p.interval > 0 {
		field.Reset(kit.EditableNumber(p.interval.Seconds(), 1))
	}
	return field
}

func (p *surveyPage) addReading(snrDB model.Opt[float64]) {
	scene, ground, sender := p.Scene(), p.Terrain(), p.Scene().Node(p.sender)
	m := survey.Typed(sender, p.here().Value, snrDB)
	p.Doc.Edit(i18n.T("Add the reading"), survey.WithReading(scene, m))
	predict := func(context.Context, work.Progress) (survey.Event, error) {
		return survey.Reading(scene, ground, sender, m), nil
	}
	shell.Run(p.Shell, i18n.T("Survey"), predict, func(e survey.Event) {
		e.Time = time.Now()
		p.typed = append(p.typed, e)
		p.update()
	})
}

func (p *surveyPage) update() {
	if !p.Side.Has(p.page) {
		return
	}
	running, here, sender := p.running != nil, p.here(), p.Scene().Node(p.sender)
	p.toggle.SetText(i18n.T("Start listening"))
	if running {
		p.toggle.SetText(i18n.T("Stop and add to the scene"))
	}
	kit.EnableIf(p.radio, !running)
	kit.EnableIf(p.ports, !running)
	kit.EnableIf(p.useGPS, p.at.Set)
	kit.EnableIf(p.heard, here.Set && sender != nil)
	kit.EnableIf(p.deaf, here.Set && sender != nil)
	p.picker.Set(sender)
	p.status.Set(p.statusText())
	p.position.Set(p.positionText())
	p.tally.SetText(p.state.Tally())
	kit.ShowIf(p.tally, p.answered)
	p.showTexts()
	p.showFrames()
	p.page.Content.Refresh()
	if here.Set && here != p.revealed && p.Side.Showing(p.page) {
		p.revealed = here
		p.Map.Reveal(here.Value)
	}
}

func (p *surveyPage) statusText() (string, fyne.ThemeColorName) {
	switch {
	case p.failure != nil:
		return kit.Problem(p.failure) + ".", theme.ColorNameWarning
	case p.running == nil:
		return i18n.T("Plug in a radio, and walk or drive. What it hears and misses is recorded for a calibration. Nothing is sent on air."), kit.Muted
	case p.state.Connected:
		return i18n.T("Listening. Nothing is sent on air."), theme.ColorNameSuccess
	case p.answered:
		return survey.Event{Kind: survey.Lost}.String(), theme.ColorNameWarning
	}
	return i18n.T("Connecting…"), kit.Muted
}

func (p *surveyPage) positionText() (string, fyne.ThemeColorName) {
	switch here := p.here(); {
	case p.at.Set:
		return i18n.T("%s, as you said.", geo.Format(here.Value)), theme.ColorNameForeground
	case here.Set:
		return i18n.T("%s, by the radio's GPS.", geo.Format(here.Value)), theme.ColorNameForeground
	case p.state.Connected:
		return survey.Unplaced(), theme.ColorNameWarning
	}
	return i18n.T("A radio's GPS will tell. Without one, place yourself on the map."), kit.Muted
}

func (p *surveyPage) showTexts() {
	var lines []string
	for _, e := range slices.Backward(p.state.Texts) {
		lines = append(lines, e.String())
	}
	if len(lines) > 0 {
		lines = slices.Insert(lines, 0, p.inbox)
	}
	p.texts.SetText(strings.Join(lines, "\n"))
}

func (p *surveyPage) showFrames() {
	frames := slices.Concat(p.state.Frames, p.typed)
	slices.SortStableFunc(frames, func(a, b survey.Event) int { return a.Time.Compare(b.Time) })
	overlay := canvas.Overlay{Live: walkLayer(p.state.Trail, frames, p.here())}
	if len(frames) == 0 {
		p.last.SetText("")
		p.Drawer.Replace(p.page)
		p.Map.SetFor(p.page, surveyID, overlay)
		return
	}
	overlay.Legend = walkLegend()
	p.Map.SetFor(p.page, surveyID, overlay)
	latest := frames[len(frames)-1]
	p.last.SetText(latest.String())
	if p.frames == nil || !p.Drawer.Has(p.frames) {
		p.table = ask.NewTable(roomyTable())
		p.frames = &shell.Page{Title: i18n.T("Packets"), Content: p.table.Scrolling()}
		p.Drawer.Replace(p.page, p.frames)
	}
	p.table.Update(survey.Table(frames))
}

// roomyTable has cells as wide as any that will come, since a table measures its columns once.
func roomyTable() answer.Table {
	far := survey.Prediction{PredictedDB: model.Some(-100.0), DistanceM: 99_999}
	return survey.Table([]survey.Event{
		{Kind: survey.Missed, Sender: strings.Repeat("n", 40), Prediction: far},
		{Kind: survey.Heard, Frame: model.Measurement{SNRDB: -20, HopsAway: model.Some(1)}},
		{Kind: survey.Heard},
	})
}
