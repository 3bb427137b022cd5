package cli

import (
	"github.com/spf13/cobra"

	"meshplan/canvas/sitingplot"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/plan/siting"
	"meshplan/model/terrain"
)

func newMastCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "mast SCENE A B",
		Short:   i18n.T("Find how high the antennas of a link need to be"),
		Long:    i18n.T("Gives the least height for line of sight, for a clear Fresnel zone and for a margin: of either antenna with the other as it is, and of both at one height."),
		Example: "meshplan mast hills.meshplan Marina \"East ridge\" --margin 15 --plot mast.png\nmeshplan mast hills.meshplan Marina \"East ridge\" --raise a --goal fresnel --apply",
	}
	marginDB := marginFlag(cmd, "margin", link.ModelErrorDB, i18n.T("the margin that the link needs, in dB"))
	raise := valueFlag(cmd, "raise", siting.Raises, i18n.T("whose mast to apply or mark; the one that needs least added unless given"))
	goal := valueFlag(cmd, "goal", siting.Goals, i18n.T("what to raise the mast for; the margin unless given"))
	return s.propose(cmd, i18n.T("raise the mast, unless it is high enough"), func(scene *model.Scene, ground *terrain.Map, names []string) (proposal, error) {
		ends, err := findPlaced(scene, names...)
		if err != nil {
			return proposal{}, err
		}
		masts, err := siting.FindMasts(s.ctx, scene, ground, ends[0], ends[1], *marginDB)
		if err != nil {
			return proposal{}, err
		}
		goal := goal.Or(siting.EnoughMargin)
		easiest, _ := masts.Easiest(goal)
		return proposeMast(masts, raise.Or(easiest), goal), nil
	})
}

func proposeMast(masts *siting.Masts, raise siting.Raise, goal siting.Goal) proposal {
	p := proposal{Answer: masts, picture: sitingplot.Masts(masts, raise, siting.Goals...), json: func(outcome sitingOutcome) any {
		return listedMasts{fourPlaces(masts.NowDB()), listLadder(masts, siting.RaiseA), listLadder(masts, siting.RaiseB), listLadder(masts, siting.RaiseBoth), outcome}
	}}
	switch least := masts.Ladders[raise].Least[goal]; {
	case masts.Met(goal):
	case least.Set:
		p.apply = func(scene *model.Scene) (*model.Scene, error) { return masts.Apply(scene, raise, least.Value.HeightM) }
		p.applied = i18n.T("Changed in the scene: %s.", masts.RaiseLabel(raise)+", "+i18n.Height(least.Value.HeightM))
	default:
		p.unmet = i18n.Errorf("no height achieves that, so nothing was changed")
	}
	return p
}

// listedMasts is the JSON of the mast command.
type listedMasts struct {
	MarginDB float64      `json:"margin_db"`
	A        listedLadder `json:"a"`
	B        listedLadder `json:"b"`
	Both     listedLadder `json:"both"`
	sitingOutcome
}

type listedLadder struct {
	Sight   *listedRung  `json:"sight"`
	Fresnel *listedRung  `json:"fresnel"`
	Margin  *listedRung  `json:"margin"`
	Curve   []listedRung `json:"curve"`
}

type listedRung struct {
	HeightM  float64 `json:"height_m"`
	MarginDB float64 `json:"margin_db"`
}

func listLadder(masts *siting.Masts, raise siting.Raise) listedLadder {
	list := func(r siting.Rung) listedRung { return listedRung{r.HeightM, fourPlaces(r.MarginDB)} }
	ladder := masts.Ladders[raise]
	least := func(goal siting.Goal) *listedRung {
		return orNull(model.Opt[listedRung]{Value: list(ladder.Least[goal].Value), Set: ladder.Least[goal].Set})
	}
	listed := listedLadder{Sight: least(siting.LineOfSight), Fresnel: least(siting.FresnelClear), Margin: least(siting.EnoughMargin)}
	const everyRung = 10 // whole metres at first
	for i := 0; i < len(ladder.Rungs); i += everyRung {
		listed.Curve = append(listed.Curve, list(ladder.Rungs[i]))
	}
	return listed
}
