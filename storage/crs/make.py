#!/usr/bin/env python3
"""Writes epsg.txt from the EPSG dataset in PROJ's database: make.py /usr/share/proj/proj.db > epsg.txt

Each line is a kind, a code, and numbers in metres, degrees, arc seconds and parts per million:

  datum    CODE  semi-major axis, flattening, 1 if within a few metres of WGS 84
  shift    DATUM west, south, east, north, three translations, three rotations, scale (the best first)
  grid     CODE  datum, origin's latitude and longitude, scale, false easting and northing, unit
  vertical CODE  unit, where that is not the metre
"""
import math
import sqlite3
import sys

db = sqlite3.connect(sys.argv[1])
db.row_factory = sqlite3.Row
factors = dict(db.execute("SELECT code, conv_factor FROM unit_of_measure WHERE auth_name = 'EPSG'").fetchall())
WORST_SHIFT_M = 5


def measure(value, unit):
    return (value or 0) * factors[unit] if unit else 0


def degrees(value, unit):
    if unit != 9110:  # which is DDD.MMSSsss
        return math.degrees(measure(value, unit))
    whole, digits = f"{abs(value):.12f}".split(".")
    return math.copysign(int(whole) + int(digits[:2]) / 60 + float(digits[2:4] + "." + digits[4:]) / 3600, value)


def line(kind, *numbers):
    print(kind, *(f"{number + 0:.12g}" for number in numbers))


def shifts(datum):
    return db.execute("""
        SELECT h.*, west_lon, south_lat, east_lon, north_lat FROM helmert_transformation h
        JOIN usage u ON (object_table_name, object_auth_name, object_code) = ('helmert_transformation', 'EPSG', h.code)
        JOIN extent e ON (e.auth_name, e.code) = (u.extent_auth_name, u.extent_code)
        WHERE h.auth_name = 'EPSG' AND NOT h.deprecated AND source_crs_code = ? AND target_crs_code IN (4326, 4258)
          AND method_code IN (9603, 9606, 9607) AND accuracy <= ?
          AND h.code NOT IN (SELECT superseded_code FROM supersession WHERE same_source_target_crs
            AND superseded_table_name = 'helmert_transformation' AND replacement_table_name = 'helmert_transformation')
        ORDER BY target_crs_code DESC, accuracy, (east_lon - west_lon) * (north_lat - south_lat) DESC, h.code DESC
        """, (datum, WORST_SHIFT_M)).fetchall()


def far_from_wgs84(datum):
    return db.execute("""
        SELECT 1 FROM helmert_transformation WHERE auth_name = 'EPSG' AND source_crs_code = ?
          AND NOT deprecated AND target_crs_code IN (4326, 4258) AND translation_uom_code = 9001 AND tx*tx + ty*ty + tz*tz > 25""", (datum,)).fetchone()


version = db.execute("SELECT value FROM metadata WHERE key = 'EPSG.VERSION'").fetchone()[0]
print(f"# Made by make.py from the EPSG Geodetic Parameter Dataset {version}, © IOGP.")
datums = set()
for row in db.execute("""
        SELECT c.code, semi_major_axis, inv_flattening, semi_minor_axis, uom_code FROM geodetic_crs c
        JOIN geodetic_datum d ON (d.auth_name, d.code) = (datum_auth_name, datum_code)
        JOIN ellipsoid e ON (e.auth_name, e.code) = (ellipsoid_auth_name, ellipsoid_code)
        WHERE c.auth_name = 'EPSG' AND c.type LIKE 'geographic%' AND prime_meridian_code = 8901
          AND coordinate_system_code IN (6422, 6423, 6424, 6426) ORDER BY 1""").fetchall():
    code, axis = row["code"], measure(row["semi_major_axis"], row["uom_code"])
    flattening = 1 / row["inv_flattening"] if row["inv_flattening"] else 1 - row["semi_minor_axis"] / row["semi_major_axis"]
    modern = code == 4326 or abs(axis - 6378137) <= 1 and flattening > 0 and not far_from_wgs84(code)
    found = [] if code == 4326 else shifts(code)
    if not modern and not found:
        continue
    datums.add(code)
    line("datum", code, axis, flattening, modern)
    for s in found:
        sign = -1 if s["method_code"] == 9607 else 1  # a rotation of the frame is the opposite one of the point
        line("shift", code, s["west_lon"], s["south_lat"], s["east_lon"], s["north_lat"],
             *(measure(s[k], s["translation_uom_code"]) for k in ("tx", "ty", "tz")),
             *(sign * 3600 * math.degrees(measure(s[k], s["rotation_uom_code"])) for k in ("rx", "ry", "rz")),
             1e6 * measure(s["scale_difference"], s["scale_difference_uom_code"]))

for row in db.execute("""
        SELECT p.code AS grid, geodetic_crs_code, a.uom_code, c.* FROM projected_crs p
        JOIN conversion c ON (c.auth_name, c.code) = (conversion_auth_name, conversion_code)
        JOIN axis a ON (a.coordinate_system_auth_name, a.coordinate_system_code, a.orientation) = ('EPSG', p.coordinate_system_code, 'east')
        WHERE p.auth_name = 'EPSG' AND method_code = 9807 ORDER BY 1"""):
    given = {row[f"param{i}_code"]: (row[f"param{i}_value"], row[f"param{i}_uom_code"]) for i in range(1, 6)}
    if row["geodetic_crs_code"] in datums:
        line("grid", row["grid"], row["geodetic_crs_code"], degrees(*given[8801]), degrees(*given[8802]),
             measure(*given[8805]), measure(*given[8806]), measure(*given[8807]), factors[row["uom_code"]])

for code, unit in db.execute("""
        SELECT v.code, uom_code FROM vertical_crs v JOIN axis USING (coordinate_system_auth_name, coordinate_system_code)
        WHERE v.auth_name = 'EPSG' AND uom_code != 9001 ORDER BY 1"""):
    line("vertical", code, factors[unit])
