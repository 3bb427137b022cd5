package cli

import (
	"time"

	"github.com/spf13/cobra"

	"meshplan/app/answer"
	"meshplan/canvas"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/lora"
)

// sieveFlags adds the flags that narrow a list of nodes, and returns what reads them.
func sieveFlags(cmd *cobra.Command) func() model.Sieve {
	age, share := model.OrEmpty(model.Duration), model.OrEmpty(model.Number(0, 100))
	role := codecFlag(cmd, "role", "", i18n.T("only nodes with this role"), model.OrEmpty(model.Named(lora.Roles, lora.ParseRole)))
	preset := codecFlag(cmd, "preset", "", i18n.T("only nodes on this preset"), model.OrEmpty(model.Named(lora.Presets, lora.ParsePreset)))
	heard := codecFlag(cmd, "heard-within", "", i18n.T("only nodes that were heard within this time"), age)
	silent := codecFlag(cmd, "silent-for", "", i18n.T("only nodes that were last heard longer ago than this"), age)
	use := codecFlag(cmd, "min-channel-use", "", i18n.T("only nodes that report at least this channel use, in percent"), share)
	airtime := codecFlag(cmd, "min-airtime", "", i18n.T("only nodes that report at least this airtime, in percent"), share)
	completeFlag(cmd, "role", choiceTexts(model.NodeSettings.Find("role").Choices(nil))...)
	completeFlag(cmd, "preset", choiceTexts(model.NodeSettings.Find("preset").Choices(nil))...)
	return func() model.Sieve {
		return model.Sieve{
			Role: *role, Preset: *preset, HeardWithin: *heard, SilentFor: *silent,
			LeastChannelUsePct: *use, LeastAirtimePct: *airtime,
		}
	}
}

// printActivity lists nodes by what their feed knew of them.
func (s *session) printActivity(nodes []*model.Node) {
	percent := func(pct model.Opt[float64]) answer.Cell {
		if !pct.Set {
			return answer.NoFigure("")
		}
		return answer.Figure(pct.Value, i18n.Fixed(pct.Value, 1)+" %")
	}
	table := answer.Titled(i18n.T("Node number"), i18n.T("Name"), i18n.T("Role"),
		canvas.ByLastHeard.Label().String(), canvas.ByChannelUse.Label().String(), canvas.ByAirtime.Label().String())
	for _, n := range nodes {
		activity, heard := n.Activity(), ""
		if !activity.LastHeard.IsZero() {
			heard = activity.LastHeard.UTC().Format(time.DateTime) + " UTC"
		}
		table.Add(answer.Words(n.ID.String()), answer.Words(n.Label()), answer.Words(n.Role.String()), answer.Words(heard),
			percent(activity.ChannelUsePct), percent(activity.AirtimePct))
	}
	s.printTable(table)
}
