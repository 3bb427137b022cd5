package canvas

import (
	"image/color"
	"slices"

	"meshplan/canvas/ground"
	"meshplan/model"
)

// Still is the part of the map that changes rarely. It is drawn once and kept until another *Still
// takes its place, so none of its fields may change.
type Still struct {
	Theme       *Theme
	Scene       *model.Scene
	Links       *Links
	Hide        Hidden
	Colouring   Colouring      // gives way to NodeColours
	Dim         bool           // the links step back, for a layer that tells its own story
	Lifted      []model.NodeID // being dragged: they and their links are drawn afresh each frame instead
	Named       []model.NodeID // by a layer, and so not by the map
	NodeColours map[model.NodeID]color.NRGBA
	Under       []Layer // on the ground, below the links
	Over        []Layer // above the nodes
}

// Hidden says what the map leaves out.
type Hidden struct {
	Links, Unlikely, Names, Lobes, Boxes, Ghosts, Origins, Legend bool
	Spare                                                         bool // the links that are not in the backbone
	// Ground is for whoever makes the view's ground.
	Ground ground.Hidden
}

// View is everything that one picture of the map shows.
type View struct {
	Camera      Camera
	Ground      *ground.Map // nil leaves it blank
	Still       *Still
	Links       *Links // newer than the Still's during a drag
	Selected    []*model.Node
	Hovered     *model.Node
	HoveredLink [2]*model.Node
	Live        []Layer // drawn on top, every frame
	Legends     []Legend
	Notes       []string // stacked upwards from the credits
	// FoldLegend keeps the legend to its first lines.
	FoldLegend bool
	// Zooming allows a stretched picture, in a frame that another is about to replace.
	Zooming bool
}

// MaxFocus is the largest selection whose nodes are each picked out with their names and links.
const MaxFocus = 12

// focus returns the placed nodes that are picked out.
func (v *View) focus() []*model.Node {
	var nodes []*model.Node
	if len(v.Selected) <= MaxFocus {
		nodes = slices.Clone(v.Selected)
	}
	if v.Hovered != nil && !slices.Contains(nodes, v.Hovered) {
		nodes = append(nodes, v.Hovered)
	}
	return slices.DeleteFunc(nodes, func(n *model.Node) bool { return !n.Position.Set })
}
