package cli

import (
	"github.com/paulmach/orb"
	"github.com/spf13/cobra"

	"meshplan/app/answer"
	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/terrain"
	"meshplan/storage/cause"
	"meshplan/storage/elevation"
	"meshplan/storage/landcover"
)

func newTerrainCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{Use: "terrain", Short: i18n.T("Add, download, list and delete elevation data and land cover")}
	cmd.AddCommand(newTerrainAddCommand(s), newTerrainDownloadCommand(s), newTerrainHeightCommand(s),
		newTerrainListCommand(s), newTerrainRemoveCommand(s))
	return cmd
}

// withStore makes a command's RunE of a function that needs the terrain store.
func (s *session) withStore(run func(store *elevation.Store, args []string) error) func(*cobra.Command, []string) error {
	return func(_ *cobra.Command, args []string) error {
		store, err := s.workspace.Elevation()
		if err != nil {
			return err
		}
		return run(store, args)
	}
}

func newTerrainAddCommand(s *session) *cobra.Command {
	return &cobra.Command{
		Use:     "add FILE...",
		Short:   i18n.T("Copy files of elevation or land cover into the data folder"),
		Long:    i18n.T("Takes SRTM .hgt (also in .zip or .gz), GeoTIFF in degrees, UTM, another transverse Mercator grid or Web Mercator, Terrarium tiles in a Z/X/Y folder, MBTiles or PMTiles, ESA WorldCover, or a folder of such files. If one is bad, none is added."),
		Example: "meshplan terrain add N49E011.hgt.zip",
		RunE: s.withStore(func(store *elevation.Store, args []string) error {
			added, err := store.Add(s.ctx, args, s.progress(i18n.T("Adding terrain")))
			if err != nil {
				return err
			}
			for _, skipped := range added.Skipped {
				s.warn(skipped.Error())
			}
			return s.printTerrain(added.Items)
		}),
	}
}

func newTerrainListCommand(s *session) *cobra.Command {
	return &cobra.Command{
		Use:   "list",
		Short: i18n.T("List the stored terrain and land cover"),
		RunE:  s.withStore(func(store *elevation.Store, _ []string) error { return s.printTerrain(store.List()) }),
	}
}

func newTerrainRemoveCommand(s *session) *cobra.Command {
	return &cobra.Command{
		Use:     "remove NAME...",
		Short:   i18n.T("Delete stored terrain, by its name or path in the list"),
		Example: "meshplan terrain remove N49E011.hgt",
		RunE: s.withStore(func(store *elevation.Store, args []string) error {
			items, err := store.Find(args...)
			if err != nil {
				return err
			}
			var freed int64
			for _, item := range items {
				if err := store.Remove(item); err != nil {
					return err
				}
				freed += item.Bytes
			}
			return s.result(listTerrain(items), func() { s.print(i18n.T("Deleted %s of terrain.", elevation.FormatBytes(freed))) })
		}),
	}
}

type terrainListing struct {
	Terrain []listedTerrain `json:"terrain"`
}

type listedTerrain struct {
	Name        string      `json:"name"`
	Kind        string      `json:"kind"`
	Bounds      *listedArea `json:"bounds"`
	ResolutionM float64     `json:"resolution_m"`
	Bytes       int64       `json:"bytes"`
	Path        string      `json:"path"`
	Credit      string      `json:"credit"`
	PictureOnly bool        `json:"picture_only,omitempty"`
	Error       string      `json:"error,omitempty"`
}

type listedArea struct {
	South float64 `json:"south"`
	West  float64 `json:"west"`
	North float64 `json:"north"`
	East  float64 `json:"east"`
}

func listArea(box orb.Bound) *listedArea {
	if box.IsZero() {
		return nil
	}
	return &listedArea{South: box.Bottom(), West: box.Left(), North: box.Top(), East: box.Right()}
}

func listTerrain(items []elevation.Item) terrainListing {
	listing := terrainListing{make([]listedTerrain, len(items))}
	for i, item := range items {
		listing.Terrain[i] = listedTerrain{
			Name: item.Name, Kind: string(item.Kind), Bounds: listArea(item.Bound), ResolutionM: item.ResolutionM,
			Bytes: item.Bytes, Path: item.Path, Credit: elevation.Notice(item.Credit), PictureOnly: item.PictureOnly,
		}
		if item.Err != nil {
			listing.Terrain[i].Error = cause.Text(item.Err)
		}
	}
	return listing
}

func (s *session) printTerrain(items []elevation.Item) error {
	return s.result(listTerrain(items), func() {
		if len(items) == 0 {
			s.print(i18n.T("No terrain is stored yet. Get some with download or terrain add."))
			return
		}
		table := answer.Titled(i18n.T("Name"), i18n.T("Format"), i18n.T("Extent"), i18n.T("Resolution"), i18n.T("Size"), i18n.T("Location"))
		for _, item := range items {
			table.Add(answer.Words(item.Name), answer.Words(string(item.Kind)), answer.Words(item.Extent()),
				answer.Figure(item.ResolutionM, item.Resolution()), sizeCell(item.Bytes), answer.Words(item.Path))
		}
		s.printTable(table)
	})
}

type groundHeight struct {
	Lat         float64  `json:"lat"`
	Lon         float64  `json:"lon"`
	HeightM     *float64 `json:"height_m"`
	Sea         bool     `json:"sea"`
	Source      *string  `json:"source"`
	ResolutionM *float64 `json:"resolution_m"`
	Cover       *string  `json:"cover"` // water is bare
	Water       bool     `json:"water"`
	CoverSource *string  `json:"cover_source"`
}

func newTerrainHeightCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "height [SCENE] --at LAT,LON",
		Short:   i18n.T("Print the height of the ground at a point, and what covers it"),
		Long:    i18n.T("If a scene is named, what is packed into it counts too."),
		Example: "meshplan terrain height --at 49.5,11.5",
	}
	at := positionFlag(cmd, "at", i18n.T("the point"))
	requireFlags(cmd, "at")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		scene, err := s.loadIfNamed(args)
		if err != nil {
			return err
		}
		position, err := s.locate("at", *at, scene)
		if err != nil {
			return err
		}
		if _, err := s.terrain(scene); err != nil {
			return err
		}
		return s.printGround(position.At)
	}
	return cmd
}

func (s *session) printGround(at orb.Point) error {
	spot, known := s.ground.Elevation(at)
	height := groundHeight{Lat: at.Lat(), Lon: at.Lon(), Sea: spot.Sea}
	lines := []string{i18n.T("There is no terrain at %s.", geo.Format(at))}
	if known {
		height.HeightM, height.Source, height.ResolutionM = new(model.Round(spot.HeightM, 3)), &spot.Source, &spot.ResolutionM
		lines[0] = i18n.T("%s above sea level (from %s, resolution %s)",
			i18n.Height(spot.HeightM), elevation.Title(spot.Source), i18n.Distance(spot.ResolutionM))
	}
	cover, source, err := landcover.At(s.ground, at)
	if err != nil {
		s.warn(cause.Text(err))
	}
	if cover != terrain.UnknownCover {
		height.Cover, height.Water, height.CoverSource = new(cover.String()), cover == terrain.Water, &source
		lines = append(lines, i18n.T("Land cover: %s (from %s)", landcover.Label(cover), source))
	}
	if height.Water {
		height.Cover = new(terrain.Bare.String())
	}
	return s.result(height, func() {
		for _, line := range lines {
			s.print(line)
		}
	})
}
