//go:build linux

package main

import (
	"fmt"
	"path/filepath"
	"regexp"
	"time"

	"fyne.io/fyne/v2"

	"meshplan/app/ui/kit"
	"meshplan/canvas"
	"meshplan/model"
)

// step finds its way to one thing that a user does, which is not timed, and returns that thing.
type step func() (do func())

// action is a feature used from beginning to end.
type action struct {
	name  string
	steps []step
	long  bool // in a large mesh its last step takes minutes, so that is cancelled after watchedTime
}

func use(name string, steps ...step) action { return action{name: name, steps: steps} }

func begin(name string, steps ...step) action { return action{name: name, steps: steps, long: true} }

func (a action) pickedBy(only *regexp.Regexp, scene string) bool {
	return only.MatchString("window " + sceneName(scene) + ": " + a.name)
}

func do(call func()) step { return func() func() { return call } }

// menu is a click on an item of the menu bar, however deep.
func (p player) menu(label string) step {
	return func() func() {
		if item := p.MenuItem(label); item != nil {
			return item.Action
		}
		panic("no command " + label)
	}
}

// press tabs to a button and presses it.
func (p player) press(label string) step {
	return func() func() {
		for range 500 {
			if button, ok := p.Window.Canvas().Focused().(*kit.Button); ok && button.Text == label {
				return button.OnTapped
			}
			p.Window.Canvas().FocusNext()
		}
		panic("no button " + label)
	}
}

// file answers the file chooser with a name in the scratch folder.
func (p player) file(name string) step {
	return func() func() {
		entry := p.Window.Canvas().Focused().(*kit.Entry)
		entry.SetText(filepath.Join(p.folder, name))
		return func() { entry.OnSubmitted("") }
	}
}

// typed puts a text into the entry that has the keyboard.
func (p player) typed(text string) step {
	return do(func() { p.Window.Canvas().Focused().(*kit.Entry).SetText(text) })
}

func (p player) key(name fyne.KeyName) step {
	return do(func() { p.Window.Canvas().Focused().TypedKey(&fyne.KeyEvent{Name: name}) })
}

// cast is the nodes that the actions are about.
type cast struct {
	hub, other, far model.NodeID
	farName         string
}

func (p player) actions(c cast) []action {
	hub, other, far := c.hub, c.other, c.far
	choose := func(ids ...model.NodeID) step { return do(func() { p.Doc.Select(ids...) }) }
	set := func(key, text string) step {
		return do(func() {
			p.Doc.Edit(key, must(p.Scene().SetNodes(p.Doc.Selection(), model.NodeSettings.Find(key), text)))
		})
	}
	colour := func(c canvas.Colouring) step { return do(func() { p.Map.SetColouring(c) }) }
	backbone := func(only bool) step {
		return do(func() {
			hidden := p.Map.Hidden()
			hidden.Spare = only
			p.Map.SetHidden(hidden)
		})
	}
	undo := do(func() { p.Doc.Undo() })
	written := "window-" + p.scene
	return []action{
		use("select a node", choose(hub)),
		use("raise its mast", set("height_m", "25")),
		use("undo", undo),
		use("select a link", choose(hub, other)),
		use("who hears whom", p.menu("Who hears whom?")),
		use("table of nodes", p.menu("Table of nodes"), p.menu("Table of nodes")),
		use("change every hop limit", p.menu("Select all"), set("hop_limit", "4")),
		use("add a node", p.menu("Add a node in the middle of the map")),
		use("find a place", p.menu("Find a node or a place"), p.typed("Jellico"), p.key(fyne.KeyEscape)),
		use("send a broadcast", choose(hub), p.menu("Send the message"), p.menu("Skip to the end")),
		use("my node on a balcony", choose(other), set("mine", "yes"), set("floor", "9"), set("placement", "balcony"), set("facing_deg", "180")),
		use("select it again", choose(), choose(other)),
		use("send across town", p.menu("Choose the destination…"), p.typed(c.farName), p.key(fyne.KeyReturn),
			p.menu("Send the message"), p.menu("Skip to the end"), p.menu("Clear the message")),
		// While there is a destination, its odds follow every edit, and would count towards each later action.
		use("back to everyone", p.menu("Choose the destination…"), p.key(fyne.KeyReturn)),
		use("undo the balcony", undo, undo, undo, undo),
		use("colour the nodes", choose(), colour(canvas.ByPreset), colour(canvas.Plain)),
		use("backbone", backbone(true), backbone(false)),
		use("handheld", p.menu("Whom does a handheld reach?")),
		use("find a route", choose(hub, other), p.menu("Route finder")),
		use("load study", p.menu("Load study")),
		use("coverage of a node", choose(hub), p.menu("Coverage")),
		use("relay site", choose(other, far), p.menu("Find a relay site…")),
		use("connect a node", choose(far), p.menu("Connect this node…")),
		use("mast height", choose(hub, other), p.menu("Find the mast height…")),
		use("better spot", choose(other), p.menu("Find a better spot nearby…")),
		use("aim an antenna", choose(hub), p.menu("Aim the antenna…")),
		use("cover an area", choose(), p.menu("Cover an area…")),
		use("check-up", p.menu("What is wrong with this mesh?")),
		begin("tune", p.menu("Tune this mesh")),
		begin("another preset", p.menu("Should we move to MEDIUM_FAST?")),
		begin("saturation", p.menu("At how many nodes does this mesh saturate?")),
		use("winter", p.menu("Will it last the winter?")),
		use("measurements", p.menu("Measured against predicted")),
		use("capacity study", p.menu("What would a TDMA cell carry?")),
		use("save", p.menu("Save as…"), p.file(written+".meshplan")),
		use("export KMZ", p.menu("Export nodes and links…"), p.file(written+".kmz")),
		use("save the map", p.menu("Save the map as PNG…"), p.file(written+".png")),
		begin("report", p.menu("Field report…"), p.press("Save as PDF…"), p.file(written+".pdf")),
		use("pack for the field", p.menu("Pack for the field…"), p.press("Pack")),
		use("import 5,000 more", p.menu("Import…"), p.file("5000.json"), p.press("Apply")),
	}
}

const (
	// watchedTime is how long a long action is watched in a mesh of largeMesh nodes or more.
	watchedTime = 3 * time.Second
	largeMesh   = 1000
	// paintingTime is how long stalls are watched after the work is done, since painting its result may stall too.
	paintingTime = 300 * time.Millisecond
)

func (p player) playActions() {
	p.rest()
	other, far := p.Scene().Nodes[0], p.Scene().Nodes[1]
	for _, action := range p.actions(cast{hub: p.hub().ID, other: other.ID, far: far.ID, farName: far.Label()}) {
		if action.pickedBy(p.only, p.scene) {
			p.perform(action)
		}
	}
}

// perform times what a user does, until its result shows, with the longest stall on the way.
func (p player) perform(a action) {
	var took, stall, cancelling time.Duration
	for i, find := range a.steps {
		var call func()
		fyne.DoAndWait(func() { call = find() })
		p.settle()
		cutShort := a.long && i == len(a.steps)-1 && len(p.Scene().Nodes) >= largeMesh
		start, longest := time.Now(), watchStalls()
		fyne.Do(call)
		if cutShort {
			cancelling = p.cancelAfter(watchedTime)
		}
		p.settle()
		took += time.Since(start)
		time.Sleep(paintingTime)
		stall = max(stall, longest())
	}
	outcome := fmt.Sprintf("%d ms", took.Milliseconds())
	if cancelling > 0 {
		outcome = fmt.Sprintf("its first %v only; Cancel takes %d ms", watchedTime, cancelling.Milliseconds())
	}
	fmt.Printf("| %s: %s | %s, longest stall %d ms |\n", p.sceneName(), a.name, outcome, stall.Milliseconds())
	fyne.DoAndWait(func() { p.tidy(a.name) })
	p.settle()
}

// cancelAfter lets work run for a while, cancels it, and returns how long it took to stop: zero if it had ended.
func (p player) cancelAfter(wait time.Duration) time.Duration {
	start, running := time.Now(), false
	waitUntil(func() bool {
		running = !p.Jobs.Idle()
		return !running || time.Since(start) > wait
	})
	if !running {
		return 0
	}
	start = time.Now()
	fyne.DoAndWait(func() {
		for _, job := range p.Jobs.Running() {
			p.Jobs.Cancel(job.Slot)
		}
	})
	waitUntil(p.Jobs.Idle)
	return time.Since(start)
}

// watchStalls finds the longest time between two of Fyne's looks at the mouse and keyboard. It ticks
// animations after each, which at rest is every 17 ms.
func watchStalls() (stop func() time.Duration) {
	var longest time.Duration
	var stopTicks func()
	fyne.DoAndWait(func() {
		last := time.Now()
		stopTicks = everyTick(func(time.Duration) { longest, last = max(longest, time.Since(last)), time.Now() })
	})
	return func() time.Duration {
		fyne.DoAndWait(stopTicks)
		return longest
	}
}

// tidy closes what an action opened.
func (p player) tidy(action string) {
	if kit.DialogOpen() {
		panic(action + " ended in a dialog")
	}
	for !p.Side.OnCard() {
		p.Side.Back()
	}
	for page := p.Drawer.Front(); page != nil && page.OnClose != nil; page = p.Drawer.Front() {
		p.Drawer.Close(page)
	}
}
