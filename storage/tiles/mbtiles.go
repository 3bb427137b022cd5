package tiles

import (
	"context"
	"database/sql"
	"encoding/binary"
	"errors"
	"fmt"
	"iter"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	_ "github.com/mattn/go-sqlite3" // the driver
	"github.com/paulmach/orb"
	"github.com/paulmach/orb/maptile"

	"meshplan/model/i18n"
)

// mbtiles is a file of the MBTiles 1.3 specification. Its rows count from the south.
type mbtiles struct {
	address string
	info    Info
}

func openMBTiles(path string, head []byte) (*mbtiles, error) {
	// SQLite itself reads the missing end of a last page as zeros.
	if info, err := os.Stat(path); err == nil && (len(head) < 32 ||
		info.Size() < int64(binary.BigEndian.Uint16(head[16:]))*int64(binary.BigEndian.Uint32(head[28:]))) {
		return nil, ErrTruncated
	}
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	// As immutable, the file is read with no lock or journal beside it, even on a read-only disk.
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: "immutable=1&mode=ro"}
	m := &mbtiles{address: address.String(), info: Info{Format: MBTiles}}

	var tables []string
	if err := m.query(func(rows *sql.Rows) error {
		tables = append(tables, "")
		return rows.Scan(&tables[len(tables)-1])
	}, `SELECT lower(name) FROM sqlite_schema WHERE lower(name) IN ('tiles', 'metadata') ORDER BY 1 DESC`); err != nil {
		return nil, err
	}
	if len(tables) == 0 || tables[0] != "tiles" {
		return nil, i18n.Errorf("it is an SQLite database, but not MBTiles: it has no tiles table")
	}
	metadata := map[string]string{}
	if len(tables) > 1 {
		if err := m.readMetadata(metadata); err != nil {
			return nil, err
		}
	}
	return m, m.describe(metadata)
}

func (m *mbtiles) readMetadata(into map[string]string) error {
	return m.query(func(rows *sql.Rows) error {
		var name, value string
		err := rows.Scan(&name, &value)
		into[name] = value
		return err
	}, `SELECT name, ifnull(value, '') FROM metadata WHERE name IN ('attribution', 'bounds', 'format', 'encoding')`)
}

// describe asks only what an index answers at once, however large the file. That rules out min and max,
// which read every row when the tiles are a view.
func (m *mbtiles) describe(metadata map[string]string) error {
	format := strings.ToLower(metadata["format"] + " " + metadata["encoding"])
	if strings.Contains(format, "mlt") || strings.Contains(format, "maplibre") {
		return errMapLibre
	}
	var first []byte
	err := m.query(func(rows *sql.Rows) error { return rows.Scan(&m.info.MinZoom, &m.info.MaxZoom, &first) }, `SELECT
		ifnull((SELECT zoom_level FROM tiles ORDER BY zoom_level LIMIT 1), 0),
		ifnull((SELECT zoom_level FROM tiles ORDER BY zoom_level DESC LIMIT 1), 0),
		(SELECT substr(tile_data, 1, 2) FROM tiles LIMIT 1)`)
	if err != nil {
		return err
	}
	if m.info.MinZoom < 0 || m.info.MaxZoom > MaxZoom {
		return damaged(errOutside)
	}
	m.info.Vector = strings.Contains(format, "pbf") || strings.Contains(format, "mvt") || looksVector(first)
	m.info.Attribution = plainText(metadata["attribution"])
	var box orb.Bound
	_, err = fmt.Sscanf(metadata["bounds"], "%f,%f,%f,%f", &box.Min[0], &box.Min[1], &box.Max[0], &box.Max[1])
	if err == nil && box.Left() < box.Right() && box.Bottom() < box.Top() {
		m.info.Bound = box
	}
	return nil
}

var errOutside = i18n.Errorf("a tile lies outside the world")

var errEnough = errors.New("no more rows are wanted")

// query calls each for every row. The tables may be views, which can be written never to end.
func (m *mbtiles) query(each func(*sql.Rows) error, statement string, args ...any) error {
	ctx, cancel := context.WithTimeout(context.Background(), 30*time.Second)
	defer cancel()
	db, err := sql.Open("sqlite3", m.address)
	if err != nil {
		return err
	}
	defer db.Close()
	rows, err := db.QueryContext(ctx, statement, args...)
	if err != nil {
		return damaged(err)
	}
	defer rows.Close()
	for err == nil && rows.Next() {
		err = each(rows)
	}
	err = errors.Join(err, rows.Err())
	if err != nil && !errors.Is(err, errEnough) {
		return damaged(err)
	}
	return nil
}

func (m *mbtiles) Info() Info { return m.info }

func (m *mbtiles) Read(tile maptile.Tile) ([]byte, error) {
	var data []byte
	err := m.query(func(rows *sql.Rows) error { return errors.Join(rows.Scan(&data), errEnough) },
		`SELECT substr(tile_data, 1, ?) FROM tiles WHERE zoom_level = ? AND tile_column = ? AND tile_row = ?`,
		maxTileBytes+1, tile.Z, tile.X, 1<<tile.Z-1-tile.Y)
	switch {
	case err != nil:
		return nil, err
	case len(data) == 0:
		return nil, ErrNoTile
	case len(data) > maxTileBytes:
		return nil, errTooLarge
	default:
		return data, nil
	}
}

func (m *mbtiles) Has(tile maptile.Tile) bool {
	found := false
	err := m.query(func(rows *sql.Rows) error { return rows.Scan(&found) },
		`SELECT 1 FROM tiles WHERE zoom_level = ? AND tile_column = ? AND tile_row = ? LIMIT 1`,
		tile.Z, tile.X, 1<<tile.Z-1-tile.Y)
	return found && err == nil
}

func (m *mbtiles) All() iter.Seq2[maptile.Tile, error] {
	return func(yield func(maptile.Tile, error) bool) {
		err := m.query(func(rows *sql.Rows) error {
			var zoom, column, row int64
			if err := rows.Scan(&zoom, &column, &row); err != nil {
				return err
			}
			tile, ok := tileAt(zoom, column, row)
			if !ok {
				return errOutside
			}
			tile.Y = 1<<tile.Z - 1 - tile.Y
			if !yield(tile, nil) {
				return errEnough
			}
			return nil
		}, `SELECT zoom_level, tile_column, tile_row FROM tiles`)
		if err != nil {
			yield(maptile.Tile{}, err)
		}
	}
}
