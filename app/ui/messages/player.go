package messages

import (
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"

	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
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

// playback is how far a message has been played, and how.
type playback struct {
	now     time.Duration
	speed   speed
	playing bool
}

func (p *playback) restart() { p.now, p.playing = 0, true }

// player owns the moment that the map and the panels show, and the controls that move it.
type player struct {
	*shell.Shell
	*playback
	onMoved   func()
	onCommand func() // a key or the menu is about to move the moment

	flight *flight.Flight // nil while there is no message
	stop   func()         // nil unless the map is animating

	toggle *kit.Button
	clock  *kit.Text
}

func newPlayer(s *shell.Shell) *player {
	p := &player{Shell: s, playback: shell.Kept[playback](s)}
	add := func(label string, key fyne.Shortcut, do func()) {
		s.Add(shell.SimulateMenu, shell.Command{
			Group: 1, Label: label, Key: key, Enabled: func() bool { return p.flight != nil },
			Do: func() {
				p.onCommand()
				do()
			},
		})
	}
	add(i18n.T("Play or pause"), shell.Plain(fyne.KeyF5), p.playOrPause)
	add(i18n.T("Step back"), shell.Plain(fyne.KeyF6), p.stepBack)
	add(i18n.T("Step forward"), shell.Plain(fyne.KeyF7), p.stepForward)
	add(i18n.T("Back to the start"), shell.Plain(fyne.KeyF8), p.rewind)
	add(i18n.T("Skip to the end"), shell.Ctrl(fyne.KeyF7), p.finish)
	s.OnRetire(p.stopAnimating)
	return p
}

func (p *player) newControls() fyne.CanvasObject {
	p.toggle = kit.IconButton(theme.MediaPlayIcon(), i18n.T("Play or pause")+" (F5)", p.playOrPause)
	p.clock = kit.NewText("")
	p.clock.Align = fyne.TextAlignTrailing
	speedTip := i18n.T("1× is real time. Auto gives each frame time to be seen, and hurries through the silences.")
	return container.New(layout.NewCustomPaddedHBoxLayout(0),
		kit.IconButton(theme.MediaReplayIcon(), i18n.T("Back to the start")+" (F8)", p.rewind),
		kit.IconButton(theme.MediaSkipPreviousIcon(), i18n.T("Step back")+" (F6)", p.stepBack), p.toggle,
		kit.IconButton(theme.MediaSkipNextIcon(), i18n.T("Step forward")+" (F7)", p.stepForward),
		kit.IconButton(theme.MediaFastForwardIcon(), i18n.T("Skip to the end")+" (Ctrl+F7)", p.finish),
		kit.Inset(4, 0, kit.Wide(62, p.clock)), kit.WithTip(kit.Wide(70, kit.Choice(&p.speed, speeds, speed.label, nil)), speedTip))
}

// load takes up a flight where the playback stands.
func (p *player) load(f *flight.Flight) {
	p.flight = f
	p.setPlaying(p.playing)
	p.moveTo(p.now)
}

func (p *player) unload() {
	p.setPlaying(false)
	p.flight = nil
}

func (p *player) setPlaying(playing bool) {
	p.playing = playing
	switch {
	case playing && p.stop == nil:
		p.toggle.SetIcon(theme.MediaPauseIcon())
		p.stop = p.Map.Animate(p.tick)
	case !playing && p.stop != nil:
		p.toggle.SetIcon(theme.MediaPlayIcon())
		p.stopAnimating()
	}
}

func (p *player) stopAnimating() {
	if p.stop != nil {
		p.stop()
		p.stop = nil
	}
}

func (p *player) playOrPause() {
	if p.now == p.flight.Length() {
		p.now = 0
	}
	p.setPlaying(!p.playing)
	p.moveTo(p.now)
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

func (p *player) finish()      { p.seek(p.flight.Length()) }
func (p *player) rewind()      { p.seek(0) }
func (p *player) stepBack()    { p.seek(p.flight.Previous(p.now)) }
func (p *player) stepForward() { p.seek(p.flight.Next(p.now)) }

// seek stops at a moment.
func (p *player) seek(moment time.Duration) {
	p.setPlaying(false)
	p.moveTo(moment)
}

func (p *player) moveTo(moment time.Duration) {
	p.now = max(0, min(moment, p.flight.Length()))
	if !p.playing || !p.Drawer.Hidden() {
		p.showMoment()
	}
	p.onMoved()
}

// showMoment changes no more than can be seen. Each new text is a new texture, so the clock runs in
// tenths and is exact only at rest.
func (p *player) showMoment() {
	decimals := 3
	if p.playing {
		decimals = 1
	}
	p.clock.SetText(i18n.T("%s s", i18n.Fixed(min(flight.Time(p.now), p.flight.Result().End).Seconds(), decimals)))
}
