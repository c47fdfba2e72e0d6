/* The renderer's fill rule, strokes and sampler. */
#include "support.h"

#include <normbake/render.h>

enum { SIDE = 40 };

static nb_vec3 shade_white(const void *user, const nb_fragment *fragment)
{
    (void)user;
    (void)fragment;
    return (nb_vec3){ 1, 1, 1 };
}

/* Adds what one draw covers to `coverage`. */
static void add_coverage(float *coverage, const nb_clip_vertex *vertices, nb_primitives primitives,
                         float width, bool smooth)
{
    nb_vec3 pixels[SIDE * SIDE] = { 0 };
    const nb_draw draw = { vertices, 16, primitives, .width = width, .shade = shade_white };
    assert_int_equal(
        nb_render(&(nb_picture){ pixels, SIDE, SIDE }, &draw, 1, smooth, &(nb_control){ .threads = 1 }, NULL),
        NB_OK);
    for (int i = 0; i < SIDE * SIDE; i++)
        coverage[i] += pixels[i].x;
}

static void triangles_that_share_edges_cover_each_sample_once(void **state)
{
    (void)state;
    uint64_t seed = 3;
    for (int round = 0; round < 40; round++) {
        /* A grid that overhangs the view. Its points lie on pixels' centres and corners, where ties happen.
         */
        nb_clip_vertex grid[16] = { 0 };
        for (int i = 0; i < 16; i++) {
            const float w = (float)(1 << random_below(&seed, 3));
            for (int axis = 0; axis < 2; axis++)
                grid[i].position[axis] =
                    w * ((float)(axis ? i >> 2 : i & 3) - 1.5f + (float)random_below(&seed, 12) / SIDE);
            grid[i].position[3] = w;
        }
        float coverage[SIDE * SIDE] = { 0 };
        for (uint32_t v = 0; v < 11; v++) {
            const uint32_t cell[] = { v, v + 1, v + 4, v + 5 };
            for (int half = 0; v % 4 < 3 && half < 2; half++)
                add_coverage(coverage, grid, (nb_primitives){ NB_TRIANGLES, cell + half, 3 }, 1, round % 2);
        }
        for (int i = 0; i < SIDE * SIDE; i++)
            assert_true(coverage[i] == 1);
    }
}

static void strokes_cover_their_length_times_their_width(void **state)
{
    (void)state;
    const nb_clip_vertex ends[16] = { { .position = { -0.5f, 0, 0, 1 } }, { .position = { 3, 0, 0, 1 } } };
    for (nb_topology topology = NB_LINES; topology <= NB_POINTS; topology++) {
        float coverage[SIDE * SIDE] = { 0 };
        float area = 0;
        add_coverage(coverage, ends, (nb_primitives){ topology, NULL, 2 }, 3, true);
        for (int i = 0; i < SIDE * SIDE; i++)
            area += coverage[i];
        assert_true(area == (topology == NB_LINES ? 3 * 0.75f * SIDE : 3 * 3));
    }
}

static void the_sampler_blends_texels_and_levels(void **state)
{
    (void)state;
    nb_vec3 fine[4] = { { 0, 0, 0 }, { 4, 0, 0 }, { 8, 0, 0 }, { 12, 0, 0 } };
    nb_vec3 coarse[1] = { { 100, 0, 0 } };
    const nb_picture levels[] = { { fine, 2, 2 }, { coarse, 1, 1 } };
    static const struct {
        nb_filter filter;
        bool clamps;
        float u, v, level, expected;
    } cases[] = {
        { NB_FILTER_NEAREST, false, 0.6f, 0.4f, 0.4f, 4 },
        { NB_FILTER_NEAREST, false, -0.6f, 1.6f, 0, 8 },
        { NB_FILTER_BILINEAR, true, 0.375f, 0.5f, 0, 5 },
        { NB_FILTER_BILINEAR, true, 0, 0.25f, 0, 0 },
        { NB_FILTER_BILINEAR, false, 0, 0.25f, -3, 2 },
        { NB_FILTER_BILINEAR, false, 0, 0, 0.6f, 100 },
        { NB_FILTER_TRILINEAR, true, 0.75f, 0.25f, 0.25f, 28 },
        { NB_FILTER_TRILINEAR, true, NAN, INFINITY, NAN, 8 },
    };
    for (size_t i = 0; i < NB_COUNT(cases); i++) {
        const nb_sampler sampler = { levels, 2, cases[i].filter, cases[i].clamps };
        assert_true(nb_sample_at(&sampler, cases[i].u, cases[i].v, cases[i].level).x == cases[i].expected);
    }
    const nb_sampler sampler = { .levels = levels, .level_count = 2 };
    assert_true(nb_footprint_level(&sampler, (const float[]){ 0, 4 }, (const float[]){ 1, 0 }) == 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(triangles_that_share_edges_cover_each_sample_once),
        cmocka_unit_test(strokes_cover_their_length_times_their_width),
        cmocka_unit_test(the_sampler_blends_texels_and_levels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
