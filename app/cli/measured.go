package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"meshplan/canvas/chart"
	"meshplan/canvas/residuals"
	"meshplan/model"
	"meshplan/model/calibrate"
	"meshplan/model/i18n"
)

// measuredCommand is the flags of "measured".
type measuredCommand struct {
	*session
	receiver                      string
	heightM                       *float64
	placement                     *model.Opt[model.Placement]
	vouched                       []string
	method                        *model.Opt[calibrate.Method]
	plot                          *string
	flat, list, apply, pin, unpin bool
	clear                         bool
}

func newMeasuredCommand(s *session) *cobra.Command {
	m := &measuredCommand{session: s}
	cmd := &cobra.Command{
		Use:   "measured SCENE",
		Short: i18n.T("Compare measurements with the model, and calibrate it"),
		Long:  i18n.T("Compares imported range-test logs and neighbour SNR with the predictions. Only direct receptions count. The scene changes only with --apply, --pin, --unpin or --clear."),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := m.check(cmd); err != nil {
				return misuse(cmd, err)
			}
			return m.run(args[0])
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&m.receiver, "receiver", "", i18n.T("the `NODE` that wrote the logs; else a generic device"))
	m.heightM = lengthFlag(cmd, "rx-height", model.FormatNumber(calibrate.DefaultOptions().Receiver.HeightM), i18n.T("the generic device's height above the ground"))
	m.placement = valueFlag(cmd, "rx-placement", model.Placements, i18n.T("where the generic device was; outdoors unless given"))
	flags.StringArrayVar(&m.vouched, "vouch", nil, i18n.T("take this `LOG` as direct though it has no hop counts; may be repeated"))
	flags.BoolVar(&m.flat, "flat", false, i18n.T("count paths without terrain, taking the ground as flat"))
	flags.BoolVar(&m.list, "list", false, i18n.T("list every point"))
	m.plot = outputFlag(cmd, "plot", i18n.T("plot measured against predicted into this file"), ".png")
	m.method = valueFlag(cmd, "calibrate", calibrate.Methods, i18n.T("show only this calibration"))
	flags.BoolVar(&m.apply, "apply", false, i18n.T("save that calibration in the scene, if it helps"))
	flags.BoolVar(&m.pin, "pin", false, i18n.T("pin every measured link to its SNR"))
	flags.BoolVar(&m.unpin, "unpin", false, i18n.T("release every pinned link"))
	flags.BoolVar(&m.clear, "clear", false, i18n.T("remove the measurements; pins and the calibration stay"))
	return cmd
}

func (m *measuredCommand) check(cmd *cobra.Command) error {
	switch {
	case m.apply && !m.method.Set:
		return i18n.Errorf("--apply needs --calibrate offset or --calibrate exponent")
	case m.pin && m.unpin:
		return i18n.Errorf("choose either --pin or --unpin")
	case m.receiver != "" && (cmd.Flags().Changed("rx-height") || m.placement.Set):
		return i18n.Errorf("--receiver has its own height and placement; leave out --rx-height and --rx-placement")
	case *m.heightM > model.MaxHeightM:
		return i18n.Errorf("--rx-height is at most %s", i18n.Height(model.MaxHeightM))
	}
	return nil
}

func (m *measuredCommand) run(path string) error {
	var c *calibrate.Comparison
	var changes []string
	study := func(scene *model.Scene) (edited *model.Scene, err error) {
		if c, err = m.compare(scene); err != nil {
			return nil, err
		}
		if edited, changes, err = m.change(c); err != nil || *m.plot == "" {
			return edited, err
		}
		return edited, writePlot(*m.plot, residuals.Sheet(c), chart.Export)
	}
	if err := m.open(path, study); err != nil {
		return err
	}
	methods := calibrate.Methods
	if m.method.Set {
		methods = []calibrate.Method{m.method.Value}
	}
	return m.result(listComparison(c, methods, changes), func() { m.printComparison(c, methods, changes) })
}

// open runs the study on a scene, and saves its outcome only if a change was asked for.
func (m *measuredCommand) open(path string, study func(*model.Scene) (*model.Scene, error)) error {
	if m.apply || m.pin || m.unpin || m.clear {
		_, err := m.edit(path, study)
		return err
	}
	scene, err := m.load(path)
	if err == nil {
		_, err = study(scene)
	}
	return err
}

func (m *measuredCommand) compare(scene *model.Scene) (*calibrate.Comparison, error) {
	options := calibrate.Options{Receiver: calibrate.Receiver{HeightM: *m.heightM, Placement: m.placement.Value}, Vouched: m.vouched, Flat: m.flat}
	if m.receiver != "" {
		n, err := scene.Find(m.receiver)
		if err != nil {
			return nil, err
		}
		options.Receiver.Node = n.ID
	}
	ground, err := m.terrain(scene)
	if err != nil {
		return nil, err
	}
	c, err := calibrate.Compare(m.ctx, scene, ground, options, m.progress(i18n.T("Measured")))
	if err != nil {
		return nil, err
	}
	for _, name := range m.vouched {
		if len(c.Unproven) == 0 {
			return nil, i18n.Errorf("no log in the scene needs vouching for")
		} else if !slices.Contains(c.Unproven, name) {
			return nil, i18n.Errorf("%q is not one of %s", name, strings.Join(c.Unproven, ", "))
		}
	}
	return c, nil
}

// change makes the edits that were asked for, and describes each.
func (m *measuredCommand) change(c *calibrate.Comparison) (scene *model.Scene, changes []string, err error) {
	scene, changes = c.Scene, []string{}
	if m.apply {
		if scene, err = c.Calibration(m.method.Value).Apply(scene); err != nil {
			return nil, nil, err
		}
		changes = append(changes, i18n.T("The calibration was applied."))
	}
	if m.pin {
		if len(c.Pins) == 0 {
			return nil, nil, i18n.Errorf("no link between two nodes of the scene was measured directly")
		}
		scene, changes = scene.WithPins(c.Pins...), append(changes, calibrate.PinSummary(scene, c.Pins))
	}
	if m.unpin {
		changes = append(changes, i18n.T("Pins released: %d.", len(scene.Pins)))
		scene = scene.With(func(s *model.Scene) { s.Pins = nil })
	}
	if m.clear {
		changes = append(changes, i18n.T("Measurements removed: %d.", len(scene.Measured)))
		scene = scene.With(func(s *model.Scene) { s.Measured = nil })
	}
	return scene, changes, nil
}
