package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"meshplan/app/answer"
	"meshplan/model"
	"meshplan/model/enum"
	"meshplan/model/i18n"
	"meshplan/storage/importer"
	"meshplan/storage/importer/format"
	"meshplan/storage/importer/remote"
	"meshplan/storage/safefile"
	"meshplan/storage/sheet"
)

// saintPetersburg stands in the list of sources for the EtoHost feed.
const saintPetersburg = "spb"

// importCommand is what the flags of import ask for.
type importCommand struct {
	*session
	options          importer.Options
	loader           importer.Loader
	encoding, spbURL string
	targets          []string
	dryRun, list     bool
	bind             bool
	choices          format.Choices
}

func newImportCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "import SCENE FILE|URL...",
		Short: i18n.T("Add or update nodes from files, feeds or a radio"),
		Long: i18n.T("The format is found from the content. A source is a file, a web address, a channel or Site Planner link, " +
			"a radio (a serial port or tcp://HOST), or spb for the Saint Petersburg feed. Your own files arrive switched on, " +
			"feeds and radios switched off. Importing a feed again keeps your edits."),
		Example: "meshplan import town.meshplan sites.csv\n" +
			"meshplan import town.meshplan sites.xlsx --sheet North --column Top=height_ft --dry-run\n" +
			"meshplan import town.meshplan spb --dry-run\n" +
			"meshplan import town.meshplan https://map.example.org/api/nodes --active\n" +
			"meshplan import town.meshplan nodes.json --area 52.3,13.1,52.7,13.8 --enable\n" +
			"meshplan import town.meshplan /dev/ttyUSB0\n" +
			"meshplan import town.meshplan yagi.msi --to Tower",
	}
	c, flags := &importCommand{session: s}, cmd.Flags()
	flags.BoolVar(&c.options.Enable, "enable", false, i18n.T("switch the imported nodes on"))
	flags.BoolVar(&c.options.Active, "active", false,
		i18n.T("switch on the nodes heard in the feed's last day, and give an empty scene their preset and a city's settings"))
	flags.StringVar(&c.encoding, "encoding", "", i18n.T("the encoding of text that is not Unicode, such as windows-1251"))
	flags.BoolVar(&c.dryRun, "dry-run", false, i18n.T("show what would happen to each node, and change nothing"))
	flags.BoolVar(&c.list, "list", false, i18n.T("list every node, not only those that need a look"))
	flags.StringArrayVar(&c.targets, "to", nil, i18n.T("give a channel link, a configuration or an antenna pattern to this `NODE`; may be repeated"))
	flags.BoolVar(&c.options.ToScene, "to-scene", false, i18n.T("give a configuration's radio settings to the scene"))
	flags.BoolVar(&c.options.AdoptRegion, "adopt-region", false, i18n.T("give the scene the source's region"))
	flags.BoolVar(&c.options.Waypoints.Value, "waypoints", false,
		i18n.T("make nodes of the points that come with a track; --waypoints=false takes only the route"))
	flags.BoolVar(&c.bind, "bind", false, i18n.T("take a radio that stands at a planned node, or has its name, to be that node"))
	flags.StringVar(&c.spbURL, "spb-url", "", i18n.T("the `ADDRESS` of the Saint Petersburg feed, instead of the etohost_url preference"))
	flags.StringVar(&c.choices.Sheet, "sheet", "", i18n.T("the `NAME` or number of the workbook's sheet to read"))
	columns := flags.StringArray("column", nil,
		i18n.T("read a column as `HEADING=MEANING`, such as Top=height_ft, 2=lat or Power=skip; may be repeated"))
	area := parsedFlag(cmd, "area", "S,W,N,E", "", i18n.T("leave out nodes outside this box of latitudes and longitudes"), importer.ParseBox)
	origin := positionFlag(cmd, "origin", i18n.T("where a Meshtasticator plan has its x = 0, y = 0"))
	purpose := parsedFlag(cmd, "purpose", "cover|permitted|no-go", "cover", i18n.T("what imported polygons are for"),
		func(text string) (model.AreaPurpose, error) { return enum.Parse(text, model.PolygonPurposes) })
	patience := durationFlag(cmd, "timeout", remote.DefaultPatience.String(), i18n.T("how long a server or a radio may stay silent"))
	completeFlag(cmd, "encoding", sheet.Encodings...)

	cmd.RunE = func(_ *cobra.Command, args []string) error {
		c.options.Within.Value, c.options.Within.Set = *area, flags.Changed("area")
		c.options.Waypoints.Set = flags.Changed("waypoints")
		if flags.Changed("origin") {
			position, err := s.locate("origin", *origin, model.NewScene())
			if err != nil {
				return err
			}
			c.options.Origin = model.Some(position.At)
		}
		c.options.Purpose, c.loader.Patience = *purpose, *patience
		c.options.Bind = func(model.Twin) bool { return c.bind }
		if c.options.ToScene && len(c.targets) > 0 {
			return misuse(cmd, i18n.Errorf("choose either --to or --to-scene"))
		}
		if c.options.Enable && c.options.Active {
			return misuse(cmd, i18n.Errorf("choose either --enable or --active"))
		}
		var err error
		if c.choices.Columns, err = parseColumns(*columns); err != nil {
			return misuse(cmd, err)
		}
		return withColumnHint(c.run(args[0], args[1:]))
	}
	return cmd
}

func (c *importCommand) run(path string, locations []string) error {
	if _, err := safefile.Stat(path); err != nil { // before a slow download
		return err
	}
	batches, err := c.read(locations)
	if err != nil {
		return err
	}
	var preview *importer.Preview
	merge := func(scene *model.Scene) (*model.Scene, error) {
		targets, err := findNodes(scene, c.targets...)
		if err != nil {
			return nil, err
		}
		c.options.ToNodes = model.IDs(targets)
		if preview, err = importer.Merge(c.ctx, scene, batches, c.options); err != nil {
			return nil, err
		}
		for i, b := range batches { // a large feed's text and records need not outlast the merge
			batches[i] = &format.Batch{Name: b.Name, Format: b.Format, Mapping: b.Mapping}
		}
		return preview.Scene, nil
	}
	if c.dryRun {
		var scene *model.Scene
		scene, err = c.load(path)
		if err == nil {
			_, err = merge(scene)
		}
	} else {
		_, err = c.edit(path, merge)
	}
	if errors.Is(err, importer.ErrNeedsNodes) {
		return fmt.Errorf("%w (--to NODE)", err)
	} else if err != nil {
		return err
	}
	if c.json {
		return c.printJSON(newImportJSON(batches, preview))
	}
	c.printPreview(batches, preview)
	return nil
}

func (c *importCommand) read(locations []string) ([]*format.Batch, error) {
	c.loader.Progress, c.loader.Inbox = c.progress(i18n.T("Importing")), remote.Inbox(c.workspace.InboxPath())
	var sources []importer.Source
	for _, location := range locations {
		var loaded []importer.Source
		var err error
		if location == saintPetersburg {
			loaded, err = c.loader.LoadSaintPetersburg(c.ctx, cmp.Or(c.spbURL, c.preferences.SaintPetersburgAddress()))
		} else {
			loaded, err = c.loader.Load(c.ctx, location)
		}
		if err != nil {
			return nil, err
		}
		sources = append(sources, loaded...)
	}
	for i := range sources {
		sources[i].Choices = c.choices
	}
	batches, err := importer.ReadAll(sources, c.encoding)
	if err != nil {
		return nil, err
	}
	return batches, checkChoices(c.choices, batches)
}

func (c *importCommand) printPreview(batches []*format.Batch, p *importer.Preview) {
	const mostRows = 20
	for _, b := range batches {
		c.print(b.Name + ": " + b.Format)
		c.printMapping(b.Mapping)
	}
	var table answer.Table
	everything := c.list || c.dryRun
	for _, e := range p.Entries {
		if everything || len(table.Rows) <= mostRows && (e.Why != nil || len(e.Changed)+len(e.Kept) > 0) {
			table.AddWords(e.Outcome.Label().String(), e.Name, e.Detail())
		}
	}
	if !everything && len(table.Rows) > mostRows {
		table.Rows = table.Rows[:mostRows]
		table.AddWords("…", "", i18n.T("--list shows them all"))
	}
	c.printTable(table)
	c.print(p.SceneChanges...)
	c.print(p.Summary())
	for _, note := range p.Notes {
		c.print("  " + note)
	}
	if !c.bind && len(p.Twins) > 0 {
		c.askAboutTwins(p.Twins)
		c.print("  " + i18n.T("Importing with --bind merges all such pairs: %d.", len(p.Twins)))
	}
	if slices.ContainsFunc(batches, hasDoubtedColumn) {
		c.print("  " + columnHint.String())
	}
	if len(p.Asleep()) > 0 {
		c.print("  " + i18n.T("To switch on those heard in the last day, add --active."))
	}
	if p.WaypointsLeft > 0 {
		c.print("  " + i18n.T("To make nodes of them, add --waypoints."))
	}
	if p.OtherRegion.Set && !c.options.AdoptRegion {
		c.print("  " + i18n.T("To change it, add --adopt-region."))
	}
	if c.dryRun {
		c.print(i18n.T("This was a dry run: the scene is unchanged."))
	}
}

type importJSON struct {
	Formats      []string           `json:"formats"`
	Added        int                `json:"added"`
	Updated      int                `json:"updated"`
	Unchanged    int                `json:"unchanged"`
	Skipped      int                `json:"skipped"`
	Measurements int                `json:"measurements"`
	Areas        int                `json:"areas"`
	Routes       int                `json:"routes"`
	Entries      []importEntryJSON  `json:"entries"`
	Notes        []string           `json:"notes"`
	Twins        []listedTwin       `json:"twins,omitempty"`
	Columns      []importColumnJSON `json:"columns,omitempty"`
}

type importEntryJSON struct {
	Outcome string `json:"outcome"`
	ID      string `json:"id,omitempty"`
	Name    string `json:"name"`
	Detail  string `json:"detail,omitempty"`
}

func newImportJSON(batches []*format.Batch, p *importer.Preview) importJSON {
	out := importJSON{
		Added: p.Count(importer.Added), Updated: p.Count(importer.Updated), Unchanged: p.Count(importer.Unchanged),
		Skipped: p.Count(importer.Skipped), Measurements: p.Measurements, Areas: p.Areas, Routes: p.Routes,
		Columns: columnsJSON(batches),
		Entries: make([]importEntryJSON, len(p.Entries)), Notes: append(append([]string{}, p.SceneChanges...), p.Notes...),
		Twins: listTwins(p.Twins),
	}
	for _, b := range batches {
		out.Formats = append(out.Formats, b.Format)
	}
	for i, e := range p.Entries {
		out.Entries[i] = (importEntryJSON{Outcome: e.Outcome.String(), Name: e.Name, Detail: e.Detail()})
		if e.Node != nil {
			out.Entries[i].ID = e.Node.ID.String()
		}
	}
	return out
}
