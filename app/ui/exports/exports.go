// Package exports is the part of the File menu that takes the plan out: tables, map files, the map as
// a picture, and the field report.
package exports

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"
	"unicode"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"meshplan/app/answer"
	"meshplan/app/mappicture"
	"meshplan/app/report"
	"meshplan/app/ui/ask"
	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/work"
	"meshplan/storage/export"
)

const menuGroup = 4

type exports struct {
	*shell.Shell
	options *report.Options
}

// Install adds the commands.
func Install(s *shell.Shell) {
	options := shell.Kept[*report.Options](s)
	if *options == nil {
		*options = new(report.DefaultOptions())
	}
	e := &exports{s, *options}
	command := func(label string, do func()) shell.Command {
		return shell.Command{Group: menuGroup, Label: label, Do: do, Enabled: func() bool { return len(s.Scene().Nodes)+len(s.Scene().Areas) > 0 }}
	}
	s.Add(shell.FileMenu,
		command(i18n.T("Export nodes…"), e.exportNodes),
		command(i18n.T("Export nodes and links…"), func() { e.exportLinks(i18n.T("Export nodes and links"), "", mapFiles()) }),
		command(i18n.T("Export the table of links…"), func() {
			e.exportLinks(i18n.T("Export the table of links"), "-links", []kit.FileType{shell.CSVFile()})
		}),
		shell.Command{Group: menuGroup, Label: i18n.T("Save the map as PNG…"), Do: e.saveMap},
		command(i18n.T("Field report…"), e.askForReport),
	)
}

func mapFiles() []kit.FileType {
	return []kit.FileType{
		{Name: "Google Earth", Extension: ".kmz"}, {Name: "KML", Extension: ".kml"},
		{Name: "GeoJSON", Extension: ".geojson"}, {Name: "GPX", Extension: ".gpx"},
	}
}

// fileName suggests the document's title, without what a file system may refuse.
func (e *exports) fileName(suffix string) string {
	const mostRunes = 60
	parts := strings.FieldsFunc(e.Doc.Title(), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	name := []rune(cmp.Or(strings.Join(parts, "-"), "mesh"))
	return string(name[:min(len(name), mostRunes)]) + suffix
}

func (e *exports) exportNodes() {
	types := append([]kit.FileType{shell.CSVFile()}, mapFiles()...)
	e.exportPlan(i18n.T("Export nodes"), "-nodes", types, export.Plan{Scene: e.Scene(), Ground: e.Terrain()})
}

func (e *exports) exportLinks(title, suffix string, types []kit.FileType) {
	e.WithLinks(func(table *link.Table) {
		e.exportPlan(title, suffix, types, export.Plan{Scene: table.Scene, Ground: table.Ground, Links: table})
	})
}

// exportPlan first asks about contacts, if the file could hold any.
func (e *exports) exportPlan(title, suffix string, types []kit.FileType, plan export.Plan) {
	onlyLinks := plan.Links != nil && len(types) == 1
	if onlyLinks || !e.hasContacts() {
		e.writePlan(title, suffix, types, plan)
		return
	}
	var dialog *kit.Dialog
	proceed := func() {
		dialog.Close()
		e.writePlan(title, suffix, types, plan)
	}
	dialog = kit.ShowDialog(e.Window, title, fyne.NewSize(420, 0), contactsCheck(&plan.Contacts),
		kit.NewButton(i18n.T("Cancel"), nil, "", func() { dialog.Close() }), kit.MainButton(i18n.T("Export…"), nil, proceed))
}

func (e *exports) hasContacts() bool {
	return slices.ContainsFunc(e.Scene().Nodes, func(n *model.Node) bool { return n.Contact != "" })
}

func contactsCheck(wanted *bool) fyne.CanvasObject {
	return kit.Check(i18n.T("With the sites' contacts"), wanted, nil)
}

func (e *exports) writePlan(title, suffix string, types []kit.FileType, plan export.Plan) {
	e.Export(title, e.fileName(suffix), types, func(ctx context.Context, path string, progress work.Progress) error {
		written, err := export.Write(ctx, path, plan, progress)
		if err == nil && written.LinksLeftOut > 0 {
			e.Later(func() {
				e.Session.Shell().Warn(i18n.Errorf("the map file holds only the strongest %d links; the table of links holds them all", written.Links))
			})
		}
		return err
	})
}

// saveMap saves what is on screen, overlays and all, with at least two pixels to a display unit.
func (e *exports) saveMap() {
	e.WithLinks(func(table *link.Table) {
		camera := e.Map.Camera()
		sharpen := math.Ceil(2 / camera.Scale)
		camera.Size, camera.Scale = camera.Size.Mul(int(sharpen)), camera.Scale*sharpen
		view := *e.Map.View(camera)
		view.Hovered, view.HoveredLink = nil, [2]*model.Node{}
		e.Export(i18n.T("Save the map"), e.fileName("-map"), []kit.FileType{shell.PNGFile()}, func(ctx context.Context, path string, _ work.Progress) error {
			return mappicture.Save(ctx, path, view, table)
		})
	})
}

func (e *exports) askForReport() {
	if len(e.Scene().Active()) == 0 {
		e.Fail(i18n.T("Field report"), report.ErrNoSites)
		return
	}
	var selected []model.NodeID
	for _, n := range e.Doc.Selected() {
		if n.Active() {
			selected = append(selected, n.ID)
		}
	}
	onlySelected := false
	only := kit.Check(i18n.T("Only for the selected nodes"), &onlySelected, nil)
	kit.EnableIf(only, len(selected) > 0)
	sheets := kit.NumberField(&e.options.Sheets, 0, report.MaxPagesOfAKind, "", nil)
	profiles := kit.NumberField(&e.options.Profiles, 0, report.MaxPagesOfAKind, "", nil)
	answers, withAnswers := ask.Current(e.Shell), true
	titles := answer.Each(answers, func(c answer.Chapter) string { return c.Title })
	include := kit.Check(i18n.T("With the answers that you have had: %s", strings.Join(titles, ", ")), &withAnswers, nil)
	kit.ShowIf(include, len(answers) > 0)
	withUsual, withContacts := len(e.options.Ask) > 0, false
	usual := kit.Check(i18n.T("With the coverage, the routes, the check-up and the winter"), &withUsual, nil)
	contacts := contactsCheck(&withContacts)
	kit.ShowIf(contacts, e.hasContacts())
	form := container.NewVBox(
		kit.Paragraph(i18n.T("A PDF to print and take along: the map, a parts list, a sheet for each site, the links that matter and the assumptions. It is in the window's language and units.")),
		kit.Row(i18n.T("Site sheets, at most"), i18n.T("In a larger mesh, routers and the nodes that most links rest on come first."), sheets),
		kit.Row(i18n.T("Link profiles, at most"), i18n.T("The links that hold the mesh together, the weakest first."), profiles),
		only, usual, include, contacts,
		kit.Check(i18n.T("Simulate a broadcast and an hour of traffic"), &e.options.Simulate, nil))

	var dialog *kit.Dialog
	save := func() {
		if !sheets.Commit() || !profiles.Commit() {
			return
		}
		e.options.Ask = nil
		if withUsual {
			e.options.Ask = report.UsualQuestions
		}
		options := *e.options
		options.Contacts = withContacts
		if onlySelected {
			options.Sites = selected
		}
		if withAnswers {
			options.Answers = answers
		}
		dialog.Close()
		e.writeReport(options)
	}
	dialog = kit.ShowDialog(e.Window, i18n.T("Field report"), fyne.NewSize(500, 0), form,
		kit.NewButton(i18n.T("Cancel"), nil, "", func() { dialog.Close() }), kit.MainButton(i18n.T("Save as PDF…"), nil, save))
}

func (e *exports) writeReport(options report.Options) {
	options.Ground, options.Workspace = e.Map.Ground(), e.Workspace
	e.WithLinks(func(table *link.Table) {
		types := []kit.FileType{{Name: "PDF", Extension: ".pdf"}}
		e.Export(i18n.T("Field report"), e.fileName(""), types, func(ctx context.Context, path string, progress work.Progress) error {
			_, err := report.Write(ctx, path, table, options, progress)
			return err
		})
	})
}
