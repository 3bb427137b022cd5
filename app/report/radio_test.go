package report

import (
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"meshplan/model"
	"meshplan/model/radiosetup"
	"meshplan/storage/radiofile"
)

func TestTheCodeOnASiteSheetIsItsLink(t *testing.T) {
	for _, tool := range []string{"pdftoppm", "zbarimg"} {
		if _, err := exec.LookPath(tool); err != nil {
			t.Skipf("%s is missing; Debian has it in poppler-utils or zbar-tools", tool)
		}
	}
	scene := chain(0, 0.3, 0.6)
	scene.Nodes[1].Device = "station-g2"
	scene.Nodes[2].Radio.Channels, _ = model.ParseChannels("Default; Family:8PHy8/T19vf4+fr7/P3+/w==")
	var want []string
	for _, n := range scene.Nodes[:2] {
		setup, _ := radiosetup.Of(scene, n)
		link, err := radiofile.Link(&setup, nil)
		if err != nil {
			t.Fatal(err)
		}
		want = append(want, link)
	}

	folder := t.TempDir()
	pdf := filepath.Join(folder, "report.pdf")
	if _, err := Write(t.Context(), pdf, tableOf(t, scene), DefaultOptions(), nil); err != nil {
		t.Fatal(err)
	}
	if out, err := exec.CommandContext(t.Context(), "pdftoppm", "-gray", "-r", "120", pdf, filepath.Join(folder, "page")).CombinedOutput(); err != nil {
		t.Fatalf("pdftoppm: %v %s", err, out)
	}
	pages, _ := filepath.Glob(filepath.Join(folder, "page*"))
	arguments := append([]string{"--quiet", "--raw", "--nodbus", "-Sdisable", "-Sqrcode.enable"}, pages...)
	out, _ := exec.CommandContext(t.Context(), "zbarimg", arguments...).Output() // which fails for a page with no code
	if got := strings.Fields(string(out)); !slices.Equal(got, want) {
		t.Errorf("the pages hold %q, want %q", got, want)
	}
}

func TestASiteSheetGivesTheNumberToType(t *testing.T) {
	scene := chain(0)
	scene.Nodes[0].Device, scene.Nodes[0].TxPowerDBm = "station-g2", model.Some(19.0)
	if text, _ := textOf(t, scene, DefaultOptions()); !strings.Contains(text, "Power to type -1, which gives 19 dBm") {
		t.Errorf("the sheet does not give the drive: %s", text)
	}
}

func TestOnlyARealRadiosNumberIsOnItsSheet(t *testing.T) {
	scene := chain(0, 0.5)
	scene.Nodes[1].Source = &model.Source{Position: scene.Nodes[1].Position, Values: map[string]string{"name": "N1"}}
	text, _ := textOf(t, scene, Options{Sheets: 2})
	if strings.Contains(text, "0064") || !strings.Contains(text, "Short name 0065 Node number !00000065") {
		t.Error(text)
	}
}
