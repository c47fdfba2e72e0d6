/* What a GeoTIFF's tags say about its heights. */
#ifndef NB_FORMATS_GEOTIFF_H
#define NB_FORMATS_GEOTIFF_H

#include "image/raster.h"

#include <tiffio.h>

/* Fills in the layout's ground scale and its no-data value, where the file has them. */
void nb_read_geotiff_tags(TIFF *tiff, nb_layout *layout);

#endif
