package measured

import (
	"context"
	"time"

	"github.com/paulmach/orb"

	"meshplan/app/survey"
	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/work"
	"meshplan/storage/importer"
	"meshplan/storage/importer/remote"
)

// walk is the window's survey. It outlasts a change of language, theme or units, so it is not one of the shell's
// jobs, and reaches the page only through changed.
type walk struct {
	address  string
	at       model.Opt[orb.Point] // where the user has placed themselves
	sender   model.NodeID
	interval time.Duration

	running  *survey.Survey // nil while there is none
	stop     context.CancelFunc
	state    survey.State
	answered bool   // the radio has, at least once
	failure  error  // of the last survey
	inbox    string // says where texts have gone
	typed    []survey.Event

	changed func() // nil while the page has not been built
}

const recoveryKey = "interrupted survey"

func (w *walk) here() model.Opt[orb.Point] {
	if w.running == nil {
		return w.at
	}
	return w.at.Else(w.state.Here)
}

func (w *walk) show() {
	if w.changed != nil {
		w.changed()
	}
}

func (w *walk) setup(s *shell.Session) survey.Setup {
	setup := survey.Setup{Scene: s.Scene(), Ground: s.Terrain(), At: w.at}
	if w.interval > 0 {
		setup.Sender, setup.Interval = w.sender, w.interval
	}
	return setup
}

func (w *walk) steer(s *shell.Session) {
	if w.running != nil {
		w.running.Steer(w.setup(s))
	}
	w.show()
}

func (w *walk) start(s *shell.Session) {
	defer w.show()
	if !remote.IsRadio(w.address) {
		w.failure = i18n.Errorf("%q is not a radio; write a serial port, such as /dev/ttyUSB0 or COM3, or tcp://HOST", w.address)
		return
	}
	running, err := survey.Begin(s.Workspace, s.Doc.Path(), w.setup(s))
	w.failure = err
	if err != nil {
		return
	}
	ctx, stop := context.WithCancel(context.Background())
	w.running, w.stop, w.state, w.answered = running, stop, survey.State{}, false
	take := func(state survey.State) {
		w.state, w.answered, w.inbox = state, w.answered || state.Connected, running.InboxNotice(state)
	}
	running.OnState = func(state survey.State) {
		s.Later(func() {
			if w.running == running {
				take(state)
				w.show()
			}
		})
	}
	go func(address string) {
		defer stop()
		var state survey.State
		err := work.Guard(func() (err error) {
			state, err = running.Run(ctx, address, remote.DefaultPatience)
			return err
		})
		s.Later(func() {
			if w.running != running { // its scene was closed, and will offer it when it is opened again
				running.Journal.Release()
				return
			}
			take(state)
			w.running, w.failure = nil, err
			w.show()
			addJournal(s.Shell(), running.Journal)
		})
	}(w.address)
}

// abandon ends with the scene.
func (w *walk) abandon() {
	if w.running != nil {
		w.stop()
	}
	*w = walk{address: w.address, changed: w.changed}
}

// addJournal makes a survey one undo step. Until then its journal stays open, and is offered again.
func addJournal(s *shell.Shell, journal *survey.Journal) {
	var added *importer.Preview
	done := s.Edit(i18n.T("Survey"), func(scene *model.Scene) (_ *model.Scene, err error) {
		if added, err = journal.AddTo(context.Background(), scene); err != nil {
			return nil, err
		}
		return added.Scene, nil
	})
	if !done {
		journal.Release()
		return
	}
	track, err := journal.Finish()
	switch {
	case err != nil:
		s.Warn(err)
	case track != "":
		s.Notify(i18n.T("New measurements: %d.", added.Measurements) + " " + i18n.T("The track is in %s.", track))
	}
}

// offerInterrupted points to what a survey of this scene had recorded when the program or the scene was closed.
func offerInterrupted(s *shell.Shell) {
	each := func(do func(*survey.Journal)) (count int) {
		for _, journal := range survey.Interrupted(s.Workspace.SurveyDir(), s.Doc.Path()) {
			do(journal)
			count++
		}
		s.Banner(recoveryKey, "")
		return count
	}
	if each((*survey.Journal).Release) == 0 {
		return
	}
	add := func(journal *survey.Journal) { addJournal(s, journal) }
	putAway := func(journal *survey.Journal) {
		if _, err := journal.Finish(); err != nil {
			s.Warn(err)
		}
	}
	s.Banner(recoveryKey, i18n.T("A survey of this scene was interrupted."),
		kit.Answer{Label: i18n.T("Add what it recorded"), Do: func() { each(add) }},
		kit.Answer{Label: i18n.T("Leave it out"), Do: func() { each(putAway) }})
}
