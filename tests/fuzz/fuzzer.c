/* libFuzzer's way in. NORMBAKE_PARSER names the parser. */
#include "parsers.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    feed_parser(getenv("NORMBAKE_PARSER"), bytes, size);
    return 0;
}
