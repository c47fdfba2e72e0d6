/* Prints the man page or a shell's completions, from the program's own tables.
 * Usage: normbake_manual man|bash|zsh|fish FILE */
#include "base/sink.h"
#include "base/text_buffer.h"
#include "cli/command.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Puts `escape` before each of the `special` characters. */
static void add_escaped(nb_text_buffer *out, const char *text, const char *special, const char *escape)
{
    for (; *text; text++)
        nb_append(out, "%s%c", strchr(special, *text) ? escape : "", *text);
}

static void add_choices(nb_text_buffer *out, const nb_option *option)
{
    for (unsigned value = 0; option->kind->name_of && value <= NB_MAX_CHOICE; value++)
        if (option->kind->name_of(value))
            nb_append(out, " %s", option->kind->name_of(value));
}

static void add_command_names(nb_text_buffer *out, int options)
{
    for (const nb_command *const *command = nb_commands; *command; command++)
        if (options == NB_FOR_ALL || (*command)->options & options)
            nb_append(out, " %s", (*command)->name);
}

static void make_man_page(nb_text_buffer *out)
{
    nb_append(out,
              ".TH NORMBAKE 1 \"\" \"normbake %s\"\n.SH NAME\nnormbake \\- bake height maps into normal "
              "maps\n.SH COMMANDS\n",
              nb_version());
    for (const nb_command *const *command = nb_commands; *command; command++) {
        const char *const parts[][2] = { { ".TP\n.B ", (*command)->usage },
                                         { "\n", (*command)->summary },
                                         { "\n.nf\n", (*command)->examples } };
        for (size_t i = 0; i < 3; i++) {
            nb_append(out, "%s", parts[i][0]);
            add_escaped(out, parts[i][1], "-", "\\");
        }
        nb_append(out, ".fi\n");
    }
    nb_append(out, ".SH OPTIONS\n");
    for (const nb_option *option = nb_option_table; option->name; option++) {
        nb_append(out, option->letter ? ".TP\n\\fB\\-%c\\fR, " : ".TP\n", option->letter);
        nb_append(out, "\\fB\\-\\-");
        add_escaped(out, option->name, "-", "\\");
        nb_append(out, "\\fR \\fI%s\\fR\n\\&%s.\n%s", option->argument ? option->argument : "", option->help,
                  option->kind->name_of ? "Choices:" : "");
        add_choices(out, option);
        nb_append(out, "%sFor:", option->kind->name_of ? ".\n" : "");
        add_command_names(out, option->commands);
        nb_append(out, ".\n");
    }
    nb_append(out, ".SH EXIT STATUS\n0 when all is done, 1 if a file failed, 2 for wrong usage.\n");
}

static void make_bash(nb_text_buffer *out)
{
    nb_append(out, "_normbake() {\n    local word=${COMP_WORDS[COMP_CWORD]} words=\n    case "
                   "${COMP_WORDS[COMP_CWORD-1]} in\n");
    for (const nb_option *option = nb_option_table; option->name; option++) {
        if (!option->kind->name_of)
            continue;
        nb_append(out, option->letter ? "    --%s|-%c) words='" : "    --%s) words='", option->name,
                  option->letter);
        add_choices(out, option);
        nb_append(out, "' ;;\n");
    }
    nb_append(out, "    *) if [[ $word == -* ]]; then words='");
    for (const nb_option *option = nb_option_table; option->name; option++)
        nb_append(out, " --%s", option->name);
    nb_append(out, "'; elif ((COMP_CWORD == 1)) && [[ -z $(compgen -f -- \"$word\") ]]; then words='");
    add_command_names(out, NB_FOR_ALL);
    nb_append(out, "'; fi ;;\n    esac\n    COMPREPLY=($(compgen -W \"$words\" -- \"$word\"))\n}\ncomplete "
                   "-o default -F _normbake normbake\n");
}

static void make_zsh(nb_text_buffer *out)
{
    nb_append(out, "#compdef normbake\n_arguments \\\n");
    for (const nb_option *option = nb_option_table; option->name; option++) {
        nb_append(out, "  \"*--%s[", option->name);
        add_escaped(out, option->help, "[]:\"$`", "\\");
        nb_append(out, "]%s", !option->argument ? "" : option->kind->name_of ? ":value:(" : ":value:_files");
        add_choices(out, option);
        nb_append(out, "%s\" \\\n", option->kind->name_of ? ")" : "");
    }
    nb_append(out, "  '1:command or file:{compadd");
    add_command_names(out, NB_FOR_ALL);
    nb_append(out, "; _files}' '*:file:_files'\n");
}

static void make_fish(nb_text_buffer *out)
{
    nb_append(out, "complete -c normbake -n __fish_use_subcommand -a '");
    add_command_names(out, NB_FOR_ALL);
    nb_append(out, "'\n");
    for (const nb_option *option = nb_option_table; option->name; option++) {
        nb_append(out, "complete -c normbake -l %s %s -a '", option->name,
                  !option->argument       ? ""
                  : option->kind->name_of ? "-x"
                                          : "-r");
        add_choices(out, option);
        nb_append(out, "' -d '");
        add_escaped(out, option->help, "'", "\\");
        nb_append(out, "'\n");
    }
}

int main(int count, char **arguments)
{
    if (count != 3)
        return NB_EXIT_USAGE;
    const char kind = arguments[1][0];
    nb_text_buffer out = { 0 };
    nb_error error;
    (kind == 'm' ? make_man_page : kind == 'b' ? make_bash : kind == 'z' ? make_zsh : make_fish)(&out);
    const bool ok = nb_text_is_whole(&out, &error) && nb_save(arguments[2], out.bytes, out.size, &error);
    if (!ok)
        (void)fprintf(stderr, "%s\n", error.message);
    free(out.bytes);
    return ok ? NB_EXIT_DONE : NB_EXIT_FAILED;
}
