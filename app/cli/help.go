package cli

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rivo/uniseg"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"meshplan/model/i18n"
)

const (
	helpWidth  = 100
	helpIndent = 32 // where the descriptions of flags begin

	// headingAnnotation puts a flag under a heading of its own in the help.
	headingAnnotation = "heading"
)

func newHelpCommand(s *session) *cobra.Command {
	return &cobra.Command{
		Use:     "help [COMMAND...]",
		Short:   i18n.T("Explain a command"),
		GroupID: i18n.T("The program"),

		ValidArgsFunction: completeCommand,
		RunE: func(help *cobra.Command, args []string) error {
			cmd, rest, err := help.Root().Find(args)
			if err != nil {
				return err
			}
			if len(rest) > 0 {
				return unknownCommand(cmd, rest[0])
			}
			s.printHelp(cmd)
			return nil
		},
	}
}

// printHelp stands in for cobra's help, whose headings and defaults are English only.
func (s *session) printHelp(cmd *cobra.Command) {
	s.print(cmd.Short + ".")
	if cmd.Long != "" {
		s.print("")
		for paragraph := range strings.SplitSeq(cmd.Long, "\n") {
			s.print(wrap(paragraph, helpWidth)...)
		}
	}
	usage := []string{useLine(cmd)}
	if cmd.HasAvailableSubCommands() {
		usage = append(usage, cmd.CommandPath()+" COMMAND ...")
	}
	s.printSection(i18n.T("Usage"), usage)
	if cmd.Example != "" {
		var examples []string
		for line := range strings.Lines(cmd.Example) {
			examples = append(examples, strings.TrimSpace(line))
		}
		s.printSection(i18n.T("Examples"), examples)
	}
	s.printCommands(cmd)
	cmd.Flags().SortFlags = false
	s.printFlags(i18n.T("Flags"), cmd.LocalFlags())
	s.printFlags(i18n.T("Flags of every command"), cmd.InheritedFlags())
}

func (s *session) printSection(title string, lines []string) {
	s.print("", title+":")
	for _, line := range lines {
		s.print("  " + line)
	}
}

// sections gathers lines under titles, in the order that the titles first come.
type sections struct {
	titles []string
	lines  map[string][]string
}

func (all *sections) add(title string, lines ...string) {
	if all.lines == nil {
		all.lines = map[string][]string{}
	}
	if !slices.Contains(all.titles, title) {
		all.titles = append(all.titles, title)
	}
	all.lines[title] = append(all.lines[title], lines...)
}

func (s *session) printSections(all sections) {
	for _, title := range all.titles {
		s.printSection(title, all.lines[title])
	}
}

func (s *session) printCommands(parent *cobra.Command) {
	const nameWidth = 14
	var all sections
	for _, cmd := range parent.Commands() {
		if !cmd.Hidden {
			all.add(cmp.Or(cmd.GroupID, i18n.T("Commands")), hanging(cmd.Name(), cmd.Short, nameWidth)...)
		}
	}
	s.printSections(all)
}

func (s *session) printFlags(title string, flags *pflag.FlagSet) {
	var all sections
	flags.VisitAll(func(f *pflag.Flag) {
		if !f.Hidden {
			all.add(cmp.Or(strings.Join(f.Annotations[headingAnnotation], ""), title), describeFlag(f)...)
		}
	})
	s.printSections(all)
}

func describeFlag(f *pflag.Flag) []string {
	kind, usage := pflag.UnquoteUsage(f)
	if own, renamed := map[string]string{"string": "TEXT", "strings": "LIST", "int": "N", "uint": "N", "float": "N"}[kind]; renamed {
		kind = own
	}
	name := "--" + f.Name
	if f.Shorthand != "" {
		name = "-" + f.Shorthand + ", " + name
	}
	if f.NoOptDefVal == "" {
		name += " " + kind
	}
	if !slices.Contains([]string{"", "0", "false", "[]"}, f.DefValue) {
		usage = i18n.T("%s (default %s)", usage, f.DefValue)
	}
	return hanging(name, usage, helpIndent)
}

// hanging sets a description beside a name, or below one that is too long.
func hanging(name, description string, indent int) (lines []string) {
	if len(name)+2 > indent {
		lines, name = []string{name}, ""
	}
	for _, line := range wrap(description, helpWidth-indent-2) {
		lines, name = append(lines, name+strings.Repeat(" ", indent-len(name))+line), ""
	}
	return lines
}

func wrap(text string, width int) []string {
	lines := []string{""}
	for i, word := range strings.Split(text, " ") {
		last := &lines[len(lines)-1]
		switch {
		case i == 0:
			*last = word
		case uniseg.StringWidth(*last+" "+word) <= width:
			*last += " " + word
		default:
			lines = append(lines, word)
		}
	}
	return lines
}
