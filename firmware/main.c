/* Brings the board up, then answers the link for ever. */
#include "boards/board.h"
#include "drivers/cortex.h"
#include "drivers/uart.h"
#include "link/requests.h"
#include "link/stopwatch.h"

int main(void)
{
    const clock_state clock = clock_start();
    stopwatch_set_up(clock);
    ticks_start();
    uart_start(clock.uart_hz);
    pin_make_output(board.busy_led);
    pin_make_output(board.ready_led);
    pin_write(board.ready_led, true);

    for (;;) {
        frame *request = link_next_request();
        pin_write(board.busy_led, true);
        link_status status = carry_out(request);
        erase_dead_stack();
        link_reply(status);
        pin_write(board.busy_led, false);
    }
}
