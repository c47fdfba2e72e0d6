#include <normbake/report.h>

#include <stddef.h>

const char *nb_note_text(nb_note note)
{
    switch (note) {
    case NB_NOTE_NOT_GREY:
        return "it is not grey, and red was taken as the height; choose with --channel r, g, b, a or luma";
    case NB_NOTE_ALPHA_CLIPPED:
        return "its heights go beyond 0..1, which this format's alpha cannot; --format rgba32f keeps them";
    }
    return NULL;
}
