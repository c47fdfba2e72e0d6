#include "cli/interrupt.h"

#include "base/os.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>

static atomic_int caught;
static _Atomic double caught_at;

/* Asking again a second later ends a run that is stuck, on a pipe for one. Sooner is only an echo, as
 * supervisors signal both a process and its group. */
void nb_note_interrupt(int number)
{
    if (!caught) {
        caught_at = nb_os_seconds();
        caught = number;
    } else if (nb_os_seconds() > caught_at + 1) {
        (void)signal(number, SIG_DFL);
        (void)raise(number);
    }
}

bool nb_is_interrupted(void)
{
    return caught != 0;
}

void nb_yield_to_interrupt(void)
{
    if (!caught)
        return;
    (void)fflush(NULL);
    (void)signal(caught, SIG_DFL);
    (void)raise(caught);
}
