/* The hash in a stamp: of the version, of the options that affect an output's bytes, and of its inputs. */
#ifndef NB_BAKE_FINGERPRINT_H
#define NB_BAKE_FINGERPRINT_H

#include "bake/plan.h"
#include "bake/side_inputs.h"

/* Of the bytes of a height map and its side inputs. Messages name the file. */
bool nb_hash_files(uint8_t hash[NB_HASH_SIZE], const nb_source *input, const nb_side_inputs *sides,
                   nb_isa isa, nb_error *error);

/* One stamp for each of the plan's products, given one hash of all that is read. */
bool nb_fingerprint(nb_stamp *stamps, const nb_plan *plan, const nb_layout *layout,
                    const uint8_t contents[NB_HASH_SIZE], nb_error *error);

#endif
