package linkwords

import (
	"meshplan/model"
	"meshplan/model/i18n"
)

// AskTwin asks whether a radio is the planned node that it seems to be.
func AskTwin(t model.Twin) string {
	if !t.Planned.Position.Set || !t.Radio.Position.Set || t.Radio.Label() == t.Planned.Label() {
		return i18n.T("The radio %v has the name of a planned node. Is this %s?", t.Radio.ID, t.Planned.Label())
	}
	return i18n.T("The radio %s stands %s from a planned node. Is this %s?", t.Radio.Label(), i18n.Distance(t.DistanceM), t.Planned.Label())
}

// Bound says that a planned node has become a radio. The radio's own node, which is gone, may be nil.
func Bound(node, radio *model.Node) string {
	text := i18n.T("%s is now the radio %v.", node.Label(), node.ID)
	if radio == nil {
		return text
	}
	return text + " " + i18n.T("The node %s was merged into it, with its measurements, pins and favourites.", radio.Label())
}
