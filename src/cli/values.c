#include "cli/values.h"

#include "base/numbers.h"
#include "base/words.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool parse_switch(const nb_value_kind *kind, void *field, const char *text)
{
    (void)kind;
    *(bool *)field =
        !text || nb_is_one_of(nb_text_of(text), (const char *const[]){ "yes", "true", "on", "1", NULL });
    return *(bool *)field ||
           nb_is_one_of(nb_text_of(text), (const char *const[]){ "no", "false", "off", "0", NULL });
}

static bool parse_text(const nb_value_kind *kind, void *field, const char *text)
{
    (void)kind;
    *(const char **)field = text;
    return *text != '\0';
}

/* Takes a finite decimal number from the front of `*text`. */
static bool take_number(const char **text, double *number)
{
    const size_t length = nb_read_decimal(nb_text_of(*text), number);
    *text += length + strspn(*text + length, " ");
    return length > 0;
}

static bool take_word(const char **text, const char *word)
{
    const bool found = strncasecmp(*text, word, strlen(word)) == 0;
    *text += found ? strlen(word) : 0;
    return found;
}

/* Takes a unit of length, if there is one, and makes `*number` metres. */
static bool take_unit(const char **text, double *number)
{
    static const struct {
        const char *name;
        double metres;
    } units[] = { { "km", 1e3 }, { "cm", 1e-2 },   { "mm", 1e-3 },  { "um", 1e-6 },
                  { "m", 1 },    { "in", 0.0254 }, { "ft", 0.3048 } };
    for (size_t i = 0; i < NB_COUNT(units); i++) {
        if (take_word(text, units[i].name)) {
            *number *= units[i].metres;
            return true;
        }
    }
    return false;
}

static bool parse_number(const nb_value_kind *kind, void *field, const char *text)
{
    (void)kind;
    return take_number(&text, field) && !*text;
}

static bool is_whole(double number, double most)
{
    return number >= 1 && number <= most && number == floor(number);
}

static bool parse_whole(const char *text, double most, double *number)
{
    return take_number(&text, number) && !*text && is_whole(*number, most);
}

static bool parse_texels(const nb_value_kind *kind, void *field, const char *text)
{
    (void)kind;
    double number;
    if (!parse_whole(text, 1e18, &number))
        return false;
    *(uint64_t *)field = (uint64_t)number;
    return true;
}

static bool parse_count(const nb_value_kind *kind, void *field, const char *text)
{
    (void)kind;
    double number;
    if (!parse_whole(text, 1e9, &number))
        return false;
    *(unsigned *)field = (unsigned)number;
    return true;
}

static bool parse_mips(const nb_value_kind *kind, void *field, const char *text)
{
    const bool all = strcasecmp(text, "all") == 0;
    *(unsigned *)field = all ? NB_ALL_MIPS : 1;
    return all || strcasecmp(text, "none") == 0 || parse_count(kind, field, text);
}

static bool parse_depth(const nb_value_kind *kind, void *field, const char *text)
{
    (void)kind;
    nb_options *options = field;
    double number;
    if (!take_number(&text, &number))
        return false;
    options->depth = options->depth_metres = NAN;
    if (take_unit(&text, &number))
        options->depth_metres = number;
    else
        options->depth = take_word(&text, "%") ? number / 100 : number;
    return !*text;
}

static bool parse_size(const nb_value_kind *kind, void *field, const char *text)
{
    (void)kind;
    nb_options *options = field;
    options->size_y = NAN;
    if (!take_number(&text, &options->size_x))
        return false;
    const bool has_unit = take_unit(&text, &options->size_x);
    if (!take_word(&text, "x"))
        return has_unit && !*text;
    double unit = 1;
    if (!take_number(&text, &options->size_y) || !take_unit(&text, &unit))
        return false;
    options->size_y *= unit;
    options->size_x *= has_unit ? 1 : unit; /* As in 4x2m. */
    return !*text;
}

static bool find_choice(const nb_value_kind *kind, nb_text text, void *field)
{
    static const char *const synonyms[][2] = { { "directx", "down" }, { "opengl", "up" }, { "red", "r" },
                                               { "green", "g" },      { "blue", "b" },    { "alpha", "a" },
                                               { "tiff", "tif" } };
    for (size_t i = 0; i < NB_COUNT(synonyms); i++)
        if (nb_is_one_of(text, (const char *const[]){ synonyms[i][0], NULL }))
            text = nb_text_of(synonyms[i][1]);
    for (unsigned value = 0; value <= NB_MAX_CHOICE; value++) {
        if (nb_is_one_of(text, (const char *const[]){ kind->name_of(value), NULL })) {
            memcpy(field, &value, sizeof value);
            return true;
        }
    }
    return false;
}

static bool parse_choice(const nb_value_kind *kind, void *field, const char *text)
{
    return find_choice(kind, nb_text_of(text), field);
}

static bool parse_edge(const nb_value_kind *kind, void *field, const char *text)
{
    nb_options *options = field;
    const size_t length = strcspn(text, ",");
    const char *second = text[length] ? text + length + 1 + strspn(text + length + 1, " ") : text;
    return find_choice(kind, (nb_text){ text, length }, &options->edge_x) &&
           parse_choice(kind, &options->edge_y, second);
}

/* A one-channel format is for the companion maps. */
static bool parse_format(const nb_value_kind *kind, void *field, const char *text)
{
    nb_options *options = field;
    nb_format format;
    if (!parse_choice(kind, &format, text))
        return false;
    *(nb_format_channels(format) == 1 ? &options->map_format : &options->format) = format;
    return true;
}

/* Takes the like of 640x480. */
static bool take_extent(const char **text, uint32_t *width, uint32_t *height)
{
    double sides[2];
    if (!take_number(text, &sides[0]) || !take_word(text, "x") || !take_number(text, &sides[1]) ||
        !is_whole(sides[0], NB_MAX_SIDE) || !is_whole(sides[1], NB_MAX_SIDE))
        return false;
    *width = (uint32_t)sides[0];
    *height = (uint32_t)sides[1];
    return true;
}

static bool parse_resize(const nb_value_kind *kind, void *field, const char *text)
{
    nb_resize *resize = field;
    const char *rest = text;
    if (take_number(&rest, &resize->scale) && take_word(&rest, "%")) {
        resize->rule = NB_RESIZE_SCALE;
        resize->scale /= 100;
        return !*rest;
    }
    resize->rule = NB_RESIZE_EXACT;
    return parse_choice(kind, &resize->rule, text) ||
           (take_extent(&text, &resize->width, &resize->height) && !*text);
}

static bool parse_roughness(const nb_value_kind *kind, void *field, const char *text)
{
    nb_options *options = field;
    const bool is_number = parse_number(kind, &options->roughness, text);
    options->roughness = is_number ? options->roughness : (double)NAN;
    options->roughness_file = is_number ? NULL : text;
    return *text != '\0';
}

/* Any other word is the name of an EXR channel. */
static bool parse_channel(const nb_value_kind *kind, void *field, const char *text)
{
    nb_options *options = field;
    options->channel = NB_CHANNEL_DEFAULT;
    options->channel_name = parse_choice(kind, &options->channel, text) ? NULL : text;
    return *text != '\0';
}

static bool parse_raw(const nb_value_kind *kind, void *field, const char *text)
{
    nb_raw *raw = field;
    *raw = (nb_raw){ 0 };
    if (nb_is_digit(*text) &&
        (!take_extent(&text, &raw->width, &raw->height) || (*text && !take_word(&text, ":"))))
        return false;
    return (raw->width && !*text) || parse_choice(kind, &raw->type, text);
}

static bool parse_mask(const nb_value_kind *kind, void *field, const char *text)
{
    (void)kind;
    nb_options *options = field;
    options->mask = strcasecmp(text, "alpha") == 0  ? NB_MASK_ALPHA
                    : strcasecmp(text, "none") == 0 ? NB_MASK_NONE
                                                    : NB_MASK_FILE;
    options->mask_file = options->mask == NB_MASK_FILE ? text : NULL;
    return *text != '\0';
}

static bool parse_lines(const nb_value_kind *kind, void *field, const char *text)
{
    *(uint32_t *)field = 0;
    return strcmp(text, "0") == 0 || parse_count(kind, field, text);
}

static bool parse_pad(const nb_value_kind *kind, void *field, const char *text)
{
    *(uint32_t *)field = NB_PAD_ALL;
    return strcasecmp(text, "all") == 0 || parse_lines(kind, field, text);
}

static bool parse_cell(const nb_value_kind *kind, void *field, const char *text)
{
    (void)kind;
    nb_options *options = field;
    return take_extent(&text, &options->cell_width, &options->cell_height) && !*text;
}

static bool parse_picture(const nb_value_kind *kind, void *field, const char *text)
{
    (void)kind;
    uint32_t *sides = field;
    return take_extent(&text, &sides[0], &sides[1]) && !*text;
}

static bool parse_angles(const nb_value_kind *kind, void *field, const char *text)
{
    double *angles = field;
    return take_number(&text, &angles[0]) && take_word(&text, ",") &&
           parse_number(kind, &angles[1], text + strspn(text, " "));
}

static bool parse_detail(const nb_value_kind *kind, void *field, const char *text)
{
    (void)kind;
    nb_options *options = field;
    options->detail_count = 0;
    do {
        if (options->detail_count == NB_MAX_OCTAVES ||
            !take_number(&text, &options->detail[options->detail_count++]))
            return false;
    } while (take_word(&text, ","));
    return !*text;
}

static bool parse_nodata(const nb_value_kind *kind, void *field, const char *text)
{
    *(double *)field = NAN; /* Which is always missing. */
    return strcasecmp(text, "nan") == 0 || parse_number(kind, field, text);
}

static bool parse_pattern(const nb_value_kind *kind, void *field, const char *text)
{
    nb_patterns *patterns = field;
    return patterns->count < NB_MOST_PATTERNS && parse_text(kind, &patterns->items[patterns->count++], text);
}

static bool parse_shard(const nb_value_kind *kind, void *field, const char *text)
{
    nb_shard *shard = field;
    double index;
    if (!take_number(&text, &index) || !take_word(&text, "/") || !parse_count(kind, &shard->count, text) ||
        !is_whole(index, shard->count))
        return false;
    shard->index = (uint32_t)index;
    return true;
}

static bool parse_radius(const nb_value_kind *kind, void *field, const char *text)
{
    (void)kind;
    nb_options *options = field;
    if (!take_number(&text, &options->ao_radius))
        return false;
    options->ao_radius_unit = take_unit(&text, &options->ao_radius) ? NB_IN_METRES
                              : take_word(&text, "%")               ? NB_IN_WIDTHS
                                                                    : NB_IN_TEXELS;
    options->ao_radius /= options->ao_radius_unit == NB_IN_WIDTHS ? 100 : 1;
    return !*text;
}

void nb_describe_value(const nb_value_kind *kind, char *text, size_t size)
{
    size_t length = (size_t)snprintf(text, size, "%s", kind->description ? kind->description : "one of");
    const char *separator = " ";
    for (unsigned value = 0; kind->name_of && value <= NB_MAX_CHOICE && length < size; value++) {
        if (kind->name_of(value)) {
            length += (size_t)snprintf(text + length, size - length, "%s%s", separator, kind->name_of(value));
            separator = ", ";
        }
    }
}

/* Defines `function`, which gives the names in the order of their enum. */
#define DEFINE_NAMES(function, ...)                           \
    static const char *function(unsigned value)               \
    {                                                         \
        static const char *const names[] = { __VA_ARGS__ };   \
        return value < NB_COUNT(names) ? names[value] : NULL; \
    }

DEFINE_NAMES(y_name, NULL, "down", "up")
DEFINE_NAMES(from_y_name, "auto", "down", "up")
DEFINE_NAMES(kernel_name, "prewitt", "sobel", "scharr", "central")
DEFINE_NAMES(edge_name, NULL, "auto", "wrap", "clamp", "open")
DEFINE_NAMES(channel_name, NULL, "r", "g", "b", "a", "luma")
DEFINE_NAMES(alpha_name, NULL, "none", "height", "occlusion", "source", "ao", "roughness", "curvature")
DEFINE_NAMES(resize_name, "none", NULL, NULL, "pow2", "mult4")
DEFINE_NAMES(mode_name, "normal", "dot3", "emboss", "parallax", "displace", "none")
DEFINE_NAMES(shading_name, "phong", "gouraud", "flat")
DEFINE_NAMES(filter_name, "trilinear", "bilinear", "nearest")
DEFINE_NAMES(weight_name, "angle", "area", "uniform")
DEFINE_NAMES(effort_name, "normal", "fast", "best")

static const char *format_name(unsigned value)
{
    return nb_format_name((nb_format)value);
}

static const char *preset_name(unsigned value)
{
    return nb_preset_name((nb_preset)value);
}

static const char *raw_name(unsigned value)
{
    return nb_raw_type_name((nb_raw_type)value);
}

static const char *type_name(unsigned value)
{
    return nb_type_name((nb_type)value);
}

const nb_value_kind nb_switch_value = { parse_switch, "yes or no", NULL };
const nb_value_kind nb_text_value = { parse_text, "a name", NULL };
const nb_value_kind nb_number_value = { parse_number, "a number, such as 2.5", NULL };
const nb_value_kind nb_mips_value = { parse_mips, "all, none or a number of levels", NULL };
const nb_value_kind nb_texels_value = { parse_texels, "a whole number above 0", NULL };
const nb_value_kind nb_count_value = { parse_count, "a whole number above 0", NULL };
const nb_value_kind nb_depth_value = { parse_depth, "a share of the width (2% or 0.02) or a length (10cm)",
                                       NULL };
const nb_value_kind nb_size_value = { parse_size,
                                      "a length (2m) or two (4mx2m), in km, m, cm, mm, um, ft or in", NULL };
const nb_value_kind nb_edge_value = { parse_edge, "one, or two with a comma, of", edge_name };
const nb_value_kind nb_y_value = { parse_choice, "directx, opengl or one of", y_name };
const nb_value_kind nb_kernel_value = { parse_choice, NULL, kernel_name };
const nb_value_kind nb_channel_value = { parse_channel, "the name of an EXR channel, or one of",
                                         channel_name };
const nb_value_kind nb_mode_value = { parse_choice, NULL, mode_name };
const nb_value_kind nb_shading_value = { parse_choice, NULL, shading_name };
const nb_value_kind nb_filter_value = { parse_choice, NULL, filter_name };
const nb_value_kind nb_weight_value = { parse_choice, NULL, weight_name };
const nb_value_kind nb_angles_value = { parse_angles, "two angles in degrees, such as 315,35", NULL };
const nb_value_kind nb_picture_value = { parse_picture, "a size such as 800x600", NULL };
const nb_value_kind nb_alpha_value = { parse_choice, NULL, alpha_name };
const nb_value_kind nb_format_value = { parse_format, NULL, format_name };
const nb_value_kind nb_type_value = { parse_choice, NULL, type_name };
const nb_value_kind nb_effort_value = { parse_choice, NULL, effort_name };
const nb_value_kind nb_preset_value = { parse_choice, NULL, preset_name };
const nb_value_kind nb_resize_value = { parse_resize, "a size (512x512), a percentage (50%) or one of",
                                        resize_name };
const nb_value_kind nb_roughness_value = { parse_roughness, "a number from 0 to 1, or a file", NULL };
const nb_value_kind nb_raw_value = { parse_raw, "WxH, WxH:TYPE or TYPE, which is one of", raw_name };
const nb_value_kind nb_nodata_value = { parse_nodata, "a number, such as -9999", NULL };
const nb_value_kind nb_mask_value = { parse_mask, "alpha, none or a file", NULL };
const nb_value_kind nb_lines_value = { parse_lines, "a whole number", NULL };
const nb_value_kind nb_pad_value = { parse_pad, "a whole number, or all", NULL };
const nb_value_kind nb_cell_value = { parse_cell, "a size, such as 64x64", NULL };
const nb_value_kind nb_detail_value = { parse_detail, "up to 12 numbers with commas between", NULL };
const nb_value_kind nb_patterns_value = { parse_pattern, "a wildcard, up to 32 times", NULL };
const nb_value_kind nb_shard_value = { parse_shard, "I/N, with I from 1 to N", NULL };
const nb_value_kind nb_radius_value = { parse_radius,
                                        "texels (32), a share of the width (5%) or a length (10cm)", NULL };
const nb_value_kind nb_from_y_value = { parse_choice, "directx, opengl or one of", from_y_name };
