/* What the program says. Users' names stay text: they can neither steer a terminal nor break JSON. */
#ifndef NB_CLI_MESSAGES_H
#define NB_CLI_MESSAGES_H

#include "base/error.h"

#include <normbake/options.h>

#include <cjson/cJSON.h>
#include <stdio.h>

/* Writes `text` with its control characters spelled out. */
void nb_put_plainly(FILE *stream, const char *text);

/* One line on standard error. */
void nb_say(const char *format, ...) NB_PRINTF(1);

void nb_print_version(void);

/* Says what is wrong, and returns the exit status for it. */
int nb_exit_for(const nb_error *error);

/* Bytes that are not UTF-8 become U+FFFD. */
void nb_add_json_text(cJSON *object, const char *key, const char *text);

void nb_add_json_time(cJSON *object, double seconds);

/* Deletes the item if it cannot be added. */
void nb_add_json_item(cJSON *array, cJSON *item);

const char *nb_green_text(nb_y y);

/* Prints the object on one line of standard output, and deletes it. */
void nb_print_json(cJSON *object);

#endif
