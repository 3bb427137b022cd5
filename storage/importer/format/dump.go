package format

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"meshplan/model"
	"meshplan/model/enum"
	"meshplan/model/i18n"
	"meshplan/model/lora"
	"meshplan/storage/sheet"
)

// section returns what follows a label at the start of a line.
func section(text, label string) (string, bool) {
	for rest := text; ; {
		if after, found := strings.CutPrefix(strings.TrimLeft(rest, " \t"), label); found {
			return strings.TrimSpace(after), true
		}
		var more bool
		_, rest, more = strings.Cut(rest, "\n")
		if !more {
			return "", false
		}
	}
}

func jsonSection(text, label string) (gjson.Result, error) {
	rest, found := section(text, label)
	if !found {
		return gjson.Result{}, nil
	}
	return sheet.OpeningJSON(rest)
}

// readInfoDump reads the output of meshtastic --info: labelled lines, some followed by JSON.
func readInfoDump(text string) (*Batch, error) {
	const nodesLabel = "Nodes in mesh:"
	if _, found := section(opening(text), nodesLabel); !found {
		return nil, errOtherFormat
	}
	nodes, err := jsonSection(text, nodesLabel)
	if err != nil {
		return nil, err
	}
	myInfo, _ := jsonSection(text, "My info:") // without it there are still the nodes
	f := feed{Batch: &Batch{Format: "meshtastic --info"}, listener: nodeID(myInfo.Get("myNodeNum"))}
	f.read(nodes)
	if len(f.Records) == 0 {
		return nil, i18n.Errorf("its list of nodes is empty")
	}
	settings, err := f.dumpSettings(text)
	if err != nil {
		return nil, err
	}
	var favoured []model.NodeID
	onAir := map[model.NodeID]bool{}
	for key, node := range nodes.ForEach {
		id := nodeID(key)
		if node.Get("isFavorite").Bool() && id != 0 && id != f.listener {
			favoured = append(favoured, id)
		}
		onAir[id] = id != f.listener && !node.Get("viaMqtt").Bool()
	}
	for i := range f.Records {
		f.Records[i].OnAir = onAir[f.Records[i].ID]
	}
	f.Tuning = tuningOf(settings)
	f.configure(f.listener, slices.Concat(settings, favourites(favoured)))
	return f.Batch, nil
}

// dumpSettings returns the radio's own channels and preferences.
func (b *Batch) dumpSettings(text string) ([]Value, error) {
	complete, _ := section(text, "Complete URL (includes all channels):")
	primary, _ := section(text, "Primary channel URL:")
	link, _, _ := strings.Cut(cmp.Or(complete, primary), "\n")
	values := b.linkValues(strings.TrimSpace(link))
	preferences, err := jsonSection(text, "Preferences:")
	if err != nil || !preferences.Exists() {
		return values, err
	}
	config, err := parseYAML(preferences.Get("{device,position,lora}").Raw)
	if err != nil {
		return nil, err
	}
	modules, _ := jsonSection(text, "Module preferences:") // the rest is sound without them
	telemetry, _ := parseYAML(modules.Get("{telemetry}").Raw)
	return slices.Concat(values, b.treeConfigValues(config), treeModuleValues(telemetry)), nil
}

// readNodesTable reads the box-drawn table of meshtastic --nodes, whose columns vary by version.
func readNodesTable(text string) (*Batch, error) {
	const bar = "│"
	if !strings.Contains(opening(text), bar) {
		return nil, errOtherFormat
	}
	b := &Batch{Format: "meshtastic --nodes"}
	var header []string
	for line := range strings.Lines(text) {
		cells := strings.Split(strings.TrimSpace(line), bar)
		switch {
		case len(cells) < 3:
		case header == nil:
			for _, cell := range cells {
				header = append(header, enum.Fold(cell))
			}
			if !slices.Contains(header, "id") {
				return nil, errOtherFormat
			}
		case len(cells) != len(header):
			b.skip(strings.TrimSpace(cells[2]), i18n.Errorf("the row does not match the header; the terminal may have wrapped it"))
		default:
			b.addTableRow(header, cells)
		}
	}
	if len(b.Records) == 0 {
		return nil, i18n.Errorf("the table has no whole rows; save the output to a file rather than copying it from a narrow terminal")
	}
	return b, nil
}

// addTableRow takes no SNR, since the table does not say which radio heard it.
func (b *Batch) addTableRow(header, cells []string) {
	cell := func(name string) string {
		if i := slices.Index(header, name); i >= 0 && strings.TrimSpace(cells[i]) != "N/A" {
			return strings.TrimSpace(cells[i])
		}
		return ""
	}
	id, err := model.ParseNodeID(cell("id"))
	if err != nil {
		b.skip(cell("user"), errNoNumber)
		return
	}
	r := Record{ID: id, Hardware: cell("hardware")}
	r.set("name", cell("user"))
	r.set("short_name", cell("aka"))
	if slices.Contains(header, "role") {
		r.set("role", cmp.Or(cell("role"), lora.Client.String()))
	}
	usePct, _ := decimal(strings.TrimSuffix(cell("channelutil"), "%"))
	airtimePct, _ := decimal(strings.TrimSuffix(cell("txairutil"), "%"))
	r.Activity = model.Activity{ // the time is local, and only the differences between nodes matter
		LastHeard: plausibleTime(isoTime(cell("lastheard"))), ChannelUsePct: reportedPct(usePct), AirtimePct: reportedPct(airtimePct),
	}
	// N/A stands for zero too, and one zero coordinate is valid.
	lat, _ := decimal(cmp.Or(strings.TrimSuffix(cell("latitude"), "°"), "0"))
	lon, _ := decimal(cmp.Or(strings.TrimSuffix(cell("longitude"), "°"), "0"))
	if slices.Contains(header, "latitude") && slices.Contains(header, "longitude") {
		r.Fix = roundedFix(lat, lon, 1e-4)
	}
	b.add(r)
}
