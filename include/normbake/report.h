/* What a bake found and decided. */
#ifndef NORMBAKE_REPORT_H
#define NORMBAKE_REPORT_H

#include <normbake/options.h>

/* Things that a person should hear about a bake that succeeded. */
typedef enum nb_note {
    NB_NOTE_NOT_GREY = 1 << 0,
    NB_NOTE_ALPHA_CLIPPED = 1 << 1,
    NB_NOTE_PARTIAL_BLOCKS = 1 << 2,
    NB_NOTE_NOT_POW2 = 1 << 3,
    NB_NOTE_UNITY_ALPHA = 1 << 4,
    NB_NOTE_WEBGPU_LIMIT = 1 << 5,
    NB_NOTE_NEARLY_FLAT = 1 << 6,
    NB_NOTE_HEIGHT_IN_ALPHA = 1 << 7,
    NB_NOTE_METRES = 1 << 8,
    NB_NOTE_NEARLY_VERTICAL = 1 << 9,
    NB_NOTE_TERRACED = 1 << 10,
    NB_NOTE_ALL_MISSING = 1 << 11,
    NB_NOTE_DATA_WINDOW = 1 << 12,
} nb_note;

typedef struct nb_report {
    uint32_t width, height; /* Of the input. */
    unsigned bits;          /* Of one input sample. */
    bool is_float;
    nb_raw_type inferred_type; /* Set if the input has no header, and its type or its shape was inferred. */
    uint32_t output_width, output_height;
    nb_format format;
    unsigned levels;
    nb_y y;
    double strength_x, strength_y; /* Texels of rise from height 0 to height 1. */
    double seconds;
    bool skipped; /* Every output was current. Nothing was decoded, so the fields below are zero. */

    nb_edge edge_x, edge_y;
    double mean_tilt; /* Degrees from flat; from an eighth of the rows on maps over 256 tall. */
    double mean_error, largest_error; /* Degrees, at the top level, if `measure` was set. */
    bool has_range;                   /* The samples are float or signed, and were taken as they are: */
    double lowest, highest;           /* their range. */
    unsigned notes;                   /* A set of nb_note. */
} nb_report;

/* One note as a static sentence, or NULL if there is no such note. */
NB_API const char *nb_note_text(nb_note note);

#endif
