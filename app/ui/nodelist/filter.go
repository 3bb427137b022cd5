package nodelist

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/paulmach/orb"

	"meshplan/app/ui/kit"
	"meshplan/canvas"
	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/lora"
	"meshplan/model/work"
)

// facet is one way to narrow the list. Its options exclude each other, and those of different facets add up.
type facet struct {
	label   i18n.Msg
	options func() []option
}

var facets = []facet{
	{label: i18n.Msg("Status"), options: statuses},
	{label: i18n.Msg("Role"), options: roles},
	{label: i18n.Msg("Preset"), options: presets},
	{label: canvas.ByLastHeard.Label(), options: silences},
	{label: canvas.ByChannelUse.Label(), options: channelUses},
	{label: canvas.ByAirtime.Label(), options: airtimes},
	{label: i18n.Msg("Site status"), options: siteStatuses},
}

type option struct {
	label string
	said  string // in place of the label, away from its menu
	holds func(*survey, *model.Node) bool
	// What else than the scene it depends on.
	ofLinks, ofView bool
}

func statuses() []option {
	linked := func(label string, is func(link.Health) bool) option {
		return option{label: label, ofLinks: true, holds: func(s *survey, n *model.Node) bool {
			health, known := healthOf(s.table, n)
			return known && is(health)
		}}
	}
	return []option{
		{label: i18n.T("Switched on"), holds: func(_ *survey, n *model.Node) bool { return n.Enabled }},
		{label: i18n.T("Switched off"), holds: func(_ *survey, n *model.Node) bool { return !n.Enabled }},
		linked(i18n.T("With no links"), func(h link.Health) bool { return h.Links == 0 }),
		linked(i18n.T("With no solid link"), func(h link.Health) bool { return h.Best != link.Solid }),
		{label: i18n.T("With no position"), holds: func(_ *survey, n *model.Node) bool { return !n.Position.Set }},
		{label: i18n.T("In view"), ofView: true, holds: func(s *survey, n *model.Node) bool {
			return n.Position.Set && geo.Contains(s.view, n.Position.Value)
		}},
	}
}

func sifting(label string, sieve model.Sieve) option {
	return option{label: label, holds: func(s *survey, n *model.Node) bool { return sieve.Passes(s.scene, s.newest, n) }}
}

func siteStatuses() (options []option) {
	for _, status := range model.SiteStatuses {
		holds := func(_ *survey, n *model.Node) bool { return n.Status == model.Some(status) }
		options = append(options, option{label: status.Label().String(), holds: holds})
	}
	return options
}

func roles() (options []option) {
	for _, role := range lora.Roles {
		options = append(options, sifting(role.String(), model.Sieve{Role: model.Some(role)}))
	}
	return options
}

func presets() (options []option) {
	for _, preset := range lora.Presets {
		options = append(options, sifting(preset.String(), model.Sieve{Preset: model.Some(preset)}))
	}
	custom := func(s *survey, n *model.Node) bool { return !s.scene.PresetOf(n).Set }
	return append(options, option{label: i18n.T("A custom modem"), holds: custom})
}

func silences() (options []option) {
	last := len(model.SilenceSteps)
	for i, step := range model.SilenceSteps {
		options = append(options, sifting(canvas.SilenceLabels[i].String(), model.Sieve{HeardWithin: model.Some(step)}))
	}
	silent := model.Sieve{SilentFor: model.Some(model.SilenceSteps[last-1])}
	return under(canvas.ByLastHeard, append(options, sifting(canvas.SilenceLabels[last].String(), silent)))
}

func channelUses() (options []option) {
	for _, pct := range model.ChannelUseStepsPct {
		options = append(options, sifting(i18n.T("From %.0f %%", pct), model.Sieve{LeastChannelUsePct: model.Some(pct)}))
	}
	return under(canvas.ByChannelUse, options)
}

func airtimes() (options []option) {
	for _, pct := range model.AirtimeStepsPct {
		options = append(options, sifting(i18n.T("From %.0f %%", pct), model.Sieve{LeastAirtimePct: model.Some(pct)}))
	}
	return under(canvas.ByAirtime, options)
}

// under makes options say what they are about.
func under(about canvas.Colouring, options []option) []option {
	for i := range options {
		options[i].said = about.Label().String() + ": " + strings.ToLower(options[i].label)
	}
	return options
}

// healthOf knows the health of a node that is switched on and placed. The table may be nil.
func healthOf(table *link.Table, n *model.Node) (health link.Health, known bool) {
	if table == nil {
		return health, false
	}
	index, known := table.Index(n.ID)
	if known {
		health = table.Health(index)
	}
	return health, known
}

// byLinks is the order of the number of links. Every other order is a setting's key.
const byLinks = "links"

// filter is what the user has chosen to list, and in which order. It is copied to be changed.
type filter struct {
	text     string
	chosen   map[int]int // the option of each facet that has one
	order    string      // empty for the scene's own, with the user's nodes before a feed's
	reversed bool
}

// choosing returns the filter with a facet's option chosen, or dropped if it was chosen already.
func (f filter) choosing(facet, option int) filter {
	chosen := map[int]int{}
	maps.Copy(chosen, f.chosen)
	chosen[facet] = option
	if f.has(facet, option) {
		delete(chosen, facet)
	}
	f.chosen = chosen
	return f
}

func (f filter) has(facet, option int) bool {
	chosen, found := f.chosen[facet]
	return found && chosen == option
}

// sorting returns the filter in an order, or in its reverse if it was in that order already.
func (f filter) sorting(order string) filter {
	f.order, f.reversed = order, order == f.order && !f.reversed
	return f
}

func (f filter) options() (options []option) {
	for _, facet := range slices.Sorted(maps.Keys(f.chosen)) {
		options = append(options, facets[facet].options()[f.chosen[facet]])
	}
	return options
}

// survey is what a listing is made from. It holds the links and the view only if the filter asks about them.
type survey struct {
	scene *model.Scene
	table *link.Table
	view  orb.Bound

	newest time.Time // that any node was heard; the listing finds it
}

func (f filter) survey(scene *model.Scene, table *link.Table, view orb.Bound) survey {
	s, options := survey{scene: scene}, f.options()
	if f.order == byLinks || slices.ContainsFunc(options, func(o option) bool { return o.ofLinks }) {
		s.table = table
	}
	if slices.ContainsFunc(options, func(o option) bool { return o.ofView }) {
		s.view = view
	}
	return s
}

// sortKey is worked out once for each node, since a city has too many to do that at each comparison.
type sortKey struct {
	node   *model.Node
	number float64
	text   string
}

// list returns the nodes that pass the filter, in its order. It may run on any goroutine.
func (f filter) list(ctx context.Context, s survey, progress work.Progress) ([]*model.Node, error) {
	const nodesPerReport = 256
	text, options, keyOf := strings.ToLower(strings.TrimSpace(f.text)), f.options(), f.sortKeys(&s)
	s.newest = model.NewestHeard(s.scene.Nodes)
	var keys []sortKey
	for i, n := range s.scene.Nodes {
		if i%nodesPerReport == 0 {
			progress.Report(float64(i) / float64(len(s.scene.Nodes)))
			if err := ctx.Err(); err != nil {
				return nil, err
			}
		}
		if kit.MatchesNode(n, text) && !slices.ContainsFunc(options, func(o option) bool { return !o.holds(&s, n) }) {
			keys = append(keys, keyOf(n))
		}
	}
	slices.SortStableFunc(keys, func(a, b sortKey) int {
		return cmp.Or(cmp.Compare(a.number, b.number), strings.Compare(a.text, b.text))
	})
	if f.reversed {
		slices.Reverse(keys)
	}
	nodes := make([]*model.Node, len(keys))
	for i, key := range keys {
		nodes[i] = key.node
	}
	return nodes, nil
}

func (f filter) sortKeys(s *survey) func(*model.Node) sortKey {
	setting := model.NodeSettings.Find(f.order)
	return func(n *model.Node) sortKey {
		key := sortKey{node: n}
		switch {
		case f.order == "" && n.Listed() && !n.Mine:
			key.number = 1
		case f.order == byLinks:
			health, _ := healthOf(s.table, n)
			key.number = float64(health.Links)
		case f.order == "name":
			key.text = strings.ToLower(n.Label())
		case setting != nil:
			text := setting.InEffect(s.scene, n)
			key.text = strings.ToLower(text)
			if setting.Kind.Numeric() {
				key.number, _ = model.ParseNumber(text) // one that is not known counts as zero
			}
		}
		return key
	}
}
