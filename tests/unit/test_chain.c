/* Mips and encoders, fed normals directly. */
#include "support.h"

#include "bake/chain.h"

enum { MOST_BYTES = 64, MOST_LEVELS = 4 };

/* A map of up to 16 texels of X, Y, Z and value, and its levels as they are stored. */
typedef struct trial {
    uint32_t width, height;
    float texels[16][4];
    nb_format format;
    nb_effort effort;
    bool is_rough;
    uint8_t levels[MOST_LEVELS][MOST_BYTES];
    size_t sizes[MOST_LEVELS];
} trial;

static bool keep(void *context, const nb_strip *strip, unsigned thread, nb_error *error)
{
    (void)thread;
    (void)error;
    trial *test = context;
    test->sizes[strip->level] = strip->row_count * strip->row_bytes;
    memcpy(test->levels[strip->level], strip->bytes, test->sizes[strip->level]);
    return true;
}

static bool run_chain(void *context, nb_worker *worker, nb_error *error)
{
    trial *test = context;
    nb_map like = { .components = NB_VECTOR | 1U << NB_VALUE, .value_is_roughness = test->is_rough };
    nb_stored_map map;
    if (!nb_choose_isa(&like.isa, error) ||
        !nb_stored_map_create(&map, &like, test->width, test->height, error))
        return false;
    for (uint32_t i = 0; i < 4 * test->width * test->height; i++)
        ((float *)map.planes[i % 4].samples)[i / 4] = test->texels[i / 4][i % 4];

    const nb_target target = { .texture = { nb_codec_of(test->format), test->width, test->height,
                                            nb_level_count(test->width, test->height),
                                            .effort = test->effort },
                               .put = keep,
                               .context = test };
    nb_chain chain;
    nb_tally tally;
    const bool ok = nb_chain_create(&chain, &map.map, &target, 1, worker, error) &&
                    nb_chain_finish(&chain, (nb_edges){ NB_EDGE_WRAP, NB_EDGE_WRAP }, &tally, error);
    nb_chain_destroy(&chain);
    nb_stored_map_destroy(&map);
    return ok;
}

static void run(trial *test)
{
    nb_error error;
    assert_true(nb_pool_run_one(NULL, run_chain, test, &error));
}

static void the_mean_of_two_tilts_is_renormalised(void **state)
{
    (void)state;
    trial test = {
        2, 2, { { .6f, 0, .8f }, { 0, .6f, .8f }, { .6f, 0, .8f }, { 0, .6f, .8f } }, .format = NB_FORMAT_RGB8
    };
    run(&test);
    assert_memory_equal(test.levels[1], ((const uint8_t[]){ 170, 170, 240 }), 3);
    test.format = NB_FORMAT_RG8;
    run(&test);
    assert_memory_equal(test.levels[1], ((const uint8_t[]){ 170, 170 }), 2);
}

static void an_odd_side_drops_nothing(void **state)
{
    (void)state;
    trial test = { 5, 3, .format = NB_FORMAT_RGB8 };
    for (int i = 0; i < 15; i++)
        test.texels[i][i % 5 == 4 ? 0 : 2] = 1;
    run(&test);
    /* The last column is 2/5 of the second texel, and 1/5 of the whole. */
    assert_true(test.sizes[0] == 45 && test.sizes[1] == 6 && test.sizes[2] == 3);
    assert_memory_equal(test.levels[1], ((const uint8_t[]){ 128, 128, 255, 198, 128, 234 }), 6);
    assert_memory_equal(test.levels[2], ((const uint8_t[]){ 158, 128, 251 }), 3);
}

static void opposed_tilts_become_flat_and_rough(void **state)
{
    (void)state;
    trial test = {
        2, 1, { { .6f, 0, .8f, 1e-4f }, { -.6f, 0, .8f, 1e-4f } }, .format = NB_FORMAT_RGBA8, .is_rough = true
    };
    run(&test);
    assert_int_equal(test.levels[0][3], 26);
    /* (0.1^4 + 2 * 0.36 / (0.8 * 2.36))^(1/4) is 0.786. */
    assert_memory_equal(test.levels[1], ((const uint8_t[]){ 128, 128, 255, 200 }), 4);

    test = (trial){ 2, 1, { { 1, 0, 0, 0 }, { -1, 0, 0, 0 } }, .format = NB_FORMAT_RGBA8, .is_rough = true };
    run(&test);
    assert_memory_equal(test.levels[1], ((const uint8_t[]){ 128, 128, 255, 255 }), 4);
}

/* Texel `t` of an unsigned block, in codes, by the specification. */
static double ramp_value(const uint8_t *block, int t)
{
    const int index = (int)(nb_get_le64(block) >> (16 + 3 * t) & 7);
    assert_true(block[0] > block[1]);
    return index < 2 ? block[index] : ((8 - index) * block[0] + (index - 1) * block[1]) / 7.0;
}

static void two_whole_codes_are_stored_exactly(void **state)
{
    (void)state;
    uint64_t seed = 7;
    for (int round = 0; round < 600; round++) {
        const uint32_t low = round < 6 ? 126 : 40 + random_below(&seed, 80);
        const uint32_t high = low + (round < 6 ? (uint32_t)round % 2 : random_below(&seed, 80));
        trial test = { 4, 4, .format = NB_FORMAT_BC5, .effort = (nb_effort)(round % 3) };
        uint32_t codes[16];
        for (int t = 0; t < 16; t++) {
            codes[t] = random_below(&seed, 2) ? low : high;
            test.texels[t][0] = (float)codes[t] / 127.5f - 1;
            test.texels[t][2] = sqrtf(1 - test.texels[t][0] * test.texels[t][0]);
        }
        run(&test);
        for (int t = 0; t < 16; t++)
            assert_true(ramp_value(test.levels[0], t) == codes[t]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_mean_of_two_tilts_is_renormalised),
        cmocka_unit_test(an_odd_side_drops_nothing),
        cmocka_unit_test(opposed_tilts_become_flat_and_rough),
        cmocka_unit_test(two_whole_codes_are_stored_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
