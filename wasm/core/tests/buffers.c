/* What the tests need in order to call kernels directly. */
#include "export.h"
#include "hopescope.h"

EXPORT(context) const hs_context *context_for(size_t scheme)
{
    static hs_context context;
    context.scheme = &hs_schemes[scheme];
    return &context;
}

EXPORT(buffer) hs_message *buffer(size_t index)
{
    static hs_message buffers[4];
    return &buffers[index];
}
