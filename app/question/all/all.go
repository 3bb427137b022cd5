// Package all lists the questions. A question that is listed here is a command, a page of the window's
// side panel, and a chapter that the report can have.
package all

import (
	"meshplan/app/question"
	"meshplan/app/question/aim"
	"meshplan/app/question/along"
	"meshplan/app/question/check"
	"meshplan/app/question/city"
	"meshplan/app/question/compare"
	"meshplan/app/question/configure"
	"meshplan/app/question/connect"
	"meshplan/app/question/cover"
	"meshplan/app/question/covered"
	"meshplan/app/question/linkdetail"
	"meshplan/app/question/linklist"
	"meshplan/app/question/mast"
	"meshplan/app/question/measured"
	"meshplan/app/question/relay"
	"meshplan/app/question/route"
	"meshplan/app/question/saturate"
	"meshplan/app/question/send"
	"meshplan/app/question/simulate"
	"meshplan/app/question/spot"
	"meshplan/app/question/sweep"
	"meshplan/app/question/tdma"
	"meshplan/app/question/tuning"
	"meshplan/app/question/winter"
)

// Questions is every question, in the order of the help and the menus.
var Questions = []question.Maker{
	// Links and coverage
	linkdetail.New,
	linklist.New,
	covered.New,
	covered.NewHandheld,
	along.New,
	measured.New,

	// Messages and traffic
	send.New,
	route.New,
	simulate.New,
	city.New,

	// Siting
	connect.New,
	relay.New,
	spot.New,
	cover.New,
	mast.New,
	aim.New,
	configure.New,

	// Advice
	check.New,
	tuning.New,
	sweep.New,
	compare.New,
	saturate.New,
	winter.New,
	tdma.New,
}

// Find returns the question whose command has this name, or nil.
func Find(name string) question.Maker {
	for _, newQuestion := range Questions {
		if newQuestion().About().Name == name {
			return newQuestion
		}
	}
	return nil
}
