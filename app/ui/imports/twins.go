package imports

import (
	"maps"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"meshplan/app/linkwords"
	"meshplan/app/ui/kit"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/storage/importer"
)

// mostTwins is how many a preview asks about. The card of each node asks too.
const mostTwins = 20

// twins asks, of each radio that may be a planned node, whether it is.
type twins struct {
	content   *fyne.Container
	asked     []model.NodeID
	confirmed map[model.NodeID]bool // by the radio's number
	changed   func()
}

func newTwins(changed func()) *twins {
	return &twins{content: container.NewVBox(), confirmed: map[model.NodeID]bool{}, changed: changed}
}

// answers may be used in the background.
func (t *twins) answers() func(model.Twin) bool {
	confirmed := maps.Clone(t.confirmed)
	return func(twin model.Twin) bool { return confirmed[twin.Radio.ID] }
}

func (t *twins) ask(preview *importer.Preview) {
	var found []model.Twin
	var radios []model.NodeID
	if preview != nil {
		found = preview.Twins[:min(len(preview.Twins), mostTwins)]
	}
	for _, twin := range found {
		radios = append(radios, twin.Radio.ID)
	}
	if slices.Equal(radios, t.asked) {
		return
	}
	t.asked = radios
	t.content.RemoveAll()
	for _, twin := range found {
		yes := t.confirmed[twin.Radio.ID]
		t.content.Add(kit.Paragraph(linkwords.AskTwin(twin)))
		t.content.Add(kit.Check(i18n.T("Yes, merge them"), &yes, func() {
			t.confirmed[twin.Radio.ID] = yes
			t.changed()
		}))
	}
	kit.ShowIf(t.content, len(found) > 0)
}
