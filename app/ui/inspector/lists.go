package inspector

import (
	"cmp"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/lora"
)

// nodesControl edits a list of nodes by name, with a button that adds one from the scene.
func nodesControl(s *shell.Shell, apply func(string) error) control {
	var current string
	field := fieldControl(kit.NewField("", apply), false, func(ids string) string {
		var names []string
		for id := range strings.SplitSeq(ids, "; ") {
			// A name stands in for its number only if it would be read back as the same node.
			if n, err := s.Scene().Find(id); err == nil && !strings.ContainsAny(n.Label(), ";,") {
				if same, _ := s.Scene().Find(n.Label()); same == n {
					id = n.Label()
				}
			}
			names = append(names, id)
		}
		return strings.Join(names, "; ")
	})
	var add *kit.Button
	add = kit.IconButton(theme.ContentAddIcon(), i18n.T("Add a node"), func() {
		kit.PickNode(s.Window.Canvas(), kit.Below(add), s.Scene().Nodes, "", nil, func(n *model.Node) {
			_ = apply(current + ";" + n.ID.String()) // numbers are always taken
		})
	})
	return control{container.NewBorder(nil, nil, nil, container.NewVBox(add), field.object), func(scene *model.Scene, v value, fresh bool) {
		current = v.text
		field.show(scene, v, fresh)
	}}
}

func patternControl() control {
	note := kit.NewNote("", kit.Muted)
	return control{note, func(_ *model.Scene, v value, _ bool) {
		if v.text == "" {
			note.SetText(i18n.T("None: the beamwidth counts. Import an MSI or .az file to give one."))
		} else {
			note.SetText(i18n.T("Imported; it replaces the beamwidth."))
		}
	}}
}

// channelsControl shows the channels' names, with a button that opens their editor.
func channelsControl(s *shell.Shell, pick func(string)) control {
	var channels []lora.Channel
	names := kit.NewText("")
	edit := kit.IconButton(theme.DocumentCreateIcon(), i18n.T("Edit the channels and keys"), func() { editChannels(s, channels, pick) })
	return control{container.NewBorder(nil, nil, nil, edit, kit.Inset(4, 0, names)), func(_ *model.Scene, v value, _ bool) {
		channels, _ = model.ParseChannels(cmp.Or(v.text, v.inherited)) // the setting wrote it
		labels := make([]string, len(channels))
		for i, c := range channels {
			labels[i] = cmp.Or(c.Name, "Default")
		}
		switch {
		case v.mixed:
			names.Set(i18n.T("(various)"), kit.Muted)
		case v.text == "":
			names.Set(strings.Join(labels, ", "), kit.Muted)
		default:
			names.Set(strings.Join(labels, ", "), theme.ColorNameForeground)
		}
	}}
}

type channelRow struct{ name, key *kit.Entry }

func editChannels(s *shell.Shell, channels []lora.Channel, pick func(string)) {
	var rows []*channelRow
	var dialog *kit.Dialog
	table, problem := container.NewVBox(), kit.NewNote("", theme.ColorNameError)
	addRow := func(c lora.Channel) {
		row := &channelRow{kit.NewEntry(i18n.T("the preset's name")), kit.NewEntry("none")}
		row.name.Text, row.key.Text = c.Name, c.Key.String()
		var line *fyne.Container
		line = container.NewBorder(nil, nil, kit.Wide(170, row.name), kit.IconButton(theme.DeleteIcon(), i18n.T("Delete"), func() {
			rows = slices.DeleteFunc(rows, func(r *channelRow) bool { return r == row })
			table.Remove(line)
			problem.SetText("")
		}), row.key)
		rows = append(rows, row)
		table.Add(line)
	}
	for _, c := range channels {
		addRow(c)
	}
	accept := func() {
		edited := make([]lora.Channel, len(rows))
		for i, row := range rows {
			var err error
			if edited[i], err = model.NewChannel(strings.TrimSpace(row.name.Text), row.key.Text); err != nil {
				problem.SetText(i18n.T("Channel %d: %v", i+1, err))
				return
			}
		}
		dialog.Close()
		pick(model.FormatChannels(edited))
	}
	more := kit.NewButton(i18n.T("Add a channel"), theme.ContentAddIcon(), "", func() {
		if len(rows) == lora.MaxChannels {
			problem.SetText(kit.Sentence(i18n.T("a node has at most %d channels", lora.MaxChannels)))
			return
		}
		addRow(lora.DefaultChannel)
		s.Window.Canvas().Focus(rows[len(rows)-1].name)
	})
	heading := container.NewVBox(
		kit.NewNote(i18n.T("Messages go out on the first channel, and its name chooses the frequency slot. Paste a key as the app shows it, or write default or none. Only a digest of a private key is kept."), kit.Muted),
		container.NewHBox(kit.Wide(170, kit.Caption(i18n.T("Name"))), kit.Caption(i18n.T("Key"))), widget.NewSeparator())
	dialog = kit.ShowDialog(s.Window, i18n.T("Channels"), fyne.NewSize(560, 420),
		container.NewBorder(heading, problem, nil, nil, container.NewVScroll(container.NewVBox(table, container.NewHBox(more)))),
		kit.NewButton(i18n.T("Use the default"), nil, "", func() { dialog.Close(); pick("") }),
		kit.NewButton(i18n.T("Cancel"), nil, "", func() { dialog.Close() }), kit.MainButton(i18n.T("Apply"), nil, accept))
}
