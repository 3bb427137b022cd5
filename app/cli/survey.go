package cli

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"meshplan/app/answer"
	"meshplan/app/survey"
	"meshplan/model"
	"meshplan/model/calibrate"
	"meshplan/model/i18n"
	"meshplan/model/work"
	"meshplan/storage/importer"
	"meshplan/storage/importer/remote"
	"meshplan/storage/scenefile"
)

// surveyCommand is the flags of "survey".
type surveyCommand struct {
	*session
	cmd                          *cobra.Command
	path, sender                 string
	at                           *string
	duration, interval, patience *time.Duration
	snrDB                        *float64
	missed                       bool

	listing surveyListing
	twins   []model.Twin
}

type surveyListing struct {
	Heard       int          `json:"heard"`
	Missed      int          `json:"missed"`
	Added       int          `json:"measurements"`
	PredictedDB *float64     `json:"predicted_db,omitempty"`
	Track       *string      `json:"track"`
	Texts       []listedText `json:"texts"`
}

type listedText struct {
	From string `json:"from"`
	Name string `json:"name"`
	Text string `json:"text"`
}

func newSurveyCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "survey SCENE [PORT]",
		Short: i18n.T("Record what a radio hears and misses on a walk"),
		Long: i18n.T("Listens to a radio on a serial port or at tcp://HOST until Ctrl-C, and adds what it hears and misses to the scene, " +
			"at its GPS position. It sends nothing on air. Without a radio, --at, --sender and --snr add one reading. " +
			"Any run also adds what an interrupted survey had recorded."),
		Example: "meshplan survey town.meshplan /dev/ttyUSB0 --duration 2h\n" +
			"meshplan survey town.meshplan --at 59.94,30.31 --sender Tower --snr -7.5",
	}
	c := &surveyCommand{session: s, cmd: cmd, listing: surveyListing{Texts: []listedText{}}}
	c.duration = durationFlag(cmd, "duration", "", i18n.T("stop after this long"))
	c.at = positionFlag(cmd, "at", i18n.T("where you are, in place of the radio's GPS position"))
	cmd.Flags().StringVar(&c.sender, "sender", "", i18n.T("the `NODE` that a reading is of, or that sends every --interval"))
	c.interval = durationFlag(cmd, "interval", "", i18n.T("the time between the sender's frames; a range test needs none"))
	c.snrDB = numberFlag(cmd, "snr", "", model.LowestSNRDB, model.HighestSNRDB, i18n.T("without a radio: the SNR in dB that you read"))
	cmd.Flags().BoolVar(&c.missed, "missed", false, i18n.T("without a radio: the sender could not be heard"))
	c.patience = durationFlag(cmd, "timeout", remote.DefaultPatience.String(), i18n.T("how long the radio may stay silent"))
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		c.path = args[0]
		port := strings.Join(args[1:], "")
		if err := c.check(port); err != nil {
			return misuse(cmd, err)
		}
		return c.run(port)
	}
	return cmd
}

func (c *surveyCommand) given(name string) bool { return c.cmd.Flags().Changed(name) }

func (c *surveyCommand) check(port string) error {
	typed := c.given("snr") || c.missed
	switch {
	case port != "" && !remote.IsRadio(port) && !strings.HasSuffix(port, survey.Extension):
		return i18n.Errorf("%q is not a radio; write a serial port, such as /dev/ttyUSB0 or COM3, or tcp://HOST", port)
	case c.given("snr") && c.missed:
		return i18n.Errorf("choose either --snr or --missed")
	case typed && (port != "" || c.sender == "" || !c.given("at")):
		return i18n.Errorf("a typed reading needs --at and --sender, and no PORT")
	case !typed && port == "" && (c.sender != "" || c.given("at") || c.given("duration")):
		return i18n.Errorf("give the radio's PORT, or a reading with --snr or --missed")
	case port != "" && (c.sender != "") != c.given("interval"):
		return i18n.Errorf("--sender and --interval go together")
	case c.given("interval") && *c.interval < calibrate.ShortestInterval:
		return i18n.Errorf("the interval is a second or more")
	}
	return nil
}

func (c *surveyCommand) run(port string) error {
	setup, err := c.setUp()
	if err != nil {
		return err
	}
	interrupted := survey.Interrupted(c.workspace.SurveyDir(), c.path)
	for _, journal := range interrupted {
		if err := c.finish(journal); err != nil {
			return err
		}
		c.warn(i18n.T("an interrupted survey was found, and the scene now has all that it recorded"))
	}
	switch {
	case remote.IsRadio(port):
		err = c.listen(port, setup)
	case port != "":
		err = c.finish(survey.Finished(port))
	case c.given("at"):
		err = c.addReading(setup)
	case len(interrupted) == 0:
		return misuse(c.cmd, i18n.Errorf("give the radio's PORT, or a reading with --snr or --missed"))
	}
	if err != nil {
		return err
	}
	return c.result(c.listing, func() {
		c.print(i18n.T("New measurements: %d.", c.listing.Added))
		if c.listing.Track != nil {
			c.print(i18n.T("The track is in %s.", *c.listing.Track))
		}
		c.askAboutTwins(c.twins)
	})
}

func (c *surveyCommand) setUp() (setup survey.Setup, err error) {
	setup.Interval = *c.interval
	if setup.Scene, setup.Ground, err = c.loadWithTerrain(c.path); err != nil {
		return setup, err
	}
	if c.given("at") {
		position, err := c.locate("at", *c.at, setup.Scene)
		if err != nil {
			return setup, err
		}
		setup.At = model.Some(position.At)
	}
	if c.sender != "" {
		sender, err := model.PlacedNode.Parse(setup.Scene, c.sender)
		if err != nil {
			return setup, err
		}
		setup.Sender = sender.ID
	}
	return setup, nil
}

// say prints a line, unless JSON was asked for.
func (c *surveyCommand) say(line string) {
	if !c.json {
		c.print(line)
	}
}

func (c *surveyCommand) addReading(setup survey.Setup) error {
	sender := setup.Scene.Node(setup.Sender)
	m := survey.Typed(sender, setup.At.Value, model.Opt[float64]{Value: *c.snrDB, Set: !c.missed})
	if _, err := c.edit(c.path, func(scene *model.Scene) (*model.Scene, error) { return survey.WithReading(scene, m), nil }); err != nil {
		return err
	}
	e := survey.Reading(setup.Scene, setup.Ground, sender, m)
	c.say(e.String())
	c.listing.Added++
	c.listing.PredictedDB = answer.OrNull(e.PredictedDB)
	if m.Missed {
		c.listing.Missed = 1
	} else {
		c.listing.Heard = 1
	}
	return nil
}

func (c *surveyCommand) listen(port string, setup survey.Setup) error {
	walk, err := survey.Begin(c.workspace, c.path, setup)
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancel(c.ctx)
	defer stop()
	if c.given("duration") {
		ctx, stop = context.WithTimeout(ctx, *c.duration)
		defer stop()
	}
	c.ctx = context.WithoutCancel(c.ctx) // Ctrl-C is how a survey ends, and it must still be saved
	walk.OnEvent = func(e survey.Event) {
		c.say(e.Time.Local().Format(time.TimeOnly) + "  " + e.String())
		if e.Kind == survey.Texted {
			c.listing.Texts = append(c.listing.Texts, listedText{From: e.Text.From.String(), Name: e.Text.Name, Text: e.Text.Words})
		}
	}
	stopSaving := c.keepSaving(walk)
	state, err := walk.Run(ctx, port, *c.patience)
	stopSaving()
	c.listing.Heard, c.listing.Missed = state.Heard, state.Missed
	if len(state.Texts) > 0 {
		c.warn(walk.InboxNotice(state))
	}
	err = cmp.Or(c.finish(walk.Journal), err)
	if err == nil {
		c.say(state.Tally())
	}
	if err == nil && len(state.Trail) == 0 {
		c.warn(i18n.T("the radio gave no GPS position, so nothing was recorded; --at says where you are"))
	}
	return err
}

// keepSaving brings the scene's file up to date in the background, in about a twentieth of the time. If that
// fails, the journal still has everything, and the last save reports it.
func (c *surveyCommand) keepSaving(walk *survey.Survey) (stop func()) {
	const restPerWork = 20
	due, done := make(chan struct{}, 1), make(chan struct{})
	saved := 0
	walk.OnState = func(state survey.State) {
		if state.Recorded > saved && len(due) == 0 {
			saved = state.Recorded
			due <- struct{}{}
		}
	}
	ctx, cancel := context.WithCancel(c.ctx)
	go func() {
		defer close(done)
		for range due {
			start := time.Now()
			_ = work.Guard(func() error { return c.save(ctx, walk.Journal) })
			select {
			case <-ctx.Done():
				return
			case <-time.After(restPerWork * time.Since(start)):
			}
		}
	}()
	return func() {
		cancel()
		close(due)
		<-done
	}
}

// save adds to the scene's file what it lacks of a journal.
func (c *surveyCommand) save(ctx context.Context, journal *survey.Journal) error {
	var added *importer.Preview
	_, err := scenefile.Edit(c.path, func(scene *model.Scene) (_ *model.Scene, err error) {
		if added, err = journal.AddTo(ctx, scene); err != nil {
			return nil, err
		}
		return added.Scene, nil
	})
	if err == nil {
		c.listing.Added += added.Measurements
		c.twins = append(c.twins, added.Twins...)
	}
	return err
}

func (c *surveyCommand) finish(journal *survey.Journal) error {
	if err := c.save(c.ctx, journal); err != nil {
		journal.Release()
		return err
	}
	track, err := journal.Finish()
	if track != "" {
		c.listing.Track = &track
	}
	return err
}
