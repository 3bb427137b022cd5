// Package simulated is what the questions that are answered by simulation share: their traffic, and
// the figures by which they compare one mesh with another.
package simulated

import (
	"context"
	"time"

	"meshplan/app/question"
	"meshplan/model"
	"meshplan/model/guess"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/mesh"
	"meshplan/model/plan/whatif"
	"meshplan/model/sim"
	"meshplan/model/sim/study"
	"meshplan/storage/sheet"
	"meshplan/storage/traffic"
)

// Traffic is the inputs that say what is simulated.
type Traffic struct {
	options        study.Options
	leastRuns      int
	duration       time.Duration
	directPct      float64
	path, encoding string
}

// NewTraffic starts from some options.
func NewTraffic(usual study.Options, leastRuns int) Traffic {
	duration := time.Duration(usual.Duration) * time.Millisecond
	return Traffic{options: usual, leastRuns: leastRuns, duration: duration, directPct: 100 * usual.DirectShare}
}

// Inputs describes the traffic's fields.
func (t *Traffic) Inputs() []question.Input {
	fromFile := func(v question.Values) bool { return v.Get("traffic") != "" }
	generated := func(v question.Values) bool { return !fromFile(v) }
	return []question.Input{{
		Key: "duration", Label: i18n.T("Duration"),
		Help:  i18n.T("how long the traffic lasts; unless given, long enough for the whole traffic file"),
		Value: question.Bind(&t.duration, model.Duration),
	}, {
		Key: "runs", Label: i18n.T("Runs"),
		Help:  i18n.T("how many times to simulate, each time with other random numbers"),
		Value: question.Bind(&t.options.Runs, model.Integer(t.leastRuns, study.MaxRuns)),
	}, {
		Key: "traffic", Label: i18n.T("Traffic file"), Word: "FILE.csv",
		Help:  i18n.T("send only the messages in this FILE.csv: at_ms, from, to, text_bytes, want_ack"),
		Value: question.BindFile(&t.path, ".csv", ".xlsx", ".ods", ".json"),
	}, {
		Key: "encoding", Label: i18n.T("Encoding"), Word: "TEXT", Empty: "utf-8", Relevant: fromFile,
		Help:  i18n.T("the encoding of text that is not Unicode, such as windows-1251"),
		Value: question.Bind(&t.encoding, encoding()),
	}, {
		Key: "chat", Label: i18n.T("Chat messages"), Unit: i18n.T("an hour"), Relevant: generated,
		Help:  i18n.T("texts an hour in the whole mesh"),
		Value: question.Bind(&t.options.ChatPerHour, model.Number(0, study.MaxChatPerHour)),
	}, {
		Key: "direct", Label: i18n.T("Direct among them"), Unit: "%", Relevant: generated,
		Help:  i18n.T("the percentage of texts that are direct messages"),
		Value: question.Bind(&t.directPct, model.Number(0, 100)),
	}, {
		Key: "text-bytes", Label: i18n.T("Text length"), Unit: i18n.T("bytes"), Relevant: generated,
		Help:  i18n.T("the length of the text"),
		Value: question.Bind(&t.options.TextBytes, model.Integer(0, mesh.MaxBroadcastTextBytes)),
	}, {
		Key: "periodic", Label: i18n.T("NodeInfo, position and telemetry"), Relevant: generated,
		Help:  i18n.T("send NodeInfo, position and telemetry, unless --periodic=false"),
		Value: question.Bind(&t.options.Periodic, model.Switch),
	}, {
		Key: "link-error", Label: i18n.T("Link error, σ"), Unit: i18n.T("dB"),
		Help:  i18n.T("draw an error for each link and run, with this standard deviation in dB; 11 is typical"),
		Value: question.Bind(&t.options.LinkErrorDB, model.Number(0, study.MaxLinkErrorDB)),
	}}
}

// encoding offers the usual encodings, and takes the name of any.
func encoding() model.Codec[string] {
	const longestName = 40
	codec := model.Text(longestName)
	codec.Choices = func(*model.Scene) (choices []model.Choice) {
		for _, name := range sheet.Encodings {
			choices = append(choices, model.Choice{Value: name, Label: name})
		}
		return choices
	}
	return codec
}

// Prepare returns the scene's links and what to simulate over them.
func (t *Traffic) Prepare(ctx context.Context, w *question.World) (*link.Table, study.Options, error) {
	w.Studied = true
	options := t.options
	options.Duration = mesh.Time(t.duration.Milliseconds())
	options.DirectShare = t.directPct / 100
	if err := t.check(w, options); err != nil {
		return nil, options, err
	}
	table, err := w.LinksToSimulate(ctx)
	if err != nil || t.path == "" {
		return table, options, err
	}
	network, err := sim.NewNetwork(ctx, table)
	if err != nil {
		return nil, options, err
	}
	options.Traffic, err = traffic.Load(t.path, network, t.encoding)
	if !w.Given("duration") {
		options.Duration = study.Span(options.Traffic)
	}
	return table, options, err
}

// PrepareLight is Prepare for a search of many trials. A large mesh gets fewer runs, unless the user chose their number.
func (t *Traffic) PrepareLight(ctx context.Context, w *question.World) (*link.Table, study.Options, error) {
	table, options, err := t.Prepare(ctx, w)
	if err == nil && !w.Given("runs") {
		options = whatif.Lighten(options, len(guess.Cast(table.Scene)))
	}
	return table, options, err
}

func (t *Traffic) check(w *question.World, options study.Options) error {
	if t.path == "" {
		return options.Check()
	}
	for _, key := range []string{"chat", "direct", "text-bytes", "periodic"} {
		if w.Given(key) {
			return question.Misuse{Cause: i18n.Errorf("--%s does not go with --traffic, which replaces all other traffic", key)}
		}
	}
	return nil
}
