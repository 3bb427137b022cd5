package tiles

import "github.com/paulmach/orb/maptile"

// hilbertID counts the tiles of all lower zooms, then along this zoom's Hilbert curve.
func hilbertID(tile maptile.Tile) uint64 {
	id, x, y := (uint64(1)<<(2*tile.Z)-1)/3, uint64(tile.X), uint64(tile.Y)
	for half := uint64(1) << tile.Z / 2; half > 0; half /= 2 {
		right, down := x/half, y/half
		id += half * half * (3*right ^ down)
		x, y = hilbertTurn(half, x%half, y%half, right, down)
	}
	return id
}

func hilbertTile(id uint64) (maptile.Tile, error) {
	var zoom maptile.Zoom
	for ; id >= 1<<(2*zoom); zoom++ {
		id -= 1 << (2 * zoom)
		if zoom == MaxZoom {
			return maptile.Tile{}, errPMIndex
		}
	}
	var x, y uint64
	for half := uint64(1); half < 1<<zoom; half, id = half*2, id/4 {
		right := id / 2 & 1
		down := (id ^ right) & 1
		x, y = hilbertTurn(half, x, y, right, down)
		x, y = x+half*right, y+half*down
	}
	return maptile.New(uint32(x), uint32(y), zoom), nil
}

// hilbertTurn mirrors a position in a quadrant, whose curve is a mirror image of the whole.
func hilbertTurn(side, x, y, right, down uint64) (turnedX, turnedY uint64) {
	switch {
	case down == 1:
		return x, y
	case right == 1:
		return side - 1 - y, side - 1 - x
	default:
		return y, x
	}
}
