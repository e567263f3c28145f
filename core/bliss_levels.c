/* The parameters and tables of BLISS-B, which all sets share. */
#include "bliss_tables.h"

#define SAMPLERS(sigma) GAUSSIAN_##sigma, SEARCH_##sigma

const hs_bliss_level hs_bliss_levels[HS_BLISS_LEVEL_COUNT] = {
    /* number, d1, d2, kappa, d, B2, B-infinity, Pmax, sigma */
    [HS_BLISS_B1] = {1, 154, 0, 23, 10, 12872, 2100, 17825, SAMPLERS(215)},
    [HS_BLISS_B2] = {2, 154, 0, 23, 10, 11074, 1563, 17825, SAMPLERS(107)},
    [HS_BLISS_B3] = {3, 216, 16, 30, 9, 10206, 1760, 42270, SAMPLERS(250)},
    [HS_BLISS_B4] = {4, 231, 31, 39, 8, 9901, 1613, 69576, SAMPLERS(271)},
};
