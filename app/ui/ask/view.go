package ask

import (
	"cmp"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"meshplan/app/answer"
	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/app/ui/terrainpanel"
	"meshplan/canvas"
	"meshplan/canvas/chart"
	"meshplan/model"
	"meshplan/model/i18n"
)

// mostSideRows is how many rows of a table the side panel shows before that table scrolls.
const mostSideRows = 8

// pickReach is how near a click must be to a point of a plot, in display units.
const pickReach = 12

// View shows any answer for a page of the side panel: its words and narrow tables in Content, its
// pictures and wide tables in the drawer, and its overlay on the map.
type View struct {
	Content *fyne.Container
	// Layer keeps the overlay on the map behind other pages, until Clear.
	Layer bool
	// OnRow is told of the row that the user chooses, and OnApplied of a change that they make. Each may be nil.
	OnRow     func(row int)
	OnApplied func(answer.Action)
	// OnNode, unless it is nil, is told of the node of a row that the user clicks, which the map then shows.
	OnNode func(model.NodeID)
	// Own is further pages for the drawer, which come before the answer's, and Tools what its header shows with those.
	Own   []*shell.Page
	Tools fyne.CanvasObject

	shell    *shell.Shell
	page     *shell.Page
	answer   *answer.Answer
	evidence answer.Evidence
	stale    bool

	chosen  *fyne.Container // the words and buttons of the chosen row
	changes []*kit.Button   // the first fixed ones are the sections', the rest the chosen row's
	tie     *tie            // nil unless a plot is tied to the map
	fixed   int
	rows    Table
	pages   []*shell.Page // the chosen row's, in the drawer
	tables  []*shell.Page // the answer's own, in the drawer
}

// NewView returns a view that shows nothing yet.
func NewView(s *shell.Shell, page *shell.Page) *View {
	v := &View{Content: container.NewVBox(), shell: s, page: page, chosen: container.NewVBox()}
	s.Map.OnPointed(v.followPointer)
	return v
}

// Clear takes the answer away, from the drawer and the map too.
func (v *View) Clear() {
	v.answer, v.evidence, v.changes = nil, answer.Evidence{}, nil
	v.chosen.Objects, v.pages, v.tables = nil, nil, nil
	v.untie()
	v.Content.RemoveAll()
	v.shell.Drawer.Replace(v.page)
	v.setOverlay(canvas.Overlay{})
}

// Show shows an answer, with one of its rows chosen.
func (v *View) Show(a *answer.Answer, row int) {
	v.answer, v.stale, v.tables, v.changes = a, false, nil, nil
	headline := kit.Paragraph(a.Summary[0])
	headline.TextStyle.Bold = true
	objects := []fyne.CanvasObject{headline, kit.NewNote(kit.Bulleted(a.Warnings), theme.ColorNameWarning)}
	if len(a.Rows.Rows) > 0 {
		objects = append(objects, v.place(a.Rows, row, v.choose))
	}
	objects = append(objects, v.chosen, prose(a.Summary[1:]))
	for _, section := range a.Sections {
		if section.Only.Includes(answer.InWindow) {
			objects = append(objects, v.section(section)...)
		}
	}
	v.Content.Objects = slices.Concat(objects, smallPrint(a))
	v.fixed = len(v.changes)
	v.explain(row)
}

func prose(lines []string) *kit.Note {
	return kit.NewNote(strings.Join(lines, "\n"), theme.ColorNameForeground)
}

func (v *View) section(section answer.Section) (objects []fyne.CanvasObject) {
	if section.Empty() {
		return nil
	}
	if section.Heading != "" {
		objects = append(objects, kit.Inset(4, 2, kit.Heading(section.Heading)))
	}
	if len(section.Table.Rows) > 0 {
		objects = append(objects, v.place(section.Table, 0, nil))
	}
	objects = append(objects, prose(section.Lines), Notes(section.Notes))
	for _, action := range section.Actions {
		objects = append(objects, kit.Inset(4, 1, v.button(action, action.Leading)))
	}
	return objects
}

// Notes shows paragraphs, each under its title.
func Notes(notes []answer.Note) *fyne.Container {
	content := container.New(layout.NewCustomPaddedVBoxLayout(0))
	for _, note := range notes {
		title := kit.NewText(note.Title)
		title.Colour = theme.ColorNamePrimary
		content.Objects = append(content.Objects, kit.Inset(4, 0, title), kit.Paragraph(note.Text))
	}
	kit.ShowIf(content, len(notes) > 0)
	return content
}

// place returns a table as the side panel shows it, and gives the drawer the whole of one that has more to it.
func (v *View) place(t answer.Table, row int, choose func(row int)) fyne.CanvasObject {
	brief := t.Brief()
	if t.InDrawer {
		brief = t
	}
	narrow := v.newTable(brief)
	if choose != nil {
		narrow.OnSelected = nil // this choice is not the user's
		// Without a size, the table would scroll the chosen row out of sight.
		narrow.Resize(fyne.NewSize(narrow.width, narrow.HeightFor(min(len(t.Rows), mostSideRows))))
		narrow.Resize(fyne.NewSize(narrow.width, narrow.HeightFor(mostSideRows))) // or the list scrolls past the row
		narrow.Choose(row)
		narrow.OnSelected, v.rows = choose, narrow
	}
	if t.InDrawer {
		v.tables = append(v.tables, &shell.Page{Title: t.Name, Content: narrow.Scrolling()})
		return &fyne.Container{Hidden: true}
	}
	if brief.Width() < t.Width() {
		wide := v.newTable(t.Flat())
		if choose != nil {
			wide.OnSelected = narrow.Choose
		}
		v.tables = append(v.tables, &shell.Page{Title: cmp.Or(t.Name, i18n.T("Table")), Content: wide.Scrolling()})
	}
	if t.Columns == nil {
		return Facts(t)
	}
	return kit.Tall(narrow.HeightFor(min(len(t.Rows), mostSideRows)), narrow.Table)
}

func (v *View) newTable(t answer.Table) Table {
	table := NewTable(t)
	if t.Nodes == nil {
		return table
	}
	table.OnSelected = func(row int) {
		if v.OnNode != nil {
			v.OnNode(t.Nodes[row])
		}
		v.ShowNode(t.Nodes[row])
	}
	return table
}

// ShowNode picks a node out on the map. It leaves the selection alone, which would put the answer away.
func (v *View) ShowNode(id model.NodeID) {
	if n := v.shell.Scene().Node(id); n != nil && n.Position.Set {
		v.shell.Map.Reveal(n.Position.Value)
		v.shell.Map.Hover(n, [2]*model.Node{})
	}
}

// smallPrint folds away what the answer rests on.
func smallPrint(a *answer.Answer) (sections []fyne.CanvasObject) {
	if len(a.Assumptions) > 0 {
		note := kit.NewNote(strings.Join(a.Assumptions, "\n"), kit.Muted)
		sections = append(sections, kit.NewSection(i18n.T("What this assumes"), false, note).Container)
	}
	if len(a.Formulas) > 0 {
		sections = append(sections, kit.NewSection(i18n.T("Formulas"), false, Formulas(a.Formulas)...).Container)
	}
	return sections
}

// Formulas shows each formula under its label, its value and its basis.
func Formulas(formulas []answer.Formula) (objects []fyne.CanvasObject) {
	for _, f := range formulas {
		label := strings.TrimSuffix(f.Label+": "+f.Value, ": ")
		title := container.NewBorder(nil, nil, nil, kit.Caption(f.Basis), kit.WithTip(kit.Heading(label), label))
		objects = append(objects, kit.Inset(4, 0, title), prose([]string{f.Text}))
	}
	return objects
}

// choose follows the user to another row. The map moves only if it has to.
func (v *View) choose(row int) {
	if v.OnRow != nil {
		v.OnRow(row)
	}
	v.explain(row)
	if !v.stale && !v.shell.Map.Sees(v.evidence.Extent) {
		v.Frame()
	}
}

// BringEvidence brings the chosen row's first page to the front of the drawer, if it has one.
func (v *View) BringEvidence() {
	if len(v.pages) > 0 {
		v.shell.Drawer.Show(v.pages[0])
	}
}

// Focus gives the keys to the rows, if there are any.
func (v *View) Focus() {
	if len(v.answer.Rows.Rows) > 0 {
		v.rows.Focus(v.shell.Window.Canvas())
	}
}

// Frame moves the map to what the chosen row is about.
func (v *View) Frame() { v.shell.Map.Frame(v.evidence.Extent) }

func (v *View) explain(row int) {
	e := v.answer.Evidence(row)
	v.evidence, v.changes, v.chosen.Objects = e, v.changes[:v.fixed], nil
	if e.Title != "" {
		title := kit.Paragraph(e.Title)
		title.TextStyle.Bold = true
		v.chosen.Objects = append(v.chosen.Objects, title)
	}
	if e.Code != "" {
		v.chosen.Objects = append(v.chosen.Objects, code(e.Code))
	}
	for i, action := range e.Actions {
		v.chosen.Objects = append(v.chosen.Objects, kit.Inset(4, 1, v.button(action, i == 0)))
	}
	v.chosen.Objects = append(v.chosen.Objects, prose(e.Lines))
	v.pages = v.evidencePages()
	pages := slices.Concat(v.pages, v.tables)
	for _, page := range pages {
		page.Tools = v.Tools
	}
	v.shell.Drawer.Replace(v.page, slices.Concat(v.Own, pages)...)
	v.SetStale(v.stale)
	v.Content.Refresh()
}

func (v *View) evidencePages() (pages []*shell.Page) {
	v.untie()
	for _, picture := range v.evidence.Pictures {
		plot := v.shell.NewPlot(picture.Name)
		plot.SetPicture(picture.Picture)
		if picture.Trail != nil {
			v.tieToMap(plot, picture.Trail)
		}
		if picture.Pick != nil {
			plot.OnTap = func(pixel chart.Point) { v.pick(picture.Pick(plot.Frame(), pixel, pickReach*plot.Scale())) }
		}
		pages = append(pages, &shell.Page{Title: picture.Name, Content: plot})
	}
	for _, t := range v.evidence.Tables {
		pages = append(pages, &shell.Page{Title: t.Name, Content: v.newTable(t).Scrolling()})
	}
	return pages
}

// pick chooses the row that a click on a plot has found.
func (v *View) pick(row int, found bool) {
	if found {
		v.rows.Choose(row)
	}
}

func (v *View) button(action answer.Action, first bool) *kit.Button {
	const widest = 300 // a longer label, as with a long name in it, would widen the whole page
	label, help := kit.Heading(action.Label).Fitted(widest), action.Help
	if label != action.Label {
		help = strings.TrimSpace(action.Label + "\n" + help)
	}
	button := kit.NewButton(label, nil, help, func() { v.act(action) })
	if first && !action.Quiet {
		button.Importance = widget.HighImportance
	}
	if action.Change != nil {
		button.Icon = theme.ConfirmIcon()
	}
	if action.Change != nil || action.Write != nil || action.Copy != "" {
		v.changes = append(v.changes, button)
	}
	return button
}

func (v *View) act(action answer.Action) {
	switch {
	case action.Change != nil:
		if v.shell.Edit(action.Label, action.Change) && v.OnApplied != nil {
			v.OnApplied(action)
		}
	case action.Fetch != nil:
		terrainpanel.OfferDownload(v.shell, action.Fetch)
	case action.Ask != "":
		Open(v.shell, action.Ask, action.With)
	case action.Command != "":
		v.shell.Do(shell.CommandID(action.Command))
	case action.Write != nil:
		v.save(action)
	case action.Copy != "":
		fyne.CurrentApp().Clipboard().SetContent(action.Copy)
		v.shell.Notify(i18n.T("Copied."))
	case action.Pin:
		pin(v.shell)
	default:
		v.shell.Doc.Select(action.Select...)
		v.shell.Side.ShowCard()
	}
}

// SetStale takes the answer off the map and disables its changes, or puts both back.
func (v *View) SetStale(stale bool) {
	v.stale = stale
	overlay := v.evidence.Overlay
	if stale {
		overlay = canvas.Overlay{}
	}
	v.setOverlay(overlay)
	for _, button := range v.changes {
		kit.EnableIf(button, !stale)
	}
}

func (v *View) setOverlay(overlay canvas.Overlay) {
	if v.Layer {
		v.shell.Map.Set(v.page.ID, overlay)
	} else {
		v.shell.Map.SetFor(v.page, v.page.ID, overlay)
	}
}
