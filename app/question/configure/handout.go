package configure

import (
	"context"
	"image/png"
	"io"
	"path/filepath"
	"strings"

	"meshplan/app/answer"
	"meshplan/canvas/qr"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/lora"
	"meshplan/model/radiosetup"
	"meshplan/model/work"
	"meshplan/storage/radiofile"
	"meshplan/storage/safefile"
)

// handout is the settings for one radio.
type handout struct {
	scene     *model.Scene
	setup     *radiosetup.Setup
	face      answer.Face
	altitudeM model.Opt[float64]
	link      string // empty while a private key is lacking
}

func (h handout) private() bool { return len(h.setup.Private()) > 0 }

func (h handout) describe() *answer.Answer {
	a := h.withoutLink()
	switch {
	case h.link == "":
		a.Summary = []string{i18n.T("There is no link without the private key of %s.", h.privateNames()), h.howToGiveKeys()}
		return a
	case h.private():
		a.Public = h.withoutLink()
		a.Warnings = append(a.Warnings, i18n.T("The link, its QR code and the files hold the private key. Show them only to those who may read the channel."))
	}
	a.Explain = func(int) answer.Evidence { return h.evidence() }
	a.Sections = append(a.Sections, answer.Section{Heading: i18n.T("Channel link"), Lines: []string{h.link}, Only: answer.InShell})
	return a
}

// withoutLink is the part of the answer that shows no key.
func (h handout) withoutLink() *answer.Answer {
	return &answer.Answer{
		Summary:  []string{i18n.T("Settings for the radio of %s.", h.setup.Node.Label())},
		Warnings: warnings(h.scene, h.setup),
		Sections: []answer.Section{
			{Table: settingsTable(h.setup)},
			{Heading: i18n.T("Then, by hand"), Lines: stepsByHand(h.scene, h.setup)},
		},
		Assumptions: []string{i18n.T("The link sets the channels and the LoRa settings. The YAML file also sets the name, role, intervals and position.")},
		Files:       map[string]answer.WriteFile{"out": h.write},
		JSON:        func(outcome answer.Outcome) any { return h.json(outcome) },
	}
}

func (h handout) privateNames() string {
	return strings.Join(answer.Each(h.setup.Private(), func(c lora.Channel) string { return c.Name }), ", ")
}

func (h handout) howToGiveKeys() string {
	if h.face == answer.InShell {
		return i18n.T("A scene keeps no keys. Give the channel's link or its key with --link; it is used this once.")
	}
	return i18n.T("A scene keeps no keys. Paste the channel's link or its key above; it is forgotten when this page closes.")
}

func (h handout) evidence() answer.Evidence {
	name := safefile.Name(h.setup.Node.Label())
	return answer.Evidence{
		Code: h.link,
		Actions: []answer.Action{
			{Label: i18n.T("Save YAML…"), Help: i18n.T("For meshtastic --configure"), Write: h.write, File: name + ".yaml"},
			{Label: i18n.T("Save the QR code…"), Write: h.write, File: name + ".png"},
			{Label: i18n.T("Copy the link"), Copy: h.link},
		},
	}
}

// write saves the QR code or the YAML, as the file's name asks. Without a key there is no YAML either, since
// it would fix the radio's position and leave it broadcasting on whatever channel it had.
func (h handout) write(_ context.Context, path string, _ work.Progress) ([]string, error) {
	if h.link == "" {
		return nil, i18n.Errorf("nothing was written, because the private key of %s is needed; give it with --link", h.privateNames())
	}
	fill := func(w io.Writer) error { return radiofile.WriteYAML(w, h.setup, h.link, h.altitudeM) }
	if strings.EqualFold(filepath.Ext(path), ".png") {
		fill = h.writeCode
	}
	if h.private() {
		return []string{path}, safefile.WritePrivate(path, fill)
	}
	return []string{path}, safefile.Write(path, fill)
}

func (h handout) writeCode(w io.Writer) error {
	const modulePx = 12
	code, err := qr.Draw(h.link, modulePx)
	if err != nil {
		return err
	}
	return png.Encode(w, code)
}

type handoutJSON struct {
	Node         string   `json:"node"`
	URL          *string  `json:"url"`
	PrivateKeys  []string `json:"private_channels"`
	PowerSetting int      `json:"tx_power_setting"`
	PowerDBm     float64  `json:"tx_power_dbm"`
	Written      []string `json:"written"`
	answer.Outcome
}

func (h handout) json(outcome answer.Outcome) handoutJSON {
	return handoutJSON{
		Node: h.setup.Node.Label(), URL: answer.OrNull(model.Opt[string]{Value: h.link, Set: h.link != ""}),
		PrivateKeys:  answer.Each(h.setup.Private(), func(c lora.Channel) string { return c.Name }),
		PowerSetting: h.setup.PowerSetting.Number, PowerDBm: h.setup.PowerSetting.OutputDBm,
		Written: outcome.Written, Outcome: outcome,
	}
}
