#include "preview/surface.h"

#include "bake/file_job.h"
#include "bake/normal_input.h"

enum { LARGEST_SIDE = 4097 }; /* Larger maps are seen at a lower level. */

typedef struct loading {
    nb_surface *surface;
    unsigned layers;
    const nb_source *source;
    const nb_options *options;
    const nb_view *view;
    nb_worker *worker;
    nb_isa isa;
    nb_layout layout;
    bool has_mips;
} loading;

static unsigned first_level(const nb_layout *layout)
{
    unsigned level = 0;
    while (NB_MAX(layout->width, layout->height) >> level > LARGEST_SIDE)
        level++;
    return level;
}

static bool copy_map(nb_pyramid *pyramid, nb_decoded_map normals, nb_error *error)
{
    nb_picture *picture = &pyramid->levels[pyramid->count++];
    nb_map_reader reader = { 0 };
    normals.map.is_unit = false;
    const bool ok = nb_picture_create(picture, normals.map.width, normals.map.height, error) &&
                    nb_map_reader_open(&reader, &normals.map, error);
    for (uint32_t y = 0; ok && y < picture->height; y++) {
        normals.map.give_row(&normals.map, reader.scratch, (nb_edges){ 0 }, y, &reader.row);
        for (uint32_t x = 0; x < picture->width; x++)
            picture->pixels[(size_t)y * picture->width + x] =
                (nb_vec3){ reader.row.of[NB_X][x], reader.row.of[NB_Y][x], reader.row.of[NB_Z][x] };
    }
    free(reader.arena.block);
    return ok;
}

static bool read_normal_chain(const loading *work, const nb_source *source, nb_error *error)
{
    const nb_options plain = nb_default_options();
    nb_surface *surface = work->surface;
    nb_decoder decoder;
    nb_raster raster = { 0 };
    nb_decoded_map top;
    bool ok = nb_decoder_open(&decoder, source, &plain, error) &&
              nb_read_normals(&top, &raster, &decoder, work->isa, work->worker, NULL, NULL, error) &&
              nb_settle_direction(&surface->report.y, source, &top, error);
    const unsigned count =
        ok ? NB_MIN(NB_MAX(decoder.level_count, 1), nb_level_count(top.map.width, top.map.height)) : 0;
    for (unsigned level = ok ? NB_MIN(first_level(&decoder.layout), count - 1) : 0; ok && level < count;
         level++) {
        nb_raster lower = { 0 };
        nb_decoded_map normals = top;
        ok = (level == 0 || nb_read_normal_mip(&normals, &lower, &raster, &decoder, level, error)) &&
             copy_map(&surface->normals, normals, error);
        nb_raster_destroy(&lower);
    }
    nb_raster_destroy(&raster);
    nb_decoder_close(&decoder);
    return ok;
}

/* `rows` has room for three, `stride` apart. A lone plane gives grey. */
static void copy_planes(const nb_picture *picture, const nb_raster *raster, bool is_srgb, float *rows,
                        size_t stride)
{
    const size_t step = raster->plane_count == 3 ? stride : 0;
    for (uint32_t y = 0; y < picture->height; y++) {
        for (unsigned p = 0; p < raster->plane_count; p++) {
            float *row = rows + p * stride;
            const float unit = raster->planes[p].unit;
            nb_plane_load(&raster->planes[p], raster->isa, 0, y, picture->width, row);
            for (uint32_t x = 0; x < picture->width; x++)
                row[x] = is_srgb ? nb_light_of_srgb(row[x] / unit) : row[x] / unit;
        }
        for (uint32_t x = 0; x < picture->width; x++)
            picture->pixels[(size_t)y * picture->width + x] =
                (nb_vec3){ rows[x], rows[step + x], rows[2 * step + x] };
    }
}

/* One or three of a file's channels, with red for any that it lacks. */
static bool read_channels(const loading *work, nb_pyramid *pyramid, const nb_source *source,
                          const char *channels, bool undoes_srgb, nb_error *error)
{
    const nb_options plain = nb_default_options();
    nb_decoder decoder;
    nb_raster raster = { .isa = work->isa, .worker = work->worker };
    bool ok = nb_decoder_open(&decoder, source, &plain, error);
    raster.layout = decoder.layout;
    for (const char *name = channels; ok && *name; name++)
        raster.channels[raster.plane_count++] =
            NB_CHANNEL_R + (nb_has_channel(&raster.layout, *name) ? nb_component_of(*name) : 0);
    nb_picture *picture = &pyramid->levels[pyramid->count++];
    ok = ok && nb_raster_prepare(&raster, NULL, error) && decoder.reader->decode(&decoder, &raster, error) &&
         nb_picture_create(picture, raster.planes->width, raster.planes->height, error);
    const size_t stride = picture->width + (size_t)NB_MAX_LANES;
    float *rows = ok ? nb_allocate(3 * stride, sizeof *rows, error) : NULL;
    if (rows)
        copy_planes(picture, &raster, undoes_srgb && raster.layout.number != NB_FLOAT, rows, stride);
    ok = (rows && nb_complete_pyramid(pyramid, error)) || nb_blame(error, source->name);
    free(rows);
    nb_raster_destroy(&raster);
    nb_decoder_close(&decoder);
    return ok;
}

/* Runs the input through the baker, into a file in memory. The caller closes it either way. */
static bool bake(const loading *work, nb_options options, nb_source *baked, nb_report *report,
                 nb_error *error)
{
    nb_buffer buffer = { 0 };
    options.type = NB_TYPE_KTX2;
    const bool ok =
        nb_run_file_job(&(nb_job){ .input = work->source->name, .options = &options },
                        &(nb_job_setting){ work->source, &(nb_input_set){ 0 }, .buffer = &buffer },
                        work->worker, report, error);
    *baked = nb_source_of_memory(work->source->name, buffer.bytes, buffer.size);
    baked->owned_memory = buffer.bytes;
    return ok;
}

static bool load_normals(const loading *work, nb_error *error)
{
    nb_report *report = &work->surface->report;
    nb_options options = *work->options;
    if (work->view->is_normal_map && work->has_mips && !options.format && !options.resize.rule) {
        report->y = options.from_y;
        return read_normal_chain(work, work->source, error);
    }
    nb_source baked;
    options.operation = work->view->is_normal_map ? NB_CONVERT : NB_BAKE;
    options.mips = options.mips ? options.mips : NB_ALL_MIPS;
    const bool ok = bake(work, options, &baked, report, error) && read_normal_chain(work, &baked, error);
    nb_source_close(&baked);
    return ok;
}

static bool load_heights(const loading *work, nb_error *error)
{
    nb_surface *surface = work->surface;
    const bool is_recovered = work->view->is_normal_map;
    const unsigned level = first_level(&work->layout);
    nb_options options = *work->options;
    options.operation = is_recovered ? NB_HEIGHT : NB_BAKE;
    options.from_y = is_recovered ? (surface->report.y ? surface->report.y : NB_Y_DOWN) : options.from_y;
    options.alpha = is_recovered ? NB_ALPHA_DEFAULT : NB_ALPHA_HEIGHT;
    options.format = is_recovered ? NB_FORMAT_DEFAULT : NB_FORMAT_RGBA32F;
    options.map_format = is_recovered ? NB_FORMAT_R32F : NB_FORMAT_DEFAULT;
    options.resize =
        (nb_resize){ .rule = level ? NB_RESIZE_SCALE : NB_RESIZE_NONE, .scale = 1.0 / (1U << level) };
    options.pad = NB_PAD_ALL; /* A missing texel takes the nearest height, so no cliff stands round a gap. */
    options.dither = false;
    options.mips = 1;
    nb_source baked;
    nb_report report;
    const bool ok = bake(work, options, &baked, &report, error) &&
                    read_channels(work, &surface->heights, &baked, is_recovered ? "r" : "a", false, error);
    nb_source_close(&baked);
    if (!(work->layers & NB_LAYER_NORMALS))
        surface->report = report;
    surface->rise = ok ? (float)(report.strength_x / report.width) : 0;
    return ok;
}

static bool load_colours(const loading *work, nb_error *error)
{
    nb_source source;
    const bool ok =
        (nb_source_open(&source, work->view->colour_file, error) || nb_blame(error, source.name)) &&
        read_channels(work, &work->surface->colours, &source, "rgb", true, error);
    nb_source_close(&source);
    return ok;
}

static bool load(void *context, nb_worker *worker, nb_error *error)
{
    loading *work = context;
    nb_surface *surface = work->surface;
    nb_decoder decoder;
    const bool is_open =
        nb_decoder_open(&decoder, work->source, work->options, error) || nb_blame(error, work->source->name);
    work->worker = worker;
    work->layout = decoder.layout;
    work->has_mips = decoder.level_count > 1;
    nb_decoder_close(&decoder);
    nb_report *report = &surface->report;
    if (!is_open || !nb_choose_isa(&work->isa, error) ||
        (work->layers & NB_LAYER_NORMALS && !load_normals(work, error)) ||
        (work->layers & NB_LAYER_HEIGHTS && !load_heights(work, error)) ||
        (work->layers & NB_LAYER_COLOURS && work->view->colour_file && !load_colours(work, error)))
        return false;
    report->width = nb_upright_width(&work->layout);
    report->height = nb_upright_height(&work->layout);
    const double stretch = report->strength_x / report->strength_y;
    surface->aspect = (float)((isnormal(stretch) ? stretch : 1) * report->height / report->width);
    surface->ground_width = work->layout.ground.x * report->width;
    return true;
}

bool nb_surface_load(nb_surface *surface, unsigned layers, const nb_source *source, const nb_options *options,
                     const nb_view *view, nb_error *error)
{
    *surface = (nb_surface){ 0 };
    loading work = {
        .surface = surface, .layers = layers, .source = source, .options = options, .view = view
    };
    return nb_pool_run_one(&options->control, load, &work, error);
}

void nb_surface_destroy(nb_surface *surface)
{
    nb_pyramid_destroy(&surface->normals);
    nb_pyramid_destroy(&surface->heights);
    nb_pyramid_destroy(&surface->colours);
}
