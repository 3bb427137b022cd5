package cli

import (
	"github.com/spf13/cobra"

	"meshplan/app/answer"
	"meshplan/model"
	"meshplan/model/calibrate"
	"meshplan/model/i18n"
)

// pinCommand is the flags of "pin".
type pinCommand struct {
	*session
	snrDB                *float64
	typed, both, release bool
}

func newPinCommand(s *session) *cobra.Command {
	p := &pinCommand{session: s}
	cmd := &cobra.Command{
		Use:   "pin SCENE A B",
		Short: i18n.T("Pin a link to its measured SNR"),
		Long:  i18n.T("Links and simulations then use that SNR in place of the prediction. Without --snr, each direction takes the median of its imported measurements."),
		RunE: func(cmd *cobra.Command, args []string) error {
			p.typed = cmd.Flags().Changed("snr")
			switch {
			case p.typed && p.release:
				return misuse(cmd, i18n.Errorf("choose either --snr or --release"))
			case p.both && !p.typed:
				return misuse(cmd, i18n.Errorf("--both needs --snr"))
			}
			return p.run(args[0], args[1:])
		},
	}
	p.snrDB = numberFlag(cmd, "snr", "", model.LowestSNRDB, model.HighestSNRDB, i18n.T("the SNR in dB at which B hears A"))
	cmd.Flags().BoolVar(&p.both, "both", false, i18n.T("use --snr for the way back too"))
	cmd.Flags().BoolVar(&p.release, "release", false, i18n.T("return both directions to the prediction"))
	return cmd
}

func (p *pinCommand) run(path string, names []string) error {
	var ends []*model.Node
	scene, err := p.edit(path, func(scene *model.Scene) (_ *model.Scene, err error) {
		if ends, err = findNodes(scene, names...); err != nil {
			return nil, err
		}
		return p.change(scene, ends[0].ID, ends[1].ID)
	})
	if err != nil {
		return err
	}
	if !p.release && (!ends[0].Active() || !ends[1].Active()) {
		p.warn(i18n.T("A pin takes effect once both its nodes are placed and switched on."))
	}
	return p.printPins(scene, ends[0], ends[1])
}

func (p *pinCommand) change(scene *model.Scene, a, b model.NodeID) (*model.Scene, error) {
	snrDB := model.Opt[float64]{Value: *p.snrDB, Set: p.typed}
	switch {
	case a == b:
		return nil, i18n.Errorf("a pin needs two different nodes")
	case p.release || p.typed && p.both:
		return scene.WithPin(a, b, snrDB).WithPin(b, a, snrDB), nil
	case p.typed:
		return scene.WithPin(a, b, snrDB), nil
	}
	c, err := calibrate.Compare(p.ctx, scene, nil, calibrate.DefaultOptions(), nil)
	if err != nil {
		return nil, err
	}
	pins := c.PinsBetween(a, b)
	_, there := scene.PinState(a, b)
	_, back := scene.PinState(b, a)
	if len(pins) == 0 && !there && !back {
		return nil, i18n.Errorf("the scene has no direct measurement of this link; give one with --snr")
	}
	if len(pins) == 0 {
		return scene, nil // only show what is pinned
	}
	return scene.WithPins(pins...), nil
}

type listedPin struct {
	From  string   `json:"from"`
	To    string   `json:"to"`
	SNRDB *float64 `json:"snr_db"`
	Lapse string   `json:"lapse,omitempty"`
}

// printPins shows both directions of a link, pinned or not.
func (s *session) printPins(scene *model.Scene, a, b *model.Node) error {
	var listing struct {
		Pins []listedPin `json:"pins"`
	}
	var table answer.Table
	for _, ends := range [][2]*model.Node{{a, b}, {b, a}} {
		from, to := ends[0], ends[1]
		snrDB, text := scene.PinnedSNR(from.ID, to.ID), i18n.T("calculated")
		if snrDB.Set {
			text = i18n.T("pinned to an SNR of %s", i18n.SignedDB(snrDB.Value))
		}
		state, _ := scene.PinState(from.ID, to.ID)
		if state.Lapse != model.PinHolds {
			text = i18n.T("calculated: the pin has lapsed, because %v", state.Lapse.Label())
		}
		listing.Pins = append(listing.Pins, listedPin{From: from.Label(), To: to.Label(), SNRDB: answer.OrNull(snrDB), Lapse: state.Lapse.String()})
		table.Add(answer.Words(from.Label()+" → "+to.Label()), answer.Words(text))
	}
	return s.result(listing, func() { s.printTable(table) })
}
