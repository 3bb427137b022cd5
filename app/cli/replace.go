package cli

import (
	"os"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"meshplan/model/i18n"
)

// outputs lists the files that a command would write, given its arguments. Those that are not asked for are "".
type outputs func(args []string) []string

// writes says that a command writes some files, which guardOutputs then protects.
func (s *session) writes(cmd *cobra.Command, list outputs) {
	if s.outputs == nil {
		s.outputs = map[*cobra.Command][]outputs{}
	}
	s.outputs[cmd] = append(s.outputs[cmd], list)
}

// guardOutputs makes every command that writes files refuse, before it does any work, to replace one that is
// somebody else's, unless it is given --force.
func (s *session) guardOutputs(cmd *cobra.Command) {
	for _, child := range cmd.Commands() {
		s.guardOutputs(child)
	}
	lists, run := append(flagOutputs(cmd), s.outputs[cmd]...), cmd.RunE
	if len(lists) == 0 {
		return
	}
	force := cmd.Flags().Bool("force", false, i18n.T("replace a file even if Meshplan did not write it, or it was edited since"))
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		before := map[string]os.FileInfo{}
		for _, list := range lists {
			for _, path := range list(args) {
				before[path], _ = os.Stat(path) // writing reports what is wrong with a path
				if old := before[path]; !*force && holdsData(old) && !s.workspace.IsOutput(path) {
					return i18n.Errorf("%s was not written by Meshplan, or has been edited since; choose another name, or give --force to replace it", path)
				}
			}
		}
		defer s.noteOutputs(before)
		return run(cmd, args)
	}
}

func holdsData(file os.FileInfo) bool {
	return file != nil && file.Mode().IsRegular() && file.Size() > 0
}

// noteOutputs remembers the files that are no longer the ones that were there before.
func (s *session) noteOutputs(before map[string]os.FileInfo) {
	for path, old := range before {
		now, _ := os.Stat(path)
		if holdsData(now) && (old == nil || !old.ModTime().Equal(now.ModTime()) || !os.SameFile(old, now)) {
			_ = s.workspace.NoteOutput(path) // without the note, the next command asks for --force
		}
	}
}

func flagOutputs(cmd *cobra.Command) (lists []outputs) {
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if value, ok := flag.Value.(*flagValue); ok && value.files != nil {
			lists = append(lists, func([]string) []string { return value.files(value.text) })
		}
	})
	return lists
}
