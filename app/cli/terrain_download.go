package cli

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/paulmach/orb"
	"github.com/spf13/cobra"

	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/terrain"
	"meshplan/storage/elevation"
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
	regionOf := regionFlags(cmd)
	from := positionFlag(cmd, "from", i18n.T("one corner of an area, instead of a scene"))
	to := positionFlag(cmd, "to", i18n.T("the opposite corner of the area"))
	zoom := countFlag(cmd, "zoom", strconv.Itoa(elevation.DefaultZoom), elevation.MinZoom, elevation.MaxZoom,
		i18n.T("the tiles' zoom level; each step halves the cells and takes four times the space"))
	address := cmd.Flags().String("url", "", i18n.T("the tile address, with {z}, {x} and {y}; else MESHPLAN_TERRAIN_URL, else the terrain_url preference"))
	dryRun := cmd.Flags().Bool("dry-run", false, i18n.T("only say how much would be downloaded"))

	cmd.RunE = s.withStore(func(store *elevation.Store, args []string) error {
		region := terrain.Around([]orb.Point{*from, *to}, 0)
		if area := cmd.Flags().Changed("from"); area != cmd.Flags().Changed("to") || area == (len(args) > 0) {
			return misuse(cmd, i18n.Errorf("name a scene, or give an area with both --from and --to"))
		} else if !area {
			scene, err := s.load(args[0])
			if err != nil {
				return err
			}
			region = regionOf(scene)
		}
		plan, err := store.Plan(region, *zoom)
		if err != nil {
			return err
		}
		report := terrainDownload{Zoom: plan.Zoom, Tiles: plan.Tiles, Missing: len(plan.Missing), EstimatedBytes: plan.Bytes()}
		if *dryRun || len(plan.Missing) == 0 {
			return s.result(report, func() { s.print(plan.Summary()) })
		}
		return s.downloadTerrain(store, cmp.Or(*address, s.preferences.TerrainAddress()), plan, report)
	})
	return cmd
}

func (s *session) downloadTerrain(store *elevation.Store, address string, plan elevation.Plan, report terrainDownload) error {
	server, err := elevation.NewServer(address)
	if err != nil {
		return err
	}
	fmt.Fprintln(s.stderr, plan.Summary())
	got, err := store.Download(s.ctx, server, plan, s.progress(i18n.T("Downloading terrain")))
	if err != nil {
		if got.Tiles > 0 {
			s.warn(got.Summary() + " " + i18n.T("They are kept, and the same command fetches the rest."))
		}
		return err
	}
	report.Downloaded, report.Bytes = got.Tiles, got.Bytes
	return s.result(report, func() { s.print(got.Summary()) })
}

type packedTerrain struct {
	Bytes      int64   `json:"bytes"`
	KnownShare float64 `json:"known_share"`
}

func newPackCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "pack SCENE",
		Short: i18n.T("Pack for the field: put the scene's terrain into its file"),
		Long:  i18n.T("The file then gives the same results on a computer with no terrain and no network. For coverage maps, set the margin to their radius."),
		Example: "meshplan pack hills.meshplan\n" +
			"meshplan pack hills.meshplan --margin 30km",
	}
	regionOf := regionFlags(cmd)
	remove := cmd.Flags().Bool("remove", false, i18n.T("take the packed terrain out again"))
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		var packed elevation.Packed
		if !*remove {
			scene, ground, err := s.loadWithTerrain(args[0])
			if err != nil {
				return err
			}
			if packed, err = elevation.Pack(s.ctx, ground, regionOf(scene), s.progress(i18n.T("Packing terrain"))); err != nil {
				return err
			}
		}
		if _, err := s.edit(args[0], func(scene *model.Scene) (*model.Scene, error) { return packed.Into(scene), nil }); err != nil {
			return err
		}
		return s.result(packedTerrain{packed.Bytes, packed.KnownShare}, func() { s.print(packed.Summary()) })
	}
	return cmd
}
