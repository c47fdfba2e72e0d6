#include "maps/transform.h"

#include "base/memory.h"
#include "base/numbers.h"

#include <math.h>

static kiss_fft_cpx turn(double angle)
{
    return (kiss_fft_cpx){ (float)cos(angle), (float)sin(angle) };
}

static kiss_fft_cpx times(kiss_fft_cpx a, kiss_fft_cpx b)
{
    return (kiss_fft_cpx){ a.r * b.r - a.i * b.i, a.r * b.i + a.i * b.r };
}

static kiss_fft_cpx conjugate(kiss_fft_cpx a)
{
    return (kiss_fft_cpx){ a.r, -a.i };
}

static bool prepare_chirp(nb_transform *transform, nb_error *error)
{
    const uint64_t length = transform->length;
    const uint32_t padded = transform->fft_length;
    transform->chirp = nb_allocate(length + 2 * (size_t)padded, sizeof(kiss_fft_cpx), error);
    if (!transform->chirp)
        return false;
    transform->chirp_spectrum = transform->chirp + length;
    kiss_fft_cpx *filter = transform->chirp_spectrum + padded;
    for (uint64_t i = 0; i < length; i++) {
        transform->chirp[i] = turn(-NB_PI * (double)(i * i % (2 * length)) / (double)length);
        filter[i] = filter[i ? padded - i : 0] =
            times(conjugate(transform->chirp[i]), (kiss_fft_cpx){ 1.0f / (float)padded, 0 });
    }
    kiss_fft(transform->fft, filter, transform->chirp_spectrum);
    return true;
}

bool nb_transform_create(nb_transform *transform, uint32_t length, bool wraps, nb_error *error)
{
    const bool is_smooth = (uint32_t)kiss_fft_next_fast_size((int)length) == length;
    /* The library has no plan for a length of one. */
    *transform = (nb_transform){ .length = length,
                                 .wraps = wraps,
                                 .fft_length = is_smooth && length > 1
                                                   ? length
                                                   : (uint32_t)kiss_fft_next_fast_size((int)(2 * length)) };
    transform->fft = kiss_fft_alloc((int)transform->fft_length, 0, NULL, NULL);
    transform->quarter_turns = nb_allocate(length, sizeof(kiss_fft_cpx), error);
    if (!transform->fft || !transform->quarter_turns)
        return nb_fail_memory(error);
    for (uint32_t i = 0; i < length; i++)
        transform->quarter_turns[i] = turn(NB_PI / 2 * i / length);
    return transform->fft_length == length || prepare_chirp(transform, error);
}

void nb_transform_destroy(nb_transform *transform)
{
    kiss_fft_free(transform->fft);
    free(transform->chirp);
    free(transform->quarter_turns);
}

double nb_frequency(const nb_transform *transform, uint32_t index)
{
    return (transform->wraps ? 2 : 1) * NB_PI * index / transform->length;
}

/* From `in`, which it may change, to `out`. */
static void fourier(const nb_transform *transform, kiss_fft_cpx *in, kiss_fft_cpx *out)
{
    if (!transform->chirp) {
        kiss_fft(transform->fft, in, out);
        return;
    }
    for (uint32_t i = 0; i < transform->fft_length; i++)
        in[i] = i < transform->length ? times(in[i], transform->chirp[i]) : (kiss_fft_cpx){ 0, 0 };
    kiss_fft(transform->fft, in, out);
    for (uint32_t i = 0; i < transform->fft_length; i++)
        in[i] = conjugate(times(out[i], transform->chirp_spectrum[i]));
    kiss_fft(transform->fft, in, out);
    for (uint32_t i = 0; i < transform->length; i++)
        out[i] = times(conjugate(out[i]), transform->chirp[i]);
}

/* Makhoul's order: the even samples forward, then the odd ones backward. */
static uint32_t folded(uint32_t i, uint32_t length)
{
    return i % 2 ? length - 1 - i / 2 : i / 2;
}

void nb_transform_pair(const nb_transform *transform, float *const lines[2], bool is_inverse,
                       kiss_fft_cpx *work)
{
    const uint32_t length = transform->length;
    const kiss_fft_cpx *turns = transform->quarter_turns;
    kiss_fft_cpx *out = work + transform->fft_length;
    for (uint32_t i = 0; i < length; i++) {
        const kiss_fft_cpx own = { lines[0][i], lines[1][i] };
        if (transform->wraps || !is_inverse) {
            work[transform->wraps ? i : folded(i, length)] = own;
            continue;
        }
        const kiss_fft_cpx other =
            i ? (kiss_fft_cpx){ lines[0][length - i], lines[1][length - i] } : (kiss_fft_cpx){ 0, 0 };
        const float less = turns[i].r - turns[i].i;
        const float more = turns[i].r + turns[i].i;
        work[i] = (kiss_fft_cpx){ less * own.r + more * other.r, less * own.i + more * other.i };
    }
    fourier(transform, work, out);
    for (uint32_t i = 0; i < length; i++) {
        const uint32_t k = !transform->wraps && is_inverse ? folded(i, length) : i;
        const kiss_fft_cpx z = out[k];
        const kiss_fft_cpx mirror = out[k ? length - k : 0];
        /* The spectra of the two real lines, and how to make each real again. */
        const kiss_fft_cpx spectra[2] = { { z.r + mirror.r, z.i - mirror.i },
                                          { z.i + mirror.i, mirror.r - z.r } };
        const kiss_fft_cpx blend = transform->wraps || is_inverse ? (kiss_fft_cpx){ 1, -1 } : turns[i];
        for (int line = 0; line < 2; line++)
            lines[line][i] = 0.5f * (blend.r * spectra[line].r + blend.i * spectra[line].i);
    }
}
