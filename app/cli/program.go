package cli

import (
	"runtime"
	"runtime/debug"

	"github.com/BurntSushi/toml"
	"github.com/spf13/cobra"

	"meshplan/model/i18n"
)

// Manifest is the text of FyneApp.toml, which holds the release's number. Only the main package can
// embed that file, so it sets this.
var Manifest string

// Version returns the release's number, and the commit that it was built from if that is known.
func Version() (release, commit string) {
	var manifest struct{ Details struct{ Version string } }
	_, _ = toml.Decode(Manifest, &manifest) // without one, the module's version serves
	release = manifest.Details.Version
	if build, ok := debug.ReadBuildInfo(); ok {
		if release == "" {
			release = build.Main.Version
		}
		for _, setting := range build.Settings {
			if setting.Key == "vcs.revision" {
				commit = setting.Value[:min(len(setting.Value), 12)]
			}
		}
	}
	return release, commit
}

func (s *session) printVersion() error {
	release, commit := Version()
	platform := runtime.GOOS + "/" + runtime.GOARCH
	return s.result(map[string]string{"version": release, "commit": commit, "platform": platform}, func() {
		if commit != "" {
			platform = commit + ", " + platform
		}
		s.print("meshplan " + release + " (" + platform + ")")
	})
}

func newCompletionCommand(s *session) *cobra.Command {
	shells := []string{"bash", "zsh", "fish", "powershell"}
	return &cobra.Command{
		Use:   "completion bash|zsh|fish|powershell",
		Short: i18n.T("Print a script that completes commands, flags and node names"),
		Example: "source <(meshplan completion bash)\n" +
			"meshplan completion fish > ~/.config/fish/completions/meshplan.fish",
		ValidArgs: shells,
		RunE: func(cmd *cobra.Command, args []string) error {
			switch shell, err := parseChoice(args[0], shells...); shell {
			case "bash":
				return cmd.Root().GenBashCompletionV2(s.stdout, true)
			case "zsh":
				return cmd.Root().GenZshCompletion(s.stdout)
			case "fish":
				return cmd.Root().GenFishCompletion(s.stdout, true)
			case "powershell":
				return cmd.Root().GenPowerShellCompletionWithDesc(s.stdout)
			default:
				return usageError{err}
			}
		},
	}
}
