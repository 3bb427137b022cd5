package importer

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"meshplan/model"
	"meshplan/model/i18n"
)

// PresetsInUse says which presets other than the scene's some nodes are on, the commonest first. It is empty
// if there is none. Imported nodes bring their own, so the scene's preset may be one that hardly any node uses.
func PresetsInUse(scene *model.Scene, nodes []*model.Node) string {
	const mostNamed = 4
	counts := map[string]int{}
	for _, n := range nodes {
		counts[scene.Resolve(n).Tuning.Name()]++
	}
	usual := scene.Tuning().Name()
	delete(counts, usual)
	if len(counts) == 0 {
		return ""
	}
	names := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	for i, name := range names {
		names[i] = name + " (" + i18n.Nodes(counts[name]) + ")"
	}
	if len(names) > mostNamed {
		names = append(names[:mostNamed], "…")
	}
	return i18n.T("The scene's preset is %s, but some nodes are on %s.", usual, strings.Join(names, ", "))
}
