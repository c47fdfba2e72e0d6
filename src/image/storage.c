#include "image/storage.h"

#include "base/numbers.h"
#include "image/half.h"
#include "image/sample_kernels.h"

bool nb_is_plain(nb_storage storage)
{
    return storage.number == NB_UNORM ? storage.bits == 8 || storage.bits == 16
                                      : storage.number == NB_FLOAT && storage.bits == 32;
}

static uint64_t largest_code(nb_storage storage)
{
    return UINT64_MAX >> (64 - storage.bits);
}

/* Depths of 1, 2, 4 and 8 bits widen to a byte exactly. */
static nb_sample sample_for(nb_storage storage)
{
    return storage.number != NB_UNORM || storage.bits > 16 ? NB_SAMPLE_F32
           : 8 % storage.bits == 0                         ? NB_SAMPLE_U8
                                                           : NB_SAMPLE_U16;
}

void nb_describe_samples(nb_layout *layout, nb_storage storage)
{
    layout->sample = sample_for(storage);
    layout->number = storage.number;
    layout->bits = storage.bits;
    layout->is_big_endian = nb_is_plain(storage) && storage.is_big_endian;
    layout->largest_code = storage.number == NB_UNORM ? (double)largest_code(storage) : 0;
    layout->unit = layout->sample == NB_SAMPLE_U16 ? (float)layout->largest_code : 0;
}

static uint64_t code_at(const uint8_t *stored, size_t index, nb_storage storage)
{
    uint64_t code = 0;
    if (storage.bits % 8 == 0) {
        const size_t size = storage.bits / 8;
        for (size_t i = 0; i < size; i++)
            code = code << 8 | stored[index * size + (storage.is_big_endian ? i : size - 1 - i)];
        return code;
    }
    for (size_t bit = index * storage.bits, end = bit + storage.bits; bit < end;) {
        const size_t taken = NB_MIN(8 - bit % 8, end - bit);
        code = code << taken | ((uint64_t)stored[bit / 8] >> (8 - bit % 8 - taken) & ((1U << taken) - 1));
        bit += taken;
    }
    return code;
}

static float value_of(uint64_t code, nb_storage storage)
{
    const unsigned unused = 64 - storage.bits;
    if (storage.number == NB_UNORM)
        return (float)((double)code / (double)largest_code(storage));
    if (storage.number == NB_SNORM)
        return (float)((int64_t)(code << unused) >> unused);
    /* Only 24-bit floats come here: a sign, seven bits of exponent and 16 of fraction. */
    const uint32_t size = code & 0x7FFFFF;
    const float magnitude = size < 0x10000
                                ? (float)size * 0x1p-78f
                                : nb_float_of_bits((size << 7) + (size >= 0x7F0000 ? 128U << 23 : 64U << 23));
    return code >> 23 ? -magnitude : magnitude;
}

void nb_unpack(void *restrict samples, const uint8_t *stored, size_t count, nb_storage storage, nb_isa isa)
{
    const nb_sample sample = sample_for(storage);
    const bool is_word = storage.bits == 16 || storage.bits == 32 || storage.bits == 64;
    if (nb_is_plain(storage)) {
        memcpy(samples, stored, nb_stored_size(storage, count));
    } else if (is_word) {
        NB_FOR_ISA(nb_words_to_floats, isa)
        (samples, stored, count, storage.number, storage.bits, storage.is_big_endian);
    } else if (sample == NB_SAMPLE_U8) {
        const unsigned largest = (unsigned)largest_code(storage);
        for (size_t i = 0, bit = 0; i < count; i++, bit += storage.bits)
            ((uint8_t *)samples)[i] =
                (uint8_t)(((unsigned)stored[bit / 8] >> (8 - storage.bits - bit % 8) & largest) *
                          (255 / largest));
    } else if (sample == NB_SAMPLE_U16) {
        for (size_t i = 0; i < count; i++)
            ((nb_loose_u16 *)samples)[i] = (uint16_t)code_at(stored, i, storage);
    } else {
        for (size_t i = 0; i < count; i++)
            ((nb_loose_f32 *)samples)[i] = value_of(code_at(stored, i, storage), storage);
    }
}
