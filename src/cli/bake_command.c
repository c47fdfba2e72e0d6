/* normbake bake */
#include "cli/command.h"

#include "cli/gather.h"
#include "cli/run.h"

static bool gather(nb_work *work, const void *context, nb_error *error)
{
    const nb_invocation *invocation = context;
    return nb_gather(work, &invocation->settings, invocation->operands, invocation->operand_count, error) &&
           nb_drop_repeated_jobs(work, error);
}

static int bake(const nb_invocation *invocation)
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
    .run = bake,
};
