/* Follows secrets through a run. Each byte of memory, each register and each flag is marked secret
 * or public, and a result is secret if anything that it was computed from is. */
#ifndef SECRETS_H
#define SECRETS_H

#include "cpu/micro.h"

/* In the order of LEAK_KINDS in host/meter/secrets.ts. */
typedef enum { LEAK_BRANCH, LEAK_IT_BLOCK, LEAK_ADDRESS, LEAK_DIVISION } leak_kind;

/* Call before the operation runs. Reports to host_leaked. */
void follow_secrets(const micro *m);

void mark_memory(uint32_t address, uint32_t count, bool secret);

/* Makes every register and flag public. */
void clear_register_marks(void);
void mark_register(unsigned index, bool secret);

#endif
