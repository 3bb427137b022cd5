#!/bin/sh
# Makes the GeoTIFF samples with GDAL. Each is 40 x 36 cells of 0.001 degree with its north-west corner
# at 31.6 N 35.4 E. Column x of row y holds 13x - 7y - (xy mod 11) - 200, and the last 14 x 14 cells no data.
set -e
cd "$(dirname "$0")"
awk 'BEGIN {
  print "ncols 40\nnrows 36\nxllcorner 35.4\nyllcorner 31.564\ncellsize 0.001\nNODATA_value -999"
  for (y = 0; y < 36; y++) { for (x = 0; x < 40; x++) printf "%d ", (x >= 26 && y >= 22) ? -999 : 13*x - 7*y - x*y%11 - 200; print "" }
}' > grid.asc
make() { name=$1; shift; gdal_translate -q -a_srs EPSG:4326 "$@" grid.asc "$name.tif"; }
tiled="-co TILED=YES -co BLOCKXSIZE=16 -co BLOCKYSIZE=16"
make ok-int16-strips -ot Int16 -co BLOCKYSIZE=5
make ok-int16-lzw-predictor -ot Int16 -co COMPRESS=LZW -co PREDICTOR=2
make ok-int16-big-endian -ot Int16 -co ENDIANNESS=BIG -co COMPRESS=DEFLATE -co PREDICTOR=2 $tiled
make ok-int16-point -ot Int16 -co COMPRESS=DEFLATE -mo AREA_OR_POINT=Point
make ok-int32-bigtiff -ot Int32 -co BIGTIFF=YES -co COMPRESS=LZW $tiled
make ok-float32-predictor -ot Float32 -co COMPRESS=DEFLATE -co PREDICTOR=3 $tiled
make ok-float32-integer-predictor -ot Float32 -co COMPRESS=LZW -co PREDICTOR=2
make ok-float64-zstd -ot Float64 -co COMPRESS=ZSTD -co PREDICTOR=3
make ok-cloud-optimised -of COG -ot Float32
make ok-uint16-scaled -ot UInt16 -co COMPRESS=DEFLATE -scale -1000 1000 0 20000 -a_scale 0.1 -a_offset -1000 -a_nodata 0
make bad-lambert -ot Int16 -co COMPRESS=DEFLATE -a_srs EPSG:2154
make bad-pulkovo -ot Int16 -co COMPRESS=DEFLATE -a_srs EPSG:4284
make bad-picture -ot Byte -co COMPRESS=DEFLATE -b 1 -b 1 -b 1 -a_nodata none
make bad-unplaced -ot Int16 -co COMPRESS=DEFLATE -co PROFILE=BASELINE
make bad-metres -ot Int16 -co COMPRESS=DEFLATE -a_ullr 500000 3500000 504000 3496400
rm -f grid.asc ./*.aux.xml
# Land cover in WorldCover's classes: trees from 51.4 to 51.6 N and from 0 to 0.2 E.
gdal_create -q -ot Byte -outsize 240 240 -burn 10 -a_srs EPSG:4326 -a_ullr 0 51.6 0.2 51.4 -co COMPRESS=DEFLATE -co TILED=YES cover-trees.tif
