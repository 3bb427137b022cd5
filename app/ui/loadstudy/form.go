package loadstudy

import (
	"path/filepath"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/model/i18n"
	"meshplan/model/mesh"
	"meshplan/model/sim"
	"meshplan/model/sim/study"
	"meshplan/storage/traffic"
)

// usualRuns is enough for useful intervals, and still quick.
const usualRuns = 20

// settings is what the form holds.
type settings struct {
	hours, chatPerHour, directPct, linkErrorDB float64
	runs, textBytes                            int
	periodic                                   bool
	trafficPath                                string // if set, the file is all the traffic, and sets the duration
	encoding                                   string // of that file
}

func usualSettings() settings {
	o := study.DefaultOptions()
	return settings{
		hours: float64(o.Duration) / float64(mesh.Hour), chatPerHour: o.ChatPerHour, directPct: 100 * o.DirectShare,
		runs: usualRuns, textBytes: o.TextBytes, periodic: o.Periodic,
	}
}

func (s settings) options(network *sim.Network) (o study.Options, err error) {
	o = study.Options{
		Duration: mesh.Time(s.hours * float64(mesh.Hour)), Runs: s.runs, Periodic: s.periodic, ChatPerHour: s.chatPerHour,
		DirectShare: s.directPct / 100, TextBytes: s.textBytes, LinkErrorDB: s.linkErrorDB,
	}
	if s.trafficPath != "" {
		o.Traffic, err = traffic.Load(s.trafficPath, network, s.encoding)
		o.Duration = study.Span(o.Traffic)
	}
	return o, err
}

// form is the study's settings, above its Run button.
type form struct {
	*shell.Shell
	settings *settings
	content  fyne.CanvasObject
	changed  func()

	generated, fromFile *fyne.Container // one of the two shows
	fileName            *kit.Text
	chatFields, fields  []*kit.Field
}

func newForm(s *shell.Shell, chosen *settings, changed, run func()) *form {
	f := &form{Shell: s, settings: chosen, changed: changed, fileName: kit.NewText("")}
	f.generated = f.chatRows()
	drop := kit.IconButton(theme.CancelIcon(), i18n.T("Go back to generated traffic"), func() { f.useFile("") })
	f.fromFile = container.NewVBox(kit.Row(i18n.T("Traffic file"), "", container.NewBorder(nil, nil, nil, drop, f.fileName)),
		kit.EncodingRow(&f.settings.encoding, changed),
		kit.NewNote(i18n.T("Only the file's messages are sent, for as long as they last."), kit.Muted))
	runs := kit.NumberField(&f.settings.runs, 1, study.MaxRuns, "", changed)
	linkError := kit.NumberField(&f.settings.linkErrorDB, 0, study.MaxLinkErrorDB, i18n.T("dB"), changed)
	f.fields = []*kit.Field{runs, linkError}
	rows := kit.FormColumn(f.generated, f.fromFile,
		kit.Row(i18n.T("Runs"), i18n.T("Each run has luck of its own. More runs give narrower intervals."), runs),
		kit.Row(i18n.T("Link error, σ"), i18n.T("Each link gets a random error in each run, to show what survives the model's uncertainty. %d dB is typical.",
			study.TypicalLinkErrorDB), linkError))
	choose := kit.NewButton(i18n.T("Traffic file…"), theme.FolderOpenIcon(), i18n.T("A CSV file with the columns at_ms, from, to, text_bytes and want_ack; * is everyone"), f.chooseFile)
	buttons := container.NewBorder(nil, nil, choose, nil, kit.MainButton(i18n.T("Run"), theme.MediaPlayIcon(), run))
	f.content = container.NewBorder(nil, kit.Inset(8, 4, buttons), nil, nil, rows)
	f.showSource()
	return f
}

func (f *form) chatRows() *fyne.Container {
	const leastHours = 0.01
	s := f.settings
	hours := kit.NumberField(&s.hours, leastHours, float64(study.MaxDuration/mesh.Hour), i18n.T("h"), f.changed)
	chat := kit.NumberField(&s.chatPerHour, 0, study.MaxChatPerHour, i18n.T("an hour"), f.changed)
	direct := kit.NumberField(&s.directPct, 0, 100, "%", f.changed)
	length := kit.NumberField(&s.textBytes, 0, mesh.MaxDirectTextBytes, i18n.T("bytes"), f.changed)
	f.chatFields = []*kit.Field{hours, chat, direct, length}
	return container.NewVBox(
		kit.Row(i18n.T("Duration"), "", hours),
		kit.Row(i18n.T("Chat messages"), i18n.T("In the whole mesh, at random times and from random nodes."), chat),
		kit.Row(i18n.T("Direct among them"), i18n.T("These go to one random node, and the rest to everyone."), direct),
		kit.Row(i18n.T("Text length"), "", length),
		kit.Check(i18n.T("NodeInfo, position and telemetry"), &s.periodic, f.changed))
}

func (f *form) chooseFile() {
	f.ChooseFile(kit.FileRequest{Title: i18n.T("Traffic file"), Types: []kit.FileType{shell.CSVFile()}}, f.useFile)
}

func (f *form) useFile(path string) {
	f.settings.trafficPath = path
	f.showSource()
	f.content.Refresh()
	f.changed()
}

func (f *form) showSource() {
	path := f.settings.trafficPath
	f.fileName.SetText(filepath.Base(path))
	kit.ShowIf(f.generated, path == "")
	kit.ShowIf(f.fromFile, path != "")
}

// commit takes what has been typed, and reports whether every field in use is good.
func (f *form) commit() bool {
	fields, good := f.fields, true
	if f.generated.Visible() {
		fields = append(fields, f.chatFields...)
	}
	for _, field := range fields {
		good = field.Commit() && good
	}
	return good
}
