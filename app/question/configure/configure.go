// Package configure asks what to put on a node's radio, and how a real radio differs from that.
package configure

import (
	"cmp"
	"context"
	"strings"

	"meshplan/app/answer"
	"meshplan/app/question"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/radiosetup"
	"meshplan/storage/importer"
	"meshplan/storage/importer/format"
	"meshplan/storage/importer/remote"
	"meshplan/storage/radiofile"
)

// Name is the question's.
const Name = "configure"

// The tasks between which the window's form chooses. In the shell --verify does.
const (
	setUp = "set-up"
	check = "check"
)

type asking struct {
	node         *model.Node
	task         string
	secrets      []string
	source, file string
}

// New returns the question with its defaults.
func New() question.Question { return &asking{task: setUp} }

func (*asking) About() question.About {
	return question.About{
		Name: Name, Topic: question.Siting, Linkless: true,
		Title: i18n.T("Radio settings"),
		Asks:  i18n.T("What do I put on this radio?"),
		Short: i18n.T("Give the settings to put on a node's radio, or check a radio"),
		Long:  i18n.T("Gives a channel link and its QR code for the phone apps, and YAML for meshtastic --configure. A scene keeps no private keys, so give them with --link. With --verify it lists how a radio differs from the plan. It never writes to a radio."),
		Example: `meshplan configure hills.meshplan "East ridge" --out ridge.yaml
meshplan configure hills.meshplan "East ridge" --verify /dev/ttyUSB0`,
		Outputs: []question.Output{{
			Key: "out", Label: i18n.T("Settings for the radio"), Extensions: []string{".yaml", ".png"}, Synonyms: []string{".yml"},
			Help: i18n.T("save the settings as YAML, or the link as a QR code"),
		}},
	}
}

func (q *asking) Inputs() []question.Input {
	// Nothing is refused as it is typed, because such an error would repeat it.
	anyText := model.Plain(model.TextKind, strings.TrimSpace, func(text string) (string, error) { return strings.TrimSpace(text), nil })
	node := model.AnyNode
	node.Parse = func(scene *model.Scene, name string) (*model.Node, error) {
		if format.IsLink(name) {
			return nil, i18n.Errorf("name the node first, and give the link with --link")
		}
		return scene.Find(name)
	}
	task := anyText
	task.Kind = model.ChoiceKind
	task.Choices = func(*model.Scene) []model.Choice {
		return []model.Choice{{Value: setUp, Label: i18n.T("Set up a radio")}, {Value: check, Label: i18n.T("Check a radio")}}
	}
	checking := func(v question.Values) bool { return v.Get("task") == check }
	return []question.Input{{
		Key: "NODE", Label: i18n.T("Node"), Argument: true, Unplaced: true,
		Value: question.Bind(&q.node, node),
	}, {
		Key: "task", Label: i18n.T("Task"), Leading: true, Only: answer.InWindow,
		Value: question.Bind(&q.task, task),
	}, {
		Key: "link", Label: i18n.T("Key or link"), Word: "url", Empty: i18n.T("For a private channel"),
		Help:    i18n.T("a channel link, a key, or a file with one, that supplies private keys for this once"),
		Leading: true, Secret: true, Masked: true, Relevant: func(v question.Values) bool { return !checking(v) },
		Value: question.BindAll(&q.secrets, anyText),
	}, {
		Key: "verify", Label: i18n.T("Port or link"), Word: "source", Empty: "COM3, /dev/ttyUSB0, tcp://…",
		Help:    i18n.T("compare the plan with a radio's port or tcp:// address, its exported settings, or its channel link"),
		Leading: true, Secret: true, Relevant: checking,
		Value: question.Bind(&q.source, anyText),
	}, {
		Key: "file", Label: i18n.T("Or a file"), Only: answer.InWindow, Leading: true, Secret: true,
		Help:     i18n.T("the output of meshtastic --export-config or --info, or a profile from the phone app"),
		Relevant: func(v question.Values) bool { return checking(v) && v.Get("verify") == "" },
		Value:    question.BindFile(&q.file, ".yaml", ".yml", ".cfg", ".txt"),
	}}
}

func (q *asking) Run(ctx context.Context, w *question.World) (question.Describe, error) {
	if q.task == check || w.Given("verify") {
		return q.verify(ctx, w)
	}
	setup, err := radiosetup.Of(w.Scene, q.node)
	if err != nil {
		return nil, err
	}
	keys, err := radiofile.ReadKeys(q.secrets...)
	if err != nil {
		return nil, err
	}
	h := handout{scene: w.Scene, setup: &setup, face: w.Face}
	if ground, known := w.Ground.Elevation(setup.Fixed.Value); known && setup.Fixed.Set {
		h.altitudeM = model.Some(ground.HeightM + q.node.HeightM)
	}
	lacking := keys.Lacking(&setup)
	switch {
	case len(lacking) == 0:
		h.link, err = radiofile.Link(&setup, keys)
	case len(q.secrets) > 0:
		err = i18n.Errorf("the key of the channel %s is not among those given; take the link from a radio that is on that channel", lacking[0].Name)
	}
	if err != nil {
		return nil, err
	}
	return h.describe, nil
}

func (q *asking) verify(ctx context.Context, w *question.World) (question.Describe, error) {
	source := cmp.Or(q.source, q.file)
	if source == "" {
		return nil, i18n.Errorf("give the radio's port or address, or a file of its settings")
	}
	loader := importer.Loader{Progress: w.Stage(i18n.T("Reading the radio")), Inbox: remote.Inbox(w.Workspace.InboxPath())}
	sources, err := loader.Load(ctx, source)
	if err != nil {
		return nil, err
	}
	batch, err := sources[0].Read("")
	if err != nil {
		return nil, err
	}
	found, err := importer.Found(ctx, w.Scene, q.node, batch)
	if err != nil {
		return nil, err
	}
	c := checked{scene: w.Scene, node: q.node, notices: batch.Notes, Comparison: radiosetup.Compare(w.Scene, q.node, found)}
	return c.describe, nil
}
