"""Makes the .bin files of this folder from their sources, which ../CREDITS.md names.

    python3 convert.py jacksboro_fault_dem.npz FOLDER-OF-WORLD-ATLAS iso_3166-1.json

jacksboro.bin is 344 rows of 403 little-endian 16-bit heights in metres, north row first.

The outlines are signed varints, as Go's encoding/binary reads them: the number of shapes; for each,
its number of rings; for each, its number of points; for each, the step in longitude and latitude from
the point before, in 1/500 degree. A shape that crosses the antimeridian runs on past 180. The borders
are one shape whose rings are open lines.

countries.gz is one line of two-letter country codes, then 1,800 rows of 3,600 bytes, from the north-west
corner of the world. A byte is the place of its cell's country in that line, from 1, or 0 for the sea.
"""
import collections
import gzip
import itertools
import json
import math
import pathlib
import sys
import zipfile

UNITS_PER_DEGREE = 500


def varint(value):
    value = value * 2 if value >= 0 else -value * 2 - 1
    out = bytearray()
    while value >= 128:
        out.append(value & 127 | 128)
        value >>= 7
    return bytes(out) + bytes([value])


def encode(shapes):
    numbers, last = [len(shapes)], (0, 0)
    for shape in shapes:
        numbers.append(len(shape))
        for ring in shape:
            numbers.append(len(ring))
            for point in ring:
                point = [round(v * UNITS_PER_DEGREE) for v in point]
                numbers += [point[0] - last[0], point[1] - last[1]]
                last = point
    return b"".join(map(varint, numbers))


def load(path, name):
    """Returns a TopoJSON file's arcs in degrees, and its polygons as lists of arc numbers."""
    topology = json.loads(path.read_text())
    (sx, sy), (tx, ty) = topology["transform"]["scale"], topology["transform"]["translate"]
    add = lambda a, b: (a[0] + b[0], a[1] + b[1])
    arcs = [[(x * sx + tx, y * sy + ty) for x, y in itertools.accumulate(arc, add)] for arc in topology["arcs"]]
    polygons = []
    for geometry in topology["objects"][name]["geometries"]:
        polygons += [geometry["arcs"]] if geometry["type"] == "Polygon" else geometry["arcs"]
    return arcs, polygons


def continuous(points):
    """Removes the jumps at the antimeridian, and starts at or east of -180."""
    out = points[:1]
    for lon, lat in points[1:]:
        out.append((lon + 360 * round((out[-1][0] - lon) / 360), lat))
    turn = 360 if min(lon for lon, _ in out) < -180.001 else 0
    return [(lon + turn, lat) for lon, lat in out]


def land(path):
    arcs, polygons = load(path, "land")
    shapes = []
    for polygon in polygons:
        rings = [continuous([p for n in ring for p in (arcs[n] if n >= 0 else arcs[~n][::-1])]) for ring in polygon]
        rings = [ring for ring in rings if max(lat for _, lat in ring) > -89]  # not the pole's own ring
        for ring in rings:
            if abs(ring[0][0] - ring[-1][0]) > 180:  # Antarctica: close it by way of the pole
                ring += [(ring[-1][0], -90), (ring[0][0], -90), ring[0]]
        shapes.append(rings)
    return shapes


def borders(path):
    arcs, polygons = load(path, "countries")
    uses = collections.Counter(max(n, ~n) for polygon in polygons for ring in polygon for n in ring)
    return [[continuous(arcs[n]) for n in sorted(uses) if uses[n] > 1]]


def countries(path, iso_path):
    """Gives each cell the country at its centre. A piece of land too small for any takes the cell that it is in."""
    codes = {c["numeric"]: c["alpha_2"] for c in json.loads(iso_path.read_text())["3166-1"]}
    arcs, _ = load(path, "countries")
    names, cells = [], bytearray(3600 * 1800)
    for geometry in json.loads(path.read_text())["objects"]["countries"]["geometries"]:
        names.append(codes.get(geometry.get("id"), "--"))
        for polygon in [geometry["arcs"]] if geometry["type"] == "Polygon" else geometry["arcs"]:
            crossings = collections.defaultdict(list)
            for ring in polygon:
                points = continuous([p for n in ring for p in (arcs[n] if n >= 0 else arcs[~n][::-1])])
                points = [((lon + 180) * 10 - 0.5, (90 - lat) * 10 - 0.5) for lon, lat in points]
                for (x0, y0), (x1, y1) in zip(points, points[1:] + points[:1]):
                    for y in range(math.ceil(min(y0, y1)), math.ceil(max(y0, y1))):
                        crossings[y].append(x0 + (x1 - x0) * (y - y0) / (y1 - y0))
            inside = [(x, y) for y, xs in crossings.items() for west, east in zip(sorted(xs)[::2], sorted(xs)[1::2])
                      for x in range(math.ceil(west), math.ceil(east))]
            for x, y in inside or [map(round, points[0])]:
                cells[y * 3600 + x % 3600] = len(names)
    return gzip.compress(" ".join(names).encode() + b"\n" + cells, mtime=0)


here, atlas = pathlib.Path(__file__).parent, pathlib.Path(sys.argv[2])
(here / "jacksboro.bin").write_bytes(zipfile.ZipFile(sys.argv[1]).read("elevation.npy")[-2 * 403 * 344:])
(here / "land-10m.bin").write_bytes(encode(land(atlas / "land-10m.json")))
(here / "land-50m.bin").write_bytes(encode(land(atlas / "land-50m.json")))
(here / "borders-50m.bin").write_bytes(encode(borders(atlas / "countries-50m.json")))
(here / "countries.gz").write_bytes(countries(atlas / "countries-50m.json", pathlib.Path(sys.argv[3])))
