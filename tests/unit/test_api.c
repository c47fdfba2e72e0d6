/* The promises of the public headers. */
#include "support.h"

static void expect_centre(const float heights[9], uint32_t flags, float amplitude, const uint8_t expected[4])
{
    uint8_t texels[9][4];
    const nb_image image = { heights, 3, 3, NB_SAMPLE_F32, 1, 0 };
    const nb_level level = { texels, 0 };
    assert_int_equal(
        nb_d3dx_compute_normal_map(&level, 1, &image, flags, NB_D3DX_CHANNEL_RED, amplitude, NULL), NB_OK);
    assert_memory_equal(texels[4], expected, 4);
}

/* The expected texels are DirectXTex's. */
static void d3dx_call_gives_the_known_texels(void **state)
{
    (void)state;
    const uint32_t occlusion = NB_D3DX_NORMALMAP_COMPUTE_OCCLUSION;
    expect_centre((const float[9]){ 0 }, occlusion, 1, (const uint8_t[]){ 128, 128, 255, 255 });
    expect_centre((const float[9]){ 0 }, NB_D3DX_NORMALMAP_INVERTSIGN, 1,
                  (const uint8_t[]){ 128, 128, 0, 255 });
    expect_centre((const float[9]){ 0, .5f, 1, 0, .5f, 1, 0, .5f, 1 }, occlusion, 1,
                  (const uint8_t[]){ 70, 128, 242, 208 });
    expect_centre((const float[9]){ 0, 0, 0, .5f, .5f, .5f, 1, 1, 1 }, occlusion, 1,
                  (const uint8_t[]){ 128, 70, 242, 208 });
    expect_centre((const float[9]){ 1 }, occlusion, 1, (const uint8_t[]){ 148, 148, 252, 223 });
    expect_centre((const float[9]){ 1 }, occlusion, 4, (const uint8_t[]){ 189, 189, 220, 141 });
    expect_centre((const float[9]){ 1, 1, 1, 1, 0, 1, 1, 1, 1 }, occlusion, 1,
                  (const uint8_t[]){ 128, 128, 255, 75 });
}

static void d3dx_call_takes_d3dx_constants(void **state)
{
    (void)state;
    /* Green rises to the right, blue falls. */
    const uint8_t pixels[3][3] = { { 9, 0, 255 }, { 9, 128, 128 }, { 9, 255, 0 } };
    uint8_t texels[3][4];
    const nb_image image = { pixels, 3, 1, NB_SAMPLE_U8, 3, 0 };
    const nb_level level = { texels, 0 };
    assert_int_equal(nb_d3dx_compute_normal_map(&level, 1, &image, 0, 4, 1, NULL), NB_OK);
    assert_true(texels[1][0] == 70 && texels[0][0] > 128);
    assert_int_equal(nb_d3dx_compute_normal_map(&level, 1, &image, 0x10000, 2, 1, NULL), NB_OK);
    assert_true(texels[1][0] == 185 && texels[0][0] > 128);
    assert_int_equal(nb_d3dx_compute_normal_map(&level, 1, &image, 0, 3, 1, NULL), NB_ERROR_ARGUMENT);
    assert_int_equal(nb_d3dx_compute_normal_map(&level, 1, &image, 1, 1, 1, NULL), NB_ERROR_ARGUMENT);
}

static void strides_are_honoured_and_gaps_untouched(void **state)
{
    (void)state;
    enum { WIDTH = 21, HEIGHT = 5, IN_STRIDE = 47, OUT_STRIDE = 90 };
    uint64_t seed = 6;
    uint8_t packed[HEIGHT][2 * WIDTH];
    uint8_t padded[HEIGHT][IN_STRIDE];
    uint8_t out[HEIGHT][OUT_STRIDE];
    memset(out, 0xAB, sizeof out);
    for (int i = 0; i < HEIGHT * 2 * WIDTH; i++)
        packed[i / (2 * WIDTH)][i % (2 * WIDTH)] = padded[i / (2 * WIDTH)][i % (2 * WIDTH)] =
            (uint8_t)random_below(&seed, 256);

    const nb_options options = nb_default_options();
    const baked plain = bake_chain(&(nb_image){ packed, WIDTH, HEIGHT, NB_SAMPLE_U16, 1, 0 }, &options);
    const nb_image image = { padded, WIDTH, HEIGHT, NB_SAMPLE_U16, 1, IN_STRIDE };
    assert_int_equal(nb_bake_image(&image, &(nb_level){ out, OUT_STRIDE }, 1, NULL, NULL, NULL), NB_OK);
    for (int y = 0; y < HEIGHT; y++) {
        assert_memory_equal(out[y], plain.bytes + y * 4 * WIDTH, 4 * WIDTH);
        assert_int_equal(out[y][4 * WIDTH], 0xAB);
    }
    free(plain.bytes);
}

static void a_ramp_bakes_alike_at_any_float_scale(void **state)
{
    (void)state;
    float unit[64];
    float metres[64];
    for (int i = 0; i < 64; i++) {
        unit[i] = (float)(i % 16) / 15;
        metres[i] = 1000 * unit[i] - 50;
    }
    nb_options options = nb_default_options();
    options.strength = 30;
    const baked first = bake_chain(&(nb_image){ unit, 16, 4, NB_SAMPLE_F32, 1, 0 }, &options);
    options.strength /= 1000;
    const baked second = bake_chain(&(nb_image){ metres, 16, 4, NB_SAMPLE_F32, 1, 0 }, &options);
    assert_memory_equal(first.bytes, ((const uint8_t[]){ 13, 128, 185, 255 }), 4); /* A slope of 2. */
    assert_memory_equal(first.bytes, second.bytes, first.size);
    assert_true(second.report.has_range && second.report.lowest == -50 && second.report.highest == 950);
    free(first.bytes);
    free(second.bytes);
}

static void wrong_arguments_are_refused(void **state)
{
    (void)state;
    uint8_t pixels[16] = { 0 };
    uint8_t texels[64];
    const nb_image image = { pixels, 4, 4, NB_SAMPLE_U8, 1, 0 };
    const nb_level levels[4] = { { texels, 0 }, { texels, 0 }, { texels, 0 }, { texels, 0 } };
    nb_error error;
    assert_int_equal(nb_bake_image(NULL, levels, 1, NULL, NULL, &error), NB_ERROR_ARGUMENT);
    assert_int_equal(nb_bake_image(&image, levels, 0, NULL, NULL, &error), NB_ERROR_ARGUMENT);
    assert_int_equal(nb_bake_image(&image, levels, 4, NULL, NULL, &error), NB_ERROR_ARGUMENT);
    assert_int_equal(nb_bake_image(&image, &(nb_level){ texels, 15 }, 1, NULL, NULL, &error),
                     NB_ERROR_ARGUMENT);
    assert_int_equal(nb_bake_file(NULL, "out.png", NULL, NULL, &error), NB_ERROR_ARGUMENT);

    nb_options options = nb_default_options();
    options.strength = INFINITY;
    assert_int_equal(nb_bake_image(&image, levels, 1, &options, NULL, &error), NB_ERROR_ARGUMENT);
    assert_non_null(strstr(error.message, "strength"));
    options = nb_default_options();
    options.max_texels = 15;
    assert_int_equal(nb_bake_image(&image, levels, 1, &options, NULL, &error), NB_ERROR_LIMIT);
}

static void a_file_in_memory_bakes_to_a_file_in_memory(void **state)
{
    (void)state;
    const uint8_t tga[] = { 0, 0, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 3, 0, 1, 0, 8, 0x20, 0, 51, 102 };
    nb_options options = nb_default_options();
    options.type = NB_TYPE_DDS;
    options.strength = 10;
    options.edge_x = NB_EDGE_OPEN;
    void *file;
    size_t size;
    assert_int_equal(nb_bake_buffer(tga, sizeof tga, &file, &size, &options, NULL, NULL), NB_OK);
    assert_int_equal(size, 128 + 12 + 4);
    assert_memory_equal((uint8_t *)file + 128, ((const uint8_t[]){ 13, 128, 185, 255 }), 4);
    nb_free(file);
    assert_int_equal(nb_bake_buffer(tga, sizeof tga - 1, &file, &size, &options, NULL, NULL),
                     NB_ERROR_DAMAGED);
    assert_null(file);
}

typedef struct watcher {
    double latest, stop_at;
    bool went_back;
} watcher;

static bool watch(void *user, double done)
{
    watcher *seen = user;
    seen->went_back |= done < seen->latest;
    seen->latest = done;
    return done < seen->stop_at;
}

static void progress_rises_to_one_and_can_cancel(void **state)
{
    (void)state;
    enum { SIDE = 1024 };
    uint8_t *pixels = must_allocate(SIDE * SIDE, 5);
    const nb_image image = { pixels, SIDE, SIDE, NB_SAMPLE_U8, 1, 0 };
    const nb_level level = { pixels + SIDE * SIDE, 0 };
    watcher seen = { .stop_at = 2 };
    nb_options options = nb_default_options();
    options.control = (nb_control){ .threads = 3, .progress = watch, .user = &seen };
    assert_int_equal(nb_bake_image(&image, &level, 1, &options, NULL, NULL), NB_OK);
    assert_true(!seen.went_back && fabs(seen.latest - 1) < 1e-9);

    seen = (watcher){ .stop_at = 0.3 };
    assert_int_equal(nb_bake_image(&image, &level, 1, &options, NULL, NULL), NB_ERROR_CANCELLED);
    assert_true(seen.latest < 0.5);
    free(pixels);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(d3dx_call_gives_the_known_texels),
        cmocka_unit_test(d3dx_call_takes_d3dx_constants),
        cmocka_unit_test(strides_are_honoured_and_gaps_untouched),
        cmocka_unit_test(a_ramp_bakes_alike_at_any_float_scale),
        cmocka_unit_test(wrong_arguments_are_refused),
        cmocka_unit_test(a_file_in_memory_bakes_to_a_file_in_memory),
        cmocka_unit_test(progress_rises_to_one_and_can_cancel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
