/* The commands that are a batch of one operation: bake, convert, height and check. */
#include "cli/command.h"

#include "cli/gather.h"
#include "cli/run.h"

static bool gather(nb_work *work, const void *context, nb_error *error)
{
    const nb_invocation *invocation = context;
    return nb_gather(work, &invocation->settings, invocation->operands, invocation->operand_count, error) &&
           nb_drop_repeated_jobs(work, error);
}

static int run(const nb_invocation *invocation)
{
    return nb_run_command(&invocation->settings, gather, invocation);
}

const nb_command nb_bake_command = {
    .name = "bake",
    .options = NB_FOR_BAKE,
    .needs_operand = true,
    .usage = "normbake [bake] HEIGHT... [-o OUT] [OPTION...]",
    .summary = "Bakes height maps, or folders of them, into normal maps. Defaults in brackets.",
    .examples = "  normbake rock_height.png                    makes rock_normal.png\n"
                "  normbake rock.png -o rock.dds -f bc5        compressed, with mips\n"
                "  normbake -r materials -o normals --y up     a whole library, for OpenGL\n",
    .run = run,
};

const nb_command nb_convert_command = {
    .name = "convert",
    .options = NB_FOR_CONVERT,
    .operation = NB_CONVERT,
    .needs_operand = true,
    .usage = "normbake convert NORMAL... -o OUT [OPTION...]",
    .summary = "Gives normal maps correct mips, another format or size, or the other green.",
    .examples = "  normbake convert rock_NormalGL.png -o rock.dds -f bc5 --y down\n"
                "  normbake convert -r materials -o baked --preset webgpu\n",
    .run = run,
};

const nb_command nb_height_command = {
    .name = "height",
    .options = NB_FOR_HEIGHT,
    .operation = NB_HEIGHT,
    .needs_operand = true,
    .usage = "normbake height NORMAL... -o OUT [OPTION...]",
    .summary = "Recovers a normal map's heights, and prints the strength that bakes them back.",
    .examples = "  normbake height rock_normal.png -o rock_height.png     16-bit\n"
                "  normbake height rock_normal.png -o rock_height.exr     float\n",
    .run = run,
};

const nb_command nb_check_command = {
    .name = "check",
    .options = NB_FOR_CHECK,
    .operation = NB_CHECK,
    .needs_operand = true,
    .usage = "normbake check NORMAL... [OPTION...]",
    .summary = "Says whether normal maps are sound, and which way their green points.",
    .examples = "  normbake check rock_normal.dds\n"
                "  normbake check -r textures --expect-y up --expect-tiling     for CI\n",
    .run = run,
};
