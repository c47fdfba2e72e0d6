/* A file's normals, and which way their green points. */
#ifndef NB_BAKE_NORMAL_INPUT_H
#define NB_BAKE_NORMAL_INPUT_H

#include "formats/reader.h"
#include "maps/decoded_normals.h"

/* Decodes into `raster`, which the map borrows and the caller destroys either way. `watch`, if not NULL, is
 * the raster's `rows_arrived`. Messages name the file. */
bool nb_read_normals(nb_decoded_map *normals, nb_raster *raster, nb_decoder *decoder, nb_isa isa,
                     nb_worker *worker, bool (*watch)(void *owner, uint32_t rows, nb_error *error),
                     void *owner, nb_error *error);

/* Moves `normals` from the `top` raster to a lower level, decoded into `raster`, which the caller destroys
 * either way. It keeps the top level's packing, which a small level may not show. */
bool nb_read_normal_mip(nb_decoded_map *normals, nb_raster *raster, const nb_raster *top,
                        const nb_decoder *file, unsigned level, nb_error *error);

/* What a file's stamp says, or else its name; NB_Y_DEFAULT if neither does, or `source` is NULL. */
nb_y nb_labelled_direction(const nb_source *source);

/* Leaves `*y` if it is set; else takes the label, or else what the texels say, which may be nothing. */
bool nb_settle_direction(nb_y *y, const nb_source *source, const nb_decoded_map *normals, nb_error *error);

/* Whether X or Y breaks across the seam, on each axis. */
bool nb_find_seams(const nb_decoded_map *normals, bool has_seam[2], nb_worker *worker, nb_error *error);

#endif
