// Package tdma asks what one TDMA cell carries under each rule for choosing the spreading factor. It is
// the command capacity.
package tdma

import (
	"context"
	"slices"

	"meshplan/app/answer"
	"meshplan/app/question"
	"meshplan/canvas/capacityplot"
	"meshplan/model"
	"meshplan/model/capacity"
	"meshplan/model/i18n"
	"meshplan/storage/importer"
)

// disclaimer is shown with every result, so that nobody takes the study for a forecast of their mesh.
var disclaimer = i18n.Msg("A design study of one TDMA cell. Meshtastic does not work this way.")

type asking struct {
	in          capacity.Inputs
	stepM       model.Opt[float64]
	seed        model.Opt[uint64]
	zoneHeightM float64

	coordinator, follow     *model.Node
	track                   string
	picture                 capacityplot.Plot
	sweep, sizes, published bool
}

// New returns the question with its defaults.
func New() question.Question {
	return &asking{in: capacity.Defaults(), zoneHeightM: model.DefaultHeightM, picture: capacityplot.All}
}

func (*asking) About() question.About {
	return question.About{
		Name: "capacity", Topic: question.Advice, SceneOptional: true, Quick: true,
		Title: i18n.T("Capacity"),
		Asks:  i18n.T("What would a TDMA cell carry?"),
		Short: i18n.T("Compare ways of choosing the spreading factor in a TDMA cell"),
		Long: disclaimer.String() + " " +
			i18n.T("Without a scene the members are scattered over a disc. With one they are the other nodes, with their SNR over real terrain."),
		Example: "meshplan capacity --members 200 --churn\n" +
			"meshplan capacity --published\n" +
			"meshplan capacity hills.meshplan --coordinator \"Water tower\" --overhead --plot cell.png",
		Outputs: []question.Output{
			{Key: "csv", Label: i18n.T("All the figures"), Help: i18n.T("save the figures"), Extensions: []string{".csv"}},
			{Key: "plot", Label: i18n.T("All the pictures"), Help: i18n.T("save the pictures"), Extensions: []string{".png"}},
		},
	}
}

func (q *asking) subjectInputs() []question.Input {
	onScene := func(v question.Values) bool { return !onDisc(v) }
	flag := question.Input{
		Key: "coordinator", Label: i18n.T("Coordinator"), Empty: i18n.T("None: a random disc"), Only: answer.InShell,
		Help:  i18n.T("the node that serves the others"),
		Value: question.Bind(&q.coordinator, model.PlacedNode),
	}
	subject := flag // the window takes it from the selection, as it does an argument
	subject.Only, subject.Argument, subject.Optional = answer.InWindow, true, true
	pictures := model.Named(append([]capacityplot.Plot{capacityplot.All}, capacityplot.Plots...), capacityplot.Find)
	return []question.Input{flag, subject, {
		Key: "follow", Label: i18n.T("Member to follow"), Empty: i18n.T("The weakest"), Relevant: onScene,
		Help:  i18n.T("the node whose SNR and SF are plotted, and that walks the track"),
		Value: question.Bind(&q.follow, model.PlacedNode),
	}, {
		Key: "zone-height", Label: i18n.T("Zones for a height of"), Only: answer.InWindow, Relevant: onScene,
		Help:  i18n.T("the map shows the SF that a new member would get with its antenna at this height"),
		Value: question.Bind(&q.zoneHeightM, model.Length(0, model.MaxHeightM)),
	}, {
		Key: "sweep", Label: i18n.T("Try a range of hysteresis"), Leading: true,
		Help:  i18n.T("also try a range of hysteresis"),
		Value: question.Bind(&q.sweep, model.Switch),
	}, {
		Key: "sizes", Only: answer.InShell,
		Help:  i18n.T("also try other numbers of members"),
		Value: question.Bind(&q.sizes, model.Switch),
	}, {
		Key: "picture", Only: answer.InShell,
		Help:  i18n.T("what --plot shows"),
		Value: question.Bind(&q.picture, pictures),
	}}
}

func (q *asking) Inputs() []question.Input {
	on := func(keys ...string) func(question.Values) bool {
		return func(v question.Values) bool {
			return slices.ContainsFunc(keys, func(key string) bool { return v.Get(key) == "true" })
		}
	}
	churn, overhead := q.churnInputs(), q.overheadInputs()
	restrict(churn[1:], on("churn", "sweep"))
	restrict(overhead[1:], on("overhead"))
	track := question.Input{
		Key: "track", Label: i18n.T("GPX track"), Group: churn[0].Group, Relevant: on("churn"),
		Help:  i18n.T("move along the track in this GPX file"),
		Value: question.BindFile(&q.track, ".gpx"),
	}
	own := slices.Concat(q.subjectInputs(), q.cellInputs(), churn, []question.Input{track}, overhead, q.frameInputs(), q.linkInputs())
	restrict(own, func(v question.Values) bool { return !on("published")(v) })
	published := question.Input{
		Key: "published", Label: i18n.T("Reproduce the published tables"), Leading: true,
		Help:  i18n.T("reproduce the published tables, with our figures beside them"),
		Value: question.Bind(&q.published, model.Switch),
	}
	return slices.Concat(own, []question.Input{published}, q.samplingInputs())
}

// restrict has the form show some inputs only under a further condition.
func restrict(inputs []question.Input, holds func(question.Values) bool) {
	for i, in := range inputs {
		inputs[i].Relevant = func(v question.Values) bool { return holds(v) && in.Applies(v) }
	}
}

// readFlags applies what holds only on the command line, where nothing hides a flag that would have no
// effect. One that matters only under a switch turns it on, unless the switch itself was given.
func (q *asking) readFlags(w *question.World) error {
	if w.Scene != nil && q.coordinator == nil && !q.published {
		return question.Misuse{Cause: i18n.Errorf("--%s is required", "coordinator")}
	}
	for _, in := range slices.Concat(q.cellInputs(), q.linkInputs()) {
		if q.coordinator != nil && in.Relevant != nil && w.Given(in.Key) {
			return question.Misuse{Cause: i18n.Errorf("--%s does not apply to a scene, which has its own members and links", in.Key)}
		}
	}
	implies := func(in question.Input) bool { return w.Given(in.Key) && in.Key != "hysteresis" }
	if !w.Given("churn") {
		q.in.Churn = slices.ContainsFunc(q.churnInputs(), implies)
	}
	if !w.Given("overhead") {
		q.in.Overhead = slices.ContainsFunc(q.overheadInputs(), implies)
	}
	if w.Given("draws") && !w.Given("runs") && (q.in.Churn || q.track != "" || q.published) {
		q.in.Runs = q.in.Draws
	}
	return nil
}

func (q *asking) setup(w *question.World) (capacity.Setup, error) {
	setup, usual := capacity.Setup{Inputs: q.in}, capacity.Defaults()
	if q.coordinator != nil {
		usual = capacity.SceneDefaults(w.Scene)
		setup.Scene, setup.Ground, setup.Coordinator = w.Scene, w.Ground, q.coordinator
	}
	if q.follow != nil {
		setup.Follow = q.follow.ID
	}
	setup.StepM, setup.Seed = q.stepM.Or(usual.StepM), q.seed.Or(w.Seed.Or(usual.Seed))
	if q.track == "" {
		return setup, nil
	}
	points, err := importer.LoadTrack(q.track)
	setup.Track = points
	return setup, err
}

func (q *asking) Run(ctx context.Context, w *question.World) (question.Describe, error) {
	if w.Face == answer.InShell {
		if err := q.readFlags(w); err != nil {
			return nil, err
		}
	}
	setup, err := q.setup(w)
	if err != nil {
		return nil, err
	}
	if q.published {
		return reproduce(ctx, w, setup)
	}
	study, err := setup.Study(ctx, w.Stage(i18n.T("Comparing the rules")))
	if err != nil {
		return nil, err
	}
	wanted := capacityplot.Plot{NeedsSweep: q.sweep, NeedsSizes: q.sizes || w.Face == answer.InWindow}
	if study, err = wanted.Prepare(ctx, study, w.Stage(i18n.T("Comparing the rules"))); err != nil {
		return nil, err
	}
	found := finding{Study: study, picture: q.picture, face: w.Face, idleHysteresis: w.Given("hysteresis") && !study.Result.Churn && !q.sweep}
	if q.coordinator != nil && w.Face == answer.InWindow {
		found.zones, found.zonesErr = study.Zones(ctx, q.zoneHeightM, w.Stage(i18n.T("Coverage")))
	}
	return found.describe, ctx.Err()
}
