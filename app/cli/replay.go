package cli

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"meshplan/app/answer"
	"meshplan/model/i18n"
	"meshplan/model/sim/script"
	"meshplan/storage/traffic"
)

// replayListing is the JSON line of one case.
type replayListing struct {
	ID json.RawMessage `json:"id"`
	*script.Recording
}

func newReplayCommand(s *session) *cobra.Command {
	return &cobra.Command{
		Use:   "replay FILE.jsonl",
		Short: i18n.T("Run scripted meshes, to compare with the real firmware"),
		Long:  i18n.T("Each line of the file is a scenario that gives the nodes, links, losses and messages. Prints every frame and the final routes of each; under --json, a line for each."),
		RunE: func(_ *cobra.Command, args []string) error {
			cases, err := traffic.LoadCases(args[0])
			if err != nil {
				return err
			}
			for _, c := range cases {
				recording, err := script.Run(s.ctx, c.Scenario, s.seed.Or(1))
				if err != nil {
					return err
				}
				if err := s.result(replayListing{c.ID, recording}, func() { s.printRecording(c.ID, recording) }); err != nil {
					return err
				}
			}
			return nil
		},
	}
}

func (s *session) printRecording(id json.RawMessage, r *script.Recording) {
	column := func(title string) answer.Column { return answer.Column{Title: title} }
	frames := answer.Table{Columns: answer.Each([]string{
		i18n.T("Start, ms"), i18n.T("End, ms"), i18n.T("Transmitter"), i18n.T("Packet"), i18n.T("Bytes"),
		i18n.T("Hop limit"), "ACK", i18n.T("Next hop"),
	}, column)}
	whole := func(value int) answer.Cell { return answer.Figure(float64(value), strconv.Itoa(value)) }
	for _, f := range r.Frames {
		frames.Add(
			whole(int(f.Start)), whole(int(f.End)), answer.Words(f.Transmitter), answer.Words(f.From+" → "+f.To), whole(f.Bytes),
			answer.Words(fmt.Sprintf("%d/%d", f.HopLimit, f.HopStart)), answer.Words(yesOrNo(f.WantAck)),
			answer.Words(fmt.Sprintf("0x%02x", f.NextHop)),
		)
	}
	routes := answer.Table{Columns: answer.Each([]string{i18n.T("Routes of"), i18n.T("Destination"), i18n.T("Next hop")}, column)}
	for _, name := range slices.Sorted(maps.Keys(r.NextHops)) {
		for _, toward := range slices.Sorted(maps.Keys(r.NextHops[name])) {
			routes.Add(answer.Words(name), answer.Words(toward), answer.Words(fmt.Sprintf("0x%02x", r.NextHops[name][toward])))
		}
	}
	lines := []string{i18n.T("Case %s: %s", string(id), i18n.T("%d frames", len(r.Frames)))}
	lines = appendSection(lines, answer.Section{Table: frames})
	lines = appendSection(lines, answer.Section{Table: routes})
	s.print(append(lines, "")...)
}
