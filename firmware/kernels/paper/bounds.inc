/* Worst-case bounds, kept by the assembler as it lays the layers down. A schedule of reductions
 * that could overflow on any input does not assemble. */
#include "paper_constants.h"

.macro at_most value, limit, otherwise
    .if (\value) > (\limit)
        .error "\otherwise"
    .endif
.endm

@ .Lbound is the most that any coefficient can be.
.macro bound_start
    .set .Lbound, REDUCED_MAX
.endm

@ A layer of (a, b) -> (a + b, (a + offset - b) w), with w < q. Products always end up reduced.
.macro bound_layer offset, reduces
    at_most .Lbound, \offset, "a difference can be negative"
    at_most (.Lbound + \offset) * (Q - 1), MONTGOMERY_LIMIT, "a product can overflow"
    at_most 2 * .Lbound, 0xffff, "a sum can outgrow its halfword"
    .if \reduces
        bound_start
    .else
        .set .Lbound, 2 * .Lbound
    .endif
.endm

@ The last layer, in which w = 1 and Barrett reduces the difference too.
.macro bound_last_layer offset
    at_most .Lbound, \offset, "a difference can be negative"
    at_most .Lbound + \offset, BARRETT_LIMIT, "a difference can be too large to reduce"
    at_most 2 * .Lbound, 0xffff, "a sum can outgrow its halfword"
.endm
