package scenefiles

import (
	"context"

	"meshplan/app/document"
	"meshplan/app/jobs"
	"meshplan/app/ui/kit"
	"meshplan/model/i18n"
	"meshplan/model/work"
)

// offerRecovery offers the latest scene that a crash left unsaved. Any others wait for later starts.
func (f files) offerRecovery() {
	found := document.Recoveries(f.Workspace.AutosaveDir())
	if len(found) == 0 {
		return
	}
	r := found[0]
	kit.Ask(f.Window, i18n.T("Recover unsaved work?"),
		i18n.T("Meshplan ended without saving %s (%s). It kept a copy at %s.", r.Title, i18n.Nodes(r.Nodes), r.Time.Format("2006-01-02 15:04")),
		kit.Answer{Label: i18n.T("Discard it"), Do: func() {
			if err := r.Discard(); err != nil {
				f.Warn(err)
			}
		}},
		kit.Answer{Label: i18n.T("Later")},
		kit.Answer{Label: i18n.T("Recover"), Do: func() {
			jobs.Start(f.Jobs, jobs.Job[document.Content]{
				Slot: "open", Title: i18n.T("Opening %s", r.Title),
				Work: func(context.Context, work.Progress) (document.Content, error) { return r.Read() },
				Done: func(content document.Content) { f.Autosave.Restore(r, content) },
			})
		}})
}
