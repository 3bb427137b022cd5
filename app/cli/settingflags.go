package cli

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"meshplan/model"
	"meshplan/model/i18n"
)

// settingFlags gives a command a flag for each setting of the model's tables. It keeps what was typed
// as text, because a device or a favourite can be checked only against a scene.
type settingFlags struct {
	cmd    *cobra.Command
	values map[string]string // by the setting's key
	names  map[string]string // a flag's name by its other spellings
}

func newSettingFlags(cmd *cobra.Command) *settingFlags {
	f := &settingFlags{cmd, map[string]string{}, map[string]string{}}
	cmd.Flags().SetNormalizeFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName {
		name = strings.ReplaceAll(name, "_", "-")
		return pflag.NormalizedName(cmp.Or(f.names[name], name))
	})
	return f
}

var unitSuffix = regexp.MustCompile(`_(db|dbm|dbi|m|deg|mhz|khz|pct|s)$`)

// flagName is a setting's key with dashes and without its unit: reference_loss_db is --reference-loss.
// The whole key works too.
func flagName(key string) string {
	return strings.ReplaceAll(unitSuffix.ReplaceAllString(key, ""), "_", "-")
}

// addSettingFlags adds the flags of a table that the command does not have yet. Each goes under its
// group's title in the help, set into the heading format.
func addSettingFlags[T any](f *settingFlags, table model.Settings[T], heading i18n.Msg) {
	for _, group := range table {
		title := heading.Format(group.Title.String())
		for _, setting := range group.Settings {
			name := flagName(setting.Key)
			if f.cmd.Flags().Lookup(name) != nil {
				continue
			}
			f.names[strings.ReplaceAll(setting.Key, "_", "-")] = name
			flag := f.cmd.Flags().VarPF(&flagValue{kind: settingKinds[setting.Kind], set: func(text string) error {
				f.values[setting.Key] = text
				return nil
			}}, name, "", settingUsage(setting))
			flag.Annotations = map[string][]string{headingAnnotation: {title}}
			if setting.Kind == model.SwitchKind {
				flag.NoOptDefVal = "true"
			}
			if choices := choiceValues(setting); choices != nil {
				completeFlag(f.cmd, name, choices...)
			} else if setting.Key == "device" {
				_ = f.cmd.RegisterFlagCompletionFunc(name, completeDevice) // as in completeFlag
			}
		}
	}
}

const switchKind = "true|false"

var settingKinds = map[model.Kind]string{
	model.TextKind: "TEXT", model.NumberKind: "N", model.LengthKind: lengthKind, model.IntegerKind: "N",
	model.SwitchKind: switchKind, model.ChoiceKind: "NAME", model.PositionKind: positionKind,
	model.ChannelsKind: "LIST", model.NodesKind: "LIST", model.PatternKind: "LIST",
	model.DurationKind: "DURATION", model.NodeKind: "NODE", model.FileKind: "FILE",
}

// choiceValues lists a setting's choices, except devices: the catalogue is long, and slow enough to
// read that no command should do so just to start.
func choiceValues[T any](setting *model.Setting[T]) (values []string) {
	if setting.Choices == nil || setting.Key == "device" {
		return nil
	}
	for _, c := range setting.Choices(nil) {
		values = append(values, c.Value)
	}
	return values
}

func settingUsage[T any](setting *model.Setting[T]) string {
	usage := setting.Label.String()
	if setting.Unit != "" {
		usage += ", " + setting.Unit.String()
	}
	usage += "."
	if setting.Help != "" {
		usage += " " + setting.Help.String()
	}
	if choices := choiceValues(setting); choices != nil {
		usage += " (" + strings.Join(choices, ", ") + ")"
	}
	return usage
}

// applySettings calls set for each setting of the table that was given, in the table's order.
func applySettings[T any](f *settingFlags, table model.Settings[T], set func(*model.Setting[T], string) error) error {
	for _, setting := range table.All() {
		if text, given := f.values[setting.Key]; given {
			if err := set(setting, text); err != nil {
				return i18n.Errorf("--%s: %v", flagName(setting.Key), model.WithoutKey(err))
			}
		}
	}
	return nil
}

// foreignFlag returns the name of a flag that was given but is not in this table, or "".
func foreignFlag[T any](f *settingFlags, table model.Settings[T]) string {
	var foreign []string
	for key := range f.values {
		if table.Find(key) == nil {
			foreign = append(foreign, flagName(key))
		}
	}
	slices.Sort(foreign)
	return cmp.Or(foreign...)
}

func (f *settingFlags) applyToScene(scene *model.Scene) (*model.Scene, error) {
	err := applySettings(f, model.SceneSettings, func(setting *model.Setting[model.Scene], text string) (err error) {
		scene, err = scene.Set(setting, text)
		return err
	})
	return scene, err
}

// joinSwitchValues turns "--enabled false" into "--enabled=false", so that a switch works both bare
// and, like every other setting, with a value.
func joinSwitchValues(root *cobra.Command, args []string) []string {
	cmd, _, _ := root.Find(args)
	joined := []string{} // not nil, for which cobra would read os.Args
	for i := 0; i < len(args); i++ {
		arg := args[i]
		name, isFlag := strings.CutPrefix(arg, "--")
		if flag := cmd.Flags().Lookup(name); isFlag && flag != nil && flag.Value.Type() == switchKind && i+1 < len(args) {
			if _, err := model.ParseSwitch(args[i+1]); err == nil && !strings.HasPrefix(args[i+1], "-") {
				arg, i = arg+"="+args[i+1], i+1
			}
		}
		joined = append(joined, arg)
	}
	return joined
}
