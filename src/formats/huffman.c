#include "formats/huffman.h"

#include "base/numbers.h"

#include <stdlib.h>

enum { SAMPLE_RUN = 48, SAMPLE_STEP = 389, SYMBOL_BITS = 9 };

static int compare_keys(const void *a, const void *b)
{
    const uint64_t first = *(const uint64_t *)a;
    const uint64_t second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

/* Huffman's method, on symbols sorted by count, where no count is taken as less than `least`. Nodes are made
 * in order of weight, so the next lightest heads either the leaves or the nodes. Returns the longest length.
 */
static unsigned find_lengths(uint8_t *lengths, const uint64_t keys[NB_SYMBOLS], uint64_t least)
{
    enum { ROOT = 2 * NB_SYMBOLS - 2 };
    uint64_t weights[ROOT + 1] = { 0 };
    unsigned parents[ROOT + 1] = { 0 };
    for (unsigned i = 0; i < NB_SYMBOLS; i++)
        weights[i] = NB_MAX(keys[i] >> SYMBOL_BITS, least);
    for (unsigned made = NB_SYMBOLS, leaf = 0, node = NB_SYMBOLS; made <= ROOT; made++) {
        for (int child = 0; child < 2; child++) {
            const bool takes_leaf = leaf < NB_SYMBOLS && (node == made || weights[leaf] <= weights[node]);
            const unsigned taken = takes_leaf ? leaf++ : node++;
            weights[made] += weights[taken];
            parents[taken] = made;
        }
    }
    uint8_t depths[ROOT + 1] = { 0 };
    for (unsigned i = ROOT; i-- > 0;)
        depths[i] = depths[parents[i]] + 1;
    for (unsigned i = 0; i < NB_SYMBOLS; i++)
        lengths[keys[i] % (1U << SYMBOL_BITS)] = depths[i];
    return depths[0];
}

/* The canonical code of RFC 1951, 3.2.2. */
static void assign_bits(nb_huffman_code *code)
{
    unsigned next = 0;
    for (unsigned length = 1; length <= NB_LONGEST_CODE; length++, next <<= 1) {
        for (unsigned symbol = 0; symbol < NB_SYMBOLS; symbol++) {
            if (code->lengths[symbol] != length)
                continue;
            code->bits[symbol] = 0;
            for (unsigned bit = 0; bit < length; bit++)
                code->bits[symbol] |= (uint16_t)((next >> bit & 1U) << (length - 1 - bit));
            next++;
        }
    }
}

void nb_fit_huffman_code(nb_huffman_code *code, const uint8_t *bytes, size_t size)
{
    uint32_t counts[2][NB_SYMBOLS] = { { 0 } }; /* Two, so that a repeated byte does not wait on itself. */
    uint64_t total = 0;
    for (size_t start = 0; start + SAMPLE_RUN <= size; start += SAMPLE_STEP, total += SAMPLE_RUN)
        for (size_t i = 0; i < SAMPLE_RUN; i++)
            counts[i % 2][bytes[start + i]]++;

    uint64_t keys[NB_SYMBOLS];
    for (unsigned symbol = 0; symbol < NB_SYMBOLS; symbol++)
        keys[symbol] = (uint64_t)(counts[0][symbol] + counts[1][symbol]) << (SYMBOL_BITS + 4) | symbol;
    qsort(keys, NB_SYMBOLS, sizeof *keys, compare_keys);
    /* Making rare symbols less rare shortens the longest code. */
    for (uint64_t least = 1 + (total << 4 >> NB_LONGEST_CODE);
         find_lengths(code->lengths, keys, least) > NB_LONGEST_CODE;)
        least += 1 + least / 4;
    assign_bits(code);
}

size_t nb_huffman_size(const nb_huffman_code *code, const uint8_t *bytes, size_t size)
{
    size_t bits = 0;
    for (size_t i = 0; i < size; i++)
        bits += code->lengths[bytes[i]];
    return bits / 8;
}
