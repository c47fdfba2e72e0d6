/* Several calls at once, each with threads of its own, give what they give alone. */
#include "support.h"

#include <pthread.h>

enum { SIDE = 300, CALLS = 4, HEADER = sizeof "P5 300 300 255" };

typedef struct call {
    nb_options options;
    const uint8_t *file;
    void *output;
    size_t size;
} call;

/* Bakes, and converts what it baked. */
static void *make_call(void *context)
{
    call *own = context;
    nb_options converting = nb_default_options();
    converting.operation = NB_CONVERT;
    converting.control = own->options.control;
    void *between;
    size_t size;
    if (nb_bake_buffer(own->file, HEADER + SIDE * SIDE, &between, &size, &own->options, NULL, NULL) == NB_OK)
        nb_bake_buffer(between, size, &own->output, &own->size, &converting, NULL, NULL);
    nb_free(between);
    return NULL;
}

static void calls_at_once_do_not_meet(void **state)
{
    (void)state;
    static uint8_t file[HEADER + SIDE * SIDE] = "P5 300 300 255\n";
    static const nb_type types[CALLS] = { NB_TYPE_PNG, NB_TYPE_KTX2, NB_TYPE_TGA, NB_TYPE_DDS };
    uint64_t seed = 5;
    for (size_t i = HEADER; i < sizeof file; i++)
        file[i] = (uint8_t)random_below(&seed, 256);
    call alone[CALLS];
    call together[CALLS];
    pthread_t threads[CALLS];
    for (unsigned i = 0; i < CALLS; i++) {
        alone[i] = (call){ .options = nb_default_options(), .file = file };
        alone[i].options.type = types[i];
        alone[i].options.format = types[i] == NB_TYPE_DDS ? NB_FORMAT_BC5 : NB_FORMAT_DEFAULT;
        alone[i].options.blur = i % 2;
        together[i] = alone[i];
        alone[i].options.control.threads = 1;
        together[i].options.control.threads = 2 + i;
        make_call(&alone[i]);
    }
    for (unsigned i = 0; i < CALLS; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, make_call, &together[i]), 0);
    for (unsigned i = 0; i < CALLS; i++) {
        assert_int_equal(pthread_join(threads[i], NULL), 0);
        assert_true(alone[i].size > 0 && alone[i].size == together[i].size);
        assert_memory_equal(alone[i].output, together[i].output, alone[i].size);
        nb_free(alone[i].output);
        nb_free(together[i].output);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = { cmocka_unit_test(calls_at_once_do_not_meet) };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
