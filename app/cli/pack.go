package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/terrain"
	"meshplan/storage/mapdata"
)

type packReport struct {
	Bytes        int64   `json:"bytes"`
	KnownShare   float64 `json:"known_share"` // of terrain
	TerrainBytes int64   `json:"terrain_bytes"`
	MapBytes     int64   `json:"map_bytes"`
	CoverBytes   int64   `json:"cover_bytes"`
	MapShare     float64 `json:"map_share"`
	CoverShare   float64 `json:"cover_share"`
}

func newPackCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "pack SCENE",
		Short: i18n.T("Pack for the field: put the scene's terrain, map and land cover into its file"),
		Long:  i18n.T("The file then looks and calculates the same on a computer with no map data and no network. For coverage maps, set the margin to their radius."),
		Example: "meshplan pack hills.meshplan\n" +
			"meshplan pack hills.meshplan --margin 30km",
	}
	regionOf := regionFlags(cmd)
	remove := cmd.Flags().Bool("remove", false, i18n.T("take what was packed out again"))
	cmd.RunE = func(_ *cobra.Command, args []string) (err error) {
		var packed mapdata.Packed
		gaps := ""
		if !*remove {
			if packed, err = s.pack(args[0], regionOf); err != nil {
				return err
			}
			gaps = packed.Shares.Gaps()
		}
		if _, err := s.edit(args[0], func(scene *model.Scene) (*model.Scene, error) { return packed.Into(scene), nil }); err != nil {
			return err
		}
		sizes, shares := packed.Bytes, packed.Shares
		return s.result(packReport{
			Bytes: packed.AllBytes(), TerrainBytes: sizes[mapdata.Terrain], MapBytes: sizes[mapdata.Map], CoverBytes: sizes[mapdata.Cover],
			KnownShare: shares[mapdata.Terrain], MapShare: shares[mapdata.Map], CoverShare: shares[mapdata.Cover],
		}, func() { s.print(strings.TrimSpace(packed.Summary() + " " + gaps)) })
	}
	return cmd
}

func (s *session) pack(path string, regionOf func(*model.Scene) terrain.Region) (mapdata.Packed, error) {
	scene, _, err := s.loadWithTerrain(path) // which warns of what is left out
	if err != nil {
		return mapdata.Packed{}, err
	}
	data, err := s.workspace.MapData()
	if err != nil {
		return mapdata.Packed{}, err
	}
	return data.Pack(s.ctx, scene.Terrain, regionOf(scene), s.progress(i18n.T("Packing")))
}
