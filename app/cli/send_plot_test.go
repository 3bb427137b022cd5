package cli

import (
	"image/png"
	"os"
	"testing"

	"meshplan/model/demo"
)

func TestSendPlotsItsTimeline(t *testing.T) {
	sh := newShell(t)
	scene := sh.save(demo.Scene())
	sh.ok("send", scene, "Town hall", "--plot", sh.path("timeline.png"))
	file, err := os.Open(sh.path("timeline.png"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	if _, err := png.Decode(file); err != nil {
		t.Error(err)
	}
	sh.fails(".png", "send", scene, "Town hall", "--plot", scene)
}
