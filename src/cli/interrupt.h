/* Ctrl-C and its like become a request to stop, so that temporary files can be removed first. */
#ifndef NB_CLI_INTERRUPT_H
#define NB_CLI_INTERRUPT_H

#include <stdbool.h>

/* The signal handler. */
void nb_note_interrupt(int number);
bool nb_is_interrupted(void);

/* Dies of the signal that was caught, if any, so that a shell or a build sees why. */
void nb_yield_to_interrupt(void);

#endif
