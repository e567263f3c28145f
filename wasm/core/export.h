/* Names that JavaScript sees. */
#ifndef EXPORT_H
#define EXPORT_H

#define EXPORT(name) __attribute__((export_name(#name)))
#define IMPORT(name) __attribute__((import_module("observer"), import_name(#name)))

#endif
