#include "base/numbers.h"
#include "cli/command.h"
#include "cli/interrupt.h"
#include "cli/messages.h"

#include <string.h>

static const nb_command *const commands[] = { &nb_bake_command };

static const nb_command *command_named(const char *name)
{
    for (size_t i = 0; i < NB_COUNT(commands); i++)
        if (strcmp(commands[i]->name, name) == 0)
            return commands[i];
    return NULL;
}

static int run(int count, char **arguments)
{
    const nb_command *named = count > 1 ? command_named(arguments[1]) : NULL;
    const nb_command *command = named ? named : &nb_bake_command;
    nb_invocation invocation;
    nb_error error;
    if (!nb_parse_arguments(&invocation, command, count - (named != NULL), arguments + (named != NULL),
                            &error))
        return nb_exit_for(&error);

    const nb_settings *settings = &invocation.settings;
    if (settings->version) {
        printf("normbake %s\n", nb_version());
    } else if (settings->help || settings->help_all) {
        nb_print_help(command, settings->help_all);
    } else if (invocation.operand_count == 0 && !settings->tiles) {
        nb_set_error(&error, NB_ERROR_ARGUMENT, "no file was named; usage: %s", command->usage);
        return nb_exit_for(&error);
    } else {
        return command->run(&invocation);
    }
    return NB_EXIT_DONE;
}

int main(int count, char **arguments)
{
    /* Whole lines, so that copies running side by side do not mix theirs. */
    (void)setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
    (void)setvbuf(stderr, NULL, _IOLBF, BUFSIZ);
    nb_catch_interrupts();
    const int status = run(count, arguments);
    nb_yield_to_interrupt();
    if (fflush(stdout) == 0 && !ferror(stdout))
        return status;
    nb_say("standard output: cannot write it");
    return NB_EXIT_FAILED;
}
