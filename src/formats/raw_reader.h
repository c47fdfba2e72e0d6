/* Heights with no header, which only a name or an option can point out. */
#ifndef NB_FORMATS_RAW_READER_H
#define NB_FORMATS_RAW_READER_H

#include "formats/reader.h"

/* Whether it ends in .raw, .r8, .r16 or .r32. */
bool nb_is_raw_name(const char *name);

extern const nb_reader nb_raw_reader;

#endif
