#include "cli/command.h"

const nb_command *const nb_commands[] = { &nb_bake_command,  &nb_convert_command, &nb_height_command,
                                          &nb_check_command, &nb_preview_command, &nb_mesh_command,
                                          &nb_build_command, &nb_texconv_command, NULL };
