/* The fuzzer's quick and repeatable kin, for any compiler: mutate_files PARSER ROUNDS FILE...
 * Feeds each file to the parser, and then seeded mutants of it. Prints how many were accepted, and how many
 * refused. */
#include "parsers.h"

#include "../unit/support.h"

#include <stdio.h>

int main(int count, char **arguments)
{
    static uint8_t file[1 << 16];
    static uint8_t mutant[sizeof file];
    static const uint8_t extremes[] = { 0, 1, 0x7F, 0x80, 0xFF, '\n', '-', '9' };
    uint64_t seed = 1;
    unsigned outcomes[2] = { 0 };
    for (int i = 3; i < count; i++) {
        FILE *stream = fopen(arguments[i], "rb");
        const uint32_t size = stream ? (uint32_t)fread(file, 1, sizeof file, stream) : 0;
        if (!stream || fclose(stream) != 0 || size == 0)
            return 1;
        for (unsigned round = 0; round < strtoul(arguments[2], NULL, 10); round++) {
            memcpy(mutant, file, size);
            for (unsigned change = 0; change < round % 4; change++) {
                const uint32_t at = random_below(&seed, round % 8 < 4 ? size : NB_MIN(size, 160));
                mutant[at] = change % 2 ? (uint8_t)random_below(&seed, 256)
                                        : extremes[random_below(&seed, sizeof extremes)];
            }
            outcomes[feed_parser(arguments[1], mutant,
                                 size + random_below(&seed, 4) % (sizeof file - size + 1)) != NB_OK]++;
        }
    }
    printf("%u %u\n", outcomes[0], outcomes[1]);
    return 0;
}
