/* Each way into a parser of ours, as a function of some bytes. */
#ifndef PARSERS_H
#define PARSERS_H

#include <normbake/status.h>

#include <stddef.h>
#include <stdint.h>

/* `parser` is "recipe", "texconv", "model", or else the name that an image would have. Aborts if a failure
 * has no message. */
nb_status feed_parser(const char *parser, const uint8_t *bytes, size_t size);

#endif
