/* The public calls that work on pixels in memory. */
#include "bake/operations.h"

#include <normbake/normbake.h>

#include <math.h>

typedef struct image_job {
    nb_image image;
    const nb_level *levels;
    nb_plan plan;
    nb_decoder decoder;
    nb_report report;
} image_job;

static bool decode(nb_decoder *decoder, nb_raster *raster, nb_error *error)
{
    const nb_image *image = decoder->state;
    return nb_raster_store_rows(raster, 0, image->height, image->pixels, image->stride, error);
}

static bool open_image(image_job *job, const nb_image *image, nb_error *error)
{
    static const nb_reader reader = { .name = "image", .decode = decode };
    if (!image || !image->pixels || !image->width || !image->height ||
        (unsigned)image->sample > NB_SAMPLE_F32 || image->channels < 1 || image->channels > 4)
        return nb_fail(error, NB_ERROR_ARGUMENT,
                       "the image needs pixels, a size, a known sample type and 1 to 4 channels");
    job->image = *image;
    job->decoder = (nb_decoder){ .reader = &reader,
                                 .layout = { .width = image->width,
                                             .height = image->height,
                                             .sample = image->sample,
                                             .number = image->sample == NB_SAMPLE_F32 ? NB_FLOAT : NB_UNORM,
                                             .channels = image->channels },
                                 .state = &job->image };
    job->decoder.layout.orientation =
        (job->plan.options.flip_x ? NB_MIRRORED_X : 0) | (job->plan.options.flip_y ? NB_MIRRORED_Y : 0);
    const size_t row_bytes = image->width * nb_pixel_size(&job->decoder.layout);
    job->image.stride = image->stride ? image->stride : row_bytes;
    return (job->image.stride >= row_bytes ||
            nb_fail(error, NB_ERROR_ARGUMENT, "the image's stride is shorter than a row")) &&
           nb_check_extent(image->width, image->height, &job->plan.options, error);
}

static bool check_levels(const image_job *job, unsigned count, nb_error *error)
{
    const nb_texture *texture = &job->plan.products->texture;
    if (job->plan.product_count == 0)
        return true;
    if (!job->levels || count == 0 || count != texture->levels)
        return nb_fail(error, NB_ERROR_ARGUMENT, "this image takes 1 to %u levels",
                       nb_level_count(texture->width, texture->height));
    for (unsigned k = 0; k < count; k++) {
        const size_t stride = job->levels[k].stride;
        if (!job->levels[k].texels ||
            (stride && stride < nb_row_bytes(texture->codec, nb_level_side(texture->width, k))))
            return nb_fail(error, NB_ERROR_ARGUMENT, "level %u has no texels, or a stride shorter than a row",
                           k);
    }
    return true;
}

static bool run(void *context, nb_worker *worker, nb_error *error)
{
    image_job *job = context;
    nb_side_inputs sides;
    nb_task task = {
        .plan = &job->plan,
        .decoder = &job->decoder,
        .view = job->image.channels == 1 && !job->decoder.layout.orientation ? &job->image : NULL,
        .sides = &sides,
    };
    if (job->plan.product_count)
        task.targets[0] = nb_target_for(&job->plan, 0, NULL, NULL);
    task.targets[0].levels = job->levels;
    const bool ok = nb_open_side_inputs(&sides, &job->plan.options, NULL, &job->decoder.layout, error) &&
                    nb_run_task(&task, worker, &job->report, error);
    nb_close_side_inputs(&sides);
    return ok;
}

nb_status nb_bake_image(const nb_image *height, const nb_level *levels, unsigned level_count,
                        const nb_options *options, nb_report *report, nb_error *error)
{
    const double start = nb_os_seconds();
    nb_error cause;
    image_job job = { .levels = levels };
    nb_options wanted = options ? *options : nb_default_options();
    wanted.mips = level_count;
    const bool ok =
        nb_plan_begin(&job.plan, &wanted, &cause) &&
        (wanted.operation == NB_CHECK ||
         nb_plan_add_product(&job.plan, wanted.map ? wanted.map : nb_main_kind(&wanted), NULL, &cause)) &&
        open_image(&job, height, &cause) &&
        nb_plan_input(&job.plan, &job.decoder.layout, &job.decoder.layout, &job.report, &cause) &&
        check_levels(&job, level_count, &cause) && nb_pool_run_one(&wanted.control, run, &job, &cause);
    job.report.seconds = nb_os_seconds() - start;
    if (report)
        *report = job.report;
    return nb_hand_over(ok, &cause, error);
}

static nb_channel channel_of_d3dx(uint32_t channel)
{
    switch (channel) {
    case NB_D3DX_CHANNEL_RED:
        return NB_CHANNEL_R;
    case NB_D3DX_CHANNEL_GREEN:
        return NB_CHANNEL_G;
    case NB_D3DX_CHANNEL_BLUE:
        return NB_CHANNEL_B;
    case NB_D3DX_CHANNEL_ALPHA:
        return NB_CHANNEL_A;
    case NB_D3DX_CHANNEL_LUMINANCE:
        return NB_CHANNEL_LUMA;
    default:
        return NB_CHANNEL_DEFAULT;
    }
}

nb_status nb_d3dx_compute_normal_map(const nb_level *levels, unsigned level_count, const nb_image *height,
                                     uint32_t flags, uint32_t channel, float amplitude, nb_error *error)
{
    nb_options options = nb_default_options();
    options.strength = (double)amplitude;
    options.channel = channel_of_d3dx(channel);
    options.edge_x = flags & NB_D3DX_NORMALMAP_MIRROR_U ? NB_EDGE_CLAMP : NB_EDGE_WRAP;
    options.edge_y = flags & NB_D3DX_NORMALMAP_MIRROR_V ? NB_EDGE_CLAMP : NB_EDGE_WRAP;
    options.invert_sign = flags & NB_D3DX_NORMALMAP_INVERTSIGN;
    options.alpha = flags & NB_D3DX_NORMALMAP_COMPUTE_OCCLUSION ? NB_ALPHA_OCCLUSION : NB_ALPHA_NONE;

    const uint32_t known =
        NB_D3DX_NORMALMAP_MIRROR | NB_D3DX_NORMALMAP_INVERTSIGN | NB_D3DX_NORMALMAP_COMPUTE_OCCLUSION;
    if (!(flags & ~known) && options.channel && !isnan(amplitude))
        return nb_bake_image(height, levels, level_count, &options, NULL, error);
    nb_error cause;
    nb_set_error(&cause, NB_ERROR_ARGUMENT, "flags 0x%X, channel 0x%X, amplitude %g: not what D3DX takes",
                 flags, channel, (double)amplitude);
    return nb_hand_over(false, &cause, error);
}
