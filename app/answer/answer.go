// Package answer is what a question has to say, in a form that the command line, the side panel and the
// report can each show. An Answer is worded in the language and units in use when it is made.
package answer

import (
	"cmp"
	"context"
	"slices"

	"github.com/paulmach/orb"

	"meshplan/canvas"
	"meshplan/canvas/chart"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/sim/study"
	"meshplan/model/terrain"
	"meshplan/model/work"
)

// Face is where something is shown. The report shows what the window does.
type Face uint8

// The faces.
const (
	Everywhere Face = iota
	InShell
	InWindow
)

// Includes reports whether something meant for this face shows in another.
func (f Face) Includes(other Face) bool { return f == Everywhere || f == other }

// Answer is the outcome of a question. Only Summary and JSON are required.
type Answer struct {
	Summary     []string // the first sentence is the headline: the answer, or why there is none
	Warnings    []string // why it may be wrong or incomplete
	Assumptions []string // the small print
	// InFull, unless it is nil, is what the shell prints in place of Summary and Assumptions. Nothing can be
	// chosen there, so it may spell out what the window shows for a row.
	InFull    []string
	Found     []string // of a provisional answer, a line for each thing found so far; a terminal shows each as it comes
	Concludes bool     // the shell prints the summary last, as what follows from the tables
	SummaryIn Face     // InWindow leaves the shell only the tables, for an answer that is a plain list

	// Rows are the sites, findings or variants among which the user chooses, and Chosen the one to start from.
	Rows   Table
	Chosen int
	// Explain gives the evidence for a row. An answer without rows is asked about row 0.
	Explain func(row int) Evidence

	Sections []Section
	Formulas []Formula

	// Load, unless it is nil, is the simulation of the scene as it stands, which the report need not repeat.
	Load *study.Report

	// Public, unless it is nil, is this answer without its secrets.
	Public *Answer

	// Asked, unless it is nil, is a change that the inputs themselves ask for. The shell makes it before it prints.
	Asked model.Change
	// Unmet says why there is nothing to apply, where a script that asked for a change should fail.
	Unmet error
	// Files holds a writer for each of the question's outputs, by its key.
	Files map[string]WriteFile
	// JSON returns the value that --json prints. Its type may embed the Outcome, or be a Stream.
	JSON func(Outcome) any
}

// WriteFile saves a part of an answer, and returns the names of the files that it wrote.
type WriteFile func(ctx context.Context, path string, progress work.Progress) ([]string, error)

// Section is a further table, or a few more sentences, or both.
type Section struct {
	Heading string // may be empty
	Table   Table
	Lines   []string
	Notes   []Note
	Actions []Action // buttons, whichever row is chosen
	Only    Face
}

// Empty reports whether the section has nothing to show under its heading.
func (s Section) Empty() bool { return len(s.Table.Rows)+len(s.Lines)+len(s.Notes)+len(s.Actions) == 0 }

// Note is a paragraph under a short title.
type Note struct{ Title, Text string }

// Formula shows how a figure comes about, with this scene's numbers in it.
type Formula struct {
	Label, Text string
	Value       string // what it comes to; may be empty
	Basis       string // what it rests on: the firmware, a standard, our model or source data
}

// Evidence is what is shown for one row of an answer. Any part may be left out.
type Evidence struct {
	Title    string
	Lines    []string
	Code     string // shown as a QR code
	Pictures []Picture
	Tables   []Table
	Overlay  canvas.Overlay
	Extent   []orb.Point // what the map should show
	Actions  []Action    // the first that has a Change is the one that --apply makes
}

// Picture is a plot with a short name for its tab.
type Picture struct {
	Name string
	chart.Picture
	View chart.View // of its file, where the usual size will not do
	// Pick, unless it is nil, returns the row that is drawn within reach of a click, if there is one.
	Pick  func(frame chart.Frame, pixel chart.Point, reachPx float64) (row int, found bool)
	Trail *Trail // nil unless its horizontal axis runs along a line on the map
}

// Trail ties the values of a plot's horizontal axis to places. Both functions must be quick.
type Trail struct {
	Mark    func(x float64) canvas.Layer
	Nearest func(orb.Point) (x float64, at orb.Point)
}

// Action is a button. It changes the scene, or asks another question, or selects nodes.
type Action struct {
	Label   string
	Help    string // for its tooltip
	Leading bool   // in a section, it stands out as the thing to do

	Quiet bool // it is allowed and not advised, so it does not stand out even as the first

	Change   model.Change
	Done     string // says what the change did
	AskAgain bool   // after the change, because it may cure or cause other rows

	Ask  string              // a question's name
	With map[string][]string // its inputs, by their keys

	Select []model.NodeID

	Command string // the ID of one of the window's commands

	Fetch terrain.Region // offers to download it

	Copy string // to the clipboard

	Write WriteFile // asks where to
	File  string    // the name that it suggests, with its extension

	Pin bool // makes the scene as it is now the version to compare with
}

// Outcome is the JSON that the planning commands share.
type Outcome struct {
	Summary  []string `json:"summary"`
	Warnings []string `json:"warnings"`
	Applied  bool     `json:"applied"`
	Written  []string `json:"-"` // the files of the question's outputs
}

// ForOthers returns the answer as a report or an exported table may have it.
func (a *Answer) ForOthers() *Answer { return cmp.Or(a.Public, a) }

// Evidence returns the evidence for a row, which is empty if the answer has none.
func (a *Answer) Evidence(row int) Evidence {
	if a.Explain == nil {
		return Evidence{}
	}
	return a.Explain(row)
}

// Change returns the first action that changes the scene.
func (e Evidence) Change() (Action, bool) {
	for _, action := range e.Actions {
		if action.Change != nil {
			return action, true
		}
	}
	return Action{}, false
}

// Sheet returns all the pictures as one, or nil if there are none, and the view to save it in.
func (e Evidence) Sheet() (chart.Picture, chart.View) {
	switch len(e.Pictures) {
	case 0:
		return nil, chart.Export
	case 1:
		return e.Pictures[0].Picture, cmp.Or(e.Pictures[0].View, chart.Export)
	}
	sheet := chart.Grid{Columns: (len(e.Pictures) + 1) / 2}
	for _, picture := range e.Pictures {
		sheet.Pictures = append(sheet.Pictures, picture.Picture)
	}
	return sheet, chart.Export
}

// Calculated is the reminder under a table in the shell. The window and the report say so in their own places.
func Calculated() Section {
	return Section{Lines: []string{i18n.T("These figures are calculated, not measured.")}, Only: InShell}
}

// Chapter is an answer under its question's title, as the report takes it.
type Chapter struct {
	Title string
	*Answer
}

// Tables lists the tables that the window shows together with some evidence.
func (a *Answer) Tables(e Evidence) []Table {
	tables := []Table{a.Rows}
	for _, section := range a.Sections {
		if section.Only.Includes(InWindow) {
			tables = append(tables, section.Table)
		}
	}
	return slices.DeleteFunc(append(tables, e.Tables...), func(t Table) bool { return len(t.Rows) == 0 })
}
