package messages

import (
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/canvas"
	"meshplan/canvas/flight"
	"meshplan/model/i18n"
)

// speed is simulated seconds to a real one. Zero is the flight's easy pace.
type speed float64

var speeds = []speed{0, 0.1, 0.25, 0.5, 1, 2, 5, 20}

func (s speed) label() string {
	if s == 0 {
		return i18n.T("Auto")
	}
	return kit.EditableNumber(float64(s), 2) + "×"
}

// longestTick keeps a stall of the window from skipping part of the show.
const longestTick = 250 * time.Millisecond

// player owns the moment that the map and the panels show, and the controls that move it.
type player struct {
	*shell.Shell
	onMoved, onClose func()
	onFinished       func() // playback has come to the end, or skipped to it

	flight *flight.Flight // nil while there is no message
	legend *canvas.Legend
	now    time.Duration
	speed  speed
	stop   func() // nil unless it is playing

	controls *fyne.Container
	toggle   *kit.Button
	scrubber *widget.Slider
	clock    *kit.Text
}

func newPlayer(s *shell.Shell) *player {
	p := &player{Shell: s}
	loaded := func() bool { return p.flight != nil }
	command := func(label string, key fyne.KeyName, do func()) shell.Command {
		return shell.Command{Group: 1, Label: label, Key: shell.Plain(key), Do: do, Enabled: loaded}
	}
	s.Add(shell.SimulateMenu,
		command(i18n.T("Play or pause"), fyne.KeyF5, p.playOrPause), command(i18n.T("Step back"), fyne.KeyF6, p.stepBack),
		command(i18n.T("Step forward"), fyne.KeyF7, p.stepForward), command(i18n.T("Back to the start"), fyne.KeyF8, p.rewind),
		shell.Command{Group: 1, Label: i18n.T("Skip to the end"), Key: shell.Ctrl(fyne.KeyF7), Enabled: loaded, Do: p.finish})
	s.OnRetire(p.pause)
	return p
}

func (p *player) buildControls() {
	p.toggle = kit.IconButton(theme.MediaPlayIcon(), i18n.T("Play or pause")+" (F5)", p.playOrPause)
	p.scrubber, p.clock = widget.NewSlider(0, 1), kit.NewText("")
	p.scrubber.Step, p.clock.Align = 0.001, fyne.TextAlignTrailing
	p.scrubber.OnChanged = func(share float64) { p.seek(time.Duration(share * float64(p.flight.Length()))) }
	p.controls = container.NewHBox(
		kit.IconButton(theme.MediaReplayIcon(), i18n.T("Back to the start")+" (F8)", p.rewind),
		kit.IconButton(theme.MediaSkipPreviousIcon(), i18n.T("Step back")+" (F6)", p.stepBack), p.toggle,
		kit.IconButton(theme.MediaSkipNextIcon(), i18n.T("Step forward")+" (F7)", p.stepForward),
		kit.Wide(220, kit.WithTrack(p.scrubber)), kit.Wide(62, p.clock),
		kit.WithTip(kit.Inset(6, 0, kit.Caption(i18n.T("speed"))), i18n.T("1× is real time. Auto gives each frame time to be seen, and hurries through the silences.")),
		kit.Wide(78, kit.Choice(&p.speed, speeds, speed.label, nil)),
		kit.IconButton(theme.WindowCloseIcon(), i18n.T("Clear the message"), p.onClose))
	p.Bottom.Tools.Add(p.controls)
}

// load plays a flight from its start.
func (p *player) load(f *flight.Flight) {
	if p.controls == nil {
		p.buildControls()
	}
	p.flight, p.legend = f, f.Legend(p.Map.Theme())
	p.controls.Show()
	p.Bottom.Tools.Refresh()
	p.rewind()
	p.playOrPause()
}

func (p *player) unload() {
	if p.flight != nil {
		p.pause()
		p.flight = nil
		p.controls.Hide()
		p.Map.Set(slot, shell.Overlay{})
	}
}

func (p *player) playing() bool { return p.stop != nil }

func (p *player) playOrPause() {
	if p.playing() {
		p.pause()
		p.moveTo(p.now)
		return
	}
	if p.now == p.flight.Length() {
		p.moveTo(0)
	}
	p.toggle.SetIcon(theme.MediaPauseIcon())
	p.stop = p.Map.Animate(p.tick)
}

func (p *player) pause() {
	if p.playing() {
		p.stop()
		p.stop = nil
		p.toggle.SetIcon(theme.MediaPlayIcon())
	}
}

func (p *player) tick(elapsed time.Duration) {
	elapsed = min(elapsed, longestTick)
	next := p.now + time.Duration(float64(elapsed)*float64(p.speed))
	if p.speed == 0 {
		next = p.flight.Advance(p.now, elapsed)
	}
	if next < p.flight.Length() {
		p.moveTo(next)
		return
	}
	p.finish()
}

func (p *player) finish() {
	p.seek(p.flight.Length())
	p.onFinished()
}

func (p *player) rewind()      { p.seek(0) }
func (p *player) stepBack()    { p.seek(p.flight.Previous(p.now)) }
func (p *player) stepForward() { p.seek(p.flight.Next(p.now)) }

// seek stops at a moment.
func (p *player) seek(moment time.Duration) {
	p.pause()
	p.moveTo(moment)
}

func (p *player) moveTo(moment time.Duration) {
	p.now = max(0, min(moment, p.flight.Length()))
	p.Map.Set(slot, shell.Overlay{Live: p.flight.At(p.now), Legend: p.legend, DimLinks: true})
	p.scrubber.Value = float64(p.now) / float64(p.flight.Length())
	p.scrubber.Refresh()
	// Each new text is a new texture, so the clock runs in tenths and is exact only at rest.
	decimals := 3
	if p.playing() {
		decimals = 1
	}
	p.clock.SetText(i18n.T("%s s", i18n.Fixed(min(flight.Time(p.now), p.flight.Result().End).Seconds(), decimals)))
	p.onMoved()
}
