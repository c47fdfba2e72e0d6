#include "maps/mips.h"

#include "maps/mip_kernels.h"

void nb_reduce_row(const nb_row *reduced, const nb_row *const rows[3], uint32_t width, uint32_t height,
                   uint32_t y, float *spare, nb_isa isa)
{
    const unsigned taps = nb_mip_taps(height);
    const uint32_t half = height / 2;
    const float odd[3] = { (float)(half - y) / (float)height, (float)half / (float)height,
                           (float)(y + 1) / (float)height };
    static const float even[3] = { 0.5f, 0.5f, 0 };
    static const float lone[3] = { 1, 0, 0 };
    const float *weights = taps == 3 ? odd : taps == 2 ? even : lone;

    for (int c = 0; c < NB_COMPONENT_COUNT; c++) {
        if (!reduced->of[c])
            continue;
        const float *const lines[3] = { rows[0]->of[c], rows[NB_MIN(1, taps - 1)]->of[c],
                                        rows[taps - 1]->of[c] };
        if (taps == 2 && nb_mip_taps(width) == 2) {
            NB_FOR_ISA(nb_average_squares, isa)(reduced->of[c], lines[0], lines[1], width / 2);
        } else {
            NB_FOR_ISA(nb_blend_lines, isa)(spare, lines, weights, width);
            NB_FOR_ISA(nb_halve_line, isa)(reduced->of[c], spare, width);
        }
    }
}
