/* Every level of a bake against the definitions, written plainly in double precision. */
#include "support.h"

typedef struct texel {
    double of[4];
} texel;

typedef struct sample_map {
    int width, height;
    uint16_t *codes;
    nb_options options;
} sample_map;

/* Line `i` of `count`, past the ends too, as two lines and the weight of the first. */
static double resolve_line(nb_edge edge, int i, int count, int lines[2])
{
    const int border = i < 0 ? 0 : count - 1;
    const bool is_outside = i < 0 || i >= count;
    lines[0] = lines[1] = !is_outside ? i : edge == NB_EDGE_WRAP ? count - 1 - border : border;
    if (!is_outside || edge != NB_EDGE_OPEN || count == 1)
        return 1;
    lines[1] = i < 0 ? 1 : count - 2;
    return 2;
}

static double height_at(const sample_map *map, int x, int y)
{
    int columns[2];
    int rows[2];
    const double across = resolve_line(map->options.edge_x, x, map->width, columns);
    const double down = resolve_line(map->options.edge_y, y, map->height, rows);
    double code = 0;
    for (int j = 0; j < 2; j++)
        for (int i = 0; i < 2; i++)
            code += (i ? 1 - across : across) * (j ? 1 - down : down) *
                    map->codes[rows[j] * map->width + columns[i]];
    return map->options.invert ? 1 - code / 65535 : code / 65535;
}

static texel normal_at(const sample_map *map, int x, int y)
{
    static const double weights[][3] = { { 1 / 6., 1 / 6., 1 / 6. },
                                         { 1 / 8., 2 / 8., 1 / 8. },
                                         { 3 / 32., 10 / 32., 3 / 32. },
                                         { 0, 1 / 2., 0 } };
    const double strength = map->options.strength;
    double gx = 0;
    double gy = 0;
    double rise = 0;
    for (int i = -1; i <= 1; i++) {
        const double weight = strength * weights[map->options.kernel][i + 1];
        gx += weight * (height_at(map, x - 1, y + i) - height_at(map, x + 1, y + i));
        gy += weight * (height_at(map, x + i, y - 1) - height_at(map, x + i, y + 1));
        for (int j = -1; j <= 1; j++)
            rise += strength / 8 * fmax(0, height_at(map, x + i, y + j) - height_at(map, x, y));
    }
    const double length = sqrt(gx * gx + gy * gy + 1);
    const double alpha = map->options.alpha == NB_ALPHA_OCCLUSION ? (hypot(1, rise) - rise) / hypot(1, rise)
                         : map->options.alpha == NB_ALPHA_HEIGHT  ? height_at(map, x, y)
                                                                  : 1;
    return (texel){ { gx / length, (map->options.y == NB_Y_UP ? -gy : gy) / length, 1 / length, alpha } };
}

/* The share of new texel `i` that old texel `j` covers. */
static double overlap(int i, int j, int old_side)
{
    const double span = (double)old_side / nb_level_side((uint32_t)old_side, 1);
    return fmax(0, fmin((i + 1) * span, j + 1) - fmax(i * span, j)) / span;
}

static texel *reduce(const texel *level, int width, int height)
{
    const int new_width = NB_MAX(width / 2, 1);
    const int count = new_width * NB_MAX(height / 2, 1);
    texel *reduced = must_allocate((size_t)count, sizeof *reduced);
    for (int t = 0; t < count; t++) {
        const int x = t % new_width;
        const int y = t / new_width;
        for (int j = NB_MAX(2 * y - 1, 0); j < NB_MIN(2 * y + 4, height); j++)
            for (int i = NB_MAX(2 * x - 1, 0); i < NB_MIN(2 * x + 4, width); i++)
                for (int c = 0; c < 4; c++)
                    reduced[t].of[c] +=
                        overlap(x, i, width) * overlap(y, j, height) * level[j * width + i].of[c];
    }
    return reduced;
}

static void check_level(const sample_map *map, unsigned k, const texel *level, int count, const void *texels)
{
    const bool is_deep = map->options.format == NB_FORMAT_RGBA16;
    for (int t = 0; t < count; t++) {
        const double *n = level[t].of;
        const double length = sqrt(n[0] * n[0] + n[1] * n[1] + n[2] * n[2]);
        for (int c = 0; c < 4; c++) {
            const double exact = (c < 3 ? n[c] / length / 2 + 0.5 : n[c]) * (is_deep ? 65535 : 255);
            const int code =
                is_deep ? ((const uint16_t *)texels)[4 * t + c] : ((const uint8_t *)texels)[4 * t + c];
            /* Half a code is rounding; the rest is room for single precision. */
            if (fabs(code - exact) > (is_deep ? 0.75 : 0.501))
                fail_msg("%dx%d, level %u, texel %d, channel %d: %d, not %f", map->width, map->height, k, t,
                         c, code, exact);
        }
    }
}

static void check_against_reference(const sample_map *map, const baked *result)
{
    int width = map->width;
    int height = map->height;
    texel *level = must_allocate((size_t)width * (size_t)height, sizeof *level);
    for (int t = 0; t < width * height; t++)
        level[t] = normal_at(map, t % width, t / width);
    for (unsigned k = 0; k < result->count; k++) {
        check_level(map, k, level, width * height, result->levels[k].texels);
        texel *next = reduce(level, width, height);
        free(level);
        level = next;
        width = NB_MAX(width / 2, 1);
        height = NB_MAX(height / 2, 1);
    }
    free(level);
}

static sample_map random_map(uint64_t *seed, int width, int height)
{
    static const nb_alpha alphas[] = { NB_ALPHA_NONE, NB_ALPHA_HEIGHT, NB_ALPHA_OCCLUSION };
    sample_map map = { width, height, must_allocate((size_t)width * (size_t)height, 2),
                       nb_default_options() };
    for (int t = 0; t < width * height;
         t++) /* Hills under the noise keep the small levels from being flat. */
        map.codes[t] = (uint16_t)(28000 + 28000 * sin(5.0 * (t % width) / width + 4.0 * t / width / height) +
                                  random_below(seed, 9000));
    map.options.strength = 1 + random_below(seed, 40);
    map.options.kernel = (nb_kernel)random_below(seed, 4);
    map.options.edge_x = (nb_edge)(NB_EDGE_WRAP + random_below(seed, 3));
    map.options.edge_y = (nb_edge)(NB_EDGE_WRAP + random_below(seed, 3));
    map.options.y = random_below(seed, 2) ? NB_Y_UP : NB_Y_DOWN;
    map.options.invert = random_below(seed, 2);
    map.options.alpha = alphas[random_below(seed, 3)];
    map.options.format = random_below(seed, 2) ? NB_FORMAT_RGBA16 : NB_FORMAT_RGBA8;
    map.options.control.threads = 1;
    return map;
}

static void check_size(uint64_t *seed, int width, int height, unsigned most_threads)
{
    sample_map map = random_map(seed, width, height);
    const nb_image image = { map.codes, (uint32_t)width, (uint32_t)height, NB_SAMPLE_U16, 1, 0 };
    use_isa(NB_ISA_BASELINE);
    const baked first = bake_chain(&image, &map.options);
    check_against_reference(&map, &first);
    for (int isa = 0; isa < NB_ISA_COUNT; isa++) {
        map.options.control.threads = 1 + (1 + 3 * (unsigned)isa) % most_threads;
        use_isa((nb_isa)isa);
        const baked again = bake_chain(&image, &map.options);
        assert_memory_equal(first.bytes, again.bytes, first.size);
        free(again.bytes);
    }
    free(first.bytes);
    free(map.codes);
}

static void every_small_size_matches(void **state)
{
    (void)state;
    uint64_t seed = 1;
    for (int height = 1; height <= 35; height++)
        for (int width = 1; width <= 35; width++)
            check_size(&seed, width, height, 1);
}

static void sizes_that_span_bands_and_passes_match(void **state)
{
    (void)state;
    static const int sizes[][2] = { { 512, 256 }, { 511, 511 }, { 513, 257 }, { 600, 127 }, { 515, 129 },
                                    { 520, 143 }, { 1, 70001 }, { 70001, 1 }, { 3, 33333 }, { 4099, 66 } };
    uint64_t seed = 2;
    for (size_t i = 0; i < NB_COUNT(sizes); i++)
        check_size(&seed, sizes[i][0], sizes[i][1], 8);
    for (int i = 0; i < 12; i++)
        check_size(&seed, 200 + (int)random_below(&seed, 500), 60 + (int)random_below(&seed, 340), 8);
}

static void every_format_has_the_same_bytes_everywhere(void **state)
{
    (void)state;
    uint64_t seed = 3;
    sample_map map = random_map(&seed, 333, 221);
    const nb_image image = { map.codes, 333, 221, NB_SAMPLE_U16, 1, 0 };
    map.options.alpha = NB_ALPHA_NONE;
    for (map.options.format = NB_FORMAT_RGBA8; nb_format_channels(map.options.format) > 1;
         map.options.format++) {
        use_isa(NB_ISA_BASELINE);
        map.options.control.threads = 1;
        const baked first = bake_chain(&image, &map.options);
        for (int isa = 0; isa < NB_ISA_COUNT; isa++) {
            map.options.control.threads = 2 + (unsigned)isa;
            use_isa((nb_isa)isa);
            const baked again = bake_chain(&image, &map.options);
            assert_memory_equal(first.bytes, again.bytes, first.size);
            free(again.bytes);
        }
        free(first.bytes);
    }
    free(map.codes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_small_size_matches),
        cmocka_unit_test(sizes_that_span_bands_and_passes_match),
        cmocka_unit_test(every_format_has_the_same_bytes_everywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
