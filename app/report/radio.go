package report

import (
	"strings"

	"meshplan/app/question/configure"
	"meshplan/canvas"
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
	url, err := radiofile.Link(&setup, nil)
	if err != nil {
		w.Paragraph(paper.Small, i18n.T("There is no QR code, because a channel has a private key. Meshplan makes one under Radio settings when you give it the key."))
		return
	}
	w.code(url)
	w.Paragraph(paper.Small, i18n.T("Scan with the Meshtastic app to replace the radio's channels and LoRa settings. Then set its name and role by hand."))
}

// amplifierWarning says what to know before typing the power, if there is anything.
func (w *writer) amplifierWarning(site *link.Site) {
	setup, err := radiosetup.Of(site.Scene(), site.Node)
	if warnings := configure.AmplifierWarnings(&setup); err == nil && len(warnings) > 0 {
		w.Callout(canvas.Light.Warning, strings.Join(warnings, " "))
	}
}

// code prints a QR code as wide as the column.
func (w *writer) code(text string) {
	const modulePx = 6
	if w.codes[text] == nil {
		img, err := qr.Draw(text, modulePx)
		if err != nil {
			w.Paragraph(paper.Small, i18n.T("There is no QR code: %v.", err))
			return
		}
		w.codes[text] = paper.NewPlot(img)
	}
	w.Figure(w.codes[text])
}
