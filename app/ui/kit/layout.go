package kit

import (
	"cmp"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// sized gives its one object a least size of its own in place of the object's. Zero keeps the object's.
type sized fyne.Size

func (s sized) Layout(objects []fyne.CanvasObject, size fyne.Size) { objects[0].Resize(size) }

func (s sized) MinSize(objects []fyne.CanvasObject) fyne.Size {
	own := objects[0].MinSize()
	return fyne.NewSize(cmp.Or(s.Width, own.Width), cmp.Or(s.Height, own.Height))
}

// Wide makes an object ask for exactly this width.
func Wide(width float32, object fyne.CanvasObject) *fyne.Container {
	return container.New(sized{Width: width}, object)
}

// Tall makes an object ask for exactly this height.
func Tall(height float32, object fyne.CanvasObject) *fyne.Container {
	return container.New(sized{Height: height}, object)
}

// Inset leaves a margin beside an object, and another above and below it.
func Inset(across, down float32, object fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewCustomPaddedLayout(down, down, across, across), object)
}

// Column stacks objects and scrolls them, clear of the scroll bar.
func Column(objects ...fyne.CanvasObject) *container.Scroll {
	// Fyne forgets to lay out a box in which two things changed at once. The outer box resizes the
	// inner whenever its height changes, which lays it out all the same.
	return container.NewVScroll(Inset(8, 4, container.NewVBox(container.NewVBox(objects...))))
}

// rowLayout puts a label beside the first line of some controls, which share the rest of the width.
type rowLayout struct{}

func (rowLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	controls := objects[1:]
	count := float32(len(controls))
	labelWidth := float32(int(min(0.45*size.Width, 190)))
	if count > 1 {
		labelWidth = float32(int(size.Width / (count + 1)))
	}
	objects[0].Resize(fyne.NewSize(labelWidth-theme.Padding(), min(size.Height, lineHeight())))
	step := float32(int((size.Width - labelWidth + theme.Padding()) / count))
	for i, control := range controls {
		control.Move(fyne.NewPos(labelWidth+float32(i)*step, 0))
		control.Resize(fyne.NewSize(step-theme.Padding(), size.Height))
	}
}

func (rowLayout) MinSize(objects []fyne.CanvasObject) fyne.Size {
	size := fyne.NewSize(160, 0)
	for _, object := range objects {
		size.Height = max(size.Height, object.MinSize().Height)
	}
	return size
}

// lineHeight is the height of a one-line control.
func lineHeight() float32 { return NewText("").measure("…").Height + 2*theme.InnerPadding() }

// Row is a line of a form. Resting the pointer on the label shows the help.
func Row(label, help string, controls ...fyne.CanvasObject) *fyne.Container {
	tip := label
	if help != "" {
		tip += "\n" + help
	}
	return container.New(rowLayout{}, append([]fyne.CanvasObject{WithTip(NewText(label), tip)}, controls...)...)
}

// Section is a title that opens and closes what is under it.
type Section struct {
	*fyne.Container
	OnToggled func(open bool)

	header *Button
	body   fyne.CanvasObject
}

// NewSection returns a section over a stack of objects.
func NewSection(title string, open bool, objects ...fyne.CanvasObject) *Section {
	s := &Section{header: NewButton(title, nil, "", nil), body: container.NewVBox(objects...)}
	s.header.Alignment, s.header.Importance = widget.ButtonAlignLeading, widget.LowImportance
	s.header.OnTapped = func() {
		s.SetOpen(!s.Open())
		if s.OnToggled != nil {
			s.OnToggled(s.Open())
		}
	}
	s.Container = container.NewVBox(widget.NewSeparator(), s.header, s.body)
	s.SetOpen(open)
	return s
}

// Open reports whether the section shows its body.
func (s *Section) Open() bool { return s.body.Visible() }

// SetOpen shows or hides the body.
func (s *Section) SetOpen(open bool) {
	ShowIf(s.body, open)
	if open {
		s.header.SetIcon(theme.MenuDropDownIcon())
	} else {
		s.header.SetIcon(theme.MenuExpandIcon())
	}
}

// Swap makes a stack show one object in place of whatever it showed.
func Swap(stack *fyne.Container, object fyne.CanvasObject) {
	if len(stack.Objects) != 1 || stack.Objects[0] != object {
		stack.Objects = []fyne.CanvasObject{object}
		stack.Refresh()
	}
}

// Below is the place in the window just under an object, where its menu opens.
func Below(object fyne.CanvasObject) fyne.Position {
	return fyne.CurrentApp().Driver().AbsolutePositionForObject(object).AddXY(0, object.Size().Height)
}

// Spread puts buttons in a row that they fill, each by a share of the width in step with its label.
func Spread(buttons ...fyne.CanvasObject) *fyne.Container { return container.New(spread{}, buttons...) }

type spread struct{}

func (spread) MinSize(objects []fyne.CanvasObject) fyne.Size {
	return fyne.NewSize(0, layout.NewHBoxLayout().MinSize(objects).Height)
}

func (spread) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	gaps := theme.Padding() * float32(len(objects)-1)
	scale := (size.Width - gaps) / (layout.NewHBoxLayout().MinSize(objects).Width - gaps)
	var x float32
	for _, object := range objects {
		width := float32(int(object.MinSize().Width * scale))
		object.Move(fyne.NewPos(x, 0))
		object.Resize(fyne.NewSize(width, size.Height))
		x += width + theme.Padding()
	}
}

// Card gives content a ground of its own to float on, through which no click passes.
func Card(content fyne.CanvasObject) fyne.CanvasObject {
	back := canvas.NewRectangle(theme.Color(theme.ColorNameOverlayBackground))
	back.CornerRadius, back.StrokeWidth, back.StrokeColor = 6, 1, theme.Color(theme.ColorNameInputBorder)
	return Tappable(container.NewStack(back, content), "", nil)
}

// Floating keeps a card that scrolls at the top of its place, no taller than its content.
func Floating(width float32, content, card fyne.CanvasObject) *fyne.Container {
	return container.New(floating{width: width, content: content}, card)
}

type floating struct {
	width   float32
	content fyne.CanvasObject
}

func (f floating) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.NewSize(f.width, 0) }

func (f floating) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	for range 2 { // wrapped text knows its height only once it has its width
		objects[0].Resize(fyne.NewSize(f.width, min(f.content.MinSize().Height, size.Height)))
	}
}
