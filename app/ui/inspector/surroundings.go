package inspector

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"meshplan/app/linkwords"
	"meshplan/app/ui/kit"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/propagation"
)

// surroundings says what was assumed around a node, beside a button that overrules it.
type surroundings struct {
	content  *fyne.Container
	assumed  *kit.Note
	overrule *kit.Button
	value    string // of the setting, that the button gives it
}

func newSurroundings(set func(text string)) *surroundings {
	r := &surroundings{assumed: kit.NewNote("", theme.ColorNameForeground)}
	r.overrule = kit.NewButton("", nil, i18n.T("Trees and houses close to an antenna weaken all its links. This overrules what was assumed; Site → Surroundings has every choice."), func() { set(r.value) })
	r.content = container.NewBorder(nil, nil, nil, container.NewCenter(r.overrule), r.assumed)
	r.content.Hide()
	return r
}

func (r *surroundings) show(site *link.Site) {
	r.assumed.SetText(i18n.T("Surroundings: %s", linkwords.ChiefSurroundings(site)))
	label, other := i18n.T("Treat as open"), model.Open
	if site.Surroundings.Chief() == model.Open || site.Assumed() == link.OnSummit {
		label, other = i18n.T("Treat as built-up"), max(site.Scene().Environment, model.Suburban)
	}
	if other == model.Forest || other == model.Suburban && site.Assumed() == link.OnSummit {
		label, other = i18n.T("Treat as forest"), model.Forest
	}
	r.value = other.String()
	if site.Node.Surroundings.Set {
		label, r.value = i18n.T("Automatic"), ""
	}
	if label != r.overrule.Text {
		r.overrule.SetText(label)
		r.content.Refresh()
	}
	kit.ShowIf(r.content, propagation.TraitsOf(site.Scene().Model).Surroundings)
}
