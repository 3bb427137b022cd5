// Package sited is what the questions about sites, masts and antennas share: inputs, sentences, cells and JSON.
package sited

import (
	"meshplan/app/question"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/plan/siting"
)

// Margin is the codec of a margin that a search may be asked for.
var Margin = model.Number(siting.LeastMarginDB, siting.MostMarginDB)

// Ends is the arguments A and B.
func Ends(a, b **model.Node) []question.Input {
	return []question.Input{{
		Key: "A", Label: i18n.T("Between"), Argument: true,
		Help:  i18n.T("the first node"),
		Value: question.Bind(a, model.PlacedNode),
	}, {
		Key: "B", Label: i18n.T("and"), Argument: true,
		Help:  i18n.T("the second node"),
		Value: question.Bind(b, model.PlacedNode),
	}}
}

// Node is the argument NODE.
func Node(n **model.Node) question.Input {
	return question.Input{
		Key: "NODE", Label: i18n.T("Node"), Argument: true,
		Help:  i18n.T("the node to change"),
		Value: question.Bind(n, model.PlacedNode),
	}
}

// Peers is the arguments PEER, of which there may be none.
func Peers(peers *[]*model.Node) question.Input {
	return question.Input{
		Key: "PEER", Label: i18n.T("For links with"), Argument: true, Optional: true, Empty: i18n.T("All in reach"),
		Help:  i18n.T("a node that it should hear"),
		Value: question.BindAll(peers, model.PlacedNode),
	}
}

// Equipment is the inputs that say what stands at a new site.
func Equipment(e *siting.Equipment) []question.Input {
	return []question.Input{{
		Key: "height", Label: i18n.T("Antenna height"),
		Help:  i18n.T("the height of a new antenna above the ground"),
		Value: question.Bind(&e.HeightM, model.Length(0, model.MaxHeightM)),
	}, {
		Key: "like", Label: i18n.T("Copy a node"),
		Help:  i18n.T("copy this node's device, power and radio settings"),
		Value: question.Bind(&e.Like, model.AnyNode), Unplaced: true,
	}, {
		Key: "device", Label: i18n.T("Device"), Empty: i18n.T("Generic, or as copied"),
		Help:  i18n.T("the device, such as sensecap-p1, with its own power and antenna; a generic one unless given"),
		Value: question.Bind(&e.Device, model.DeviceName),
	}}
}

// Anywhere is the switch that lifts the scene's areas.
func Anywhere(anywhere *bool) question.Input {
	return question.Input{
		Key: "anywhere", Label: i18n.T("Ignore permitted and no-go areas"),
		Help:  i18n.T("ignore the scene's permitted and no-go areas"),
		Value: question.Bind(anywhere, model.Switch),
	}
}
