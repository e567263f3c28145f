#include "link/stories.h"

#include <string.h>

#define PAPER(below, in_assembly)                                                                  \
    {.name = "paper",                                                                              \
     .builds_on = (below),                                                                         \
     .note = "The paper set: the techniques of 2016, on our Keccak and ChaCha20.",                 \
     .source = ARM_PAPER,                                                                          \
     .assembly = (in_assembly)}
#define TUNED(below, its_note, its_source)                                                         \
    {.name = "tuned",                                                                              \
     .builds_on = (below),                                                                         \
     .note = (its_note),                                                                           \
     .source = (its_source),                                                                       \
     .assembly = true}
#define PLANTARD                                                                                   \
    TUNED("paper",                                                                                 \
          "Signed values and Plantard's multiplication, with merged layers, few reductions, and "  \
          "no pass for the twist or the ordering.",                                                \
          "HopeScope, after Plantard, and Huang et al.")

/* The first entry for the set whose prefix starts the kernel's name applies. */
static const struct {
    const char *prefix;
    ladder_story story;
} stories[] = {
    {"ntt", PLANTARD},
    {"intt", PLANTARD},
    {"noise", TUNED("parallel-count", "The cipher and the counting in one kernel.", "HopeScope")},
    {"", TUNED("paper", "The tuned set: our fastest.", "HopeScope")},
#if HAS_LADDER
    {"ntt-1024", PAPER("derived-psi", true)},
    {"ntt", PAPER(PAPER_LAYERS, true)},
    {"intt", PAPER(PAPER_LAYERS, true)},
    {"ring-product", PAPER("assembly", true)},
    {"noise", PAPER("byte-lanes", false)},
    {"pack", PAPER("portable", false)},
    {"help-rec", PAPER("portable", false)},
    {"rec", PAPER("portable", false)},
    {"conceal", PAPER("portable", false)},
    {"reveal", PAPER("portable", false)},
    {"", PAPER("portable", true)},
#endif
    {"",
     {.name = "portable",
      .note = "The portable set: plain C for any n and q, and the oracle for the others.",
      .source = "HopeScope"}},
};

const ladder_story *story_of(const hs_set *set, const hs_kernel *kernel)
{
    for (size_t i = 0; i < sizeof stories / sizeof *stories; i++) {
        const char *prefix = stories[i].prefix;
        if (strcmp(stories[i].story.name, set->name) == 0 &&
            strncmp(prefix, kernel->name, strlen(prefix)) == 0) {
            return &stories[i].story;
        }
    }
    return NULL;
}
