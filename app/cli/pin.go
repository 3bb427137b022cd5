package cli

import (
	"github.com/spf13/cobra"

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
			if p.typed = cmd.Flags().Changed("snr"); p.typed && p.release {
				return misuse(cmd, i18n.Errorf("choose either --snr or --release"))
			} else if p.both && !p.typed {
				return misuse(cmd, i18n.Errorf("--both needs --snr"))
			}
			return p.run(args[0], args[1:])
		},
	}
	p.snrDB = numberFlag(cmd, "snr", "", -32, 31.75, i18n.T("the SNR in dB at which B hears A")) // F-23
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
