package kit

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
)

// Pages shows one of a panel's pages, chosen from a row of buttons.
type Pages struct {
	Buttons, Body *fyne.Container

	buttons []*Button
	pages   []fyne.CanvasObject
}

// NewPages returns a set of no pages.
func NewPages() *Pages { return &Pages{Buttons: container.NewHBox(), Body: container.NewStack()} }

// Add appends a page, and shows it if it is the first.
func (p *Pages) Add(label string, page fyne.CanvasObject) {
	index := len(p.pages)
	p.buttons, p.pages = append(p.buttons, NewButton(label, nil, "", func() { p.Show(index) })), append(p.pages, page)
	p.Buttons.Add(p.buttons[index])
	p.Show(0)
}

// Show brings a page to the front.
func (p *Pages) Show(index int) {
	for i, button := range p.buttons {
		button.SetActive(i == index)
	}
	Swap(p.Body, p.pages[index])
}

// Front is the index of the page that shows.
func (p *Pages) Front() int { return slices.Index(p.pages, p.Body.Objects[0]) }

// SetLabel renames a page.
func (p *Pages) SetLabel(index int, label string) { p.buttons[index].SetText(label) }
