// Package measured asks how real receptions compare with the model, and what calibration they support.
package measured

import (
	"context"
	"slices"
	"strings"
	"time"

	"meshplan/app/answer"
	"meshplan/app/question"
	"meshplan/model"
	"meshplan/model/calibrate"
	"meshplan/model/i18n"
	"meshplan/storage/importer"
)

// Name is the question's.
const Name = "measured"

// The keys of inputs that others depend on.
const (
	receiverKey = "receiver"
	vouchKey    = "vouch"
	flatKey     = "flat"
	trackKey    = "track"
)

type asking struct {
	options          calibrate.Options
	receiver, sender *model.Node
	track            string
	interval         model.Opt[time.Duration]

	// Only the shell has these.
	method                                 model.Opt[calibrate.Method]
	list                                   bool
	apply, pin, unpin, clear, clearOffsets bool
}

// New returns the question with its defaults.
func New() question.Question { return &asking{options: calibrate.DefaultOptions()} }

func (*asking) About() question.About {
	return question.About{
		Name: Name, Topic: question.Links, Plots: true, Quick: true,
		Title: i18n.T("Measured"),
		Asks:  i18n.T("Measured against predicted"),
		Short: i18n.T("Compare measurements with the model, and calibrate it"),
		Long: i18n.T("Compares range-test logs, surveys, neighbour SNR and typed readings with the predictions. " +
			"Only direct receptions count, and a place where nothing was heard counts too. " +
			"The scene changes only with --apply, --pin, --unpin, --clear or --clear-offsets."),
		Example: "meshplan measured town.meshplan --rx-placement vehicle --plot drive.png\n" +
			"meshplan measured town.meshplan --track walk.gpx --sender Tower --interval 60s\n" +
			"meshplan measured town.meshplan --calibrate senders --apply",
	}
}

func (q *asking) Inputs() []question.Input {
	return slices.Concat([]question.Input{{
		Key: vouchKey, Word: "LOG", Label: i18n.T("Nothing relayed in"),
		Help:  i18n.T("take this log as direct though it has no hop counts; may be repeated"),
		Value: question.BindAll(&q.options.Vouched, unprovenLog),
	}, {
		Key: flatKey, Label: i18n.T("Take missing terrain as flat"),
		Help:  i18n.T("count paths without terrain, taking the ground as flat"),
		Value: question.Bind(&q.options.Flat, model.Switch),
	}}, q.shellInputs(), q.receiverInputs(), q.walkInputs())
}

// unprovenLog takes any name, so that the window's answer outlasts the log. Run checks the shell's.
var unprovenLog = model.Codec[string]{
	Kind: model.TextKind, OfScene: true,
	Format: func(name string) string { return name },
	Parse:  func(_ *model.Scene, name string) (string, error) { return name, nil },
	Choices: func(scene *model.Scene) []model.Choice {
		return answer.Each(calibrate.UnprovenLogs(scene), func(name string) model.Choice { return model.Choice{Value: name, Label: shortened(name)} })
	},
}

// shortened keeps the end of a log's name, which has its date, so that a long one cannot widen the panel.
func shortened(name string) string {
	const mostRunes = 22
	if runes := []rune(name); len(runes) > mostRunes {
		return "…" + string(runes[len(runes)-mostRunes+1:])
	}
	return name
}

func (q *asking) receiverInputs() []question.Input {
	group := i18n.T("The radio that wrote the log")
	generic := func(v question.Values) bool { return v.Get(receiverKey) == "" }
	return []question.Input{{
		Key: receiverKey, Group: group, Label: i18n.T("Receiver"), Empty: i18n.T("Generic radio"),
		Help:  i18n.T("the node that wrote the logs, with its height, antenna and placement; else a generic device"),
		Value: question.Bind(&q.receiver, model.AnyNode), Unplaced: true,
	}, {
		Key: "rx-height", Group: group, Label: i18n.T("Height"), Relevant: generic,
		Help:  i18n.T("the generic device's height above the ground"),
		Value: question.Bind(&q.options.Receiver.HeightM, model.Length(0, model.MaxHeightM)),
	}, {
		Key: "rx-placement", Group: group, Label: i18n.T("Placement"), Relevant: generic,
		Help:  i18n.T("where the generic device was"),
		Value: question.Bind(&q.options.Receiver.Placement, model.OneOf(model.Placements)),
	}}
}

func (q *asking) walkInputs() []question.Input {
	group := i18n.T("Where nothing was heard")
	walked := func(v question.Values) bool { return v.Get(trackKey) != "" }
	return []question.Input{{
		Key: trackKey, Group: group, Label: i18n.T("GPX track"),
		Help:  i18n.T("a GPX track, with times, of where the log's radio went"),
		Value: question.BindFile(&q.track, ".gpx"),
	}, {
		Key: "sender", Group: group, Label: i18n.T("Sender"), Empty: i18n.T("From the log"), Relevant: walked,
		Help:  i18n.T("the node that was sending all along the track; unless given, the log's only one"),
		Value: question.Bind(&q.sender, model.PlacedNode),
	}, {
		Key: "interval", Group: group, Label: i18n.T("Sends every"), Empty: i18n.T("From the log"), Relevant: walked,
		Help:  i18n.T("the time between its frames, such as 60s; unless given, as the log shows it"),
		Value: question.Bind(&q.interval, model.OrEmpty(model.Duration)),
	}}
}

// shellInputs stand for the window's buttons.
func (q *asking) shellInputs() []question.Input {
	flag := func(key string, field *bool, help string) question.Input {
		return question.Input{Key: key, Only: answer.InShell, Help: help, Value: question.Bind(field, model.Switch)}
	}
	return []question.Input{
		flag("list", &q.list, i18n.T("list every point")),
		{
			Key: "calibrate", Only: answer.InShell, Help: i18n.T("show only this calibration"),
			Value: question.Bind(&q.method, model.OrEmpty(model.OneOf(calibrate.Methods))),
		},
		flag("apply", &q.apply, i18n.T("save that calibration in the scene, if it helps")),
		flag("clear-offsets", &q.clearOffsets, i18n.T("take away the scene's offset and every sender's")),
		flag("pin", &q.pin, i18n.T("pin every measured link to its SNR")),
		flag("unpin", &q.unpin, i18n.T("release every pinned link")),
		flag("clear", &q.clear, i18n.T("remove the measurements; pins and the calibration stay")),
	}
}

func (q *asking) misuse(w *question.World) error {
	switch {
	case q.apply && !q.method.Set:
		return i18n.Errorf("--apply needs --calibrate offset, senders or exponent")
	case q.apply && q.clearOffsets:
		return i18n.Errorf("choose either --apply or --clear-offsets")
	case q.pin && q.unpin:
		return i18n.Errorf("choose either --pin or --unpin")
	case q.receiver != nil && (w.Given("rx-height") || w.Given("rx-placement")):
		return i18n.Errorf("--receiver has its own height and placement; leave out --rx-height and --rx-placement")
	case q.track == "" && (q.sender != nil || q.interval.Set):
		return i18n.Errorf("--sender and --interval need --track")
	}
	return nil
}

// checkVouched refuses a name in the shell, and forgets it in the window, if no such log needs vouching for.
func (q *asking) checkVouched(w *question.World) error {
	unproven := calibrate.UnprovenLogs(w.Scene)
	stranger := func(name string) bool { return !slices.Contains(unproven, name) }
	i := slices.IndexFunc(q.options.Vouched, stranger)
	switch {
	case i < 0 || w.Face == answer.InWindow:
		q.options.Vouched = slices.DeleteFunc(q.options.Vouched, stranger)
		return nil
	case len(unproven) == 0:
		return i18n.Errorf("no log in the scene needs vouching for")
	}
	return i18n.Errorf("%q is not one of %s", q.options.Vouched[i], strings.Join(unproven, ", "))
}

func (q *asking) Run(ctx context.Context, w *question.World) (_ question.Describe, err error) {
	if err := q.misuse(w); err != nil {
		return nil, question.Misuse{Cause: err}
	}
	if err := q.checkVouched(w); err != nil {
		return nil, err
	}
	if q.receiver != nil {
		q.options.Receiver.Node = q.receiver.ID
	}
	if q.track != "" {
		if q.options.Walk.Track, err = importer.LoadTrack(q.track); err != nil {
			return nil, err
		}
		q.options.Walk.Interval = q.interval.Value
	}
	if q.sender != nil {
		q.options.Walk.Sender = q.sender.ID
	}
	c, err := calibrate.Compare(ctx, w.Scene, w.Ground, q.options, w.Stage(i18n.T("Measured")))
	if err != nil {
		return nil, err
	}
	r := newResult(q, c)
	if w.Face == answer.InWindow {
		return r.inWindow, nil
	}
	return r.inShell, r.refusal()
}
