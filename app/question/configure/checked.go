package configure

import (
	"context"
	"encoding/json"
	"strings"

	"meshplan/app/answer"
	"meshplan/app/question"
	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/radiosetup"
	"meshplan/model/work"
)

// checked is a radio compared with its plan.
type checked struct {
	radiosetup.Comparison
	scene   *model.Scene
	node    *model.Node
	notices []string // from reading the radio
}

func (c checked) describe() *answer.Answer {
	a := c.withoutNotices()
	a.Warnings, a.Public = c.notices, c.withoutNotices()
	return a
}

// withoutNotices leaves out what may quote the texts that were waiting in the radio.
func (c checked) withoutNotices() *answer.Answer {
	a := &answer.Answer{
		Summary: []string{i18n.T("Settings that differ from the plan for %s: %d.", c.node.Label(), len(c.Differences))},
		Files:   map[string]answer.WriteFile{"out": refuseToWrite},
		JSON:    func(outcome answer.Outcome) any { return c.json(outcome) },
	}
	if len(c.Differences) == 0 {
		a.Summary = []string{i18n.T("Nothing differs from the plan for %s.", c.node.Label())}
	}
	a.Summary = append(a.Summary, i18n.T("Settings that agree: %d.", len(c.Same)))
	table := answer.Table{
		Name:    i18n.T("Differences"),
		Columns: []answer.Column{{Title: i18n.T("Setting")}, {Title: i18n.T("In the plan")}, {Title: i18n.T("On the radio")}},
	}
	var notes []answer.Note
	for _, d := range c.Differences {
		planned, found := c.value(d.Key, d.Planned), c.value(d.Key, d.Found)
		table.Add(answer.Words(label(d.Key)), answer.Words(planned), answer.Words(found))
		notes = append(notes, answer.Note{Title: label(d.Key), Text: i18n.T("In the plan: %s\nOn the radio: %s", planned, found)})
	}
	a.Sections = []answer.Section{{Table: table, Only: answer.InShell}, {Notes: notes, Only: answer.InWindow}}
	if len(c.Untold) > 0 {
		untold := i18n.T("Not checked, because the source does not say: %s.", strings.Join(answer.Each(c.Untold, label), ", "))
		a.Sections = append(a.Sections, answer.Section{Lines: []string{untold}})
	}
	return a
}

func refuseToWrite(context.Context, string, work.Progress) ([]string, error) {
	return nil, question.Misuse{Cause: i18n.Errorf("checking a radio writes no settings; ask for them separately")}
}

// value words a setting's text.
func (c checked) value(key, text string) string {
	number, _ := model.ParseNumber(text)
	switch {
	case text == "":
		return i18n.T("not set")
	case key == "name" || key == "short_name":
		return text
	case text == "true":
		return i18n.T("yes")
	case text == "false":
		return i18n.T("no")
	case key == "tx_power_dbm":
		return dBm(number)
	case key == "frequency_mhz" || key == "frequency_offset":
		return megahertz(number)
	case key == "coding_rate":
		return "4/" + text
	case key == "device":
		return c.scene.Device(text).Label()
	case strings.HasSuffix(key, "_interval_s"):
		return interval(int(number))
	}
	if at, err := geo.Parse(text); key == "position" && err == nil {
		return geo.Format(at)
	}
	return text
}

type checkedJSON struct {
	Node        string           `json:"node"`
	Differences []differenceJSON `json:"differences"`
	Same        []string         `json:"same"`
	Untold      []string         `json:"not_checked"`
	answer.Outcome
}

type differenceJSON struct {
	Setting string          `json:"setting"`
	Planned json.RawMessage `json:"planned"`
	Found   json.RawMessage `json:"found"`
}

func (c checked) json(outcome answer.Outcome) checkedJSON {
	differences := answer.Each(c.Differences, func(d radiosetup.Difference) differenceJSON {
		return differenceJSON{Setting: d.Key, Planned: typed(d.Key, d.Planned), Found: typed(d.Key, d.Found)}
	})
	return checkedJSON{
		Node: c.node.Label(), Differences: differences,
		Same: append([]string{}, c.Same...), Untold: append([]string{}, c.Untold...), Outcome: outcome,
	}
}

// typed gives a number or a switch as one, and a name always as text.
func typed(key, text string) json.RawMessage {
	if text == "" {
		return json.RawMessage("null")
	}
	if key != "name" && key != "short_name" && json.Valid([]byte(text)) {
		return json.RawMessage(text)
	}
	quoted, _ := json.Marshal(text) // a string always can be
	return quoted
}
