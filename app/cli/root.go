package cli

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"meshplan/app/question"
	"meshplan/app/question/all"
	"meshplan/model/i18n"
	"meshplan/storage/safefile"
)

// maker builds a command for one run.
type maker = func(*session) *cobra.Command

// group is the commands under one heading of the help: the questions of some topics, then the others.
type group struct {
	title  i18n.Msg
	topics []question.Topic
	makers []maker
}

// groups lists every command, in the order of the help.
var groups = []group{{
	title: i18n.Msg("Scenes and nodes"),
	makers: []maker{
		newNewCommand, newNodesCommand, newSetCommand, newAddCommand, newDuplicateCommand, newRemoveCommand, newBindCommand,
		newDevicesCommand,
	},
}, {
	title:  i18n.Msg("Import and export"),
	makers: []maker{newImportCommand, newExportCommand, newReportCommand},
}, {
	title:  i18n.Msg("Terrain and maps"),
	makers: []maker{newPlacesCommand, newDownloadCommand, newTerrainCommand, newPackCommand, newBasemapCommand},
}, {
	title:  i18n.Msg("Links and coverage"),
	topics: []question.Topic{question.Links},
	makers: []maker{
		newPinCommand, newSurveyCommand,
	},
}, {
	title:  i18n.Msg("Messages and traffic"),
	topics: []question.Topic{question.Traffic},
	makers: []maker{newReplayCommand},
}, {
	title:  i18n.Msg("Planning and studies"),
	topics: []question.Topic{question.Siting, question.Advice},
	makers: []maker{
		newAreaCommand,
	},
}, {
	title:  i18n.Msg("The program"),
	makers: []maker{newHowItWorksCommand, newPreferencesCommand, newCompletionCommand},
}}

func init() {
	cobra.MousetrapHelpText = "" // or a double click on Windows would refuse to open the window
	cobra.EnableCommandSorting = false
}

// rootFor returns the program's command. If the line starts with the name of a command, the others are
// left out: making and translating all their flags would be a good part of a short run.
func rootFor(s *session, args []string) *cobra.Command {
	if len(args) == 0 {
		return newRoot(s)
	}
	named := findCommand(s, args[0])
	if named == nil {
		return newRoot(s)
	}
	root := newBareRoot(s)
	root.AddCommand(named)
	s.guardOutputs(root)
	followUseLines(root)
	return root
}

// findCommand makes the command of this name, or returns nil. Only a question tells its name unmade.
func findCommand(s *session, name string) *cobra.Command {
	if newQuestion := all.Find(name); newQuestion != nil {
		return newQuestionCommand(s, newQuestion)
	}
	for _, g := range groups {
		for _, newCommand := range g.makers {
			if cmd := newCommand(s); cmd.Name() == name {
				return cmd
			}
		}
	}
	return nil
}

// newRoot returns the program's command with every other under it.
func newRoot(s *session) *cobra.Command {
	root := newBareRoot(s)
	root.SetHelpCommand(newHelpCommand(s))
	for _, g := range groups {
		title := g.title.String()
		root.AddGroup(&cobra.Group{ID: title, Title: title})
		commands := questionCommands(s, g.topics)
		for _, newCommand := range g.makers {
			commands = append(commands, newCommand(s))
		}
		for _, cmd := range commands {
			cmd.GroupID = title
			root.AddCommand(cmd)
		}
	}
	s.guardOutputs(root)
	followUseLines(root)
	return root
}

func newBareRoot(s *session) *cobra.Command {
	var showVersion bool
	root := &cobra.Command{
		Use:   "meshplan [SCENE]",
		Short: i18n.T("Plan a Meshtastic mesh on real terrain"),
		Long:  i18n.T("With no command, opens the window. No command needs a display. A node is named by its long name, its short name or its !id."),
		Example: "meshplan new hills.meshplan --demo\n" +
			"meshplan links hills.meshplan\n" +
			"meshplan hills.meshplan",
		Args: checkRootArgs,
		RunE: func(_ *cobra.Command, args []string) error {
			if showVersion {
				return s.printVersion()
			}
			return s.openWindow(strings.Join(args, ""))
		},
		SilenceErrors: true, SilenceUsage: true, SuggestionsMinimumDistance: 2,
		CompletionOptions: cobra.CompletionOptions{DisableDefaultCmd: true},
	}
	root.Flags().BoolVar(&showVersion, "version", false, i18n.T("print the version"))
	s.addGlobalFlags(root)
	root.SetOut(s.stdout)
	root.SetErr(s.stderr)
	root.SetFlagErrorFunc(flagError)
	root.SetHelpFunc(func(cmd *cobra.Command, _ []string) { s.printHelp(cmd) })
	return root
}

// checkRootArgs lets through one scene file, and takes anything else for a mistyped command.
func checkRootArgs(root *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	if _, err := os.Stat(args[0]); err != nil && filepath.Ext(args[0]) == "" && filepath.Base(args[0]) == args[0] {
		return unknownCommand(root, args[0])
	}
	if len(args) > 1 {
		return misuse(root, i18n.Errorf("the command comes first, then the scene"))
	}
	_, err := safefile.Stat(args[0])
	return err
}

func unknownCommand(parent *cobra.Command, name string) error {
	parent.SuggestionsMinimumDistance = 2
	if alike := parent.SuggestionsFor(name); len(alike) > 0 {
		return usageError{i18n.Errorf("there is no command %q; did you mean %s?", name, strings.Join(alike, ", "))}
	}
	return misuse(parent, i18n.Errorf("there is no command %q", name))
}

// misuse marks an error as a fault in the command line, and points to the help.
func misuse(cmd *cobra.Command, err error) error {
	return usageError{i18n.Errorf("%v (see %s --help)", err, cmd.CommandPath())}
}

// flagError rewords pflag's errors. It repeats no value of an unknown flag, which may be a key.
func flagError(cmd *cobra.Command, err error) error {
	if before := cmd.Flags().Args(); cmd.HasSubCommands() && len(before) > 0 {
		if err := cmd.ValidateArgs(before); err != nil {
			return err
		}
	}
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		dashes := "--"
		if unknown.GetSpecifiedShortnames() != "" {
			dashes = "-"
		}
		return misuse(cmd, i18n.Errorf("there is no flag %s", dashes+unknown.GetSpecifiedName()))
	}
	if bare, ok := errors.AsType[*pflag.ValueRequiredError](err); ok {
		return misuse(cmd, i18n.Errorf("--%s needs a value", bare.GetFlag().Name))
	}
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		return usageError{i18n.Errorf("--%s: %v", invalid.GetFlag().Name, valueError(invalid))}
	}
	return misuse(cmd, i18n.Errorf("a flag is written --name or --name=value"))
}

// valueError translates the complaints of pflag's own types. Ours already speak the user's language.
func valueError(invalid *pflag.InvalidValueError) error {
	switch invalid.GetFlag().Value.Type() {
	case "int", "int64", "uint", "uint64":
		return i18n.Errorf("%q is not a whole number", invalid.GetValue())
	case "float64":
		return i18n.Errorf("%q is not a number", invalid.GetValue())
	case "bool":
		return i18n.Errorf("%q is neither true nor false", invalid.GetValue())
	}
	return invalid.Unwrap()
}
