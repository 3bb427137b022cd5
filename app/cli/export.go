package cli

import (
	"image"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"meshplan/app/mappicture"
	"meshplan/canvas"
	"meshplan/canvas/ground"
	"meshplan/canvas/paint"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/storage/cause"
	"meshplan/storage/export"
	"meshplan/storage/safefile"
)

type exportCommand struct {
	*session
	links, noLinks     bool
	backbone, contacts bool
	colouring          *canvas.Colouring
	widthPx, heightPx  *int
}

// exported is the JSON of the export command.
type exported struct {
	File         string `json:"file"`
	Nodes        int    `json:"nodes"`
	Links        int    `json:"links"`
	Areas        int    `json:"areas"`
	Routes       int    `json:"routes"`
	LinksLeftOut int    `json:"links_left_out"`
}

func newExportCommand(s *session) *cobra.Command {
	c := &exportCommand{session: s}
	cmd := &cobra.Command{
		Use:   "export SCENE FILE",
		Short: i18n.T("Write nodes and links, or the map, to a file"),
		Long:  i18n.T("The extension chooses the format. A .csv is the table of nodes; .geojson, .kml, .kmz and .gpx hold nodes and links; .png is the map. Nodes import again with all their settings."),
		Example: "meshplan export hills.meshplan nodes.csv\n" +
			"meshplan export hills.meshplan links.csv --links\n" +
			"meshplan export hills.meshplan hills.kmz",
		RunE: c.run,
	}
	cmd.Flags().BoolVar(&c.links, "links", false, i18n.T("write the table of links to a .csv, in place of the nodes"))
	cmd.Flags().BoolVar(&c.noLinks, "no-links", false, i18n.T("leave the links out"))
	cmd.Flags().BoolVar(&c.backbone, "backbone", false, i18n.T("draw on a .png only the links that hold the mesh together"))
	colourings := model.OneOf(canvas.Colourings)
	names := choiceTexts(colourings.Choices(nil))
	c.colouring = codecFlag(cmd, "colour", "", i18n.T("what the colour of a node says on a .png: %s", strings.Join(names, ", ")), colourings)
	completeFlag(cmd, "colour", names...)
	cmd.Flags().BoolVar(&c.contacts, "contacts", false, i18n.T("put in each site's contact, which is otherwise left out"))
	c.widthPx = countFlag(cmd, "width", "2400", 800, 8000, i18n.T("the width of a .png in pixels"))
	c.heightPx = countFlag(cmd, "height", "1600", 400, 8000, i18n.T("the height of a .png in pixels"))
	s.writes(cmd, fileAfterScene)
	return cmd
}

func (c *exportCommand) run(cmd *cobra.Command, args []string) error {
	scenePath, path := args[0], args[1]
	write := c.writeData
	switch extension := export.Extension(path); {
	case c.links && c.noLinks:
		return misuse(cmd, i18n.Errorf("give either --links or --no-links"))
	case extension == ".png":
		write = c.writeMap
	case c.backbone || *c.colouring != canvas.Plain:
		return misuse(cmd, i18n.Errorf("--colour and --backbone are for a .png"))
	case extension == ".pdf":
		return i18n.Errorf("a PDF is written by the report command")
	case !export.Supports(path):
		return i18n.Errorf("%s: the name must end in one of %s", path, strings.Join(export.Extensions, ", ")+", .png")
	}
	if err := checkNotScene(scenePath, path); err != nil {
		return err
	}
	written, err := write(scenePath, path)
	if err != nil {
		return err
	}
	if written.LinksLeftOut > 0 {
		c.warn(i18n.T("A map file holds the strongest %d links; a .csv with --links holds them all.", written.Links))
	}
	listed := exported{
		File: path, Nodes: written.Nodes, Links: written.Links, Areas: written.Areas, Routes: written.Routes,
		LinksLeftOut: written.LinksLeftOut,
	}
	return c.result(listed, func() { c.print(i18n.T("Wrote %s.", path)) })
}

// fileAfterScene is the output of a command that is given SCENE FILE. The scene itself has a refusal of its own.
func fileAfterScene(args []string) []string {
	if checkNotScene(args[0], args[1]) != nil {
		return nil
	}
	return args[1:2]
}

func checkNotScene(scenePath, path string) error {
	if safefile.Target(scenePath) == safefile.Target(path) {
		return i18n.Errorf("%s is the scene itself; choose another name", path)
	}
	return nil
}

func (c *exportCommand) writeData(scenePath, path string) (_ export.Written, err error) {
	plan := export.Plan{Contacts: c.contacts}
	if c.noLinks || export.Extension(path) == ".csv" && !c.links {
		plan.Scene, plan.Ground, err = c.loadWithTerrain(scenePath)
	} else if plan.Links, err = c.loadLinks(scenePath); err == nil {
		plan.Scene, plan.Ground = plan.Links.Scene, plan.Links.Ground
	}
	if err != nil {
		return export.Written{}, err
	}
	return export.Write(c.ctx, path, plan, c.progress(i18n.T("Export")))
}

func (c *exportCommand) writeMap(scenePath, path string) (export.Written, error) {
	table, err := c.loadLinks(scenePath)
	if err != nil {
		return export.Written{}, err
	}
	// A larger picture is a sharper one of the same layout.
	scale := max(1, min(float64(*c.widthPx)/1200, float64(*c.heightPx)/800))
	m := ground.New(c.mapGround(table.Scene), paint.Light)
	view, err := mappicture.Overview(table, m, image.Pt(*c.widthPx, *c.heightPx), scale)
	if err != nil {
		return export.Written{}, err
	}
	mappicture.AddPlan(view, table.Scene)
	view.Still.Hide.Links, view.Still.Hide.Spare, view.Still.Colouring = c.noLinks, c.backbone, *c.colouring
	return export.Written{}, mappicture.Save(c.ctx, path, *view, table)
}

// mapGround is the map under a scene, as the window shows it. The consent to go online is the window's alone.
func (s *session) mapGround(scene *model.Scene) ground.Sources {
	preferences := s.preferences
	preferences.Online = false
	var telling sync.Mutex // tiles are painted on several goroutines
	return mappicture.Ground(s.workspace, preferences, scene, func(err error) {
		telling.Lock()
		defer telling.Unlock()
		s.warn(cause.Text(err))
	})
}
