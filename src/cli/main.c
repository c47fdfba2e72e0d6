#include "base/os.h"
#include "base/path.h"
#include "cli/command.h"
#include "cli/interrupt.h"
#include "cli/messages.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const nb_command *command_named(const char *name)
{
    const nb_command *const *command = nb_commands;
    while (*command && strcmp((*command)->name, name) != 0)
        command++;
    return *command;
}

static int obey(const nb_command *command, const nb_invocation *invocation)
{
    const nb_settings *settings = &invocation->settings;
    if (settings->version) {
        nb_print_version();
    } else if (settings->help || settings->help_all) {
        nb_print_help(command, settings->help_all);
    } else if (command->needs_operand && invocation->operand_count == 0 && !settings->tiles) {
        nb_say("no file was named; usage: %s (see --help)", command->usage);
        return NB_EXIT_USAGE;
    } else {
        return command->run(invocation);
    }
    return NB_EXIT_DONE;
}

static int run(int count, char **arguments)
{
    const char *program = nb_file_name(arguments[0]);
    const bool is_texconv = strcasecmp(program, "texconv") == 0 || strcasecmp(program, "texconv.exe") == 0;
    const nb_command *named = count > 1 && !is_texconv ? command_named(arguments[1]) : NULL;
    const nb_command *command = is_texconv ? &nb_texconv_command : named ? named : nb_commands[0];
    nb_invocation invocation;
    nb_error error;
    const bool ok = nb_parse_arguments(&invocation, command, count - (named != NULL),
                                       arguments + (named != NULL), &error);
    const int status = ok ? obey(command, &invocation) : nb_exit_for(&error);
    free(invocation.given);
    return status;
}

int main(int count, char **arguments)
{
    /* Each line is flushed whole, so that copies running side by side do not mix theirs. */
    (void)setvbuf(stderr, NULL, _IOFBF, BUFSIZ);
    nb_error error;
    int status = nb_os_begin_program(&count, &arguments, nb_note_interrupt) || nb_fail_memory(&error)
                     ? run(count, arguments)
                     : nb_exit_for(&error);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        status = NB_EXIT_FAILED;
        if (!nb_is_interrupted())
            nb_say("standard output: cannot write it");
    }
    nb_os_end_program(status != NB_EXIT_DONE && !nb_is_interrupted());
    nb_yield_to_interrupt();
    return status;
}
