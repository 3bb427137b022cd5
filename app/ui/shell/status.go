package shell

import (
	"context"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
	"github.com/paulmach/orb"

	"meshplan/app/jobs"
	"meshplan/app/ui/kit"
	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/terrain"
	"meshplan/model/work"
	"meshplan/storage/elevation"
	"meshplan/storage/landcover"
)

// jobPatience is how long work may run before the status bar mentions it.
const jobPatience = 200 * time.Millisecond

// statusBar shows the ground under the pointer, the scene in brief, and running work.
type statusBar struct {
	shell                 *Shell
	content, job          *fyne.Container
	place, summary, title *kit.Text
	progress              *kit.Progress
	slot                  string
	recheck               *time.Timer
}

func newStatusBar(s *Shell) *statusBar {
	b := &statusBar{shell: s, place: kit.NewText(""), summary: kit.Caption(""), title: kit.Caption(""), progress: kit.NewProgress()}
	for _, text := range []*kit.Text{b.place, b.summary, b.title} {
		text.SizeName, text.Colour = theme.SizeNameCaptionText, kit.Muted
	}
	b.title.Colour = theme.ColorNameForeground
	cancel := kit.NewButton(i18n.T("Cancel"), nil, "", func() { s.Jobs.Cancel(b.slot) })
	b.job = container.NewHBox(b.title, container.NewCenter(b.progress.Container), cancel)
	b.job.Hide()
	line := container.NewBorder(nil, nil, nil, container.NewHBox(b.job, b.summary), b.place)
	b.content = kit.Tall(23, container.New(stackedLayout{}, widget.NewSeparator(), kit.Inset(8, 0, line), container.NewStack()))
	b.recheck = time.AfterFunc(jobPatience, func() { fyne.Do(b.showJobs) })
	s.OnRetire(func() { b.recheck.Stop() })
	s.On(SceneChanged, b.showScene)
	return b
}

func (b *statusBar) showScene() {
	scene := b.shell.Scene()
	tuning, count := scene.Tuning(), i18n.Nodes(len(scene.Nodes))
	if on := len(scene.Enabled()); on < len(scene.Nodes) {
		count = i18n.T("%s, %d on", count, on)
	}
	b.summary.SetText(strings.Join([]string{
		count, scene.Region.Name, tuning.Name(), i18n.T("%s MHz", i18n.Number(tuning.FrequencyMHz, 3)),
		scene.Environment.Label().String(), scene.Model.Label().String(),
	}, "  ·  "))
}

// showPlace looks the height up in the background, since it may mean reading a file.
func (b *statusBar) showPlace(at model.Opt[orb.Point]) {
	ground := b.shell.Terrain()
	var texts []string
	if at.Set {
		texts = b.shell.Map.overlaysAt(at.Value)
	}
	describe := func(context.Context, work.Progress) (string, error) {
		return strings.Join(append([]string{describePlace(ground, at)}, texts...), "  ·  "), nil
	}
	jobs.Follow(b.shell.Jobs, jobs.Job[string]{Slot: "pointer", Work: describe, Done: b.place.SetText})
}

func describePlace(ground *terrain.Map, at model.Opt[orb.Point]) string {
	if !at.Set {
		return ""
	}
	parts := []string{geo.Format(at.Value), i18n.T("no terrain here")}
	spot, known := ground.Elevation(at.Value)
	if known {
		parts[1] = i18n.T("ground %s", i18n.Height(spot.HeightM))
	}
	if len(ground.CoverSources(at.Value.Bound())) > 0 {
		cover, _, _ := landcover.At(ground, at.Value) // drawing the map tells of a damaged tile
		parts = append(parts, landcover.Label(cover))
	}
	if known {
		parts = append(parts, elevation.Title(spot.Source))
	}
	return strings.Join(parts, "  ·  ")
}

// showJobs shows the newest job that has run long enough to be noticed.
func (b *statusBar) showJobs() {
	b.slot = ""
	for _, job := range b.shell.Jobs.Running() {
		if time.Since(job.Started) < jobPatience {
			b.recheck.Reset(jobPatience)
			continue
		}
		b.slot = job.Slot
		b.title.SetText(job.Title)
		b.progress.SetValue(job.Done)
	}
	kit.ShowIf(b.job, b.slot != "")
	kit.ShowIf(b.summary, b.slot == "")
}
