package answer

import (
	"strings"

	"meshplan/model"
	"meshplan/model/i18n"
)

// MostNamed is the most items that a sentence lists.
const MostNamed = 5

// Names lists the first few nodes and counts the rest.
func Names(nodes []*model.Node) string {
	named := nodes[:min(len(nodes), MostNamed)]
	list := strings.Join(Labels(named), ", ")
	if rest := len(nodes) - len(named); rest > 0 {
		return i18n.T("%s and %d more", list, rest)
	}
	return list
}
