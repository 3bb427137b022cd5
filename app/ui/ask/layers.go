package ask

import (
	"fyne.io/fyne/v2"

	"meshplan/app/question/all"
	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
)

// listLayers gives Layers a switch for each question whose overlay outlasts its place in the side panel.
func listLayers(s *shell.Shell) {
	d := shell.Kept[desk](s)
	d.switches = map[string]*kit.CheckBox{}
	for _, newQuestion := range all.Questions {
		about := newQuestion().About()
		if !about.Layer {
			continue
		}
		d.switches[about.Name] = kit.NewCheckBox(about.Title, func(on bool) {
			if on {
				Open(s, about.Name, nil)
			} else {
				s.Side.Close(panelOf(s, about.Name).page)
			}
		})
		s.Map.Options.Objects = append([]fyne.CanvasObject{d.switches[about.Name]}, s.Map.Options.Objects...) // above the basemap
	}
}

func (p *panel) showLayerSwitch() {
	if check := shell.Kept[desk](p.Shell).switches[p.about.Name]; check != nil {
		kit.SetCheck(check, p.Side.Has(p.page), false)
	}
}
