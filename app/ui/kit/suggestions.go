package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
)

// Suggestion is a row of Suggestions.
type Suggestion struct{ Title, Detail, Aside string }

// Suggestions is a short list under an entry, which keeps the keyboard while the arrows move through the list.
type Suggestions struct {
	*fyne.Container
	OnMoved  func() // the user made another row the current one; may be nil
	OnTapped func() // after OnMoved; may be nil

	rows           []suggestionRow
	count, current int
}

type suggestionRow struct {
	fyne.CanvasObject
	back                 *canvas.Rectangle
	title, detail, aside *Text
}

// NewSuggestions returns an empty list with room for so many rows.
func NewSuggestions(most int) *Suggestions {
	s := &Suggestions{Container: container.New(layout.NewCustomPaddedVBoxLayout(0))}
	for index := range most {
		r := suggestionRow{
			back:  canvas.NewRectangle(theme.Color(theme.ColorNameSelection)),
			title: NewText(""), detail: Caption(""), aside: Caption(""),
		}
		r.back.CornerRadius, r.detail.Whole, r.aside.Whole = 4, false, true
		lines := container.New(layout.NewCustomPaddedVBoxLayout(0), container.NewBorder(nil, nil, nil, r.aside, r.title), r.detail)
		r.CanvasObject = Tappable(container.NewStack(r.back, Inset(6, 2, lines)), "", func() {
			s.moveTo(index)
			if s.OnTapped != nil {
				s.OnTapped()
			}
		})
		r.Hide()
		s.rows = append(s.rows, r)
		s.Add(r.CanvasObject)
	}
	return s
}

// FullHeight is the height of the list with every row in use.
func (s *Suggestions) FullHeight() float32 { return float32(len(s.rows)) * s.rows[0].MinSize().Height }

// Current is the index of the marked row.
func (s *Suggestions) Current() int { return s.current }

// Set shows as many of these as there is room for, and marks the first.
func (s *Suggestions) Set(suggestions []Suggestion) {
	s.count, s.current = min(len(suggestions), len(s.rows)), 0
	for i, row := range s.rows {
		ShowIf(row.CanvasObject, i < s.count)
		if i < s.count {
			row.title.SetText(suggestions[i].Title)
			row.detail.SetText(suggestions[i].Detail)
			row.aside.SetText(suggestions[i].Aside)
		}
	}
	s.mark()
}

// Key takes the arrow keys, for an entry's OnKey.
func (s *Suggestions) Key(key fyne.KeyName) (taken bool) {
	step, moves := map[fyne.KeyName]int{fyne.KeyUp: -1, fyne.KeyDown: 1}[key]
	if moves && s.count > 0 {
		s.moveTo((s.current + step + s.count) % s.count)
	}
	return moves
}

func (s *Suggestions) moveTo(index int) {
	s.current = index
	s.mark()
	if s.OnMoved != nil {
		s.OnMoved()
	}
}

func (s *Suggestions) mark() {
	for i, row := range s.rows {
		ShowIf(row.back, i == s.current)
	}
	s.Refresh()
}
