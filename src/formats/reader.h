/* The file formats that can be read, behind one table. Messages leave the file's name to the caller. */
#ifndef NB_FORMATS_READER_H
#define NB_FORMATS_READER_H

#include "base/source.h"
#include "image/raster.h"

enum { NB_HEAD_SIZE = 32 };

typedef struct nb_decoder nb_decoder;

typedef struct nb_reader {
    const char *name;
    /* Given the file's first bytes, filled out with zeros. */
    bool (*recognises)(const uint8_t head[NB_HEAD_SIZE]);
    size_t state_size;
    /* Reads the header: fills in the layout and `least_size`, and allocates nothing that grows with them. */
    bool (*open)(nb_decoder *decoder, nb_error *error);
    bool (*decode)(nb_decoder *decoder, nb_raster *raster, nb_error *error);
    void (*close)(nb_decoder *decoder); /* May be NULL. Called even if `open` failed. */
} nb_reader;

struct nb_decoder {
    const nb_reader *reader;
    const nb_source *source;
    const nb_options *options;
    unsigned level, level_count; /* The mip to read; how many the file has, if its format has any. */
    const char *codec_name;      /* Of a texture. */
    nb_layout layout;
    uint64_t least_size; /* No shorter file could hold the image that the header claims. */
    void *state;         /* The reader's own, zeroed at first. */
};

/* Tells the format, reads the header and checks the limits. `options` are borrowed. Close the decoder whether
 * or not this succeeds.
 */
bool nb_decoder_open(nb_decoder *decoder, const nb_source *source, const nb_options *options,
                     nb_error *error);
bool nb_decoder_open_level(nb_decoder *decoder, const nb_source *source, const nb_options *options,
                           unsigned level, nb_error *error);
void nb_decoder_close(nb_decoder *decoder);

bool nb_check_extent(uint64_t width, uint64_t height, const nb_options *options, nb_error *error);

static inline bool nb_fail_damaged(const nb_decoder *decoder, const char *cause, nb_error *error)
{
    return nb_fail(error, NB_ERROR_DAMAGED, "damaged %s: %s", decoder->reader->name, cause);
}

/* Known even to a build that cannot read them. */
bool nb_is_tiff(const uint8_t head[NB_HEAD_SIZE]);
bool nb_is_exr(const uint8_t head[NB_HEAD_SIZE]);

extern const nb_reader nb_tiff_reader, nb_exr_reader, nb_psd_reader, nb_pnm_reader;
extern const nb_reader nb_png_reader, nb_jpeg_reader, nb_bmp_reader, nb_hdr_reader, nb_dds_reader,
    nb_ktx2_reader, nb_tga_reader;

#endif
