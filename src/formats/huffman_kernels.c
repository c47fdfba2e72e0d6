/* No vectors here, but the newer instruction sets have much cheaper shifts. */
#include "formats/huffman.h"

#include "simd/vector.h"

typedef struct bit_writer {
    uint8_t *out;
    uint64_t pending;
    unsigned count;
} bit_writer;

/* At most 56 bits at a time. */
NB_INLINE void put_bits(bit_writer *writer, uint64_t bits, unsigned count)
{
    writer->pending |= bits << writer->count;
    writer->count += count;
    nb_put_le64(writer->out, writer->pending);
    writer->out += writer->count / 8;
    writer->pending >>= writer->count & ~7U;
    writer->count %= 8;
}

/* Each length is sent as four bits, high bit first. */
NB_INLINE void put_length(bit_writer *writer, unsigned length)
{
    put_bits(writer, (length & 1) << 3 | (length & 2) << 1 | (length & 4) >> 1 | (length & 8) >> 3, 4);
}

/* RFC 1951, 3.2.7. */
NB_INLINE void put_header(bit_writer *writer, const nb_huffman_code *code)
{
    put_bits(writer, 2 << 1, 3); /* Not final, with its own code, */
    put_bits(writer, 0, 5);      /* no symbols for matches, */
    put_bits(writer, 1, 5);      /* two unused distances, as a lone one upsets some decoders, */
    put_bits(writer, 15, 4);     /* and all 19 symbols for lengths, less the three for repeats. */
    for (int symbol = 0; symbol < 19; symbol++)
        put_bits(writer, symbol < 3 ? 0 : 4, 3);
    for (unsigned symbol = 0; symbol < NB_SYMBOLS + 2; symbol++)
        put_length(writer, symbol < NB_SYMBOLS ? code->lengths[symbol] : 1);
}

size_t NB_PER_ISA(nb_huffman_deflate)(uint8_t *out, const nb_huffman_code *code, const uint8_t *bytes,
                                      size_t size)
{
    bit_writer writer = { .out = out };
    put_header(&writer, code);
    size_t i = 0;
    for (; i + 4 <= size; i += 4) {
        uint64_t bits = 0;
        unsigned count = 0;
        for (size_t j = 0; j < 4; j++) {
            bits |= (uint64_t)code->bits[bytes[i + j]] << count;
            count += code->lengths[bytes[i + j]];
        }
        put_bits(&writer, bits, count);
    }
    for (; i <= size; i++) {
        const unsigned symbol = i < size ? bytes[i] : NB_END_OF_BLOCK;
        put_bits(&writer, code->bits[symbol], code->lengths[symbol]);
    }
    /* An empty stored block reaches the next byte. */
    put_bits(&writer, 0, 3);
    put_bits(&writer, 0, -writer.count % 8);
    put_bits(&writer, 0xFFFF0000U, 32);
    return (size_t)(writer.out - out);
}
