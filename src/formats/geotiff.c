#include "formats/geotiff.h"

#include "base/numbers.h"
#include "base/words.h"

#include <math.h>
#include <string.h>

enum {
    PIXEL_SCALE = 33550,
    TIE_POINTS = 33922,
    TRANSFORMATION = 34264,
    KEYS = 34735,
    METADATA = 42112,
    NO_DATA = 42113
};
enum { MODEL = 1024, ANGLE_UNIT = 2054, PROJECTION = 3072, LENGTH_UNIT = 3076, HEIGHT_UNIT = 4099 };
enum { GEOGRAPHIC = 2, WEB_MERCATOR = 3857 };

static const double equatorial_radius = 6378137; /* WGS 84. */
static const double eccentricity_squared = 0.00669437999014;

/* The values of a tag, if it has at least `least` of that type. How they are asked for depends on whether
 * libtiff, or a program that we are part of, has registered the tag. */
static const void *get_tag(TIFF *tiff, uint32_t tag, TIFFDataType type, uint32_t least, uint32_t *count)
{
    const TIFFField *field = TIFFFindField(tiff, tag, TIFF_ANY);
    void *values = NULL;
    uint16_t short_count = 0;
    *count = 0;
    if (!field || TIFFFieldDataType(field) != type)
        return NULL;
    if (!TIFFFieldPassCount(field) && type == TIFF_ASCII && TIFFGetField(tiff, tag, &values))
        *count = (uint32_t)strlen(values);
    else if (TIFFFieldPassCount(field) && TIFFFieldReadCount(field) == TIFF_VARIABLE2)
        TIFFGetField(tiff, tag, count, &values);
    else if (TIFFFieldPassCount(field) && TIFFGetField(tiff, tag, &short_count, &values))
        *count = short_count;
    return *count >= least ? values : NULL;
}

/* 0 if the key is absent. */
static unsigned get_key(TIFF *tiff, unsigned key)
{
    uint32_t count;
    const uint16_t *keys = get_tag(tiff, KEYS, TIFF_SHORT, 4, &count);
    for (uint32_t i = 4; keys && i + 4 <= count; i += 4)
        if (keys[i] == key && keys[i + 1] == 0)
            return keys[i + 3];
    return 0;
}

static double metres_in(unsigned unit, double otherwise)
{
    return unit == 9001   ? 1
           : unit == 9002 ? 0.3048
           : unit == 9003 ? 1200 / 3937.0
           : unit == 9036 ? 1000
                          : otherwise;
}

/* The size of a texel and the northing of the centre, in the model's own units. */
static bool get_placing(TIFF *tiff, const nb_layout *layout, double size[3], double *northing)
{
    uint32_t count;
    const double *scale = get_tag(tiff, PIXEL_SCALE, TIFF_DOUBLE, 3, &count);
    const double *tie = get_tag(tiff, TIE_POINTS, TIFF_DOUBLE, 6, &count);
    const double *matrix = get_tag(tiff, TRANSFORMATION, TIFF_DOUBLE, 16, &count);
    if (scale) {
        memcpy(size, (const double[]){ fabs(scale[0]), fabs(scale[1]), scale[2] }, 3 * sizeof *size);
        *northing = tie ? tie[4] - (layout->height / 2.0 - tie[1]) * scale[1] : 0;
    } else if (matrix) {
        memcpy(size, (const double[]){ hypot(matrix[0], matrix[4]), hypot(matrix[1], matrix[5]), matrix[10] },
               3 * sizeof *size);
        *northing = matrix[7] + (matrix[4] * layout->width + matrix[5] * layout->height) / 2;
    }
    return scale || matrix;
}

/* The number that follows `lead` in a text tag. */
static bool get_number(TIFF *tiff, uint32_t tag, const char *lead, double *number)
{
    uint32_t count;
    const char *text = get_tag(tiff, tag, TIFF_ASCII, 1, &count);
    for (size_t at = 0, length = strlen(lead); text && at + length < count; at++)
        if (memcmp(text + at, lead, length) == 0)
            return nb_read_decimal((nb_text){ text + at + length, count - at - length }, number) > 0;
    return false;
}

void nb_read_geotiff_tags(TIFF *tiff, nb_layout *layout)
{
    layout->has_nodata = get_number(tiff, NO_DATA, "", &layout->nodata);
    double size[3];
    double northing;
    if (!get_placing(tiff, layout, size, &northing))
        return;

    /* Heights are in the unit of the ground unless the file says otherwise. */
    const double length = metres_in(get_key(tiff, LENGTH_UNIT), 1);
    double metres[3] = { length, length, metres_in(get_key(tiff, HEIGHT_UNIT), length) };
    if (get_key(tiff, MODEL) == GEOGRAPHIC) {
        const unsigned unit = get_key(tiff, ANGLE_UNIT);
        const double radians = unit == 9101 ? 1
                                            : (unit == 9104   ? 1 / 3600.0
                                               : unit == 9105 ? 0.9
                                                              : 1) /
                                                  NB_DEGREES_PER_RADIAN;
        const double sine = sin(northing * radians);
        const double flattening = 1 - eccentricity_squared * sine * sine;
        metres[0] = radians * equatorial_radius * cos(northing * radians) / sqrt(flattening);
        metres[1] =
            radians * equatorial_radius * (1 - eccentricity_squared) / (flattening * sqrt(flattening));
    } else if (get_key(tiff, PROJECTION) == WEB_MERCATOR) { /* Its metres are true only at the equator. */
        metres[0] = metres[1] = 1 / cosh(northing / equatorial_radius);
    }
    if (!get_number(tiff, METADATA, "role=\"scale\">", &size[2]) && !(size[2] > 0))
        size[2] = 1;

    const double rise = size[2] * metres[2] * (layout->number == NB_UNORM ? layout->largest_code : 1);
    const nb_ground ground = { size[0] * metres[0], size[1] * metres[1], rise };
    if (NB_MIN(ground.x, ground.y) > 1e-9 && ground.x + ground.y + fabs(rise) < 1e30)
        layout->ground = ground;
}
