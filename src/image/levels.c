#include <normbake/image.h>

unsigned nb_level_count(uint32_t width, uint32_t height)
{
    return 32 - (unsigned)__builtin_clz(width | height | 1U);
}

uint32_t nb_level_side(uint32_t side, unsigned level)
{
    return level < 32 && side >> level ? side >> level : 1;
}
