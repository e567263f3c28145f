#ifndef HS_TESTS_EXPORT_H
#define HS_TESTS_EXPORT_H

#define EXPORT(name) __attribute__((export_name(#name)))

#endif
