package scenefiles

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"github.com/paulmach/orb"

	"meshplan/app/document"
	"meshplan/app/ui/kit"
	"meshplan/app/ui/placesearch"
	"meshplan/app/ui/terrainpanel"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/lora"
	"meshplan/model/places"
	"meshplan/storage/elevation"
)

// newScene is the dialog that starts a scene. The place fills in the rest, which the user may then change.
type newScene struct {
	files
	scene       model.Scene
	where       *placesearch.Box
	name        *kit.Entry
	region      *kit.Select
	environment *kit.Select
	about       *kit.Note
	dialog      *kit.Dialog
}

func environmentLabel(e model.Environment) string { return e.Label().String() }

func (f files) askNew() {
	const rows, noteHeight = 5, 30
	d := &newScene{files: f, scene: *model.NewScene(), name: kit.NewEntry(""), about: kit.NewNote("", kit.Muted)}
	d.where = placesearch.New(f.Shell, i18n.T("A town, a village, or a position such as 59.94, 30.32"), nil, model.Opt[orb.Point]{}, rows)
	d.region = kit.Choice(&d.scene.Region, lora.Regions, lora.Region.String, func() {
		d.scene.RegionChosen = true
		d.describeRegion()
	})
	d.environment = kit.Choice(&d.scene.Environment, model.Environments, environmentLabel, nil)
	d.describeRegion()

	create := func() { d.where.WhenSettled(d.create) }
	d.where.OnChanged = d.takePlace
	d.where.Entry.OnSubmitted = func(string) { create() }
	d.name.OnSubmitted = d.where.Entry.OnSubmitted
	content := container.NewVBox(
		kit.Tall(d.where.Entry.MinSize().Height+d.where.List.FullHeight()+noteHeight, d.where.Content),
		kit.Row(i18n.T("Name"), "", d.name),
		kit.Row(i18n.T("Region"), "", d.region), kit.Row("", "", d.about),
		kit.Row(i18n.T("Environment"), "", d.environment),
		kit.Row("", "", kit.NewNote(model.SceneSettings.Find("environment").Help.String(), kit.Muted)))
	d.dialog = kit.ShowDialog(f.Window, i18n.T("New scene: where?"), fyne.NewSize(540, 0), content,
		kit.NewButton(i18n.T("Cancel"), nil, "", func() { d.dialog.Close() }), kit.MainButton(i18n.T("Create"), nil, create))
	d.dialog.OnClosed = d.where.Stop
	f.Window.Canvas().Focus(d.where.Entry)
}

// takePlace starts again from the marked place.
func (d *newScene) takePlace() {
	scene := model.NewScene()
	if found, listed := d.where.Current(); listed {
		scene = places.Start(scene, found.At, found.Place)
	}
	d.scene = *scene
	d.name.SetText(scene.Name)
	d.region.Selected, d.environment.Selected = scene.Region.String(), environmentLabel(scene.Environment)
	d.region.Refresh()
	d.environment.Refresh()
	d.describeRegion()
}

func (d *newScene) describeRegion() {
	if d.scene.Centre.Set && !d.scene.RegionChosen {
		d.about.Set(i18n.T("The region of this country is not known. Please check it."), theme.ColorNameWarning)
		return
	}
	r := d.scene.Region
	d.about.Set(i18n.T("%s to %s MHz, up to %s dBm, duty cycle %s %%.", i18n.Number(float64(r.StartHz)/1e6, 3),
		i18n.Number(float64(r.EndHz)/1e6, 3), i18n.Number(r.PowerLimitDBm, 0), i18n.Number(r.DutyPct, 0)), kit.Muted)
}

// create takes an empty Where too, for a scene whose nodes will come from a file.
func (d *newScene) create() {
	if !d.scene.Centre.Set && d.where.Entry.Text != "" {
		d.Window.Canvas().Focus(d.where.Entry) // the box says what is wrong
		return
	}
	scene, err := d.Preferences().WithDevices(&d.scene).Set(model.SceneSettings.Find("name"), d.name.Text)
	if err != nil {
		d.Fail(i18n.T("The scene was not created"), err)
		return
	}
	d.dialog.Close()
	d.Doc.Replace(document.Untitled(scene))
	if scene.Centre.Set {
		terrainpanel.OfferDownload(d.Shell, elevation.SceneRegion(scene, elevation.DefaultMarginM))
	} else {
		d.Notify(i18n.T("Find your place in the box at the top right, or import your nodes."))
	}
}
