package kit

import (
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"meshplan/canvas/chart"
	"meshplan/model"
)

// Plot shows a chart at the screen's own resolution, and reports the pointer in the chart's pixels.
// Frame turns those into data.
type Plot struct {
	widget.BaseWidget
	OnHover  func(pixel chart.Point, inside bool)
	OnTap    func(pixel chart.Point)
	OnDrag   func(from, to chart.Point)
	OnDrop   func()
	OnScroll func(pixel chart.Point, notches float64)
	OnMenu   func(at fyne.Position)

	picture  chart.Picture
	frame    chart.Frame
	raster   *canvas.Raster
	cursor   *canvas.Rectangle
	cursorAt model.Opt[float64]
	dragFrom model.Opt[chart.Point]
	scale    float32
	begun    bool // it has been asked to draw
}

// NewPlot returns a plot that shows nothing yet.
func NewPlot() *Plot {
	p := &Plot{scale: 1, cursor: canvas.NewRectangle(theme.Color(theme.ColorNameForeground))}
	p.raster = canvas.NewRaster(p.draw)
	p.raster.ScaleMode = canvas.ImageScalePixels
	p.raster.SetMinSize(fyne.NewSize(160, 90))
	p.ExtendBaseWidget(p)
	return p
}

// CreateRenderer implements fyne.Widget.
func (p *Plot) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.NewStack(p.raster, container.NewWithoutLayout(p.cursor)))
}

// SetPicture shows another picture, or with nil none.
func (p *Plot) SetPicture(picture chart.Picture) {
	p.picture = picture
	p.raster.Refresh()
}

// Picture returns what is shown.
func (p *Plot) Picture() chart.Picture { return p.picture }

// Frame returns where the picture's data lies, as last drawn.
func (p *Plot) Frame() chart.Frame { return p.frame }

// Scale is the number of the chart's pixels in a display unit.
func (p *Plot) Scale() float64 { return float64(p.scale) }

// SetCursor moves an upright line to a value of x, or takes it away, without drawing the chart again.
func (p *Plot) SetCursor(x model.Opt[float64]) {
	p.cursorAt = x
	pixel := chart.Point{X: p.frame.ToPixel(chart.Point{X: x.Value}).X, Y: float64(p.frame.Plot.Min.Y + 1)}
	if !x.Set || !p.frame.Contains(pixel) {
		p.cursor.Resize(fyne.Size{})
		return
	}
	p.cursor.Resize(fyne.NewSize(1, float32(p.frame.Plot.Dy())/p.scale))
	p.cursor.Move(fyne.NewPos(float32(pixel.X)/p.scale, float32(p.frame.Plot.Min.Y)/p.scale))
}

func (p *Plot) draw(width, height int) image.Image {
	if p.picture == nil || width < 1 || height < 1 {
		return image.Transparent
	}
	if !p.begun {
		// A new panel's first frame is long enough with all its text to set, so the chart waits for the second.
		p.begun = true
		fyne.Do(p.raster.Refresh)
		return image.Transparent
	}
	p.scale = float32(width) / p.Size().Width
	view := chart.View{Width: width, Height: height, Scale: float64(p.scale)}
	if Dark() {
		view.Theme = chart.Dark
	}
	img, frame := p.picture.Draw(view)
	p.frame = frame
	p.SetCursor(p.cursorAt)
	return img
}

func (p *Plot) pixel(at fyne.Position) chart.Point {
	return chart.Point{X: float64(at.X * p.scale), Y: float64(at.Y * p.scale)}
}

// MouseIn implements desktop.Hoverable.
func (p *Plot) MouseIn(e *desktop.MouseEvent) { p.MouseMoved(e) }

// MouseMoved implements desktop.Hoverable.
func (p *Plot) MouseMoved(e *desktop.MouseEvent) {
	if pixel := p.pixel(e.Position); p.OnHover != nil {
		p.OnHover(pixel, p.frame.Contains(pixel))
	}
}

// MouseOut implements desktop.Hoverable.
func (p *Plot) MouseOut() {
	if p.OnHover != nil {
		p.OnHover(chart.Point{}, false)
	}
}

// Tapped implements fyne.Tappable.
func (p *Plot) Tapped(e *fyne.PointEvent) {
	if p.OnTap != nil {
		p.OnTap(p.pixel(e.Position))
	}
}

// TappedSecondary implements fyne.SecondaryTappable.
func (p *Plot) TappedSecondary(e *fyne.PointEvent) {
	if p.OnMenu != nil && p.picture != nil {
		p.OnMenu(e.AbsolutePosition)
	}
}

// Dragged implements fyne.Draggable.
func (p *Plot) Dragged(e *fyne.DragEvent) {
	p.dragFrom = p.dragFrom.Else(model.Some(p.pixel(e.Position.Subtract(e.Dragged))))
	if p.OnDrag != nil {
		p.OnDrag(p.dragFrom.Value, p.pixel(e.Position))
	}
}

// DragEnd implements fyne.Draggable.
func (p *Plot) DragEnd() {
	p.dragFrom.Set = false
	if p.OnDrop != nil {
		p.OnDrop()
	}
}

// Scrolled implements fyne.Scrollable.
func (p *Plot) Scrolled(e *fyne.ScrollEvent) {
	if p.OnScroll != nil {
		p.OnScroll(p.pixel(e.Position), Notches(e))
	}
}

// Notches is how far the wheel turned away from the user. A touchpad gives fractions.
func Notches(e *fyne.ScrollEvent) float64 {
	const unitsPerNotch = 25
	return max(-3, min(float64(e.Scrolled.DY)/unitsPerNotch, 3))
}
