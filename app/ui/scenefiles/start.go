package scenefiles

import (
	"context"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"meshplan/app/document"
	"meshplan/app/jobs"
	"meshplan/app/ui/kit"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/lora"
	"meshplan/model/work"
)

// askNew asks for the two settings that move results most.
func (f files) askNew() {
	scene := f.Preferences().WithDevices(model.NewScene())
	about := kit.NewNote("", kit.Muted)
	describe := func() {
		r := scene.Region
		about.SetText(i18n.T("%s to %s MHz, up to %s dBm, duty cycle %s %%.", i18n.Number(float64(r.StartHz)/1e6, 3),
			i18n.Number(float64(r.EndHz)/1e6, 3), i18n.Number(r.PowerLimitDBm, 0), i18n.Number(r.DutyPct, 0)))
	}
	describe()
	content := container.NewVBox(
		kit.Row(i18n.T("Region"), "", kit.Choice(&scene.Region, lora.Regions, lora.Region.String, func() {
			scene.RegionChosen = true
			describe()
		})), kit.Row("", "", about),
		kit.Row(i18n.T("Environment"), "", kit.Choice(&scene.Environment, model.Environments,
			func(e model.Environment) string { return e.Label().String() }, nil)),
		kit.Row("", "", kit.NewNote(model.SceneSettings.Find("environment").Help.String(), kit.Muted)))
	kit.Present(f.Window, i18n.T("New scene"), fyne.NewSize(500, 0), content, kit.Cancel(), kit.Answer{Label: i18n.T("Create"), Do: func() {
		f.Doc.Replace(document.Untitled(scene))
		f.Notify(i18n.T("Type your site's coordinates in the box at the top right, or move the map there and add a node."))
	}})
}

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
