package shell

import (
	"cmp"
	"errors"
	"log"
	"slices"
	"time"

	"fyne.io/fyne/v2"
	fynecanvas "fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"meshplan/app/ui/kit"
	"meshplan/model/i18n"
	"meshplan/model/work"
)

// notices is the cards that float over the map: banners at the top, a passing remark at the bottom.
type notices struct {
	banners, remark *fyne.Container
	byKey           map[string]banner
	timer           *time.Timer
}

type banner struct {
	text string
	card fyne.CanvasObject
}

func newNotices() *notices {
	return &notices{banners: container.NewVBox(), remark: container.NewCenter(), byKey: map[string]banner{}}
}

// Notify makes a remark that goes away by itself.
func (s *Shell) Notify(text string) {
	n := s.notices
	if n.timer != nil {
		n.timer.Stop()
	}
	kit.Swap(n.remark, kit.Bubble(text, 460))
	readingTime := 2500*time.Millisecond + time.Duration(len([]rune(text)))*45*time.Millisecond
	n.timer = time.AfterFunc(readingTime, func() {
		fyne.Do(func() {
			n.remark.RemoveAll()
			fynecanvas.Refresh(n.remark)
		})
	})
}

// Banner shows a lasting notice above the map, with buttons, until the user closes it or its key is
// given another text. An empty text takes it away. A closed banner stays closed while its text is the same.
func (s *Shell) Banner(key, text string, actions ...kit.Answer) {
	n, old := s.notices, s.notices.byKey[key]
	if old.text == text {
		return
	}
	n.banners.Remove(old.card)
	delete(n.byKey, key)
	if text == "" {
		s.Map.content.Refresh()
		return
	}
	var card *fyne.Container
	buttons := container.NewHBox()
	for _, action := range actions {
		buttons.Add(kit.NewButton(action.Label, nil, "", action.Do))
	}
	buttons.Add(kit.IconButton(theme.WindowCloseIcon(), i18n.T("Close"), func() {
		n.banners.Remove(card)
		s.Map.content.Refresh()
	}))
	ground := fynecanvas.NewRectangle(theme.Color(theme.ColorNameHeaderBackground))
	icon := widget.NewIcon(theme.NewWarningThemedResource(theme.InfoIcon()))
	card = container.NewStack(ground, kit.Inset(6, 1,
		container.NewBorder(nil, nil, icon, container.NewCenter(buttons), kit.Paragraph(text))))
	n.byKey[key] = banner{text, card}
	n.banners.Add(card)
	s.Map.content.Refresh()
}

// Warn shows a problem that does not stop the user, as a banner.
func (s *Shell) Warn(err error) { s.Banner("warning", kit.Problem(err)) }

// Fail says why something that the user asked for did not happen.
func (s *Shell) Fail(title string, err error) {
	text := kit.Problem(err)
	if fault, found := errors.AsType[*work.PanicError](err); found {
		log.Printf("%v\n%s", fault, fault.Stack)
		text += "\n" + i18n.T("Your scene is intact.")
	}
	if slices.Contains(s.failures, text) {
		return
	}
	s.failures = append(s.failures, text)
	dialog := kit.Ask(s.Window, cmp.Or(title, i18n.T("Something went wrong")), text, kit.Answer{Label: i18n.T("Close")})
	dialog.OnClosed = func() { s.failures = slices.DeleteFunc(s.failures, func(shown string) bool { return shown == text }) }
}
