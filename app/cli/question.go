package cli

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"meshplan/app/answer"
	"meshplan/app/question"
	"meshplan/app/question/all"
	"meshplan/app/report"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/storage/safefile"
	"meshplan/storage/scenefile"
)

// questionCommand is the command of any question.
type questionCommand struct {
	*session
	cmd         *cobra.Command
	newQuestion question.Maker
	about       question.About
	arguments   []question.Input

	values    question.Values
	apply     bool
	plot, pdf *string
	outputs   map[string]*string // paths, by the output's key
}

// questionCommands returns the commands of the questions under some topics.
func questionCommands(s *session, topics []question.Topic) (commands []*cobra.Command) {
	for _, newQuestion := range all.Questions {
		if q := newQuestion(); slices.Contains(topics, q.About().Topic) {
			commands = append(commands, newQuestionCommand(s, newQuestion))
		}
	}
	return commands
}

func newQuestionCommand(s *session, newQuestion question.Maker) *cobra.Command {
	q := newQuestion()
	about := q.About()
	cmd := &cobra.Command{Use: about.Name + " SCENE", Short: about.Short, Long: about.Long, Example: about.Example}
	if about.SceneOptional {
		cmd.Use = about.Name + " [SCENE]"
	}
	c := &questionCommand{session: s, cmd: cmd, newQuestion: newQuestion, about: about, plot: new(""), outputs: map[string]*string{}}
	for _, in := range q.Inputs() {
		switch {
		case !in.Only.Includes(answer.InShell):
		case in.Argument:
			c.addArgument(in)
		default:
			c.addFlag(in)
		}
	}
	c.addOutputFlags()
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		err := c.run(args)
		if wrong, ok := errors.AsType[question.Misuse](err); ok {
			return misuse(cmd, wrong.Cause)
		}
		return err
	}
	return cmd
}

func (c *questionCommand) addArgument(in question.Input) {
	word := in.Key
	if in.Repeated {
		word += "..."
	}
	if in.Optional {
		word = "[" + word + "]"
	}
	c.cmd.Use += " " + word
	c.arguments = append(c.arguments, in)
}

// addFlag keeps what is typed as text. It refuses at once what is wrong in any scene.
func (c *questionCommand) addFlag(in question.Input) {
	value := &flagValue{kind: cmp.Or(in.Word, settingKinds[in.Kind]), text: in.Default}
	value.set = func(text string) error {
		if in.Repeated {
			c.values = c.values.With(in.Key, append(c.values[in.Key], text)...)
		} else {
			c.values = c.values.With(in.Key, text)
		}
		if in.OfScene {
			return nil
		}
		return in.Set(nil, text)
	}
	flag := c.cmd.Flags().VarPF(value, in.Key, "", in.Help)
	if in.Group != "" {
		flag.Annotations = map[string][]string{headingAnnotation: {in.Group}}
	}
	switch {
	case in.Kind == model.SwitchKind:
		value.kind, flag.NoOptDefVal = "switch", "true"
	case in.Choices != nil && in.OfScene:
		_ = c.cmd.RegisterFlagCompletionFunc(in.Key, completeChoice(in.Choices)) // as in completeFlag
	case in.Choices != nil:
		choices := choiceTexts(in.Choices(nil))
		value.kind = cmp.Or(in.Word, strings.Join(choices, "|"))
		completeFlag(c.cmd, in.Key, choices...)
	}
}

func choiceTexts(choices []model.Choice) []string {
	return answer.Each(choices, func(c model.Choice) string { return model.OneLine(c.Value) })
}

func completeChoice(choices func(*model.Scene) []model.Choice) cobra.CompletionFunc {
	return func(_ *cobra.Command, args []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
		return choiceTexts(choices(sceneToComplete(args))), cobra.ShellCompDirectiveNoFileComp
	}
}

func (c *questionCommand) addOutputFlags() {
	for _, output := range c.about.Outputs {
		c.outputs[output.Key] = fileFlag(c.cmd, output)
	}
	if c.about.Applies != "" {
		c.cmd.Flags().BoolVar(&c.apply, "apply", false, c.about.Applies)
	}
	if c.about.Plots {
		c.plot = outputFlag(c.cmd, "plot", i18n.T("draw the evidence into this file"), ".png")
	}
	c.pdf = outputFlag(c.cmd, "pdf", i18n.T("save the answer, with its map and plots, to print or send"), ".pdf")
}

func (c *questionCommand) run(args []string) error {
	w, stamp := c.world(), scenefile.Stamp{}
	if len(args) > 0 {
		var err error
		if w, stamp, err = c.openWorld(args[0]); err != nil {
			return err
		}
		c.takeArguments(args[1:])
	}
	w.Interim = func(r *question.Result[question.Describe]) { c.showInterim(r.Value) }
	w.OnlyJSON = c.json && *c.pdf == ""
	result, err := question.Ask(c.ctx, c.newQuestion, c.values, w)
	if err != nil {
		return err
	}
	a := result.Value()
	if result.Provisional { // after Ctrl-C nothing is written or applied
		a.Warnings = append(a.Warnings, i18n.T("Stopped early. This is what had been found by then."))
		return cmp.Or(c.printAnswer(a, nil, model.Opt[answer.Action]{}), c.ctx.Err())
	}
	written, err := c.writeFiles(a)
	if err != nil {
		return err
	}
	if err := c.writePDF(a, w); err != nil {
		return err
	}
	var applied model.Opt[answer.Action]
	if c.apply && a.Unmet == nil {
		applied.Value, applied.Set = a.Evidence(a.Chosen).Change()
	}
	if applied.Set {
		if err := c.applyTo(args[0], stamp, applied.Value.Change); err != nil {
			return err
		}
	}
	if a.Asked != nil {
		if err := c.applyTo(args[0], stamp, a.Asked); err != nil {
			return err
		}
	}
	if err := c.printAnswer(a, written, applied); err != nil || !c.apply {
		return err
	}
	return a.Unmet
}

// takeArguments shares out the words after the scene, whose number has been checked against the Use line.
func (c *questionCommand) takeArguments(words []string) {
	for _, in := range c.arguments {
		count := min(len(words), 1)
		if in.Repeated {
			count = len(words)
		}
		c.values = c.values.With(in.Key, words[:count]...)
		words = words[count:]
	}
}

// writeFiles writes what the flags ask for, and returns the names of the question's own outputs.
func (c *questionCommand) writeFiles(a *answer.Answer) (written []string, err error) {
	for _, output := range c.about.Outputs {
		if path := *c.outputs[output.Key]; path != "" {
			names, err := a.Files[output.Key](c.ctx, path, c.progress(output.Label))
			if err != nil {
				return nil, err
			}
			written = append(written, names...)
		}
	}
	if *c.plot == "" {
		return written, nil
	}
	sheet, view := a.Evidence(a.Chosen).Sheet()
	if sheet == nil {
		c.warn(i18n.T("there is nothing to draw, so %s was not written", *c.plot))
		return written, nil
	}
	return written, writePlot(*c.plot, sheet, view)
}

func (c *questionCommand) writePDF(a *answer.Answer, w question.World) error {
	if *c.pdf == "" {
		return nil
	}
	w.Scene = cmp.Or(w.Scene, model.NewScene())
	table, err := w.Links(c.ctx)
	if err != nil {
		return err
	}
	return report.WriteAnswer(c.ctx, *c.pdf, table, c.mapGround(table.Scene), answer.Chapter{Title: c.about.Title, Answer: a.ForOthers()})
}

// world is what a question without a scene is asked in.
func (s *session) world() question.World {
	return question.World{Face: answer.InShell, Workspace: s.workspace, Seed: s.seed, Stage: s.progress}
}

// openWorld reads a scene to ask about, and the stamp by which a later change of its file shows.
func (s *session) openWorld(path string) (w question.World, stamp scenefile.Stamp, err error) {
	w = s.world()
	w.Name = filepath.Base(path)
	if w.Scene, stamp, err = s.loadStamped(path); err != nil {
		return w, stamp, err
	}
	w.Ground, err = s.terrain(w.Scene)
	return w, stamp, err
}

// applyTo makes an answer's change, unless the file is no longer the one that the answer is of.
func (s *session) applyTo(path string, studied scenefile.Stamp, change model.Change) error {
	_, err := s.edit(path, func(scene *model.Scene) (*model.Scene, error) {
		if err := scenefile.CheckUnchanged(path, studied); err != nil {
			return nil, safefile.WriteError(path, err)
		}
		return change(scene)
	})
	return err
}
