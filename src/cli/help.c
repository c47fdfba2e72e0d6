#include "cli/command.h"

#include <stdio.h>

static void print_option(const nb_option *option)
{
    char spelling[64];
    const char letter[] = { '-', option->letter, ',', '\0' };
    (void)snprintf(spelling, sizeof spelling, "%-3s --%s %s", option->letter ? letter : "", option->name,
                   option->argument ? option->argument : "");
    printf("  %-23s %s\n", spelling, option->help);
}

void nb_print_help(const nb_command *command, bool in_full)
{
    printf("usage: %s\n%s\n\n", command->usage, command->summary);
    for (const nb_option *option = nb_option_table; option->name; option++)
        if (option->commands & command->options && (in_full || option->common & command->options))
            print_option(option);
    printf("\n%s", command->examples);
    if (command != nb_commands[0])
        return;
    printf("\nOther commands:");
    for (const nb_command *const *other = nb_commands + 1; *other; other++)
        printf(" %s", (*other)->name);
    printf("\n");
}
