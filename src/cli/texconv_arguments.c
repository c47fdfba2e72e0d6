#include "cli/texconv_arguments.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/os.h"
#include "base/words.h"
#include "cli/option_table.h"

#include <string.h>
#include <strings.h>

static bool is_named(const char *text, const char *name)
{
    return strcasecmp(text, name) == 0;
}

static bool set_letters(nb_texconv *texconv, const char *letters)
{
    static const nb_channel channels[] = { NB_CHANNEL_LUMA, NB_CHANNEL_R, NB_CHANNEL_G, NB_CHANNEL_B,
                                           NB_CHANNEL_A };
    nb_options *options = &texconv->settings.options;
    for (size_t i = NB_COUNT(channels); i-- > 0;)
        options->channel = strchr(letters, "lrgba"[i]) ? channels[i] : options->channel;
    options->edge_x = strpbrk(letters, "mu") ? NB_EDGE_CLAMP : NB_EDGE_WRAP;
    options->edge_y = strpbrk(letters, "mv") ? NB_EDGE_CLAMP : NB_EDGE_WRAP;
    options->invert_sign = strchr(letters, 'i') != NULL;
    options->alpha = strchr(letters, 'o') ? NB_ALPHA_OCCLUSION : NB_ALPHA_NONE;
    texconv->bakes = true;
    return options->channel != NB_CHANNEL_DEFAULT;
}

static bool set_amplitude(nb_texconv *texconv, const char *text)
{
    double *amplitude = &texconv->settings.options.strength;
    return nb_read_decimal(nb_text_of(text), amplitude) > 0 && *amplitude >= 0;
}

static bool set_format(nb_texconv *texconv, const char *text)
{
    static const struct {
        const char *names[3];
        nb_format format;
    } formats[] = { { { "R8G8B8A8_UNORM", "RGBA" }, NB_FORMAT_RGBA8 },
                    { { "B8G8R8A8_UNORM", "BGRA" }, NB_FORMAT_BGRA8 },
                    { { "RGB24" }, NB_FORMAT_RGB8 },
                    { { "R8G8_UNORM" }, NB_FORMAT_RG8 },
                    { { "R16G16_UNORM" }, NB_FORMAT_RG16 },
                    { { "R16G16B16A16_UNORM" }, NB_FORMAT_RGBA16 },
                    { { "R16G16B16A16_FLOAT", "FP16" }, NB_FORMAT_RGBA16F },
                    { { "R32G32B32A32_FLOAT", "FP32" }, NB_FORMAT_RGBA32F },
                    { { "BC3_UNORM", "DXT5" }, NB_FORMAT_BC3 },
                    { { "BC3n", "DXT5nm" }, NB_FORMAT_BC3N },
                    { { "BC5_UNORM" }, NB_FORMAT_BC5 },
                    { { "BC5_SNORM" }, NB_FORMAT_BC5S } };
    for (size_t i = 0; i < NB_COUNT(formats); i++) {
        if (nb_is_one_of(nb_text_of(text), formats[i].names)) {
            texconv->settings.options.format = formats[i].format;
            return true;
        }
    }
    return false;
}

static bool set_type(nb_texconv *texconv, const char *text)
{
    texconv->extension = text + (*text == '.');
    const char *name = is_named(texconv->extension, "ddx") ? "dds" : texconv->extension;
    return nb_type_value.parse(&nb_type_value, &texconv->settings.options.type, name);
}

static bool set_descent(nb_texconv *texconv, const char *text)
{
    texconv->descent = text && is_named(text, "keep") ? NB_TEXCONV_KEEP : NB_TEXCONV_FLATTEN;
    return !text || is_named(text, "keep") || is_named(text, "flatten");
}

static bool add_input(nb_texconv *texconv, const char *text, bool is_list)
{
    texconv->inputs[texconv->input_count++] = (nb_texconv_input){ text, is_list, texconv->descent };
    return true;
}

static bool add_list(nb_texconv *texconv, const char *text)
{
    return add_input(texconv, text, true);
}

/* Mips are always box-filtered. */
static bool check_filter(nb_texconv *texconv, const char *text)
{
    (void)texconv;
    return is_named(text, "BOX") || is_named(text, "FANT");
}

static bool invert_y(nb_texconv *texconv, const char *text)
{
    (void)text;
    texconv->settings.options.y = NB_Y_UP;
    return true;
}

typedef struct flag {
    const char *name, *long_name;
    bool takes_value;
    /* One of: a function, a field and its kind, or nothing for a flag that asks for what normbake does
     * anyway. */
    bool (*set)(nb_texconv *texconv, const char *text);
    const nb_value_kind *kind;
    size_t offset;
} flag;

#define FIELD(value_kind, field) .kind = &(value_kind), .offset = offsetof(nb_texconv, field)

// clang-format off
static const flag flags[] = {
    { "nmap", "normal-map", true, .set = set_letters },
    { "nmapamp", "normal-map-amplitude", true, .set = set_amplitude },
    { "f", "format", true, .set = set_format },
    { "ft", "file-type", true, .set = set_type },
    { "if", "image-filter", true, .set = check_filter },
    { "flist", "file-list", true, .set = add_list },
    { "r", "", false, .set = set_descent },
    { "inverty", "invert-y", false, .set = invert_y },
    { "m", "mip-levels", true, FIELD(nb_lines_value, settings.options.mips) },
    { "w", "width", true, FIELD(nb_lines_value, width) },
    { "h", "height", true, FIELD(nb_lines_value, height) },
    { "o", "", true, FIELD(nb_text_value, folder) },
    { "px", "prefix", true, FIELD(nb_text_value, prefix) },
    { "sx", "suffix", true, FIELD(nb_text_value, suffix) },
    { "y", "overwrite", false, FIELD(nb_switch_value, overwrites) },
    { "l", "to-lowercase", false, FIELD(nb_switch_value, lowers_case) },
    { "pow2", "fit-power-of-2", false, FIELD(nb_switch_value, fits_pow2) },
    { "dx10", "", false, FIELD(nb_switch_value, settings.options.dx10) },
    { "hflip", "horizontal-flip", false, FIELD(nb_switch_value, settings.options.flip_x) },
    { "vflip", "vertical-flip", false, FIELD(nb_switch_value, settings.options.flip_y) },
    { "?", "help", false, FIELD(nb_switch_value, settings.help) },
    { "", "version", false, FIELD(nb_switch_value, settings.version) },
    { "", "quiet", false, FIELD(nb_switch_value, settings.quiet) },
    { "", "json", false, FIELD(nb_switch_value, settings.json) },
    { "", "threads", true, FIELD(nb_count_value, settings.options.control.threads) },
    { "dx9", .long_name = "" },
    { "wrap", .long_name = "" },
    { "mirror", .long_name = "" },
    { "nologo", .long_name = "" },
    { "nowic", .long_name = "" },
    { "sepalpha", .long_name = "separate-alpha" },
    { "reconstructz", .long_name = "reconstruct-z" },
    { "", .long_name = "ignore-srgb" },
};
// clang-format on

static const flag *find_flag(const char *argument)
{
    const bool is_long = strncmp(argument, "--", 2) == 0;
    const nb_text name = { argument + 1 + is_long, strcspn(argument + 1 + is_long, ":=") };
    for (size_t i = 0; name.length > 0 && i < NB_COUNT(flags); i++)
        if (nb_is_one_of(name, (const char *const[]){ is_long ? flags[i].long_name : flags[i].name, NULL }))
            return &flags[i];
    return NULL;
}

/* A slash starts a flag too, but here it also starts paths. */
static bool is_flag(const char *argument)
{
    nb_file_info info;
    if (*argument != '/')
        return *argument == '-';
    return (find_flag(argument) || !strpbrk(argument + 1, "/.")) && !nb_os_path_info(argument, &info);
}

static bool apply(nb_texconv *texconv, const flag *found, const char *argument, const char *value,
                  nb_error *error)
{
    if (found->takes_value && !value)
        return nb_fail(error, NB_ERROR_ARGUMENT, "%s needs a value", argument);
    if (found->set ? found->set(texconv, value)
                   : !found->kind || found->kind->parse(found->kind, (char *)texconv + found->offset, value))
        return true;
    return nb_fail(error, NB_ERROR_ARGUMENT, "%.*s %s is not supported", (int)strcspn(argument, ":="),
                   argument, value);
}

bool nb_parse_texconv(nb_texconv *texconv, char *const *arguments, size_t count, nb_error *error)
{
    *texconv = (nb_texconv){ .settings.options = nb_default_options(),
                             .folder = "",
                             .prefix = "",
                             .suffix = "",
                             .extension = "dds",
                             .inputs = nb_allocate(count, sizeof *texconv->inputs, error) };
    texconv->settings.options.strength = 1;
    texconv->settings.options.type = NB_TYPE_DDS;
    texconv->settings.options.touch = true;
    bool ok = texconv->inputs != NULL;
    bool takes_flags = true;
    for (size_t i = 0; ok && i < count; i++) {
        const char *argument = arguments[i];
        const flag *found = takes_flags && is_flag(argument) ? find_flag(argument) : NULL;
        const char *sign = strpbrk(argument, ":=");
        if (!takes_flags || !is_flag(argument))
            add_input(texconv, argument, false);
        else if (strcmp(argument, "--") == 0)
            takes_flags = false;
        else if (!found)
            ok = nb_fail(error, NB_ERROR_ARGUMENT, "%s is not supported", argument);
        else
            ok = apply(texconv, found, argument,
                       sign && sign[1]                       ? sign + 1
                       : found->takes_value && i + 1 < count ? arguments[++i]
                                                             : NULL,
                       error);
    }
    return ok;
}
