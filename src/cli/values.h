/* The kinds of value that options take. Letter case never matters. */
#ifndef NB_CLI_VALUES_H
#define NB_CLI_VALUES_H

#include "cli/settings.h"

typedef struct nb_value_kind {
    /* False if the text is not of this kind. */
    bool (*parse)(const struct nb_value_kind *kind, void *field, const char *text);
    const char *description; /* NULL if the choices say it all. */
    /* For a choice: the name of each value up to NB_MAX_CHOICE, or NULL. */
    const char *(*name_of)(unsigned value);
} nb_value_kind;

enum { NB_MAX_CHOICE = 32 };

void nb_describe_value(const nb_value_kind *kind, char *text, size_t size);

extern const nb_value_kind nb_switch_value, nb_text_value, nb_number_value, nb_mips_value, nb_texels_value,
    nb_count_value;
extern const nb_value_kind nb_y_value, nb_kernel_value, nb_from_y_value, nb_patterns_value, nb_shard_value,
    nb_raw_value, nb_nodata_value, nb_lines_value, nb_pad_value, nb_alpha_value, nb_type_value,
    nb_effort_value, nb_preset_value, nb_resize_value;
extern const nb_value_kind nb_mode_value, nb_shading_value, nb_filter_value, nb_weight_value, nb_angles_value,
    nb_picture_value;
/* These take a whole nb_options, as they may set more than one field. */
extern const nb_value_kind nb_depth_value, nb_size_value, nb_edge_value, nb_format_value, nb_roughness_value,
    nb_channel_value, nb_radius_value, nb_mask_value, nb_cell_value, nb_detail_value;

#endif
