package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/paulmach/orb"
	"github.com/spf13/cobra"

	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/terrain"
	"meshplan/storage/cause"
	"meshplan/storage/elevation"
	"meshplan/storage/mapdata"
)

// regionFlags adds the flags that choose how much of a scene's ground is meant.
func regionFlags(cmd *cobra.Command) func(*model.Scene) terrain.Region {
	linksOnly := cmd.Flags().Bool("links", false, i18n.T("only the ground at the nodes and along the paths between them"))
	marginM := lengthFlag(cmd, "margin", strconv.Itoa(elevation.DefaultMarginM/1000)+"km", i18n.T("how far to go beyond the outermost nodes"))
	return func(scene *model.Scene) terrain.Region {
		if *linksOnly {
			return elevation.LinksRegion(scene)
		}
		return elevation.SceneRegion(scene, *marginM)
	}
}

// requestFlags adds the flags that choose a download's area: a scene's, or one between two corners.
func (s *session) requestFlags(cmd *cobra.Command) func(args []string) (mapdata.Request, error) {
	regionOf := regionFlags(cmd)
	from := positionFlag(cmd, "from", i18n.T("one corner of an area, instead of a scene"))
	to := positionFlag(cmd, "to", i18n.T("the opposite corner of the area"))
	return func(args []string) (mapdata.Request, error) {
		request := mapdata.Request{From: s.preferences.Addresses()}
		corners := cmd.Flags().Changed("from")
		if corners != cmd.Flags().Changed("to") || corners == (len(args) > 0) {
			return request, misuse(cmd, i18n.Errorf("name a scene, or give an area with both --from and --to"))
		}
		if corners {
			one, oneErr := s.locate("from", *from, model.NewScene())
			other, otherErr := s.locate("to", *to, model.NewScene())
			request.Region = terrain.Around([]orb.Point{one.At, other.At}, 0)
			return request, cmp.Or(oneErr, otherErr)
		}
		scene, err := s.load(args[0])
		if err != nil {
			return request, err
		}
		request.Region, request.Packed = regionOf(scene), scene.Terrain
		return request, nil
	}
}

func dryRunFlag(cmd *cobra.Command) *bool {
	return cmd.Flags().Bool("dry-run", false, i18n.T("only say how much would be downloaded"))
}

func (s *session) planDownload(request mapdata.Request) (mapdata.Plan, error) {
	data, err := s.workspace.MapData()
	if err != nil {
		return mapdata.Plan{}, err
	}
	return data.Plan(s.ctx, request)
}

func newDownloadCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "download [SCENE]",
		Short: i18n.T("Get the terrain, the map and the land cover of a scene's area"),
		Long: i18n.T("Says the size first. What is stored already is skipped, so running it again resumes a download. If one source fails, the others are still fetched.") +
			" " + i18n.T("The preferences terrain_url, map_url and cover_url name other servers, as do MESHPLAN_TERRAIN_URL, MESHPLAN_MAP_URL and MESHPLAN_COVER_URL."),
		Example: "meshplan download hills.meshplan --dry-run\n" +
			"meshplan download hills.meshplan --margin 30km\n" +
			"meshplan download --from 42.4,1.4 --to 42.7,1.8 --only map",
	}
	requestOf := s.requestFlags(cmd)
	var only []mapdata.Kind
	cmd.Flags().Var(&flagValue{kind: "terrain|map|cover", set: func(text string) error {
		for word := range strings.SplitSeq(text, ",") {
			name, err := parseChoice(strings.TrimSpace(word), kindNames()...)
			if err != nil {
				return err
			}
			only = append(only, mapdata.Kinds()[slices.Index(kindNames(), name)])
		}
		return nil
	}}, "only", i18n.T("get only this; may be given twice"))
	completeFlag(cmd, "only", kindNames()...)
	dryRun := dryRunFlag(cmd)

	cmd.RunE = func(_ *cobra.Command, args []string) error {
		request, err := requestOf(args)
		if err != nil {
			return err
		}
		request.Kinds = slices.DeleteFunc(mapdata.Kinds(), func(k mapdata.Kind) bool { return only != nil && !slices.Contains(only, k) })
		plan, err := s.planDownload(request)
		if err != nil {
			return err
		}
		return s.download(plan, *dryRun)
	}
	return cmd
}

func kindNames() (names []string) {
	for _, kind := range mapdata.Kinds() {
		names = append(names, kind.String())
	}
	return names
}

type downloadReport struct {
	Bytes   int64            `json:"bytes"` // that arrived or, in a dry run, would
	DryRun  bool             `json:"dry_run"`
	Sources []downloadSource `json:"sources"`
}

type downloadSource struct {
	Kind         string `json:"kind"`
	Host         string `json:"host"`
	Stored       bool   `json:"already_stored"`
	PlannedBytes int64  `json:"planned_bytes"`
	Bytes        int64  `json:"bytes"`
	Error        string `json:"error,omitempty"`
}

func (s *session) download(plan mapdata.Plan, dryRun bool) error {
	text := plan.Lines(mapdata.Part.Offer) + "\n" + plan.Summary()
	if !dryRun && plan.Wanted() {
		fmt.Fprintln(s.stderr, text)
		plan = plan.Run(s.ctx, s.progress(i18n.T("Downloading")))
		text = plan.Lines(mapdata.Part.Outcome)
	}
	report := downloadReport{DryRun: dryRun}
	for _, part := range plan.Parts {
		source := downloadSource{
			Kind: part.Kind.String(), Host: part.Host, Stored: part.Stored, PlannedBytes: part.Bytes, Bytes: part.GotBytes,
		}
		if dryRun && part.Wanted() {
			source.Bytes = part.Bytes
		}
		if part.Err != nil {
			source.Error = cause.Text(part.Err)
		}
		report.Bytes, report.Sources = report.Bytes+source.Bytes, append(report.Sources, source)
	}
	err := s.result(report, func() {
		for line := range strings.SplitSeq(text, "\n") {
			s.print(line)
		}
	})
	if plan.Err() != nil && !dryRun && report.Bytes > 0 {
		s.warn(i18n.T("What arrived is kept, and the same command fetches the rest."))
	}
	return errors.Join(err, cmp.Or(s.ctx.Err(), plan.Err()))
}

type terrainDownload struct {
	Zoom           int   `json:"zoom"`
	Tiles          int   `json:"tiles"`
	Missing        int   `json:"missing"`
	EstimatedBytes int64 `json:"estimated_bytes"`
	Downloaded     int   `json:"downloaded"`
	Bytes          int64 `json:"bytes"`
}

func newTerrainDownloadCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "download [SCENE]",
		Short: i18n.T("Download the terrain of a scene or an area"),
		Long:  i18n.T("Says the size first. Tiles that are stored already are skipped, so running it again resumes a download."),
		Example: "meshplan terrain download hills.meshplan --dry-run\n" +
			"meshplan terrain download hills.meshplan --margin 30km\n" +
			"meshplan terrain download --from 59.7,29.6 --to 60.2,30.8",
	}
	requestOf := s.requestFlags(cmd)
	zoom := countFlag(cmd, "zoom", strconv.Itoa(elevation.DefaultZoom), elevation.MinZoom, elevation.MaxZoom,
		i18n.T("the tiles' zoom level; each step halves the cells and takes four times the space"))
	address := cmd.Flags().String("url", "", i18n.T("the tile address, with {z}, {x} and {y}; else MESHPLAN_TERRAIN_URL, else the terrain_url preference"))
	dryRun := dryRunFlag(cmd)

	cmd.RunE = func(_ *cobra.Command, args []string) error {
		request, err := requestOf(args)
		if err != nil {
			return err
		}
		request.Kinds, request.Zoom = []mapdata.Kind{mapdata.Terrain}, model.Some(*zoom)
		request.From.Terrain = cmp.Or(*address, request.From.Terrain)
		plan, err := s.planDownload(request)
		if err != nil {
			return err
		}
		return s.downloadTerrain(plan, *dryRun)
	}
	return cmd
}

func (s *session) downloadTerrain(plan mapdata.Plan, dryRun bool) error {
	part := plan.Parts[0]
	if part.Err != nil {
		return part.Err
	}
	tiles := part.Tiles
	report := terrainDownload{Zoom: tiles.Zoom, Tiles: tiles.Tiles, Missing: len(tiles.Missing), EstimatedBytes: part.Bytes}
	if dryRun || !plan.Wanted() {
		return s.result(report, func() { s.print(tiles.Summary()) })
	}
	fmt.Fprintln(s.stderr, tiles.Summary())
	part = plan.Run(s.ctx, s.progress(i18n.T("Downloading terrain"))).Parts[0]
	got := elevation.Downloaded{Tiles: part.GotTiles, Bytes: part.GotBytes}
	if part.Err != nil {
		if got.Tiles > 0 {
			s.warn(got.Summary() + " " + i18n.T("What arrived is kept, and the same command fetches the rest."))
		}
		return part.Err
	}
	report.Downloaded, report.Bytes = got.Tiles, got.Bytes
	return s.result(report, func() { s.print(got.Summary()) })
}
