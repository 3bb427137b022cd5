package cli

import (
	"strings"
	"testing"
)

func TestApplyingAnAnswerSaysThatAPinLapses(t *testing.T) {
	sh := newShell(t)
	scene := sh.path("hills.meshplan")
	sh.ok("new", scene, "--demo")
	sh.ok("pin", scene, "Town hall", "School", "--snr", "-5")
	got := sh.ok("mast", scene, "Town hall", "East ridge", "--raise", "a", "--goal", "fresnel", "--apply")
	if !strings.Contains(got.stderr, "lapse") {
		t.Errorf("the mast was raised with no word of the pin: %+v", got)
	}
}
