#include "cli/command.h"

#include "base/memory.h"

#include <getopt.h>
#include <string.h>

enum { MAX_OPTIONS = 96, FIRST_LONG_CODE = 256, OPERAND = 1 };

typedef struct getopt_tables {
    struct option names[MAX_OPTIONS + 1];
    char letters[2 * MAX_OPTIONS + 3];
} getopt_tables;

static int code_of(const nb_option *option)
{
    return option->letter ? option->letter : FIRST_LONG_CODE + (int)(option - nb_option_table);
}

static const nb_option *option_with_code(int code)
{
    for (const nb_option *option = nb_option_table; option->name; option++)
        if (code_of(option) == code)
            return option;
    return NULL;
}

static void fill_tables(getopt_tables *tables)
{
    /* Operands come in order, and a missing value has its own code. */
    *tables = (getopt_tables){ .letters = "-:" };
    struct option *name = tables->names;
    char *letter = tables->letters + 2;
    for (const nb_option *option = nb_option_table; option->name; option++) {
        *name++ = (struct option){ option->name, option->argument ? required_argument : no_argument, NULL,
                                   code_of(option) };
        if (option->letter)
            *letter++ = option->letter;
        if (option->letter && option->argument)
            *letter++ = ':';
    }
}

static bool fail_to_parse(int code, const char *argument, nb_error *error)
{
    const nb_option *option = option_with_code(optopt);
    if (option)
        return nb_fail(error, NB_ERROR_ARGUMENT, code == ':' ? "--%s needs a value" : "--%s takes no value",
                       option->name);
    if (optopt)
        return nb_fail(error, NB_ERROR_ARGUMENT,
                       "there is no option -%c; put -- before a file whose name starts with -", optopt);
    return nb_fail(error, NB_ERROR_ARGUMENT, "there is no option %s", argument);
}

bool nb_parse_arguments(nb_invocation *invocation, const nb_command *command, int count, char **arguments,
                        nb_error *error)
{
    getopt_tables tables;
    fill_tables(&tables);
    /* Operands gather at the front, in places that have been read. */
    *invocation = (nb_invocation){ .settings.options = nb_default_options(), .operands = arguments + 1 };
    invocation->settings.view = nb_default_view();
    invocation->settings.options.operation = command->operation;
    if (!command->options) {
        invocation->operand_count = (size_t)count - 1;
        return true;
    }
    size_t capacity = 0;
    opterr = 0;
    for (int code; (code = getopt_long(count, arguments, tables.letters, tables.names, NULL)) != -1;) {
        const nb_option *option = option_with_code(code);
        if (code == OPERAND)
            invocation->operands[invocation->operand_count++] = optarg;
        else if (!option)
            return fail_to_parse(code, arguments[optind - 1], error);
        else if (!(option->commands & command->options))
            return nb_fail(error, NB_ERROR_ARGUMENT, "%s has no option --%s", command->name, option->name);
        else if (!nb_set_option(&invocation->settings, option, optarg, error) ||
                 !nb_reserve(&invocation->given, &capacity, invocation->given_count + 1,
                             sizeof *invocation->given, error))
            return false;
        else
            invocation->given[invocation->given_count++] = (nb_given_option){ option, optarg };
    }
    while (optind < count)
        invocation->operands[invocation->operand_count++] = arguments[optind++];
    invocation->settings.options.touch = invocation->settings.depfile != NULL;
    return true;
}
