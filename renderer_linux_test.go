package main

import (
	"image"
	"math/rand/v2"
	"os"
	"testing"
	"time"

	"meshplan/canvas/draw"
	"meshplan/canvas/remote"
)

func TestTheRendererAgreesWithTheProcessorFrameAfterFrame(t *testing.T) {
	d := newDesktop(t)
	renderer, err := remote.Start(d.command(os.Args[0], "--map-renderer"))
	d.check(err)
	defer renderer.Close()

	random, screen := rand.New(rand.NewPCG(3, 4)), image.Rect(0, 0, 200, 120)
	somewhere := func() image.Point { return image.Pt(random.IntN(screen.Dx()), random.IntN(screen.Dy())) }
	boxes := func(count int) *draw.List {
		list := &draw.List{Clip: screen}
		for range count {
			list.Rect(image.Rectangle{somewhere(), somewhere()}.Canon(), draw.RGB(random.Uint32()))
		}
		list.Symbol(draw.At(somewhere()), draw.Symbol{RadiusPx: 8, Fill: draw.White})
		return list
	}
	var painter draw.Painter
	got, want := image.NewRGBA(screen), image.NewRGBA(screen)
	for i := range 24 {
		frame := &draw.Frame{Size: screen.Size(), Overlay: boxes(2)}
		if i%17 == 0 {
			frame.Patches = []*draw.List{boxes(50)}
		}
		if i == 8 {
			time.Sleep(2400 * time.Millisecond) // two idle turns bring Ebiten back to a buffer that it has cached
		}
		d.check(renderer.Render(frame, got))
		painter.Render(frame, want)
		for at := range want.Pix {
			if max(got.Pix[at], want.Pix[at])-min(got.Pix[at], want.Pix[at]) > 2 {
				t.Fatalf("frame %d differs at %d, %d: %d for %d", i, at/4%screen.Dx(), at/4/screen.Dx(), got.Pix[at], want.Pix[at])
			}
		}
	}
}
