#include "link/stories.h"

#include <string.h>

#define PAPER(below, in_assembly, its_note)                                                        \
    {.name = "paper",                                                                              \
     .builds_on = (below),                                                                         \
     .note = (its_note),                                                                           \
     .source = ARM_PAPER,                                                                          \
     .assembly = (in_assembly)}
#define AS_CHOSEN     "The paper set uses the variant that this builds on."
#define WORD_OF_HINTS "With q fixed, a product replaces each division, and hints move 16 at a time."
#define PORTABLE_AGAIN "The paper has no encoding, so this is the portable code with no observer."
#define TUNED(below, its_note, its_source)                                                         \
    {.name = "tuned",                                                                              \
     .builds_on = (below),                                                                         \
     .note = (its_note),                                                                           \
     .source = (its_source),                                                                       \
     .assembly = true}
#define FRACTIONS_IN_C                                                                             \
    {.name = "tuned",                                                                              \
     .builds_on = "paper",                                                                         \
     .note =                                                                                       \
         "One product turns a residue into a fraction of q, whose top bits are the quotients.",    \
     .source = "HopeScope"}
#define PLANTARD                                                                                   \
    TUNED("paper",                                                                                 \
          "Signed values and Plantard's multiplication, with merged layers, few reductions, and "  \
          "no pass for the twist or the ordering.",                                                \
          "HopeScope, after Plantard, and Huang and others")

/* The first entry for the set whose prefix starts the kernel's name applies. */
static const struct {
    const char *prefix;
    ladder_story story;
} stories[] = {
    {"ntt", PLANTARD},
    {"intt", PLANTARD},
    {"noise", TUNED("parallel-count", "The cipher and the counting in one kernel.", "HopeScope")},
#if __ARM_ARCH_ISA_THUMB == 2
    {"help-rec", FRACTIONS_IN_C},
    {"rec", FRACTIONS_IN_C},
    {"conceal", FRACTIONS_IN_C},
    {"reveal", FRACTIONS_IN_C},
#endif
    {"", TUNED("paper", "The tuned set: our fastest.", "HopeScope")},
#if HAS_LADDER
    {"ntt-1024", PAPER("derived-psi", true, AS_CHOSEN)},
    {"ntt", PAPER(PAPER_LAYERS, true, AS_CHOSEN)},
    {"intt", PAPER(PAPER_LAYERS, true, "The same layers, and a last pass that ends in [0, q).")},
    {"ring-product", PAPER("assembly", true, "The same, but one operand is unpacked first.")},
    {"noise", PAPER("byte-lanes", false, AS_CHOSEN)},
    {"generate-a", PAPER("portable", true,
                         "SHAKE-128 on the tuned set's Keccak. Entries of a are multiplied and "
                         "added 32 at a time, so it is never stored.")},
    {"multiply",
     PAPER("portable", true, "Unpacks 64 entries at a time for the pointwise product.")},
    {"pack",
     PAPER("portable", false, "With q fixed, four coefficients go to seven bytes at once.")},
    {"help-rec", PAPER("portable", false, WORD_OF_HINTS)},
    {"rec", PAPER("portable", false, WORD_OF_HINTS)},
    {"conceal", PAPER("portable", false, PORTABLE_AGAIN)},
    {"reveal", PAPER("portable", false, PORTABLE_AGAIN)},
    {"",
     PAPER("portable", true,
           "The paper took Keccak and ChaCha20 from others, and this set takes the tuned set's.")},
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
