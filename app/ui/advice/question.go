package advice

import (
	"context"
	"path/filepath"
	"time"

	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/lora"
	"meshplan/model/plan/whatif"
	"meshplan/model/sim/study"
	"meshplan/model/terrain"
	"meshplan/model/work"
	"meshplan/storage/scenefile"
)

// question is what a comparison varies.
type question uint8

const (
	onePreset question = iota
	presets
	hopLimits
	roles
	traffic
	versions
)

var questions = []question{onePreset, presets, hopLimits, roles, traffic, versions}

func (q question) label() string {
	return [...]i18n.Msg{
		i18n.Msg("Another preset"), i18n.Msg("Every preset"), i18n.Msg("Every hop limit"), i18n.Msg("A node's role"), i18n.Msg("More traffic"),
		i18n.Msg("Two versions"),
	}[q].String()
}

// request is a question with all that it needs. The background gets a copy.
type request struct {
	question question
	preset   lora.Preset
	node     model.NodeID
	baseline *baseline
}

func (r request) answer(ctx context.Context, table *link.Table, options study.Options, progress work.Progress) (*whatif.Comparison, error) {
	if r.question == versions {
		return r.compareVersions(ctx, table, options, progress)
	}
	variants, err := r.variants(table.Scene, options)
	if err != nil {
		return nil, err
	}
	return whatif.Sweep(ctx, table, variants, options, progress)
}

func (r request) variants(scene *model.Scene, options study.Options) ([]whatif.Variant, error) {
	switch r.question {
	case onePreset:
		return whatif.Presets(scene, r.preset)
	case presets:
		return whatif.Presets(scene)
	case hopLimits:
		return whatif.HopLimits(scene), nil
	case traffic:
		return whatif.Traffic(options)
	}
	if node := scene.Node(r.node); node != nil {
		return whatif.Roles(node)
	}
	return nil, i18n.Errorf("choose the node whose role to try, and press Run")
}

func (r request) compareVersions(ctx context.Context, table *link.Table, options study.Options, progress work.Progress) (*whatif.Comparison, error) {
	if r.baseline == nil {
		return nil, i18n.Errorf("pin this version and then edit the scene, or choose a file to compare with")
	}
	ground := table.Ground
	if r.baseline.ground != nil {
		ground = r.baseline.ground
	}
	before, err := link.Build(ctx, r.baseline.scene, ground, table, nil)
	if err != nil {
		return nil, err
	}
	return whatif.Compare(ctx, whatif.Version{Label: r.baseline.label, Links: before}, whatif.Version{Label: i18n.Msg("This version").String, Links: table}, options, progress)
}

// baseline is the version that the open scene is compared with.
type baseline struct {
	label  func() string
	scene  *model.Scene
	ground *terrain.Map // nil unless a file brought terrain of its own
}

func (a *advisor) pin() {
	clock := time.Now().Format("15:04")
	a.setBaseline(&baseline{label: func() string { return i18n.T("Pinned at %s", clock) }, scene: a.Scene()})
	a.Notify(i18n.T("This version is the baseline now. Edit the scene, and then compare."))
}

func (a *advisor) setBaseline(b *baseline) {
	if a.request.baseline = b; a.whatIf != nil {
		a.whatIf.questionChanged()
	}
	a.UpdateMenus()
}

func (a *advisor) chooseBaseline() {
	types := []kit.FileType{{Name: i18n.T("Scene"), Extension: scenefile.Extension}}
	a.ChooseFile(kit.FileRequest{Title: i18n.T("The version to compare with"), Types: types}, a.loadBaseline)
}

func (a *advisor) loadBaseline(path string) {
	ws := a.Workspace
	shell.Run(a.Shell, i18n.T("The version to compare with"), func(context.Context, work.Progress) (b *baseline, err error) {
		b = &baseline{label: func() string { return filepath.Base(path) }}
		if b.scene, _, err = scenefile.Open(path); err == nil && len(b.scene.Terrain) > 0 {
			b.ground, err = ws.Terrain(b.scene)
		}
		return b, err
	}, func(b *baseline) {
		a.setBaseline(b)
		a.comparer().askAbout(versions)
	})
}
