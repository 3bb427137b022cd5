package report

import (
	"strings"

	"meshplan/app/question/configure"
	"meshplan/canvas/qr"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/radiosetup"
	"meshplan/storage/paper"
	"meshplan/storage/radiofile"
)

// codeWidth leaves a module about 0.7 mm, which a phone reads from a cheap print.
const codeWidth = 32 // mm

// powerToType is the line of a site sheet that the installer copies into the radio. The planned output has no
// line of its own, since on some boards that number would give full power.
func powerToType(site *link.Site) [2]string {
	setting, err := site.Scene().PowerSetting(&site.Station)
	if err != nil {
		return [2]string{i18n.T("Power to type"), err.Error()}
	}
	text := configure.PowerToType(setting)
	if site.Node.IsAssumed("tx_power_dbm") {
		text = i18n.T("%s (assumed)", text)
	}
	return [2]string{i18n.T("Power to type"), text}
}

// channelCode prints a site's channel link as a QR code. A report never holds a private key.
func (w *writer) channelCode(site *link.Site) {
	setup, err := radiosetup.Of(site.Scene(), site.Node)
	if err != nil {
		w.Paragraph(paper.Small, i18n.T("There is no QR code: %v.", err))
		return
	}
	words := configure.AmplifierWarnings(&setup)
	url, err := radiofile.Link(&setup, nil)
	if err != nil {
		words = append(words, i18n.T("There is no QR code, because a channel has a private key. Meshplan makes one under Radio settings when you give it the key."))
		w.Paragraph(paper.Small, strings.Join(words, " "))
		return
	}
	words = append([]string{i18n.T("Scan with the Meshtastic app to replace the radio's channels and LoRa settings. Then set its name and role by hand.")}, words...)
	w.code(url, strings.Join(words, " "))
}

// code prints a QR code with some words beside it.
func (w *writer) code(text, words string) {
	const modulePx = 6
	if w.codes[text] == nil {
		img, err := qr.Draw(text, modulePx)
		if err != nil {
			w.Paragraph(paper.Small, i18n.T("There is no QR code: %v.", err))
			return
		}
		if w.codes == nil {
			w.codes = map[string]*paper.Picture{}
		}
		w.codes[text] = paper.NewPlot(img)
	}
	w.Need(codeWidth)
	w.Beside(codeWidth, func() { w.Figure(w.codes[text]) }, func() {
		w.Y += 3
		w.Paragraph(paper.Small, words)
	})
}
