package canvas

import (
	"image/color"
	"slices"
	"time"

	"meshplan/canvas/paint"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/lora"
)

// Colouring is what the colour of a node says.
type Colouring uint8

// The colourings.
const (
	Plain Colouring = iota
	ByRole
	ByPreset
	ByLastHeard
	ByChannelUse
	ByAirtime
)

// Colourings lists every colouring.
var Colourings = []Colouring{Plain, ByRole, ByPreset, ByLastHeard, ByChannelUse, ByAirtime}

func (c Colouring) String() string {
	return [...]string{"plain", "role", "preset", "last-heard", "channel-use", "airtime"}[c]
}

// Label is the colouring's name for people.
func (c Colouring) Label() i18n.Msg {
	return [...]i18n.Msg{
		i18n.Msg("Plain"), i18n.Msg("Role"), i18n.Msg("Preset"),
		i18n.Msg("Last heard"), i18n.Msg("Reported channel use"), i18n.Msg("Reported airtime"),
	}[c]
}

// SilenceLabels names model.SilenceSteps, and last what lies beyond them.
var SilenceLabels = []i18n.Msg{
	i18n.Msg("Within an hour"), i18n.Msg("Within a day"), i18n.Msg("Within a week"), i18n.Msg("Over a week ago"),
}

// classes sorts a scene's nodes for a colouring.
type classes struct {
	labels  []string
	colours []paint.Colour
	of      func(*model.Node) int
}

var (
	// rising runs from good to bad, and then has the colour of what is not known.
	rising = []paint.Colour{paint.Green, paint.Sky, paint.Orange, paint.Unlikely, paint.Grey}
	apart  = []paint.Colour{
		paint.Blue, paint.Orange, paint.Green, paint.Red, paint.Purple, paint.Sky,
		paint.Undecrypted, paint.Ink, paint.Selection, paint.Unlikely, paint.Grey,
	}
)

// classes is nil for Plain.
func (c Colouring) classes(scene *model.Scene) *classes {
	switch c {
	case ByRole:
		return roleClasses()
	case ByPreset:
		return presetClasses(scene)
	case ByLastHeard:
		return silenceClasses(model.NewestHeard(scene.Nodes))
	case ByChannelUse:
		return shareClasses(model.ChannelUseStepsPct, func(a model.Activity) model.Opt[float64] { return a.ChannelUsePct })
	case ByAirtime:
		return shareClasses(model.AirtimeStepsPct, func(a model.Activity) model.Opt[float64] { return a.AirtimePct })
	}
	return nil
}

// shapedRoles have a shape each. All other roles share one.
var shapedRoles = []lora.Role{lora.Client, lora.ClientMute, lora.ClientBase, lora.Router, lora.RouterLate}

func roleClasses() *classes {
	c := &classes{colours: []paint.Colour{paint.Sky, paint.Grey, paint.Green, paint.Red, paint.Orange, paint.Purple}}
	for _, role := range shapedRoles {
		c.labels = append(c.labels, role.String())
	}
	c.labels = append(c.labels, i18n.T("Other roles"))
	c.of = func(n *model.Node) int { return indexOrLen(shapedRoles, n.Role) }
	return c
}

func presetClasses(scene *model.Scene) *classes {
	c := &classes{}
	var presets []model.Opt[lora.Preset]
	for i, preset := range lora.Presets {
		presets = append(presets, model.Some(preset))
		c.labels, c.colours = append(c.labels, preset.String()), append(c.colours, apart[i%len(apart)])
	}
	c.labels, c.colours = append(c.labels, i18n.T("A custom modem")), append(c.colours, paint.Grey)
	c.of = func(n *model.Node) int { return indexOrLen(presets, scene.PresetOf(n)) }
	return c
}

func indexOrLen[T comparable](list []T, value T) int {
	if index := slices.Index(list, value); index >= 0 {
		return index
	}
	return len(list)
}

func silenceClasses(newest time.Time) *classes {
	c := &classes{colours: rising}
	for _, label := range SilenceLabels {
		c.labels = append(c.labels, label.String())
	}
	c.labels = append(c.labels, i18n.T("Not reported"))
	c.of = func(n *model.Node) int {
		silence := n.Silence(newest)
		if !silence.Set {
			return len(SilenceLabels)
		}
		class, _ := slices.BinarySearch(model.SilenceSteps, silence.Value)
		return class
	}
	return c
}

func shareClasses(stepsPct []float64, share func(model.Activity) model.Opt[float64]) *classes {
	c := &classes{colours: rising, labels: []string{i18n.T("Under %.0f %%", stepsPct[0])}}
	for _, stepPct := range stepsPct {
		c.labels = append(c.labels, i18n.T("From %.0f %%", stepPct))
	}
	c.labels = append(c.labels, i18n.T("Not reported"))
	c.of = func(n *model.Node) int {
		pct := share(n.Activity())
		if !pct.Set {
			return len(stepsPct) + 1
		}
		class, onStep := slices.BinarySearch(stepsPct, pct.Value)
		if onStep {
			class++
		}
		return class
	}
	return c
}

func (c *classes) colour(class int, theme *Theme) color.NRGBA {
	return c.colours[class].On(theme.Paint())
}

// tinter gives the colour of some nodes that share a marker, if they have one.
type tinter func(nodes []*model.Node) (color.NRGBA, bool)

// tinter colours a shared marker only if its nodes agree. Of a crowd it asks the first few.
func (c *classes) tinter(theme *Theme) tinter {
	const mostAsked = 64
	if c == nil {
		return nil
	}
	return func(nodes []*model.Node) (color.NRGBA, bool) {
		class := c.of(nodes[0])
		differs := func(n *model.Node) bool { return c.of(n) != class }
		return c.colour(class, theme), !slices.ContainsFunc(nodes[1:min(len(nodes), mostAsked)], differs)
	}
}
