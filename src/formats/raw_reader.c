/* Heights with no header. What the options leave out is inferred: the shape as a square, and the type as the
 * one that makes the smoothest surface, since heights read the wrong way are noise. */
#include "formats/raw_reader.h"

#include "base/numbers.h"
#include "base/path.h"
#include "formats/rows.h"
#include "image/sample_kernels.h"

#include <inttypes.h>
#include <math.h>
#include <strings.h>

static const struct {
    const char *name;
    nb_storage storage;
} types[] = {
    [NB_RAW_U8] = { "u8", { NB_UNORM, 8, false } },
    [NB_RAW_I8] = { "i8", { NB_SNORM, 8, false } },
    [NB_RAW_U16LE] = { "u16le", { NB_UNORM, 16, false } },
    [NB_RAW_U16BE] = { "u16be", { NB_UNORM, 16, true } },
    [NB_RAW_I16LE] = { "i16le", { NB_SNORM, 16, false } },
    [NB_RAW_I16BE] = { "i16be", { NB_SNORM, 16, true } },
    [NB_RAW_F16LE] = { "f16le", { NB_FLOAT, 16, false } },
    [NB_RAW_F16BE] = { "f16be", { NB_FLOAT, 16, true } },
    [NB_RAW_F32LE] = { "f32le", { NB_FLOAT, 32, false } },
    [NB_RAW_F32BE] = { "f32be", { NB_FLOAT, 32, true } },
};

/* The likeliest first. Each list ends with NB_RAW_INFER. */
static const nb_raw_type any_type[] = { NB_RAW_U16LE, NB_RAW_U16BE, NB_RAW_U8,
                                        NB_RAW_F32LE, NB_RAW_F32BE, NB_RAW_INFER };

static const nb_raw_type *types_for_name(const char *name)
{
    static const nb_raw_type bytes[] = { NB_RAW_U8, NB_RAW_INFER };
    static const nb_raw_type shorts[] = { NB_RAW_U16LE, NB_RAW_U16BE, NB_RAW_INFER };
    static const nb_raw_type floats[] = { NB_RAW_F32LE, NB_RAW_F32BE, NB_RAW_INFER };
    static const struct {
        const char *extension;
        const nb_raw_type *types;
    } names[] = { { ".raw", any_type }, { ".r8", bytes }, { ".r16", shorts }, { ".r32", floats } };
    for (size_t i = 0; i < NB_COUNT(names); i++)
        if (strcasecmp(nb_extension(name), names[i].extension) == 0)
            return names[i].types;
    return NULL;
}

bool nb_is_raw_name(const char *name)
{
    return types_for_name(name) != NULL;
}

const char *nb_raw_type_name(nb_raw_type type)
{
    return (size_t)type < NB_COUNT(types) ? types[type].name : NULL;
}

/* The shape that comes nearest to the file's size. */
static nb_raw shape_as(nb_raw_type type, nb_raw given, uint64_t size)
{
    const uint32_t side = (uint32_t)NB_MAX(sqrt(8.0 * (double)size / types[type].storage.bits) + 0.5, 1);
    return given.width ? (nb_raw){ given.width, given.height, type } : (nb_raw){ side, side, type };
}

static uint64_t size_of(nb_raw raw)
{
    return nb_stored_size(types[raw.type].storage, (uint64_t)raw.width * raw.height);
}

/* The mean step between neighbours over the mean distance from the mean: above 1 for noise, and 1 for flat.
 */
static bool measure_roughness(const nb_source *source, nb_storage storage, double *roughness, nb_error *error)
{
    enum { RUNS = 16, RUN = 1024 };
    const size_t size = storage.bits / 8;
    const size_t count = NB_MIN(RUN, source->size / size);
    const nb_sample sample = size == 1 ? NB_SAMPLE_U8 : size == 2 ? NB_SAMPLE_U16 : NB_SAMPLE_F32;
    double steps = 0;
    double spread = 0;
    for (size_t run = 0; run < RUNS; run++) {
        float stored[RUN];
        float ordered[RUN];
        float values[RUN];
        if (!nb_source_read(source, (source->size / size - count) * run / (RUNS - 1) * size, stored,
                            count * size, error))
            return false;
        NB_FOR_ISA(nb_pick, NB_ISA_BASELINE)(ordered, stored, sample, 1, storage.is_big_endian, count);
        NB_FOR_ISA(nb_widen, NB_ISA_BASELINE)(values, ordered, sample, count);
        double mean = 0;
        for (size_t i = 0; i < count; i++) {
            /* Bytes that are no floats spread over absurd sizes, and must not seem smooth for it. */
            const bool is_absurd = values[i] != 0 && !(fabsf(values[i]) > 1e-12f && fabsf(values[i]) < 1e9f);
            values[i] = is_absurd && isfinite(values[i]) && fabsf(values[i]) < 3e38f ? (float)(i % 2) * 1e9f
                        : is_absurd                                                  ? 0
                                                                                     : values[i];
            mean += (double)values[i] / (double)count;
        }
        for (size_t i = 1; i < count; i++) {
            steps += (double)fabsf(values[i] - values[i - 1]);
            spread += fabs((double)values[i] - mean);
        }
    }
    *roughness = steps > 0 ? steps / spread : 1;
    return true;
}

static bool fail_to_fit(nb_raw nearest, bool is_square, uint64_t size, nb_error *error)
{
    return nb_fail(error, NB_ERROR_UNSUPPORTED,
                   "it has %" PRIu64 " bytes, but %s%ux%u of %s has %" PRIu64
                   "; if it is not cut short, give its shape as --raw WxH:%s",
                   size, is_square ? "the nearest square, " : "", nearest.width, nearest.height,
                   types[nearest.type].name, size_of(nearest), types[nearest.type].name);
}

static bool infer(nb_raw *raw, const nb_source *source, const nb_raw_type *candidates, nb_error *error)
{
    const nb_raw given = *raw;
    double least = INFINITY;
    nb_raw_type rival = NB_RAW_INFER;
    for (const nb_raw_type *type = candidates; *type; type++) {
        const nb_raw shape = shape_as(*type, given, source->size);
        double roughness = 1;
        if (size_of(shape) != source->size)
            continue;
        if (candidates[1] && !measure_roughness(source, types[*type].storage, &roughness, error))
            return false;
        if (roughness < least / 2) {
            *raw = shape;
            least = roughness;
            rival = NB_RAW_INFER;
        } else if (roughness < least * 2 && types[*type].storage.bits != types[raw->type].storage.bits) {
            rival = *type;
        }
    }
    if (isinf(least))
        return fail_to_fit(shape_as(*candidates, given, source->size), !given.width, source->size, error);
    return !rival || nb_fail(error, NB_ERROR_UNSUPPORTED, "it could be %s or %s; say which with --raw",
                             types[raw->type].name, types[rival].name);
}

static bool open_raw(nb_decoder *decoder, nb_error *error)
{
    nb_raw raw = decoder->options->raw;
    const nb_raw_type only[] = { raw.type, NB_RAW_INFER };
    const nb_raw_type *named = types_for_name(decoder->source->name);
    const bool is_inferred = !raw.type || !raw.width;
    if (!infer(&raw, decoder->source, raw.type ? only : named ? named : any_type, error))
        return false;
    *(nb_stored_rows *)decoder->state = (nb_stored_rows){ .storage = types[raw.type].storage };
    nb_describe_rows(decoder, raw.width, raw.height, 1);
    decoder->layout.raw_type = raw.type;
    decoder->layout.is_inferred = is_inferred;
    return true;
}

const nb_reader nb_raw_reader = { "raw", NULL, sizeof(nb_stored_rows), open_raw, nb_decode_rows, NULL };
