package cli

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"meshplan/model/i18n"
	"meshplan/model/mesh"
	"meshplan/model/sim"
	"meshplan/model/sim/study"
	"meshplan/storage/sheet"
	"meshplan/storage/traffic"
)

// trafficFlags say what a study simulates.
type trafficFlags struct {
	cmd                          *cobra.Command
	duration                     *time.Duration
	runs, textBytes              *int
	chat, directPct, linkErrorDB *float64
	path, encoding               string
	periodic                     bool
}

func newTrafficFlags(cmd *cobra.Command, usual study.Options, leastRuns int) *trafficFlags {
	f, flags := &trafficFlags{cmd: cmd}, cmd.Flags()
	f.duration = durationFlag(cmd, "duration", "1h", i18n.T("how long the traffic lasts; unless given, long enough for the whole traffic file"))
	f.runs = countFlag(cmd, "runs", fmt.Sprint(usual.Runs), leastRuns, study.MaxRuns, i18n.T("how many runs, each with luck of its own"))
	flags.StringVar(&f.path, "traffic", "", i18n.T("send only the messages in this `FILE.csv`: at_ms, from, to, text_bytes, want_ack"))
	flags.StringVar(&f.encoding, "encoding", "", i18n.T("the encoding of text that is not Unicode, such as windows-1251"))
	completeFlag(cmd, "encoding", sheet.Encodings...)
	f.chat = numberFlag(cmd, "chat", fmt.Sprint(usual.ChatPerHour), 0, study.MaxChatPerHour, i18n.T("texts an hour in the whole mesh"))
	f.directPct = numberFlag(cmd, "direct", fmt.Sprint(100*usual.DirectShare), 0, 100, i18n.T("the percentage of texts that are direct messages"))
	f.textBytes = countFlag(cmd, "text-bytes", fmt.Sprint(usual.TextBytes), 0, mesh.MaxBroadcastTextBytes, i18n.T("the length of the text"))
	flags.BoolVar(&f.periodic, "periodic", usual.Periodic, i18n.T("send NodeInfo, position and telemetry, unless --periodic=false"))
	f.linkErrorDB = numberFlag(cmd, "link-error", "0", 0, study.MaxLinkErrorDB, i18n.T("draw an error for each link and run, with this standard deviation in dB; 8 is typical"))
	return f
}

// options reads the flags, and the traffic file if they name one. Only that needs the network.
func (f *trafficFlags) options(makeNetwork func() (*sim.Network, error)) (o study.Options, err error) {
	o = study.Options{
		Duration: mesh.Time(f.duration.Milliseconds()), Runs: *f.runs, Periodic: f.periodic, ChatPerHour: *f.chat,
		DirectShare: *f.directPct / 100, TextBytes: *f.textBytes, LinkErrorDB: *f.linkErrorDB,
	}
	given := f.cmd.Flags().Changed
	if !given("traffic") {
		return o, o.Check()
	}
	for _, name := range []string{"chat", "direct", "text-bytes", "periodic"} {
		if given(name) {
			return o, misuse(f.cmd, i18n.Errorf("--%s does not go with --traffic, which replaces all other traffic", name))
		}
	}
	network, err := makeNetwork()
	if err != nil {
		return o, err
	}
	if o.Traffic, err = traffic.Load(f.path, network, f.encoding); !given("duration") {
		o.Duration = study.Span(o.Traffic)
	}
	return o, err
}
