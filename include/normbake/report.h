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

/* What NB_CHECK can find wrong. */
typedef enum nb_fault {
    NB_FAULT_NOT_UNIT = 1 << 0,
    NB_FAULT_BELOW_ZERO = 1 << 1,
    NB_FAULT_FLAT_127 = 1 << 2,
    NB_FAULT_SRGB_TAG = 1 << 3,
    NB_FAULT_SRGB_CURVE = 1 << 4,
    NB_FAULT_SEAM = 1 << 5,
    NB_FAULT_DIRECTION = 1 << 6
} nb_fault;

/* A check that finds faults has still succeeded. */
typedef struct nb_check_report {
    unsigned faults; /* A set of nb_fault. */
    char format[32];
    const char
        *packing; /* The channels that hold X, Y and any Z, as a static string: "rgb", "rg", "ag" or "ra". */
    double correlation; /* From -1, for green up, to 1, for green down. */
    double mean_length[NB_MAX_LEVELS];
    uint32_t levels_not_unit; /* Bit k for level k. */
} nb_check_report;

typedef struct nb_report {
    uint32_t width, height; /* Of the input. */
    unsigned bits;          /* Of one input sample. */
    bool is_float;
    nb_raw_type inferred_type; /* Set if the input has no header, and its type or its shape was inferred. */
    uint32_t output_width, output_height;
    nb_format format;
    unsigned levels;
    nb_y y;      /* Of the output; for NB_CHECK, as the texels tell it. NB_Y_DEFAULT if it is not known. */
    nb_y from_y; /* Of normals that were read; for NB_CHECK, as they are labelled. */
    double strength_x, strength_y; /* Texels of rise from height 0 to height 1. */
    double seconds;
    bool skipped; /* Every output was current. Nothing was decoded, so the fields below are zero. */

    nb_edge edge_x, edge_y;
    double mean_tilt;                 /* Degrees from flat; from about 128 rows of a map over 256 tall. */
    double mean_error, largest_error; /* Degrees, at the top level, if `measure` or `against_file` was set. */
    bool has_range;                   /* The samples are float or signed, and were taken as they are: */
    double lowest, highest;           /* their range. */
    unsigned notes;                   /* A set of nb_note. */
    nb_check_report check;
} nb_report;

/* Each gives a static sentence, or NULL if there is no such note or fault. */
NB_API const char *nb_note_text(nb_note note);
NB_API const char *nb_fault_text(nb_fault fault);

#endif
