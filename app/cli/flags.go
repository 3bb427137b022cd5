package cli

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"meshplan/app/question"
	"meshplan/model"
	"meshplan/model/enum"
	"meshplan/model/i18n"
)

// flagValue is a flag that a function reads.
type flagValue struct {
	kind string // stands for the value in the help
	text string // the default, then what was given
	set  func(text string) error
	// files is nil unless the flag names an output. It lists what is written for a path.
	files func(path string) []string
}

func (v *flagValue) Type() string   { return v.kind }
func (v *flagValue) String() string { return v.text }

const lengthKind = "LENGTH"

func (v *flagValue) Set(text string) error {
	v.text = text
	return v.set(text)
}

// parsedFlag adds a flag of any type. Its default is written as a user would write it, or "" for none.
// Here and below, cmd.Flags().Changed(name) tells whether the flag was given.
func parsedFlag[V any](cmd *cobra.Command, name, kind, preset, usage string, parse func(string) (V, error)) *V {
	value := new(V)
	flag := &flagValue{kind: kind, set: func(text string) (err error) {
		*value, err = parse(text)
		return err
	}}
	if preset != "" {
		if err := flag.Set(preset); err != nil {
			panic(err) // a literal, and every test builds every command
		}
	}
	cmd.Flags().Var(flag, name, usage)
	return value
}

// codecFlag is parsedFlag for a codec that needs no scene.
func codecFlag[V any](cmd *cobra.Command, name, preset, usage string, codec model.Codec[V]) *V {
	parse := func(text string) (V, error) { return codec.Parse(nil, text) }
	return parsedFlag(cmd, name, settingKinds[codec.Kind], preset, usage, parse)
}

// lengthFlag takes 30, 30km, 100ft or 12mi, and gives metres that are not negative.
func lengthFlag(cmd *cobra.Command, name, preset, usage string) *float64 {
	return codecFlag(cmd, name, preset, usage, model.AnyLength)
}

// numberFlag takes a finite number from low to high, with a decimal point or comma.
func numberFlag(cmd *cobra.Command, name, preset string, low, high float64, usage string) *float64 {
	return codecFlag(cmd, name, preset, usage, model.Number(low, high))
}

// countFlag takes a whole number from low to high.
func countFlag(cmd *cobra.Command, name, preset string, low, high int, usage string) *int {
	return codecFlag(cmd, name, preset, usage, model.Integer(low, high))
}

// durationFlag takes 90s, 1h30m, 1.5h or 7d, above zero.
func durationFlag(cmd *cobra.Command, name, preset, usage string) *time.Duration {
	return parsedFlag(cmd, name, "DURATION", preset, usage, model.ParseDuration)
}

// valueFlag takes the name of one of an enumeration's values, and completes them.
func valueFlag[V fmt.Stringer](cmd *cobra.Command, name string, values []V, usage string) *model.Opt[V] {
	names := make([]string, len(values))
	for i, v := range values {
		names[i] = v.String()
	}
	defer completeFlag(cmd, name, names...)
	return parsedFlag(cmd, name, strings.Join(names, "|"), "", usage, func(text string) (model.Opt[V], error) {
		value, err := enum.Parse(text, values)
		return model.Some(value), err
	})
}

// outputFlag takes the name of a file of one kind to write, so that a slip cannot overwrite a scene.
func outputFlag(cmd *cobra.Command, name, usage string, extensions ...string) *string {
	return fileFlag(cmd, question.Output{Key: name, Help: usage, Extensions: extensions})
}

func fileFlag(cmd *cobra.Command, output question.Output) *string {
	kind := "FILE"
	if len(output.Extensions) == 1 {
		kind += output.Extensions[0]
	}
	path := parsedFlag(cmd, output.Key, kind, "", output.Help, func(path string) (string, error) { return path, output.Check(path) })
	value := cmd.Flags().Lookup(output.Key).Value.(*flagValue)
	value.files = output.Files
	if value.files == nil {
		value.files = func(path string) []string { return []string{path} }
	}
	return path
}

func parseChoice(text string, choices ...string) (string, error) {
	index := slices.IndexFunc(choices, func(choice string) bool { return strings.EqualFold(choice, text) })
	if index < 0 {
		return "", i18n.Errorf("%q is not one of %s", text, strings.Join(choices, ", "))
	}
	return choices[index], nil
}

func completeFlag(cmd *cobra.Command, name string, choices ...string) {
	// This fails only for a flag that does not exist, and the caller has just added it.
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
}

// requireFlags makes a command refuse to run without these flags, which it must already have.
func requireFlags(cmd *cobra.Command, names ...string) {
	for _, name := range names {
		if err := cmd.MarkFlagRequired(name); err != nil {
			panic(err) // every test builds every command
		}
	}
}

// checkRequiredFlags comes before cobra's own check, which speaks only English.
func checkRequiredFlags(cmd *cobra.Command) (err error) {
	cmd.Flags().VisitAll(func(f *pflag.Flag) {
		if err == nil && !f.Changed && f.Annotations[cobra.BashCompOneRequiredFlag] != nil {
			err = misuse(cmd, i18n.Errorf("--%s is required", f.Name))
		}
	})
	return err
}
