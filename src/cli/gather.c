#include "cli/gather.h"

#include "base/folder.h"
#include "base/memory.h"
#include "base/os.h"
#include "base/path.h"
#include "cli/file_kinds.h"
#include "cli/text_file.h"
#include "cli/tiles.h"

#include <string.h>

typedef struct gathering {
    nb_work *work;
    const nb_settings *settings;
    const nb_options *options;
    const char *pattern; /* Of the outputs. */
} gathering;

static bool matches_any(const nb_patterns *patterns, const char *path, const char *relative)
{
    for (unsigned i = 0; i < patterns->count; i++)
        if (nb_matches_wildcard(patterns->items[i], nb_file_name(path)) ||
            nb_matches_wildcard(patterns->items[i], relative))
            return true;
    return false;
}

static bool is_wanted(const nb_settings *settings, const char *path, const char *relative)
{
    return !matches_any(&settings->exclude, path, relative) &&
           (settings->include.count == 0 || matches_any(&settings->include, path, relative));
}

static bool add_file(const gathering *from, const char *path, const char *subfolder, nb_error *error)
{
    const nb_job job = { .input = nb_keep(from->work, nb_print(error, "%s", path), error),
                         .subfolder = subfolder,
                         .options = from->options };
    return job.input && nb_add_named_job(from->work, job, from->pattern, error);
}

/* Sorts a folder's entries. Paths start with `root`. */
static bool sift(const gathering *from, const nb_strings *paths, size_t root, nb_strings *folders,
                 nb_file_kind *kinds, nb_error *error)
{
    for (size_t i = 0; i < paths->count; i++) {
        const char *path = paths->items[i];
        nb_file_info info = { 0 };
        nb_os_path_info(path, &info);
        kinds[i] = !info.is_regular ? NB_NO_IMAGE : nb_kind_of_file(path);
        if (info.is_folder && from->settings->recursive &&
            !matches_any(&from->settings->exclude, path, path + root) &&
            !nb_strings_add(folders, nb_print(error, "%s", path), error))
            return false;
        const bool may_be_raw = info.is_regular && (from->options->raw.width || from->options->raw.type);
        if ((kinds[i] != NB_NO_IMAGE || may_be_raw) && from->settings->include.count > 0 &&
            is_wanted(from->settings, path, path + root))
            kinds[i] = nb_sought_kind(from->options);
        if (kinds[i] != NB_NO_IMAGE &&
            (!is_wanted(from->settings, path, path + root) || nb_is_own_output(path, from->options)))
            kinds[i] = NB_OTHER_MAP;
    }
    return true;
}

/* Adds the jobs of one folder, and its subfolders to `folders`. */
static bool add_folder(const gathering *from, const char *folder, size_t root, nb_strings *folders,
                       nb_error *error)
{
    nb_strings names = { 0 };
    nb_strings paths = { 0 };
    bool ok = nb_list_folder(folder, &names, error) || nb_carry_on(from->work, error);
    for (size_t i = 0; ok && i < names.count; i++)
        ok = nb_strings_add(&paths, nb_join(folder, names.items[i], error), error);
    const char *subfolder =
        ok ? nb_keep(from->work, nb_print(error, "%s", strlen(folder) > root ? folder + root : ""), error)
           : NULL;
    nb_file_kind *kinds = subfolder ? nb_allocate(paths.count, sizeof *kinds, error) : NULL;
    ok = kinds && sift(from, &paths, root, folders, kinds, error);

    /* Where some files are named as what is sought, the unnamed ones are something else. */
    nb_file_kind sought = NB_UNNAMED_IMAGE;
    for (size_t i = 0; ok && i < paths.count; i++)
        sought = kinds[i] == nb_sought_kind(from->options) ? kinds[i] : sought;
    for (size_t i = 0; ok && i < paths.count; i++) {
        if (kinds[i] == sought)
            ok = add_file(from, paths.items[i], subfolder, error);
        else
            from->work->passed_over += kinds[i] != NB_NO_IMAGE;
    }
    free(kinds);
    nb_strings_destroy(&paths);
    nb_strings_destroy(&names);
    return ok;
}

static bool add_tree(gathering from, const char *top, nb_error *error)
{
    /* A folder's outputs can only go to a folder. */
    if (from.pattern && !*nb_extension(from.pattern) && !strchr(from.pattern, '{') &&
        !nb_is_standard_stream(from.pattern)) {
        from.pattern = nb_keep(from.work, nb_join(from.pattern, "", error), error);
        if (!from.pattern)
            return false;
    }
    nb_strings folders = { 0 };
    bool ok = nb_strings_add(&folders, nb_join(top, "", error), error);
    const size_t root = ok ? strlen(folders.items[0]) : 0;
    for (size_t i = 0; ok && i < folders.count; i++)
        ok = (i > 0 && nb_leads_back(folders.items[i])) ||
             add_folder(&from, folders.items[i], root, &folders, error);
    nb_strings_destroy(&folders);
    return ok;
}

/* `is_one_of_many` passes over our own outputs, which a wildcard takes in on its second run. */
static bool add_path(const gathering *from, const char *path, bool is_one_of_many, nb_error *error)
{
    nb_file_info info;
    if (nb_os_path_info(path, &info) && info.is_folder)
        return add_tree(*from, path, error);
    if (is_wanted(from->settings, path, path) && !(is_one_of_many && nb_is_own_output(path, from->options)))
        return add_file(from, path, NULL, error);
    from->work->passed_over++;
    return true;
}

static bool add_pattern(const gathering *from, const char *pattern, bool is_one_of_many, nb_error *error)
{
    nb_file_info info;
    const size_t before = from->work->job_count;
    const bool exists = nb_os_path_info(pattern, &info);
    bool ok = true;
    if (exists || !nb_has_wildcard(pattern)) {
        ok = add_path(from, pattern, is_one_of_many, error);
    } else {
        nb_strings paths = { 0 };
        ok = nb_expand_wildcard(pattern, &paths, error) || nb_carry_on(from->work, error);
        for (size_t i = 0; ok && i < paths.count; i++)
            ok = add_path(from, paths.items[i], true, error);
        nb_strings_destroy(&paths);
    }
    if (!ok || from->work->job_count > before || (exists && (!info.is_folder || is_one_of_many)) ||
        (!exists && !nb_has_wildcard(pattern)))
        return ok;
    nb_set_error(error, NB_ERROR_IO, "%s: nothing to work on there%s", pattern,
                 !exists                     ? ""
                 : from->settings->recursive ? "; --include picks files whatever their names"
                                             : "; -r looks in subfolders too");
    return nb_carry_on(from->work, error);
}

static bool add_list(const gathering *from, const char *path, nb_error *error)
{
    nb_strings lines = { 0 };
    bool ok = nb_read_lines(path, &lines, error)
                  ? nb_strings_add(&from->work->sources, nb_print(error, "%s", path), error)
                  : nb_carry_on(from->work, error);
    for (size_t i = 0; ok && i < lines.count; i++) {
        nb_file_info info;
        char *line = lines.items[i];
        const bool exists = nb_os_path_info(line, &info);
        if (!*line || (*line == '#' && !exists))
            continue;
        line = exists ? line : nb_unquote(line);
        nb_mend_separators(line);
        ok = add_pattern(from, line, true, error);
    }
    nb_strings_destroy(&lines);
    return ok;
}

static bool add_tiles(nb_work *work, const nb_settings *settings, nb_error *error)
{
    nb_options *options = nb_keep_options(work, &settings->options, error);
    nb_strings paths = { 0 };
    bool ok = options && (nb_find_tiles(settings->tiles, &paths, error) || nb_carry_on(work, error));
    for (size_t i = 0; ok && i < paths.count; i++) {
        options->udim = nb_is_udim_pattern(settings->tiles);
        nb_job job = { .input = nb_keep(work, nb_print(error, "%s", paths.items[i]), error),
                       .options = options,
                       .is_tile = true };
        nb_place_tile(settings->tiles, paths.items[i], settings->tiles_y == NB_Y_UP, &job.tile_x,
                      &job.tile_y);
        ok = job.input && nb_add_named_job(work, job, settings->output, error);
    }
    nb_strings_destroy(&paths);
    return ok;
}

bool nb_gather(nb_work *work, const nb_settings *settings, char *const *operands, size_t operand_count,
               nb_error *error)
{
    const gathering from = { work, settings, nb_keep_options(work, &settings->options, error),
                             settings->output };
    bool ok = from.options && (!settings->tiles || add_tiles(work, settings, error));
    for (size_t i = 0; ok && i < operand_count; i++) {
        nb_file_info info;
        const bool is_list = *operands[i] == '@' && !nb_os_path_info(operands[i], &info);
        ok = is_list ? add_list(&from, operands[i] + 1, error)
                     : add_pattern(&from, operands[i], operand_count > 1, error);
    }
    return ok;
}

typedef struct job_key {
    nb_file_id input;
    nb_job *job;
} job_key;

static const char *output_of(const job_key *key)
{
    return key->job->output ? nb_skip_dots(key->job->output) : "";
}

static int compare_files(const job_key *first, const job_key *second)
{
    const int order = memcmp(&first->input, &second->input, sizeof first->input);
    return order ? order : strcmp(output_of(first), output_of(second));
}

static int compare_keys(const void *a, const void *b)
{
    const job_key *first = a;
    const job_key *second = b;
    const int order = compare_files(first, second);
    return order ? order : (first->job > second->job) - (first->job < second->job);
}

bool nb_drop_repeated_jobs(nb_work *work, nb_error *error)
{
    job_key *keys = nb_allocate(work->job_count, sizeof *keys, error);
    if (!keys)
        return false;
    for (size_t i = 0; i < work->job_count; i++) {
        nb_file_info info = { .id.number = i };
        nb_os_path_info(work->jobs[i].input, &info);
        keys[i] = (job_key){ info.id, &work->jobs[i] };
    }
    qsort(keys, work->job_count, sizeof *keys, compare_keys);
    for (size_t i = 1; i < work->job_count; i++)
        if (compare_files(&keys[i - 1], &keys[i]) == 0)
            keys[i - 1].job->input = NULL;
    free(keys);

    size_t kept = 0;
    for (size_t i = 0; i < work->job_count; i++)
        if (work->jobs[i].input)
            work->jobs[kept++] = work->jobs[i];
    work->job_count = kept;
    return true;
}
