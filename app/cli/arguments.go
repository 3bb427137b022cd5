package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"meshplan/app/answer"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/storage/scenefile"
)

// parameter is one word of a Use line: SCENE, [TO], FILE... or [NODE...].
type parameter struct {
	name               string
	optional, repeated bool
}

// parameters reads a Use line up to its first flag.
func parameters(cmd *cobra.Command) (all []parameter) {
	for _, word := range strings.Fields(cmd.Use)[1:] {
		name := strings.Trim(word, "[].")
		if strings.HasPrefix(name, "-") {
			break
		}
		all = append(all, parameter{name, strings.HasPrefix(word, "["), strings.Contains(word, "...")})
	}
	return all
}

// followUseLines gives each command the argument check and completion that its Use line implies,
// unless it has its own.
func followUseLines(cmd *cobra.Command) {
	if cmd.Args == nil {
		cmd.Args = checkArgs
	}
	if cmd.ValidArgsFunction == nil && cmd.ValidArgs == nil {
		cmd.ValidArgsFunction = completeArg
	}
	cmd.Flags().VisitAll(func(f *pflag.Flag) {
		if kind, _ := pflag.UnquoteUsage(f); kind == "NODE" {
			_ = cmd.RegisterFlagCompletionFunc(f.Name, completeNode) // refused if it has its own
		}
	})
	if !cmd.Runnable() { // cobra checks the arguments of runnable commands only
		cmd.RunE = func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
	}
	for _, child := range cmd.Commands() {
		followUseLines(child)
	}
}

func checkArgs(cmd *cobra.Command, args []string) error {
	wanted := parameters(cmd)
	if len(args) > len(wanted) && !slices.ContainsFunc(wanted, func(p parameter) bool { return p.repeated }) {
		if cmd.HasSubCommands() {
			return unknownCommand(cmd, args[0])
		}
		return usageError{i18n.Errorf("too many arguments for %s; put a name with spaces in quotes", useLine(cmd))}
	}
	required := slices.DeleteFunc(wanted, func(p parameter) bool { return p.optional })
	if len(args) < len(required) {
		return usageError{i18n.Errorf("%s is missing: %s", required[len(args)].name, useLine(cmd))}
	}
	return checkRequiredFlags(cmd)
}

// useLine is the whole command with its parameters.
func useLine(cmd *cobra.Command) string {
	return cmd.CommandPath() + strings.TrimPrefix(cmd.Use, cmd.Name())
}

func completeArg(cmd *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	wanted := parameters(cmd)
	if len(wanted) == 0 || len(args) >= len(wanted) && !wanted[len(wanted)-1].repeated {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	switch wanted[min(len(args), len(wanted)-1)].name {
	case "SCENE":
		return []string{strings.TrimPrefix(scenefile.Extension, ".")}, cobra.ShellCompDirectiveFilterFileExt
	case "NODE", "A", "B", "FROM", "TO":
		return completeNode(cmd, args, typed)
	}
	return nil, cobra.ShellCompDirectiveDefault
}

// sceneToComplete is the scene that is the first argument, or an empty one if that does not open.
func sceneToComplete(args []string) *model.Scene {
	if len(args) > 0 {
		if scene, _, err := scenefile.Open(args[0]); err == nil {
			return scene
		}
	}
	return model.NewScene()
}

func completeNode(_ *cobra.Command, args []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
	return answer.Each(sceneToComplete(args).Nodes, func(n *model.Node) string { return model.OneLine(n.Label()) }), cobra.ShellCompDirectiveNoFileComp
}

func completeDevice(_ *cobra.Command, args []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
	return answer.Each(sceneToComplete(args).AllDevices(), func(d model.Device) string { return model.OneLine(d.ID) }), cobra.ShellCompDirectiveNoFileComp
}

func completeCommand(cmd *cobra.Command, args []string, _ string) (names []cobra.Completion, _ cobra.ShellCompDirective) {
	if parent, _, err := cmd.Root().Find(args); err == nil {
		for _, child := range parent.Commands() {
			if child.IsAvailableCommand() {
				names = append(names, child.Name())
			}
		}
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}
